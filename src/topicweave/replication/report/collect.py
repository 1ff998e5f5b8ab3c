"""A table and a plot of any sweep, whatever it varied."""

from pathlib import Path

import matplotlib
import pandas as pd

from topicweave.errors import InputError
from topicweave.replication.report.build import write_csv
from topicweave.replication.report.drawing import STYLE, curve_grid, dot_grid, save
from topicweave.replication.report.summary import markdown, summary
from topicweave.replication.report.tidy import name, read
from topicweave.replication.sweeps.measurements import MEASUREMENTS

_NOT_SETTINGS = ["dataset", "data", "seed", "metric", "at", "value"]
_DETAILS = r"word|density|boundary|stream_.*|share|length|link"
_EFFORT = r".*_cluster|iterations|rounds|stopped_by_rule|dropped_tokens|perplexity_unmixed"


def collect(folder: Path) -> str:
    """Write table.csv, plot.png and plot.pdf into a sweep's folder; return the table as text."""
    if not (folder / MEASUREMENTS).is_file():
        raise InputError(f"{folder} holds no finished sweep: it has no {MEASUREMENTS}.")
    rows = read(folder / MEASUREMENTS)
    rows = rows[~rows["metric"].str.fullmatch(_DETAILS)]
    if rows.empty:
        raise InputError(f"The sweep in {folder} measured nothing that can be averaged.")
    settings = rows.columns.drop(_NOT_SETTINGS)
    swept = [key for key in settings if (rows.groupby("dataset")[key].nunique() > 1).any()]
    keys = ["dataset", "data", *dict.fromkeys(["model", *swept]), "metric", "at"]
    table = rows.groupby(keys, dropna=False)["value"].agg(mean="mean", sd="std", seeds="count")
    write_csv(table.round(4).reset_index(), folder / "table.csv")

    rows = (
        rows.groupby([*keys[:-1], "seed"], dropna=False, sort=False)["value"].mean().reset_index()
    )
    rows = rows[~rows["metric"].str.fullmatch(_EFFORT)]
    numeric = [key for key in swept if pd.api.types.is_any_real_numeric_dtype(rows[key])]
    x = max(numeric, key=lambda key: rows[key].nunique(), default=None)
    rows["series"] = rows["model"]
    for key in swept:
        if key not in ("model", x):
            rows["series"] += f" {key}=" + rows[key].astype(str)
    with matplotlib.rc_context(STYLE):
        plot = curve_grid(rows, x, "series", name(x)) if x else dot_grid(rows, "series")
        save(plot, folder / "plot")
    return markdown(
        summary(rows.fillna(""), [key for key in keys[:-2] if key != "data"], ["metric"])
    )
