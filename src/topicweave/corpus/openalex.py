"""OpenAlex's works, as flat records."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from topicweave.corpus.records import Record
from topicweave.errors import InputError

_INDEX = "abstract_inverted_index"


def flatten_works(path: Path, records: Iterable[Record]) -> Iterator[Record]:
    """Works with their abstracts in words, less their nested fields. Other records pass as is."""
    for row, record in records:
        if _INDEX in record or str(record.get("id")).startswith("https://openalex.org/"):
            try:
                record = _flatten(record)
            except (AttributeError, TypeError, ValueError):
                message = f"{path}, row {row}: {_INDEX} must map each word to a list of positions."
                raise InputError(message) from None
        yield row, record


def _flatten(record: dict[str, Any]) -> dict[str, Any]:
    work = {key: value for key, value in record.items() if isinstance(value, str)}
    work["title"] = record.get("title") or record.get("display_name") or ""
    if index := record.get(_INDEX):
        work["abstract"] = abstract_of(index)
    return work | {key: record[key] for key in record.keys() & {"referenced_works", "references"}}


def abstract_of(index: dict[str, list[str]]) -> str:
    """The text of an inverted index.

    >>> abstract_of({"to": ["0", "4"], "be": ["1", "5"], "or": ["2"], "not": ["3"]})
    'to be or not to be'
    """
    places = sorted((int(place), word) for word, places in index.items() for place in places)
    return " ".join(word for _, word in places)
