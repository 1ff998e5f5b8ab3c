"""The hierarchy paper's figures. Each function's parameters name the experiments that it draws."""

import textwrap

import matplotlib
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from topicweave.replication.report.drawing import BLUE, RED, dot_grid, panels
from topicweave.replication.report.paper import LAMBDAS, MIN_NA, MIN_NS
from topicweave.replication.report.tidy import dataset_name, pick

READINGS = {"default": "λ scaled by length", "printed": "Eq. 7 as printed"}


def streams(matching: pd.DataFrame, variant: str = "default") -> pd.DataFrame:
    """A row for each stream and seed: its area, size and match rate."""
    rows = pick(matching, variant=variant, metric=["stream_size", "stream_match"])
    table = rows.pivot(index=["at", "seed"], columns="metric", values="value").reset_index()
    table[["area", "stream"]] = table["at"].str.split(" > ", n=1, expand=True)
    return table.assign(matched=table["stream_size"] * table["stream_match"])


def grid(lambdas: pd.DataFrame, variant: str) -> pd.DataFrame:
    """The means of na, ns and perplexity for each (λ₁, λ₂)."""
    return pick(lambdas, variant=variant).pivot_table("value", ["lambda1", "lambda2"], "metric")


def selected(means: pd.DataFrame) -> tuple[float, float] | None:
    """The paper's rule: the least perplexity among the pairs with na > 0.8 and ns > 0.5."""
    allowed = means[(means["na"] > MIN_NA) & (means["ns"] > MIN_NS)]
    return None if allowed.empty else allowed["perplexity"].idxmin()


def _title(rows: pd.DataFrame) -> str:
    return dataset_name(rows) + ", model-labelled areas" * (rows["dataset"].iloc[0] == "euro")


def _areas(matching: pd.DataFrame) -> list[tuple[str, pd.DataFrame]]:
    """Each area's streams, both from large to small."""
    means = streams(matching).groupby(["area", "stream"]).mean(numeric_only=True).reset_index()
    areas = means.sort_values("stream_size", ascending=False, kind="stable").groupby("area")
    return sorted(areas, key=lambda area: -area[1]["stream_size"].sum())


def structure(matching: pd.DataFrame) -> Figure:
    """Figure 1."""
    areas = _areas(matching)
    figure, (ax,) = panels(1, size=(8, 1.2 + 0.22 * len(areas)))
    for row, (_, members) in enumerate(areas):
        sizes = members["stream_size"]
        ax.barh(row, sizes, left=sizes.cumsum() - sizes, color=BLUE, edgecolor="white")
        ax.text(sizes.sum(), row, f" {len(sizes)}", va="center", size=8)
    every = pd.concat(members for _, members in areas)
    counts = (
        f"{len(areas)} areas > {len(every)} streams > {every['stream_size'].sum():,.0f} documents"
    )
    ax.set_yticks(range(len(areas)), [area for area, _ in areas])
    ax.set(title=f"{_title(matching)}\n{counts}", ylim=(len(areas) - 0.4, -0.6))
    ax.set(xlabel="Documents; each segment is a stream, and their number follows")
    return figure


def lambda_grid(lambdas: pd.DataFrame) -> Figure:
    """Figure 2."""
    figure, axes = panels(2, size=(4.6, 4))
    for ax, (variant, reading) in zip(axes, READINGS.items(), strict=True):
        means = grid(lambdas, variant)
        spread = pick(lambdas, variant=variant).pivot_table(
            "value", ["lambda1", "lambda2"], "metric", "std"
        )
        ax.errorbar(
            means["na"],
            means["ns"],
            spread.get("ns"),
            spread.get("na"),
            "none",
            color="0.7",
            zorder=0,
        )
        points = ax.scatter(means["na"], means["ns"], c=means["perplexity"], s=18, cmap="viridis_r")
        figure.colorbar(points, label="Perplexity (in-sample)")
        marks = [("the paper's", LAMBDAS, "s", "black"), ("selected", selected(means), "^", RED)]
        for label, pair, marker, colour in marks:
            if pair and pair in means.index:
                text = f"{label}: λ₁={pair[0]:g}, λ₂={pair[1]:g}"
                place = means.loc[pair, ["na", "ns"]]
                ax.scatter(
                    *place, 130, marker=marker, facecolor="none", edgecolor=colour, label=text
                )
        if selected(means):
            ax.plot(
                [MIN_NA, MIN_NA, 1],
                [1, MIN_NS, MIN_NS],
                ":",
                color="black",
                label="the rule's limits",
            )
        ax.set(
            title=reading,
            xlabel="na: share in the right area",
            ylabel="ns: share in the right stream",
        )
        ax.legend(loc="upper left")
    figure.suptitle(_title(lambdas))
    return figure


def match_rates(matching: pd.DataFrame) -> Figure:
    """Figure 3. An area's height is its size, plus room for its text."""
    areas = _areas(matching)
    figure, (ax,) = panels(1, size=(15, max(6, 0.55 * len(areas))))
    margin = 2 * sum(members["stream_size"].sum() for _, members in areas) / len(areas)
    top, ticks, labels = 0.0, [], []
    for area, members in areas:
        size = members["stream_size"].sum()
        _stream_blocks(ax, members, top, size + margin)
        ticks.append(top + (size + margin) / 2)
        labels.append(f"{textwrap.fill(area, 36)} ({members['matched'].sum() / size:.2f})")
        top += size + 1.05 * margin
    ax.set_yticks(ticks, labels, size=10)
    ax.set(
        xlim=(0, 1), ylim=(top, 0), xticks=[], xlabel="Streams; larger blocks hold more documents"
    )
    ax.set(title=f"{_title(matching)}: in-sample match rate (an area's mean in brackets)")
    shades = ScalarMappable(Normalize(0, 1), "Blues_r")
    figure.colorbar(shades, ax=ax, label="Share matched to their stream (ns)", shrink=0.4, pad=0.01)
    return figure


def _stream_blocks(ax: Axes, members: pd.DataFrame, top: float, height: float) -> None:
    widths = members["stream_size"] + 3 * members["stream_size"].mean()  # leaves room for names
    widths /= widths.sum()
    lefts = widths.cumsum() - widths
    for stream, rate, left, width in zip(
        members["stream"], members["stream_match"], lefts, widths, strict=True
    ):
        shade = matplotlib.colormaps["Blues_r"](float(rate))
        ax.barh(top, width, height, left, align="edge", color=shade, edgecolor="0.3", linewidth=0.5)
        text = textwrap.fill(stream, max(int(width * 205), 8), max_lines=3, placeholder="…")
        ink = "white" if rate < 0.42 else "black"
        middle = left + width / 2, top + height / 2
        ax.text(*middle, text, ha="center", va="center", size=7, color=ink, linespacing=1)


def unseen_accuracy(unseen: pd.DataFrame) -> Figure:
    """What the paper never measured."""
    figure = dot_grid(unseen, "model")
    for ax in figure.axes:
        ax.set_title("")
    figure.suptitle(f"{_title(unseen)}: accuracy on unseen documents")
    return figure


FIGURES = {
    "hierarchy-01-structure": structure,
    "hierarchy-02-lambdas": lambda_grid,
    "hierarchy-03-match-rates": match_rates,
    "unseen": unseen_accuracy,
}
