"""Excel workbooks: cells in as the text that people see, and text out as text."""

import re
import warnings
from datetime import datetime
from pathlib import Path
from typing import Any

import openpyxl
import pandas as pd
from openpyxl.cell import WriteOnlyCell

from topicweave.errors import InputError

MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 1_048_575, 16_384, 32_767  # Excel's own limits
# XML cannot hold control characters, so Excel spells them _x000B_.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_SPELLED = re.compile(r"_x([0-9A-Fa-f]{4})_")


class _Shown(str):
    """A number or a date as text. Copied unchanged to a workbook, it is a number or date again."""

    value: Any
    number_format: str


def is_workbook(path: Path) -> bool:
    """Whether the file's name says that it is one."""
    return path.suffix.lower() in {".xlsx", ".xlsm"}


def sheets(path: Path) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet."""
    book = results = _load(path, data_only=False)
    found = {}
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        shown = {}
        # The public iterators would fill in every cell up to the last one that has a format.
        for place, cell in sheet._cells.items():
            if cell.data_type == "f":
                results = _load(path, data_only=True) if results is book else results
                result = results[sheet.title].cell(*place)
                # A formula with no saved result was text to the program that wrote it.
                cell = result if result.value is not None or result.data_type == "str" else cell
            if cell.value is not None:
                shown[place] = _shown(cell)
        for merged in sheet.merged_cells.ranges:  # a cell that spans rows speaks for them all
            if text := shown.get(merged.top[0]):
                shown |= dict.fromkeys(merged.left, text)
        rows: list[list[str]] = []
        for (row, column), text in sorted(shown.items()):
            rows += ([] for _ in range(row - len(rows)))
            rows[-1] += [""] * (column - 1 - len(rows[-1])) + [text]
        found[sheet.title] = rows
    return found


def _load(path: Path, *, data_only: bool) -> openpyxl.Workbook:
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):  # about styles
        try:
            return openpyxl.load_workbook(file, data_only=data_only, keep_links=False)
        except Exception as error:  # zipfile, the XML parser and openpyxl have no common base
            raise InputError(f"{path} is not a readable xlsx workbook ({error}).") from None


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        return _SPELLED.sub(lambda match: chr(int(match[1], 16)), value)
    shown = _Shown(_as_text(value, cell.number_format))
    shown.value, shown.number_format = value, cell.number_format
    return shown


def _as_text(value: Any, number_format: str) -> str:
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        value = int(value)
    if type(value) is int and set(number_format) == {"0"}:
        return str(value).zfill(len(number_format))
    return str(value)


def write_workbook(frame: pd.DataFrame, path: Path) -> None:
    """One sheet, in which every string is a text cell."""
    if len(frame) > MAX_ROWS or frame.shape[1] > MAX_COLUMNS:
        raise InputError(f"{path.name}: the table is too large for a workbook. Write it as .csv.")
    rows = [list(frame.columns), *frame.itertuples(index=False, name=None)]
    for number, row in enumerate(rows, 1):
        if any(isinstance(value, str) and len(_spelled(value)) > MAX_CHARACTERS for value in row):
            raise InputError(
                f"{path.name}, row {number}: a cell is above Excel's limit of "
                f"{MAX_CHARACTERS:,} characters. Write the table as .csv."
            )
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"

    def cell(value: Any) -> Any:
        # Excel would round a longer number, which can only be an id.
        if isinstance(value, _Shown) and not (len(value) > 15 and value.isdigit()):
            typed = WriteOnlyCell(sheet, value.value)
            typed.number_format = value.number_format
            return typed
        if not isinstance(value, str):
            return None if pd.isna(value) else value
        text = WriteOnlyCell(sheet, _spelled(value) or None)
        text.data_type, text.number_format = "s", "@"  # "@" keeps it text when it is edited
        return text

    for row in rows:
        sheet.append([cell(value) for value in row])
    book.save(path)


def _spelled(text: str) -> str:
    return _UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
