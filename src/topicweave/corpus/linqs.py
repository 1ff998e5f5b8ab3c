"""The LINQS format: `id counts... label` lines, and `cited citing` lines."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from topicweave.corpus.corpus import Corpus, link_matrix
from topicweave.corpus.files import lines
from topicweave.errors import InputError

_BATCH = 4096  # rows held dense at a time


def parse_linqs(content: str, cites: str, name: str) -> Corpus:
    """A corpus from the text of NAME.content and NAME.cites."""
    ids, counts, labels = parse_content(content, f"{name}.content")
    pairs = ((citing, cited) for cited, citing in parse_pairs(cites, f"{name}.cites"))
    return Corpus(ids, counts, link_matrix(ids, pairs), labels=np.array(labels)[:, None])


def parse_content(text: str, file: str) -> tuple[list[str], sparse.csr_array, list[str]]:
    """Ids, documents x words counts, and labels."""
    line_of: dict[str, int] = {}
    rows, labels = [], []
    for number, line in _filled_lines(text):
        try:
            name, rest = line.split(None, 1)
            numbers, label = rest.rsplit(None, 1)
        except ValueError:
            raise InputError(
                f"{file}, line {number}: expected an id, counts and a label."
            ) from None
        if line_of.setdefault(name, number) != number:
            raise InputError(
                f"{file}, line {number}: the id {name!r} is repeated from line {line_of[name]}."
            )
        rows.append(numbers)
        labels.append(label)
    if not rows:
        raise InputError(f"{file} is empty.")
    width = len(rows[0].split())
    try:
        batches = [_counts(rows[i : i + _BATCH], width) for i in range(0, len(rows), _BATCH)]
    except ValueError:
        for number, row in zip(line_of.values(), rows, strict=True):  # again, to name the line
            try:
                _counts([row], width)
            except ValueError as error:
                raise InputError(f"{file}, line {number}: {error}") from None
        raise
    return list(line_of), sparse.vstack(batches, format="csr"), labels


def parse_pairs(text: str, file: str, separator: str | None = None) -> Iterator[tuple[str, str]]:
    """The two ids on each line."""
    for number, line in _filled_lines(text):
        ends = [end.strip().strip('"') for end in line.split(separator)]
        if len(ends) != 2:
            raise InputError(f"{file}, line {number}: expected two ids, and found {len(ends)}.")
        yield ends[0], ends[1]


def _filled_lines(text: str) -> Iterator[tuple[int, str]]:
    return ((n, line) for n, line in enumerate(map(str.strip, lines(text)), 1) if line)


def _counts(rows: list[str], width: int) -> sparse.csr_array:
    try:
        counts = np.loadtxt(rows, np.float32, comments=None, ndmin=2)
    except ValueError:
        raise ValueError("only numbers may stand between the id and the label.") from None
    if counts.shape[1] != width:
        raise ValueError(f"{counts.shape[1]} counts, where the first line has {width}.")
    if not 0 <= counts.min() <= counts.max() <= 1e9:
        raise ValueError("a count must be between 0 and a billion.")
    return sparse.csr_array(counts)
