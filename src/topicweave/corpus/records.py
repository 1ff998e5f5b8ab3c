"""JSON lines, or a JSON array, as records."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from topicweave.errors import InputError

Record = tuple[int, dict[str, Any]]
"""A record's number in its file, and its fields."""

_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)
_VALUE = re.compile(r"\S")


def is_json(path: Path, text: str) -> bool:
    """Whether the name says so, or the text starts with an object or an array of them."""
    named = path.suffix.lower() in {".json", ".jsonl", ".ndjson"}
    return named or bool(re.match(r'\s*(\[\s*)?\{\s*["}]', text))


def json_records(path: Path, text: str) -> Iterator[Record]:
    """Each object, numbered by its line or its place in an array. Numbers stay as written."""
    start = end = number = 0
    line = 1
    while found := _VALUE.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(f"{path}, line {line}: not valid JSON ({error}).") from None
        if isinstance(value, dict) and value.keys() >= {"meta", "results"}:
            value = value["results"]  # a page of OpenAlex's API
        for record in value if isinstance(value, list) else [value]:
            number = max(number + 1, line)
            if not isinstance(record, dict):
                raise InputError(f"{path}, row {number}: expected a JSON object, {{...}}.")
            yield number, record


def cell_text(value: Any) -> str:
    """A JSON value as a cell: a list is joined by semicolons."""
    if isinstance(value, list):
        return "; ".join(map(cell_text, value))
    if value is None or isinstance(value, str):
        # JSON can spell half of a surrogate pair, which no output file could hold.
        return (value or "").encode(errors="replace").decode()
    return json.dumps(value, ensure_ascii=False)
