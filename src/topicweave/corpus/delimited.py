"""CSV, TSV and their kin: rows of text in, and rows out that no spreadsheet will run."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from topicweave.corpus.files import lines
from topicweave.errors import InputError

SEPARATORS = ",\t;|"
# Spreadsheets run a cell that starts so, unless an apostrophe comes first. Reading takes off the
# apostrophe that writing puts on.
_FORMULA = re.compile(r"(?!-[\d.]+\Z)'*\s*[-=+@]")

csv.field_size_limit(2**31 - 1)  # a cell may hold a whole book


def delimited_rows(path: Path, text: str, separator: str) -> Iterator[list[str]]:
    """The rows, as a spreadsheet counts them: a line break inside quotes starts no new one."""
    # Many programs write TSV with no quoting, so there a quote may be just a character.
    literal = separator == "\t" and not _well_quoted(text)
    reader = csv.reader(
        lines(text),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    row = 1
    try:
        for cells in reader:
            yield [c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in cells]
            row += 1
    except csv.Error as error:
        raise InputError(
            f'{path}, row {row}: a quote (") opens a cell but does not close it at its end '
            f'({error}). Inside a quoted cell, write a quote as "".'
        ) from None


def write_delimited(frame: pd.DataFrame, path: Path, separator: str) -> None:
    """UTF-8, with the byte order mark that Excel needs if there is anything beyond ASCII."""
    plain = True

    def inert(cell: object) -> object:
        nonlocal plain
        if not isinstance(cell, str):
            return cell
        plain = plain and cell.isascii()
        return f"'{cell}" if _FORMULA.match(cell) else cell

    safe = frame.set_axis(range(frame.shape[1]), axis=1)
    for column in safe.select_dtypes(exclude="number"):
        safe[column] = pd.Series([inert(cell) for cell in safe[column]], safe.index, object)
    header = [inert(name) for name in frame.columns]
    safe.to_csv(
        path,
        sep=separator,
        header=header,
        index=False,
        lineterminator="\r\n",
        encoding="utf-8" if plain else "utf-8-sig",
    )


def _well_quoted(text: str) -> bool:
    """Not if a quote stays open, or if two stray ones would join lines that are whole rows."""
    rows = csv.reader(lines(text), delimiter="\t", skipinitialspace=True, strict=True)
    try:
        joins = [cell for row in rows for cell in row if "\t" in cell and "\n" in cell]
    except csv.Error:
        return False
    return not joins or len({line.count("\t") for line in lines(text) if line.strip()}) > 1
