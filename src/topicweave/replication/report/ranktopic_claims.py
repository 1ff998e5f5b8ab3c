"""RankTopic's claims, each as checks on the measurements.

Perplexity is first averaged over K, and accuracy over the training shares.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from topicweave.replication.report.ranktopic_figures import coherence
from topicweave.replication.report.tidy import CLUSTERING, Measurements, by_seed, name, pick
from topicweave.replication.report.verdicts import Check, Claim, better, judge, within

# How far from RTM still counts as "comparable".
MARGINS = {"ncut": 0.25, "modularity": 0.05, "nmi": 0.05, "accuracy": 0.03, "pmi_mean": 0.1}
_LABELLED = ["citeseer", "cora"]
_BASELINES = ["plsa", "lda", "itopic", "topicalrank"]
_MAX_EXPONENT = 1.2
_judge = partial(judge, "RankTopic")


def claims(m: Measurements) -> Iterator[Claim]:
    """In the order of the paper."""
    yield from _generalisation(m)
    yield from _features(m)
    yield from _coherence(m)
    yield _linear_time(m["scaling"])


def _against(
    ours: pd.DataFrame, rivals: pd.DataFrame, by: str, metrics: list[str], margin: bool = False
) -> Iterator[Check]:
    """Ours beats each rival, or is within the margin of it, on each data set and metric."""
    for (dataset, metric, rival), rows in pick(rivals, metric=metrics).groupby(
        ["dataset", "metric", by]
    ):
        if (mine := by_seed(ours, dataset=dataset, metric=metric)).empty:
            continue
        label = (
            f"{name(dataset)} {name(metric)} minus {f'ξ={rival}' if by == 'xi' else name(rival)}"
        )
        if margin:
            yield within(label, mine - by_seed(rows), -MARGINS[metric], MARGINS[metric])
        else:
            yield better(label, metric, mine, by_seed(rows))


def _best_at(table: pd.DataFrame, xis: list[float], metrics: list[str]) -> Iterator[Check]:
    """The mean over these ξ beats every other ξ."""
    return _against(pick(table, xi=xis), table[~table["xi"].isin(xis)], "xi", metrics)


def _generalisation(m: Measurements) -> Iterator[Claim]:
    metric = ["perplexity"]
    for dataset, best in [("arnetminer", 0.1), ("twitter", 0.9)]:
        rows, on = pick(m["perplexity_xi"], dataset=dataset), name(dataset)
        data, zero = rows["data"].iloc[0], by_seed(rows, xi=0.0, metric="perplexity")
        checks = [
            better(f"ξ={xi} minus ξ=0", "perplexity", by_seed(group), zero)
            for xi, group in pick(rows[rows["xi"] > 0], metric=metric).groupby("xi")
        ]
        yield _judge(f"Every ξ>0 generalises better than ξ=0 ({on})", data, checks)
        yield _judge(
            f"Links help: ξ=0.5 has lower perplexity than ξ=0 at equal iterations, "
            f"and than converged PLSA ({on})",
            data,
            _against(
                pick(rows, xi=0.5, topics=[10, 50]), m["perplexity_controls"], "variant", metric
            ),
        )
        yield _judge(f"Perplexity is best at ξ={best} ({on})", data, _best_at(rows, [best], metric))
        tuned = pick(rows, metric=metric, xi=[0.1, 0.5]).groupby("xi")["value"].mean().idxmin()
        rivals = pick(m["perplexity"], model=[*_BASELINES, "rtm"])
        yield _judge(
            f"RankTopic, at the better of ξ=0.1 and 0.5, has the lowest perplexity of all ({on})",
            data,
            _against(pick(rows, xi=tuned), rivals, "model", metric),
        )


def _features(m: Measurements) -> Iterator[Claim]:
    def both(claim: str, checks: Any) -> Claim:
        """Judged with Γ normalised for each topic, and overall as Algorithm 1 prints it."""
        readings = (pick(m[name], dataset=_LABELLED) for name in ("features_xi", "printed_xi"))
        return _judge(claim, "original", *map(checks, readings))

    def versus(xi: float, rivals: pd.DataFrame, metrics: list[str], margin: bool = False) -> Any:
        return lambda rows: _against(pick(rows, xi=xi), rivals, "model", metrics, margin)

    baselines, rtm = pick(m["features"], model=_BASELINES), pick(m["features"], model="rtm")
    controls = pd.concat(
        [
            pick(m["readings"], variant="equal_iterations").assign(model="ξ=0 at equal iterations"),
            pick(m["converged"], model="plsa").assign(model="converged PLSA"),
        ]
    )
    margins = ", ".join(f"{MARGINS[metric]} in {name(metric)}" for metric in CLUSTERING)
    yield both(
        "Ncut and modularity are best at ξ=0.9", lambda rows: _best_at(rows, [0.9], CLUSTERING[:2])
    )
    yield both("NMI is best at ξ=0.3", lambda rows: _best_at(rows, [0.3], ["nmi"]))
    yield both(
        "Links help: ξ=0.5 clusters better than ξ=0 at equal iterations, and than converged PLSA",
        versus(0.5, controls, CLUSTERING),
    )
    for model in _BASELINES:
        rival = pick(baselines, model=model)
        yield both(f"RankTopic clusters better than {name(model)}", versus(0.5, rival, CLUSTERING))
    yield both(
        f"RankTopic clusters comparably with RTM (within {margins})",
        versus(0.5, rtm, CLUSTERING, True),
    )
    twitter = pick(m["features_xi"], dataset="twitter")
    yield _judge(
        "RankTopic clusters better than PLSA, LDA, iTopic and TR (Twitter)",
        twitter["data"].iloc[0],
        versus(0.5, baselines, CLUSTERING)(twitter),
    )
    yield both(
        "A middle ξ (0.3 to 0.7) classifies better than ξ at or near 0 and 1",
        lambda rows: _best_at(rows, [0.3, 0.5, 0.7], ["accuracy"]),
    )
    yield both(
        "RankTopic (ξ=0.3) classifies better than PLSA, LDA, iTopic and TR",
        versus(0.3, baselines, ["accuracy"]),
    )
    yield both(
        f"RankTopic (ξ=0.3) classifies comparably with RTM (within {MARGINS['accuracy']})",
        versus(0.3, rtm, ["accuracy"], True),
    )


def _coherence(m: Measurements) -> Iterator[Claim]:
    by_xi, models = coherence(m["perplexity_xi"]), coherence(m["perplexity"])
    ours, data = pick(by_xi, xi=0.1), by_xi["data"].iloc[0]
    yield _judge(
        "RankTopic (ξ=0.1) has higher PMI than PLSA, LDA and iTopic; TR's topics are PLSA's",
        data,
        _against(ours, pick(models, model=_BASELINES), "model", ["pmi_mean"]),
    )
    yield _judge(
        f"RankTopic (ξ=0.1) has PMI comparable with RTM's (within {MARGINS['pmi_mean']})",
        data,
        _against(ours, pick(models, model="rtm"), "model", ["pmi_mean"], margin=True),
    )
    folds = by_xi.pivot_table("value", ["seed", "xi"], "metric").groupby("seed")
    correlations = folds.apply(lambda fold: fold["pmi_mean"].corr(fold["perplexity"], "spearman"))
    check = within("Spearman's correlation over ξ", correlations, high=0)
    yield _judge(
        "PMI follows perplexity: the lower the perplexity, the higher the PMI", data, [check]
    )


def exponents(scaling: pd.DataFrame) -> pd.DataFrame:
    """Seeds x links a document: the slope of log time against log size."""
    logs = np.log(
        scaling.pivot_table("value", ["seed", "links_per_document", "n_documents"], "metric")
    )
    series = logs.groupby(["seed", "links_per_document"])
    return series.apply(lambda rows: np.polyfit(rows["size"], rows["seconds"], 1)[0]).unstack()


def _linear_time(scaling: pd.DataFrame) -> Claim:
    checks = [within("", slopes, high=_MAX_EXPONENT) for _, slopes in exponents(scaling).items()]
    claim = _judge("Time is linear in links and words", scaling["data"].iloc[0], checks)
    # Timings do not repeat, so they stay out of the table of claims.
    rule = f"Inconsistent if the exponent of time in size is above {_MAX_EXPONENT}; see Time."
    return claim._replace(evidence=rule)
