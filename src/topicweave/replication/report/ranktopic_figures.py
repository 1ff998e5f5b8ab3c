"""RankTopic's figures. Each function's parameters name the experiments that it draws."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure

from topicweave.metrics.topics import match_topics
from topicweave.replication.report.drawing import (
    BLUE,
    GREY,
    RED,
    curve_grid,
    curves,
    dot_grid,
    logarithmic,
    panels,
)
from topicweave.replication.report.tidy import (
    CLUSTERING,
    at_xi,
    dataset_name,
    name,
    pick,
    replicated,
    some,
)

_PLACES = {"1": (1, 2), "2": (2, 1.3), "3": (0, 1.1), "4": (1, 1), "5": (2, 0), "6": (0.6, 0)}
_PMI = ["pmi_mean", "pmi_median"]
TRAINING_SHARE = "Share of the documents used in training"


def example_network(example: pd.DataFrame) -> Figure:
    """Figure 1."""
    figure, (network, bars) = panels(2, size=(3.2, 2.8))
    rows = pick(example, model="plsa", seed=example["seed"].min())
    for link in pick(rows, metric="link")["at"]:
        citing, cited = (_PLACES[end] for end in link.split(">"))
        arrow = {"arrowstyle": "-|>", "shrinkA": 12, "shrinkB": 12, "color": "black"}
        network.annotate("", cited, citing, arrowprops=arrow)
    lengths = pick(rows, metric="length").set_index("at")["value"]
    for document, share in pick(rows, metric="share")[["at", "value"]].to_numpy():
        colour = GREY if not lengths[document] else RED if share > 0.5 else BLUE
        network.scatter(*_PLACES[document], s=450, color=colour)
        network.text(*_PLACES[document], document, ha="center", va="center", color="white")
    network.set(title="Citations; grey documents have no words", xlim=(-0.4, 2.4), ylim=(-0.3, 2.3))
    network.set_axis_off()
    _share_bars(bars, pick(example, model="plsa", at=list(lengths.index[lengths > 0])))
    return figure


def example_shares(example: pd.DataFrame) -> Figure:
    """Figure 2."""
    figure, axes = panels(2, size=(3.2, 2.8))
    for ax, model in zip(axes, ["itopic", "ranktopic"], strict=True):
        _share_bars(ax, pick(example, model=model))
    return figure


def _share_bars(ax: Axes, rows: pd.DataFrame) -> None:
    red = pick(rows, metric="share").groupby("at")["value"].agg(["mean", "std"])
    documents = red.index.astype(int)
    ax.bar(documents, red["mean"], yerr=red["std"], color=RED, label="image segmentation")
    ax.bar(documents, 1 - red["mean"], bottom=red["mean"], color=BLUE, label="community detection")
    ax.set(title=name(rows["model"].iloc[0]), xlabel="Document", ylabel="Topic share")
    ax.set(xticks=range(1, 7), xlim=(0.4, 6.6), ylim=(0, 1))
    if not ax.figure.legends:
        ax.figure.legend(loc="outside lower center", ncols=2)


def perplexity_by_xi(perplexity_xi: pd.DataFrame) -> Figure:
    """Figure 5."""
    return curve_grid(pick(perplexity_xi, metric="perplexity"), "topics", "xi", "Topics")


def perplexity_by_model(
    perplexity: pd.DataFrame, perplexity_xi: pd.DataFrame | None = None
) -> Figure:
    """Figure 6."""
    rows = at_xi(replicated(perplexity), perplexity_xi, [0.1, 0.5])
    return curve_grid(pick(rows, metric="perplexity"), "topics", "model", "Topics")


def clustering_by_xi(features_xi: pd.DataFrame) -> Figure:
    """Figure 7."""
    return curve_grid(pick(features_xi, metric=CLUSTERING), "xi", "model", "ξ of RankTopic")


def blocks(features: pd.DataFrame) -> Figure:
    """Figure 8."""
    figure, axes = panels(2, size=(3.6, 3.8))
    models = ["itopic", "ranktopic"]
    scale = PowerNorm(0.5, 0, pick(features, model=models, metric="density")["value"].max())
    for ax, model in zip(axes, models, strict=True):
        ends = pick(features, model=model, metric="boundary")["value"]
        cells = some(pick(features, model=model, metric="density"))
        row, column = cells["at"].str.split(":", expand=True).astype(int).to_numpy().T
        size = round(ends.max())
        density = np.zeros((size, size))
        density[row, column] = density[column, row] = cells["value"]
        image = ax.imshow(density, cmap="Greys", norm=scale, extent=(0, size, size, 0))
        ax.hlines(ends[:-1], 0, size, color=BLUE, linewidth=0.5)
        ax.vlines(ends[:-1], 0, size, color=BLUE, linewidth=0.5)
        ax.set(title=f"{name(model)}, {dataset_name(cells)}, seed 0", xticks=[], yticks=[])
        ax.set(xlabel="Documents, sorted by cluster", ylabel="Documents, sorted by cluster")
        ax.spines[:].set_visible(True)
    figure.colorbar(image, ax=axes, label="Share of pairs that are linked", shrink=0.8)
    return figure


def accuracies(table: pd.DataFrame) -> pd.DataFrame:
    """The SVM's rows, with the training share as a number."""
    rows = pick(table, metric="accuracy")
    return rows.assign(share=rows["at"].astype(float))


def accuracy_by_xi(features_xi: pd.DataFrame) -> Figure:
    """Figure 9."""
    return curve_grid(accuracies(features_xi), "share", "xi", TRAINING_SHARE)


def accuracy_by_model(features: pd.DataFrame, features_xi: pd.DataFrame | None = None) -> Figure:
    """Figure 10."""
    rows = accuracies(at_xi(replicated(features), features_xi, [0.3]))
    return curve_grid(rows, "share", "model", TRAINING_SHARE)


def coherence(table: pd.DataFrame) -> pd.DataFrame:
    """The rows of the paper's section V-D, which has ten topics and leaves Twitter out."""
    return pick(table[table["dataset"] != "twitter"], topics=10)


def pmi_by_xi(perplexity_xi: pd.DataFrame) -> Figure:
    """Figure 11."""
    return curve_grid(pick(coherence(perplexity_xi), metric=_PMI), "xi", "model", "ξ of RankTopic")


def pmi_by_model(perplexity: pd.DataFrame, perplexity_xi: pd.DataFrame | None = None) -> Figure:
    """Figure 12."""
    rows = coherence(at_xi(replicated(perplexity), perplexity_xi, [0.1]))
    return dot_grid(pick(rows, metric=_PMI), "model")


def matched_topics(perplexity: pd.DataFrame) -> Figure:
    """Figure 13: every topic, paired for the greatest total cosine of the top words' weights."""
    rows = some(pick(perplexity, metric="word", model=["lda", "ranktopic"])).copy()
    rows[["topic", "word"]] = rows["at"].str.split(":", n=1, expand=True)
    weights = rows.pivot(index=["model", "topic"], columns="word", values="value").fillna(0)
    left, right = weights.loc["lda"], weights.loc["ranktopic"]
    right = right.iloc[match_topics(left.to_numpy(), right.to_numpy())]
    figure, (ax,) = panels(1, size=(10.5, 5.2))
    for pair in range(len(left)):
        lists = [topics.iloc[pair].nlargest(10).index for topics in (left, right)]
        for side, model in enumerate(["lda", "ranktopic"]):
            x, y = 2.2 * (pair % 5) + side, 12.5 * (pair // 5)
            ax.text(x, y, name(model), weight="bold")
            for rank, word in enumerate(lists[side], 1):
                colour = GREY if word in lists[1 - side] else "black"
                ax.text(x, y + rank, word, color=colour, size=8.5)
        ax.hlines(y + 0.25, x - 1, x + 0.9, color="black", linewidth=0.6)
    title = f"{dataset_name(rows)}, fold 0: matched topics; shared words are grey"
    ax.set(title=title, xlim=(0, 11), ylim=(23.5, -1.2))
    ax.set_axis_off()
    return figure


def time_by_size(scaling: pd.DataFrame) -> Figure:
    """The paper's claim that time is linear in words and links."""
    rows = pick(scaling, metric="seconds").assign(
        size=pick(scaling, metric="size")["value"].to_numpy()
    )
    rows["links"] = rows["links_per_document"].astype(str) + " links a document"
    figure, (ax,) = panels(1)
    curves(ax, rows, "size", "links")
    logarithmic(ax, "x", "y")
    ax.set(title=f"RankTopic, {dataset_name(rows)}")
    ax.set(xlabel="Non-zero counts plus links", ylabel="CPU seconds")
    ax.legend()
    return figure


FIGURES = {
    "ranktopic-01-example": example_network,
    "ranktopic-02-example-shares": example_shares,
    "ranktopic-05-perplexity-by-xi": perplexity_by_xi,
    "ranktopic-06-perplexity-by-model": perplexity_by_model,
    "ranktopic-07-clustering-by-xi": clustering_by_xi,
    "ranktopic-08-blocks": blocks,
    "ranktopic-09-accuracy-by-xi": accuracy_by_xi,
    "ranktopic-10-accuracy-by-model": accuracy_by_model,
    "ranktopic-11-pmi-by-xi": pmi_by_xi,
    "ranktopic-12-pmi-by-model": pmi_by_model,
    "ranktopic-13-topics": matched_topics,
    "scaling": time_by_size,
}
