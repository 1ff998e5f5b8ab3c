"""Tidy measurements as a table for people to read."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from topicweave.replication.report.tidy import NAMES, dataset_name, in_order, name, some


def summary(rows: pd.DataFrame, index: Sequence[str], columns: Sequence[str]) -> pd.DataFrame:
    """A line for each value of `index` and a column for each of `columns`: means over seeds."""
    lines = _groups(some(rows), index)
    table = pd.DataFrame(list(lines), columns=[NAMES.get(key, key.capitalize()) for key in index])
    for head, column in _groups(rows, columns).items():
        cells = {
            line: spread(cell.groupby("seed")["value"].mean())
            for line, cell in _groups(column, index).items()
        }
        table[" ".join(head)] = [cells.get(line, "") for line in lines]
    return table


def spread(values: pd.Series) -> str:
    """Mean ± standard deviation, to the digits that their size warrants.

    >>> spread(pd.Series([0.5, 0.7])), spread(pd.Series([1500, 1520])), spread(pd.Series([7, 7]))
    ('0.600 ± 0.141', '1,510 ± 14', '7')
    """
    mean, constant = values.mean(), values.nunique() == 1
    whole = abs(mean) >= 20 or (constant and mean % 1 == 0)
    digits = 0 if whole else 2 if abs(mean) >= 1 else 3
    return f"{mean:,.{digits}f}" + f" ± {values.std():,.{digits}f}" * (not constant)


def markdown(table: pd.DataFrame) -> str:
    """The table for a git host, with its cells exactly as they are."""
    return table.to_markdown(index=False, disable_numparse=True)


def _groups(rows: pd.DataFrame, keys: Sequence[str]) -> dict[tuple[str, ...], pd.DataFrame]:
    """The rows of each combination of the keys' values, in the usual order, under its labels."""
    ranks = [rows[key].map(in_order(rows[key]).index).to_numpy() for key in keys]
    return {tuple(_label(group, key) for key in keys): group for _, group in rows.groupby(ranks)}


def _label(rows: pd.DataFrame, key: str) -> str:
    value: Any = rows[key].iloc[0]
    return (
        dataset_name(rows) if key == "dataset" else f"K={value}" if key == "topics" else name(value)
    )
