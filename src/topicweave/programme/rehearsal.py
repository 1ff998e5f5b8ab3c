"""Placing the past again, to learn how often the suggestions are right."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import minimize_scalar
from scipy.special import logsumexp, softmax

from topicweave.programme.scorers import Scorer, membership

FOLDS = 5
_DOUBT = 0.5  # prior standard deviation of the log temperature: a few papers move it little


class Outcome(NamedTuple):
    """Scores of papers whose true streams are known."""

    scores: np.ndarray  # papers x streams
    truth: np.ndarray  # each paper's stream

    def hits(self, top: int) -> np.ndarray:
        """Whether each paper's stream is among its first `top` suggestions."""
        return (best(self.scores, top) == self.truth[:, None]).any(axis=1)

    def temperature(self) -> float:
        """The divisor of the scores that makes the true streams most probable."""
        true = self.scores[np.arange(len(self.truth)), self.truth]

        def surprise(log_temperature: float) -> float:
            sharpness = float(np.exp(-log_temperature))
            loss = logsumexp(sharpness * self.scores, axis=1) - sharpness * true
            return loss.sum(dtype=float) + (log_temperature / _DOUBT) ** 2 / 2

        return float(np.exp(minimize_scalar(surprise, bounds=(-3, 3), options={"xatol": 1e-3}).x))


def rehearse(
    scorer: Scorer, streams: np.ndarray, sessions: np.ndarray, hidden: float, seed: int = 0
) -> Outcome:
    """Cross-validate on the papers that have a stream; the others' `streams` is -1.

    In each fold a share `hidden` of the streams loses all its examples, as if it were new.
    """
    rng = np.random.default_rng(seed)
    n_streams = len(scorer.areas)
    folds = _deal(streams, sessions, rng)
    parts = []
    for fold in np.unique(folds[streams >= 0]):
        rows = np.flatnonzero((folds == fold) & (streams >= 0))
        shown = rng.permutation(n_streams) >= round(hidden * n_streams)
        examples = membership(np.where((folds != fold) & shown[streams], streams, -1), n_streams)
        sizes = examples.sum(axis=0)
        scores = scorer.score(rows, examples, sizes).scores
        parts.append((scores, streams[rows]))
    return Outcome(*map(np.concatenate, zip(*parts, strict=True)))


def best(scores: np.ndarray, top: int) -> np.ndarray:
    """The columns of each row's `top` highest scores, best first."""
    return np.argsort(-scores, axis=1, kind="stable")[:, :top].copy()


def probabilities(scores: np.ndarray, temperature: float) -> np.ndarray:
    """Papers x streams, in rows that sum to 1."""
    return softmax(scores / temperature, axis=1)


def _deal(streams: np.ndarray, sessions: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Each paper's fold. A stream is dealt out evenly, and by whole sessions if it has several.

    Papers of one session are far more alike than next year's will be to any of them.
    """
    folds = np.zeros(len(streams), int)
    for rows in pd.Series(streams).groupby(streams).indices.values():
        groups = pd.factorize(sessions[rows])[0]
        if not groups.any() or "" in sessions[rows]:
            groups = np.arange(len(rows))
        folds[rows] = (rng.permutation(groups.max() + 1)[groups] + rng.integers(FOLDS)) % FOLDS
    return folds
