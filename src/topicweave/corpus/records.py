"""JSON lines, or one JSON array, as records and as rows."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from topicweave.corpus.files import lines
from topicweave.errors import InputError

Record = tuple[int, dict[str, Any]]
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)


def json_records(path: Path, text: str) -> Iterator[Record]:
    """Each object with its number. Numbers stay as they were written."""
    whole = text.lstrip()[:1] == "["
    for number, line in enumerate([text] if whole else lines(text), 1):
        if line.isspace():
            continue
        try:
            value = _DECODER.decode(line.rstrip())
        except json.JSONDecodeError as error:
            raise InputError(
                f"{path}, line {number + error.lineno - 1}: not valid JSON ({error.msg}). "
                "Each line must hold one object."
            ) from None
        for row, record in enumerate(value if whole else [value], number):
            if not isinstance(record, dict):
                raise InputError(f"{path}, row {row}: expected a JSON object, {{...}}.")
            yield row, record


def cell_text(value: Any) -> str:
    """A JSON value as a cell: a list is joined by semicolons."""
    if isinstance(value, list):
        return "; ".join(map(cell_text, value))
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)
