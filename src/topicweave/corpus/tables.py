"""The one table reader and writer of all commands: CSV, TSV, xlsx, JSON lines and AMiner."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pandas as pd

from topicweave.corpus.aminer import is_tagged, tagged_records
from topicweave.corpus.delimited import SEPARATORS, delimited_rows, write_delimited
from topicweave.corpus.files import read_text
from topicweave.corpus.headers import HEADER_WITHIN, Wanted
from topicweave.corpus.openalex import flatten_works
from topicweave.corpus.records import Record, cell_text, is_json, json_records
from topicweave.corpus.workbook import is_workbook, sheets, write_workbook
from topicweave.errors import InputError
from topicweave.writing import refuse_overwrite, written_whole

DOCUMENT_COLUMNS: Mapping[str, Sequence[str]] = {
    "id": ("id", "#", "paper id", "submission id", "document id", "doc id", "abstract id"),
    "title": ("title", "paper title", "proposal title", "submission title", "document title"),
    "text": ("abstract", "text"),
    "keywords": ("keywords", "keyword", "author keywords"),
}
STREAM_HEADERS = ("stream", "track", "track name", "stream name")
TOTAL = re.compile(r"\s*((grand )?totals?|sum)\b[\s\d.,:%]*", re.I)
MAX_ROWS = 100_000_000
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+|\dE\+\d\d", re.I)


@dataclass(frozen=True)
class Table:
    """A user's table, as text."""

    path: Path
    frame: pd.DataFrame  # the file's own headers and cells
    rows: list[int]  # each row's number in the file
    headers: dict[str, str]  # role -> header, for the roles that were found

    def __len__(self) -> int:
        return len(self.rows)

    def __contains__(self, role: str) -> bool:
        return role in self.headers

    def __getitem__(self, role: str) -> list[str]:
        """A role's cells, trimmed and in NFC; all empty if the table has no such column."""
        if role not in self:
            return [""] * len(self)
        cells = self.frame[self.headers[role]].tolist()
        return [unicodedata.normalize("NFC", cell.strip()) for cell in cells]

    def error(self, index: int, cause: str) -> InputError:
        """An error that names the file, and its row at `index`."""
        return InputError(f"{self.path}, row {self.rows[index]}: {cause}")

    def texts(self) -> list[str]:
        """Each document's title, abstract and keywords, as one text."""
        parts = zip(self["title"], self["text"], self["keywords"], strict=True)
        return ["\n".join(part) for part in parts]

    def names(self, role: str) -> list[str]:
        """A role's cells, none of them empty or rounded by a spreadsheet."""
        self.refuse_rounded(role)
        cells = self[role]
        if "" in cells:
            raise self.error(cells.index(""), f"the {role} is empty.")
        return cells

    def refuse_rounded(self, role: str) -> None:
        """Stop at an id such as 1.23457E+18, whose digits are lost."""
        for index, cell in enumerate(self[role]):
            if _ROUNDED.fullmatch(cell):
                raise self.error(
                    index,
                    f"the {role} {cell} is a long number that a spreadsheet has rounded. "
                    "Export it again, with that column formatted as text.",
                )

    def ids(self, role: str = "id", key: Callable[[str], str] = str) -> list[str]:
        """A role's `names`, no two of which have the same `key`."""
        names = self.names(role)
        first: dict[str, int] = {}
        for index, name in enumerate(names):
            if (earlier := first.setdefault(key(name), index)) != index:
                row = self.rows[earlier]
                raise self.error(index, f"the {role} {name!r} is repeated from row {row}.")
        return names


def read_table(
    path: Path,
    columns: Mapping[str, Sequence[str]],
    *,
    required: Sequence[str | tuple[str, ...]] = (),
    chosen: Mapping[str, str | None] | None = None,
) -> Table:
    """Read a table as people save it.

    Parameters
    ----------
    columns : for each role, the headers that it may have
    required : roles that must be there; of a tuple of roles, one is enough
    chosen : for some roles, the header that the user named, which must be there; None is no choice
    """
    wanted = Wanted(columns, required, chosen or {})
    if is_workbook(path):
        return _from_workbook(path, wanted)
    text = read_text(path)
    if not text or text.isspace():
        raise InputError(f"{path} is empty.")
    if is_json(path, text):
        return _from_records(path, flatten_works(path, json_records(path, text)), wanted)
    if is_tagged(text):
        return _from_records(path, tagged_records(path, text), wanted)
    return _from_delimited(path, text, wanted)


def _from_delimited(path: Path, text: str, wanted: Wanted) -> Table:
    def fit(separator: str) -> tuple[int, bool, int]:
        top: list[list[str]] = []
        with suppress(InputError):  # a wrong separator seems to leave quotes inside cells
            top.extend(islice(delimited_rows(path, text[:100_000], separator), HEADER_WITHIN))
        start, header = wanted.find_header(top)
        even = all(len(row) == len(header) for row in top[start:-1] if row)
        return len(wanted.matches(header)), even, len(header)

    separator = max(SEPARATORS, key=fit)
    return _from_rows(path, delimited_rows(path, text, separator), wanted, ragged=False)


def _from_records(path: Path, records: Iterable[Record], wanted: Wanted) -> Table:
    """A table with a column for each key."""
    cells = {row: {key: cell_text(v) for key, v in record.items()} for row, record in records}
    header = list(dict.fromkeys(key for record in cells.values() for key in record))
    if not header:
        raise InputError(f"{path} is empty.")
    body = ((row, [record.get(key, "") for key in header]) for row, record in cells.items())
    return _table(path, header, wanted.resolve(header, str(path)), body)


def _from_workbook(path: Path, wanted: Wanted) -> Table:
    book = sheets(path)
    usable = [name for name in book if not wanted.missing(wanted.find_header(book[name])[1])]
    if len(usable) > 1:
        raise InputError(
            f"{path}: the sheets {usable[0]!r} and {usable[1]!r} could both be the table. "
            "Hide the others, or save the one you mean as a file of its own."
        )
    rows = book[usable[0]] if usable else max(book.values(), key=len, default=[])
    return _from_rows(path, iter(rows), wanted, ragged=True)


def _from_rows(path: Path, rows: Iterator[list[str]], wanted: Wanted, *, ragged: bool) -> Table:
    top = list(islice(rows, HEADER_WITHIN))
    start, header = wanted.find_header(top)
    if not any(header):
        raise InputError(f"{path} is empty.")
    headers = wanted.resolve(header, f"{path}, row {start + 1}")
    body = list(enumerate([*top[start + 1 :], *rows], start + 2))
    if ragged:
        header = header + [""] * (max((len(cells) for _, cells in body), default=0) - len(header))
    least = 0 if ragged else max(map(header.index, headers.values()), default=0) + 1
    for row, cells in body:
        if len(cells) != len(header):
            if "".join(cells if len(cells) < least else cells[len(header) :]).strip():
                raise InputError(
                    f"{path}, row {row}: {len(cells)} cells, where the header has {len(header)}. "
                    "Put quotes around a cell that holds a separator or a line break."
                )
            cells[:] = (cells + [""] * len(header))[: len(header)]
    return _table(path, header, headers, body)


def _table(
    path: Path, header: list[str], headers: dict[str, str], body: Iterable[tuple[int, list[str]]]
) -> Table:
    # Files that were joined end to end repeat their header.
    kept = {row: cells for row, cells in body if any(map(str.strip, cells)) and cells != header}
    if not kept:
        raise InputError(f"{path} has no rows below its header.")
    if len(kept) > MAX_ROWS:
        raise InputError(f"{path}: {len(kept):,} rows are above the limit of {MAX_ROWS:,}.")
    if TOTAL.fullmatch(" ".join(kept[max(kept)])):
        raise InputError(f"{path}, row {max(kept)}: this row looks like a total. Delete it.")
    frame = pd.DataFrame(list(kept.values()), columns=header, dtype=object)
    used = [bool(name.strip()) or any(frame.iloc[:, i]) for i, name in enumerate(header)]
    return Table(path, frame.loc[:, used], list(kept), headers)


def check_output(path: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Stop, before any work is done, if no table can or may be written to `path`."""
    refuse_overwrite([path], inputs)
    if path.suffix.lower() not in {".csv", ".tsv", ".xlsx"}:
        raise InputError(f"{path}: the name of the output must end in .csv, .tsv or .xlsx.")


def write_table(frame: pd.DataFrame, path: Path) -> None:
    """Write CSV, TSV or xlsx, whole or not at all. `read_table` gives the same text back."""
    check_output(path)
    with written_whole(path) as scratch:
        if path.suffix.lower() == ".xlsx":
            write_workbook(frame, scratch)
        else:
            write_delimited(frame, scratch, "\t" if path.suffix.lower() == ".tsv" else ",")
