"""The report's tables. Each function's parameters name the experiments that it shows."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from pandas import DataFrame as Table

from topicweave.replication.report import paper
from topicweave.replication.report.beyond_figures import METHODS
from topicweave.replication.report.hierarchy_figures import READINGS, grid, selected, streams
from topicweave.replication.report.ranktopic_claims import exponents
from topicweave.replication.report.ranktopic_figures import coherence
from topicweave.replication.report.summary import spread, summary
from topicweave.replication.report.tidy import (
    CLUSTERING,
    NOT_IN_PAPER,
    PAPER_MODELS,
    dataset_name,
    in_order,
    name,
    pick,
    replicated,
    some,
)

_MATCHING = ["na", "ns", "perplexity"]


def table1(features: Table) -> Table:
    """Table I, tidy, beside the paper's values."""
    rows = some(pick(replicated(features), model=PAPER_MODELS, metric=CLUSTERING))
    keys = ["dataset", "data", "model", "metric"]
    table = rows.groupby(keys)["value"].agg(mean="mean", sd="std").reset_index()
    table = table.sort_values(keys, key=lambda column: column.map(in_order(column).index))
    theirs = {
        (dataset, model, metric): value
        for dataset, models in paper.TABLE_1.items()
        for model, values in models.items()
        for metric, value in zip(CLUSTERING, values, strict=False)
    }
    cells = zip(table["dataset"], table["model"], table["metric"], strict=True)
    return table.assign(paper=[theirs.get(cell, np.nan) for cell in cells]).round(4)


def table1_text(features: Table) -> Table:
    """Table I as the paper lays it out."""
    lines = []
    for (_, model), rows in table1(features).groupby(["dataset", "model"], sort=False):
        line = {"Dataset": dataset_name(rows), "Model": name(model)}
        for metric, mean, sd, theirs in rows[["metric", "mean", "sd", "paper"]].to_numpy():
            line[name(metric)] = f"{mean:.2f} ± {sd:.2f}"
            if pd.notna(theirs):
                line[f"{name(metric)}, paper's"] = f"{theirs:.2f}"
        lines.append(line)
    return Table(lines).fillna("")


def sizes(datasets: Table, matching: Table | None = None) -> Table:
    rows = pick(pd.concat([datasets, matching]), metric=list(datasets["metric"].unique()))
    return summary(rows, ["dataset"], ["metric"])


def run_to_convergence(converged: Table) -> Table:
    rows = pick(converged, metric=[*CLUSTERING, "iterations"])
    return summary(rows, ["dataset", "model"], ["metric"])


def open_readings(readings: Table) -> Table:
    rows = pick(readings, metric=[*CLUSTERING, "rounds", "stopped_by_rule"])
    return summary(rows, ["dataset", "variant"], ["metric"])


def rounds_by_xi(features_xi: Table, unstopped_xi: Table) -> Table:
    stopped = pick(features_xi, dataset=list(unstopped_xi["dataset"].unique()))
    rows = pd.concat([stopped.assign(stop="condition 3"), unstopped_xi.assign(stop="never")])
    return summary(
        pick(rows, metric=[*CLUSTERING, "rounds"]), ["dataset", "xi", "stop"], ["metric"]
    )


def standardising(features: Table, unscaled: Table) -> Table:
    where = {key: list(unscaled[key].unique()) for key in ("dataset", "model", "metric", "at")}
    rows = pd.concat(
        [pick(features, **where).assign(shares="standardised"), unscaled.assign(shares="raw")]
    )
    return summary(rows.assign(at="training share " + rows["at"]), ["dataset", "shares"], ["at"])


def stopping(perplexity: Table) -> Table:
    rows = pick(
        perplexity,
        model="ranktopic",
        topics=[10, 50],
        metric=["rounds", "stopped_by_rule", "dropped_tokens"],
    )
    return summary(rows, ["dataset", "topics"], ["metric"])


def controls(perplexity: Table, perplexity_controls: Table) -> Table:
    ours = pick(perplexity, model="ranktopic", topics=list(perplexity_controls["topics"].unique()))
    rows = pd.concat([ours.assign(variant="ranktopic ξ=0.5"), perplexity_controls])
    return summary(pick(rows, metric="perplexity"), ["variant"], ["dataset", "topics"])


def model_order(perplexity: Table, completion: Table) -> Table:
    """The models from best to worst, under each way of scoring."""
    scorings = {
        "held-out tokens": pick(perplexity, metric="perplexity", topics=[10, 50]),
        "the same, no unigram mixed in": pick(
            perplexity, metric="perplexity_unmixed", topics=[10, 50]
        ),
        "unseen documents": completion,
    }
    rows = replicated(pd.concat(table.assign(scoring=key) for key, table in scorings.items()))
    lines = []
    for (_, topics, scoring), group in rows.groupby(["dataset", "topics", "scoring"]):
        means = group.groupby("model")["value"].mean().sort_values()
        order = " < ".join(f"{name(model)} {mean:,.0f}" for model, mean in means.items())
        lines.append([dataset_name(group), topics, scoring, order])
    return Table(lines, columns=["Dataset", "K", "Scored on", "Perplexity"])


def growth(scaling: Table) -> Table:
    slopes = exponents(scaling)
    return Table(
        {
            "Links a document": slopes.columns,
            "Exponent": [spread(slopes[links]) for links in slopes],
        }
    )


def match_rates(matching: Table) -> Table:
    return summary(pick(matching, metric=_MATCHING), ["variant"], ["metric"])


def selection(lambdas: Table) -> Table:
    """The paper's pair and the one that its rule selects, under each reading."""
    lines = []
    for variant, reading in READINGS.items():
        means = grid(lambdas, variant)
        pairs = {
            "the paper's": paper.LAMBDAS,
            "selected": selected(means),
            "highest ns": means["ns"].idxmax(),
        }
        for label, pair in pairs.items():
            line = {"Reading": reading, "Pair": label, "λ₁, λ₂": "none passes"}
            if pair:
                rows = pick(lambdas, variant=variant, lambda1=pair[0], lambda2=pair[1])
                line["λ₁, λ₂"] = f"{pair[0]:g}, {pair[1]:g}"
                line |= {name(m): spread(pick(rows, metric=m)["value"]) for m in _MATCHING}
            lines.append(line)
    return Table(lines).fillna("")


def named_areas(matching: Table) -> Table:
    """The match rates of the areas that the paper singles out."""
    sums = streams(matching).groupby(["area", "seed"])[["matched", "stream_size"]].sum()
    rates = (sums["matched"] / sums["stream_size"]).rename("value").reset_index()
    said = dict.fromkeys(paper.WELL_MATCHED, "well") | dict.fromkeys(paper.BADLY_MATCHED, "badly")
    table = summary(pick(rates, area=list(said)).assign(metric="ns"), ["area"], ["metric"])
    return table.assign(**{"The paper says": table["Area"].map(said)})


def solver_times(solvers: Table) -> Table:
    return summary(pick(solvers, metric="seconds"), ["variant"], ["metric"])


def unseen_accuracy(unseen: Table, unseen_variants: Table | None = None) -> Table:
    return summary(pd.concat([unseen, unseen_variants]), ["model", "variant"], ["metric"])


def weave_clustering(features: Table) -> Table:
    models, extremes = ["rtm", "ranktopic", "weavetopic"], ["smallest_cluster", "largest_cluster"]
    rows = pick(features, model=models, metric=[*CLUSTERING, *extremes, "accuracy"])
    rows = rows[~rows["dataset"].isin(NOT_IN_PAPER)]
    return summary(rows, ["dataset", "model"], ["metric"])


def weave_perplexity(perplexity: Table, yardstick: Table | None = None) -> Table:
    rows = pd.concat([perplexity, yardstick])
    scores = summary(
        pick(rows, metric="perplexity", topics=[10, 50]), ["model"], ["dataset", "topics"]
    )
    pmi = pick(coherence(rows), metric="pmi_mean")
    return scores if pmi.empty else scores.merge(summary(pmi, ["model"], ["dataset", "metric"]))


def misleading_links(features: Table, noise: Table, ablation: Table) -> Table:
    unlinked = pick(ablation, variant="without_links").assign(model="weavetopic without links")
    textual = pd.concat([pick(features, model="plsa"), unlinked])
    shuffled = pd.concat([pick(textual, dataset="cora"), pick(noise, dataset="cora", noise=1.0)])
    pages = pick(
        pd.concat([features, unlinked]), dataset=NOT_IN_PAPER, model=list(shuffled["model"])
    )
    rows = pd.concat([shuffled.assign(dataset="cora with shuffled links"), pages])
    return summary(pick(rows, metric="nmi"), ["model"], ["dataset"])


def top_documents(stability: Table) -> Table:
    return summary(stability, ["model"], ["metric"])


def ingredients(ablation: Table, ablation_perplexity: Table) -> Table:
    cuts = pick(ablation, metric="ncut", dataset=["cora", "citeseer"])
    rows = pd.concat([pick(ablation, metric="nmi"), cuts, ablation_perplexity])
    return summary(rows, ["variant"], ["dataset", "metric"])


def placing(programme: Table) -> Table:
    rows = pick(programme, experiment=["placing", "development"], at="")
    tests = {"placing": "2012 → 2013", "development": "2012, half the streams hidden"}
    rows = rows.assign(test=rows["experiment"].map(tests), method=rows["method"].replace(METHODS))
    return summary(rows, ["test", "method"], ["metric"])


def sessions(programme: Table) -> Table:
    rows = pick(programme, experiment="sessions").replace({"default": "topicweave sessions"})
    return summary(rows, ["method"], ["metric"])


_MAKERS: list[Callable[..., Table]] = [
    table1_text,
    sizes,
    run_to_convergence,
    open_readings,
    rounds_by_xi,
    standardising,
    stopping,
    controls,
    model_order,
    growth,
    match_rates,
    selection,
    named_areas,
    solver_times,
    unseen_accuracy,
    weave_clustering,
    weave_perplexity,
    misleading_links,
    top_documents,
    ingredients,
    placing,
    sessions,
]
TABLES = {maker.__name__: maker for maker in _MAKERS}
