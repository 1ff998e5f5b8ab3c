"""A chair's spreadsheets: papers and streams in, and the same sheet out with more columns."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from topicweave.corpus.headers import header_key
from topicweave.corpus.tables import (
    DOCUMENT_COLUMNS,
    STREAM_HEADERS,
    TOTAL,
    Table,
    read_table,
)
from topicweave.errors import InputError
from topicweave.programme.names import name_key

_WORDS = ("title", "text")  # a paper needs one of them
_OURS = ("suggested", "review", "session_title")  # what earlier runs wrote
_PAPERS: Mapping[str, Sequence[str]] = {
    **DOCUMENT_COLUMNS,
    "area": ("area",),
    "stream": STREAM_HEADERS,
    "session": ("session", "session name", "session id"),
    **{role: (role,) for role in _OURS},
}
_STREAMS: Mapping[str, Sequence[str]] = {
    "stream": STREAM_HEADERS,
    "area": ("area",),
    "description": ("description",),
    "capacity": ("capacity",),
}


def read_papers(
    paths: Sequence[Path], chosen: Mapping[str, str | None], *, placed_from: int
) -> list[Table]:
    """Tables of papers. Those from position `placed_from` on must have a stream column.

    Exports differ between years, so a `chosen` header need be in only one of them.
    """
    headers = {role: header for role, header in chosen.items() if header}
    tables = [
        read_table(
            path,
            _PAPERS,
            required=[_WORDS, "stream"] if position >= placed_from else [_WORDS],
            chosen=_present(path, headers) if headers and len(paths) > 1 else headers,
        )
        for position, path in enumerate(paths)
    ]
    for role, header in headers.items():
        if not any(header_key(t.headers.get(role, "")) == header_key(header) for t in tables):
            raise InputError(f"{paths[0]}: no column is named {header!r} (--{role}-column).")
    if "id" in tables[0]:
        tables[0].ids()
    return tables


def _present(path: Path, headers: Mapping[str, str]) -> dict[str, str]:
    """Those of the chosen `headers` that a file has."""
    words = tuple(h for role in _WORDS for h in (headers.get(role), *_PAPERS[role]) if h)
    table = read_table(path, {h: [h] for h in (*words, *headers.values())}, required=[words])
    return {role: header for role, header in headers.items() if header in table}


def summary(table: Table) -> str:
    """What was read, so that a column that was not recognised is noticed."""
    read = [h for role, h in table.headers.items() if role not in _OURS]
    return f"Read {many(len(table), 'row')} of {table.path}. Columns used: {', '.join(read)}."


def papers_of(table: Table) -> pd.DataFrame:
    """A text column for each role, empty where the table has none."""
    cells = {role: table[role] for role in _PAPERS}
    return pd.DataFrame(cells, dtype=object).rename(columns={"text": "abstract"})


def read_streams(path: Path, header: str | None) -> Table:
    """A stream list. Its names may also stand under the `header` chosen for the papers' streams."""
    names = [*STREAM_HEADERS, *filter(None, [header])]
    return read_table(path, {**_STREAMS, "stream": names}, required=["stream"])


def streams_in(table: Table) -> pd.DataFrame:
    """The columns stream, area, description, and capacity, which is infinite if not given."""
    names = table.ids("stream", name_key)
    # The reader refuses a total of bare numbers. Here one may also have an area or a description.
    if TOTAL.fullmatch(name_key(names[-1])):
        raise table.error(-1, "this row looks like a total, and would become a stream. Delete it.")
    for index, cell in enumerate(table["capacity"]):
        if not re.fullmatch(r"(\d+([.,]00?)?)?", cell):
            raise table.error(
                index,
                f"the capacity {cell!r} is not a whole number of papers. "
                "Leave it empty for no limit.",
            )
    streams = pd.DataFrame({role: table[role] for role in _STREAMS})
    capacities = [float(cell.replace(",", ".") or np.inf) for cell in table["capacity"]]
    return streams.assign(capacity=capacities)


def extended(table: Table, columns: pd.DataFrame, ours: Collection[str]) -> pd.DataFrame:
    """The table's own columns, and then `columns`.

    Those named in `ours` are replaced where they stand, so that running again adds none twice.
    Any other column that is in the way keeps its cells, under a longer name.
    """
    headers = list(table.frame.columns)
    sheet = table.frame.set_axis(range(len(headers)), axis=1).reset_index(drop=True)
    for name, cells in columns.items():
        namesakes = [i for i, old in enumerate(headers) if header_key(old) == header_key(name)]
        if name in ours and namesakes:
            sheet[namesakes[0]] = cells
            continue
        for i in namesakes:
            headers[i] += " (original)"
        sheet[len(headers)] = cells
        headers.append(name)
    return sheet.set_axis(headers, axis=1)


def many(number: int, noun: str) -> str:
    """A count for a message.

    >>> many(1, "paper"), many(1200, "paper")
    ('1 paper', '1,200 papers')
    """
    return f"{number:,} {noun}{'s' * (int(number) != 1)}"


def some(names: Sequence[str], most: int = 5) -> str:
    """A list for a message.

    >>> some(["a", "b", "c"], most=2)
    'a; b; and 1 more'
    """
    rest = [f"and {len(names) - most:,} more"] if len(names) > most else []
    return "; ".join([*names[:most], *rest])
