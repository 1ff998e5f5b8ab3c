"""The rule that turns measurements into verdicts.

A claim is a list of checks. Each is a 95% t interval over seeds or folds, paired by seed, which
must lie in a stated range: it passes if it lies wholly inside, and fails if wholly outside.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from topicweave.replication.report.tidy import LOWER_IS_BETTER


class Check(NamedTuple):
    """`outcome` is 1 if it passes, -1 if it fails, and 0 if the interval straddles a limit."""

    outcome: int
    text: str
    margin: float  # of the mean inside the range, in half-widths of the interval


class Claim(NamedTuple):
    """A row of claims.csv."""

    paper: str
    claim: str
    data: str
    verdict: str
    evidence: str


def within(label: str, values: pd.Series, low: float = -np.inf, high: float = np.inf) -> Check:
    """Whether the mean of `values` lies between the limits."""
    if len(values) < 2 or values.isna().any():
        raise ValueError(f"{label}: an interval needs two or more seeds, with a value for each.")
    mean, half = values.mean(), stats.t.ppf(0.975, len(values) - 1) * values.sem()
    inside = min(mean - low, high - mean)
    outcome = 1 if inside > half else -1 if inside < -half else 0
    digits = 0 if abs(mean) >= 10 else 3
    return Check(
        outcome, f"{label}: {mean:.{digits}f} ± {half:.{digits}f}", inside / (half + 1e-12)
    )


def better(label: str, metric: str, ours: pd.Series, theirs: pd.Series) -> Check:
    """Whether `ours` is better on this metric. The text gives ours minus theirs."""
    limit = {"high" if metric in LOWER_IS_BETTER else "low": 0.0}
    return within(label, ours - theirs, **limit)


def judge(
    paper: str, claim: str, data: str, checks: Iterable[Check], printed: Iterable[Check] = ()
) -> Claim:
    """The verdict on `checks`; `printed` are the same checks under the paper's literal text."""
    checks, printed = list(checks), list(printed)
    outcome, evidence = min(check.outcome for check in checks), _evidence(checks)
    verdict = {1: "holds", 0: "inconclusive", -1: "does not hold"}[outcome]
    if printed:
        evidence = f"Our reading: {evidence} As printed: {_evidence(printed)}"
        if outcome == 1 and min(check.outcome for check in printed) < 1:
            verdict = "holds only under our reading"
    if data == "stand-in":
        verdict = "inconsistent" if outcome < 0 else "consistent"
    return Claim(paper, claim, data, verdict, evidence)


def _evidence(checks: list[Check]) -> str:
    weakest = min(checks, key=lambda check: check.margin)
    if len(checks) == 1:
        return f"{weakest.text}{', undecided' * (weakest.outcome == 0)}."
    passed, failed = (sum(check.outcome == outcome for check in checks) for outcome in (1, -1))
    return f"{passed} of {len(checks)} checks pass, {failed} fail; weakest: {weakest.text}."
