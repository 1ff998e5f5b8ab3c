"""Excel workbooks: cells in as the text that people see, and text out as text."""

import re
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


def is_workbook(path: Path) -> bool:
    """Whether the file's name says that it is one."""
    return path.suffix.lower() in {".xlsx", ".xlsm"}


def sheets(path: Path) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet."""
    try:
        found = _sheets(path, data_only=False)
        if any(cell[:1] == "=" for rows in found.values() for row in rows for cell in row):
            # A formula gives its saved result. One that has none was text to whoever wrote it.
            for name, rows in _sheets(path, data_only=True).items():
                for row, results in zip(found[name], rows, strict=True):
                    row[:] = [b if b is not None else a for a, b in zip(row, results, strict=True)]
    except OSError:
        raise
    except Exception as error:  # zipfile, the XML parser and openpyxl have no common base
        raise InputError(f"{path} is not a readable xlsx workbook ({error}).") from None
    return found


def _sheets(path: Path, *, data_only: bool) -> dict[str, list[list[Any]]]:
    found = {}
    with path.open("rb") as file:
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=data_only).worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs state a wrong size
                found[sheet.title] = [[_shown(cell, data_only) for cell in row] for row in sheet]
    return found


def _shown(cell: Any, data_only: bool) -> str | None:
    value = cell.value
    if value is None:
        return None if data_only and cell.data_type != "str" else ""
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        value = int(value)
    if type(value) is int and set(cell.number_format) == {"0"}:
        return str(value).zfill(len(cell.number_format))
    return _SPELLED.sub(lambda match: chr(int(match[1], 16)), str(value))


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
