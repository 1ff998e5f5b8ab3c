"""Figures beyond the papers. Each function's parameters name the experiments that it draws."""

import pandas as pd
from matplotlib.figure import Figure

from topicweave.replication.report.drawing import GREY, curve_grid, dot_grid, look, panels
from topicweave.replication.report.ranktopic_figures import TRAINING_SHARE, accuracies
from topicweave.replication.report.tidy import NOT_IN_PAPER, name, pick

METHODS = {"default": "topicweave place"}


def clustering(features: pd.DataFrame) -> Figure:
    """Every model's NMI, where links help and where they mislead."""
    return dot_grid(pick(features, metric="nmi"), "model")


def perplexities(perplexity: pd.DataFrame, yardstick: pd.DataFrame | None = None) -> Figure:
    """Figure 6, with WeaveTopic and tomotopy."""
    rows = pick(pd.concat([perplexity, yardstick]), metric="perplexity")
    return curve_grid(rows, "topics", "model", "Topics")


def accuracy(features: pd.DataFrame) -> Figure:
    """Figure 10, with WeaveTopic."""
    rows = features[~features["dataset"].isin(NOT_IN_PAPER)]
    return curve_grid(accuracies(rows), "share", "model", TRAINING_SHARE)


def link_noise(noise: pd.DataFrame) -> Figure:
    """What wrong links cost each model."""
    return curve_grid(noise, "noise", "model", "Share of the links pointed at a random document")


def placing(programme: pd.DataFrame) -> Figure:
    """Accuracy on the next year, and whether the confidence can be believed."""
    rows = pick(programme, experiment="placing")
    figure, (bars, reliability) = panels(2, size=(4, 3.2))
    methods = list(rows["method"].unique())
    for index, method in enumerate(methods):
        mine = pick(rows, method=method)
        colour, marker = look(method, index, len(methods))
        label = METHODS.get(method, name(method))
        scores = mine.groupby("metric")["value"].mean()[["top1", "top3"]]
        places = [step + 0.8 * (index + 0.5) / len(methods) - 0.4 for step in range(2)]
        drawn = bars.bar(places, scores, 0.75 / len(methods), color=colour, label=label)
        bars.bar_label(drawn, fmt="%.2f")
        bins = mine[mine["at"] != ""].pivot_table("value", "at", "metric")
        x, y, size = (bins[f"bin_{part}"] for part in ("confidence", "accuracy", "size"))
        errors = (y * (1 - y) / size) ** 0.5
        reliability.errorbar(x, y, errors, color=colour, marker=marker, linestyle="none")
    bars.set_xticks([0, 1], ["First suggestion", "Among the first three"])
    bars.set(ylabel="Share in the committee's stream")
    reliability.plot([0, 1], [0, 1], ":", color=GREY)
    reliability.set(xlabel="Stated confidence", ylabel="Share that is right (± standard error)")
    figure.legend(loc="outside lower center", ncols=len(methods))
    figure.suptitle("Placing EURO 2013 from the programme of 2012")
    return figure


FIGURES = {
    "beyond-clustering": clustering,
    "beyond-perplexity": perplexities,
    "beyond-accuracy": accuracy,
    "beyond-noise": link_noise,
    "beyond-placing": placing,
}
