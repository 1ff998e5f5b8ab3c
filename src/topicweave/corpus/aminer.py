"""AMiner's tagged text (Tang et al. 2008): one field a line, each record starting with `#*`."""

import re
from collections.abc import Iterator
from pathlib import Path

from topicweave.corpus.files import lines
from topicweave.corpus.records import Record
from topicweave.errors import InputError

_FIELDS = {"*": "title", "index": "id", "!": "abstract", "%": "references"}
_FIELDS |= {"conf": "venue", "citation": "citations", "c": "venue"}  # the longer tags come first
_TAG = re.compile(rf"\s*#({'|'.join(map(re.escape, _FIELDS))}|@|t|year|arnetid)")


def is_tagged(text: str) -> bool:
    """Whether a record starts near the top. The V1 file first gives the number of records."""
    top = text[:10_000].replace("\r", "\n")
    return all(re.search(rf"^\s*#{tag}", top, re.M) for tag in (r"\*", "index"))


def tagged_records(path: Path, text: str) -> Iterator[Record]:
    """Each paper, numbered by its first line."""
    start, field = 0, None
    paper: dict[str, list[str]] = {}
    for number, line in enumerate(lines(text), 1):
        if tag := _TAG.match(line):
            field, value = _FIELDS.get(tag[1]), line[tag.end() :].strip()
            if field == "title" and start:
                yield start, paper
                start, paper = 0, {}
            start = start or number
            if field == "id" and field in paper:
                raise InputError(f"{path}, line {number}: a second #index, with no #* before it.")
            if field and (value or field in {"id", "title"}):
                paper.setdefault(field, []).append(value)
        elif field in {"title", "abstract"} and field in paper and not line.isspace():
            paper[field][-1] += f" {line.strip()}"  # a wrapped line
    yield start, paper
