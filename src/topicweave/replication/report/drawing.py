"""The look that all figures share. Bands and bars show one standard deviation over seeds."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from topicweave.replication.report.tidy import (
    LOWER_IS_BETTER,
    dataset_name,
    in_order,
    name,
    pick,
    some,
)

# Okabe and Ito's colours, which colour-blind readers can tell apart; markers differ too.
BLUE, RED, GREY = "#0072B2", "#D55E00", "#808080"
_LOOKS = {
    "plsa": (GREY, "o"),
    "lda": ("#E69F00", "s"),
    "itopic": ("#009E73", "^"),
    "topicalrank": ("#56B4E9", "v"),
    "rtm": ("#CC79A7", "D"),
    "ranktopic": (RED, "P"),
    "weavetopic": (BLUE, "*"),
    "tomotopy": ("black", "x"),
    "hierarchical": ("#882255", "X"),
    "centroid": ("#999933", "o"),
    "svm": ("#332288", "s"),
    "bayes": ("#44AA99", "^"),
    "default": (BLUE, "*"),
}
STYLE: Any = {
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "text.parse_math": False,
}


def panels(
    columns: int, rows: int = 1, size: tuple[float, float] = (4.0, 3.1)
) -> tuple[Figure, Any]:
    """A figure and its axes as a flat array; `size` is one panel's, in inches."""
    figure = Figure((size[0] * columns + 1.2, size[1] * rows), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False).ravel()


def _grid(table: pd.DataFrame, size: tuple[float, float]) -> Iterator[tuple[Axes, pd.DataFrame]]:
    """A titled panel, and its rows, for each metric and data set."""
    metrics, datasets = in_order(some(table)["metric"]), in_order(table["dataset"])
    cells = [(metric, dataset) for metric in metrics for dataset in datasets]
    columns = len(datasets) if len(datasets) > 1 else min(len(metrics), 3)
    _, axes = panels(columns, -(-len(cells) // columns), size)
    for ax in axes[len(cells) :]:
        ax.remove()
    for ax, (metric, dataset) in zip(axes, cells, strict=False):
        if (rows := pick(table, metric=metric, dataset=dataset)).empty:
            ax.remove()
        else:
            ax.set(title=dataset_name(rows))
            yield ax, rows


def curve_grid(table: pd.DataFrame, x: str, by: str, x_label: str) -> Figure:
    """A panel for each metric and data set, with a curve over `x` for each value of `by`."""
    for ax, rows in _grid(table, (3.6, 2.9)):
        curves(ax, rows, x, by)
        ax.set(xlabel=x_label, ylabel=name(rows["metric"].iloc[0]))
    figure: Any = ax.figure
    if table[by].nunique() > 1:
        lines = {line.get_label(): line for ax in figure.axes for line in ax.get_lines()}
        figure.legend(lines.values(), lines, loc="outside right center")
    return figure


def dot_grid(table: pd.DataFrame, by: str) -> Figure:
    """A panel for each metric and data set, with a row for each value of `by`."""
    for ax, rows in _grid(table, (3.1, 0.9 + 0.22 * table[by].nunique())):
        dots(ax, rows, by)
        metric = rows["metric"].iloc[0]
        ax.set(xlabel=name(metric) + " (lower is better)" * (metric in LOWER_IS_BETTER))
    figure: Any = ax.figure
    return figure


def curves(ax: Axes, rows: pd.DataFrame, x: str, by: str) -> None:
    """The mean over `x`, with its spread, for each value of `by`."""
    keys = in_order(rows[by])
    for index, key in enumerate(keys):
        stats = rows[rows[by] == key].groupby(x)["value"].agg(["mean", "std"]).fillna(0)
        colour, marker = look(key, index, len(keys))
        dashed = str(key).startswith("ranktopic") and str(keys[index - 1]).startswith("ranktopic")
        label = f"ξ={key}" if by == "xi" else name(key)
        style = "--" if dashed and index else "-"
        ax.plot(stats["mean"], style, color=colour, marker=marker, markersize=5, label=label)
        low, high = stats["mean"] - stats["std"], stats["mean"] + stats["std"]
        ax.fill_between(stats.index, low, high, color=colour, alpha=0.12, linewidth=0)
    if rows[x].nunique() <= 9:
        ax.set_xticks(rows[x].unique())


def dots(ax: Axes, rows: pd.DataFrame, by: str) -> None:
    """A row for each value of `by`: every seed faintly, and their mean and spread."""
    keys = in_order(rows[by])
    for index, key in enumerate(keys):
        values = rows.loc[rows[by] == key, "value"]
        colour, marker = look(key, index, len(keys))
        ax.plot(values, np.full(len(values), index), "|", color=colour, alpha=0.4)
        ax.errorbar(values.mean(), index, xerr=values.std(), color=colour, marker=marker)
    ax.set_yticks(range(len(keys)), [name(key) for key in keys])
    ax.set_ylim(len(keys) - 0.5, -0.5)


def logarithmic(ax: Axes, *axes: str) -> None:
    """Make the "x" or "y" axis logarithmic, with plain numbers on it."""
    for letter in axes:
        ax.set(**{f"{letter}scale": "log"})
        getattr(ax, f"{letter}axis").set_major_formatter("{x:,.10g}")
        getattr(ax, f"{letter}axis").set_minor_formatter("")


def look(key: Any, index: int, count: int) -> tuple[Any, str]:
    """A model's own colour and marker; for anything else, a place on an ordered scale."""
    shade = matplotlib.colormaps["viridis"](0.9 * index / max(count - 1, 1))
    return _LOOKS.get(str(key).partition(" ")[0], (shade, "os^vDPX"[index % 7]))


def save(figure: Figure, stem: Path) -> None:
    """Write a PNG and a PDF, with no date or version in them, so the bytes repeat."""
    stem.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(f"{stem}.png", dpi=130, metadata={"Software": None})
    figure.savefig(f"{stem}.pdf", metadata=dict.fromkeys(["CreationDate", "Creator", "Producer"]))
