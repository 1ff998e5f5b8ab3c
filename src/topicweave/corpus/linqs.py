"""The LINQS format: `id counts... label` lines, and `cited citing` lines."""

from collections.abc import Iterator
from unicodedata import normalize

import numpy as np
from scipy import sparse

from topicweave.corpus.corpus import Corpus, link_matrix
from topicweave.corpus.files import lines
from topicweave.errors import InputError


def parse_linqs(content: str, cites: str, name: str) -> Corpus:
    """A corpus from the text of NAME.content and NAME.cites."""
    ids, counts, labels = parse_content(content, f"{name}.content")
    pairs = ((citing, cited) for cited, citing in parse_pairs(cites, f"{name}.cites"))
    return Corpus(ids, counts, link_matrix(ids, pairs), labels=np.array(labels)[:, None])


def parse_content(text: str, file: str) -> tuple[list[str], sparse.csr_array, list[str]]:
    """Ids, documents x words counts, and labels."""
    line_of: dict[str, int] = {}
    columns, counts, labels, width = [], [], [], 0
    for number, line in _filled_lines(text):
        place = f"{file}, line {number}"
        try:
            name, rest = line.split(None, 1)
            numbers, label = rest.rsplit(None, 1)
            used, values, n_words = _non_zeros(numbers.encode())
        except ValueError:
            raise InputError(
                f"{place}: expected an id, counts (numbers from 0 to a billion) and a label."
            ) from None
        if n_words != (width := width or n_words):
            raise InputError(f"{place}: {n_words} counts, where the first line has {width}.")
        if line_of.setdefault(name := normalize("NFC", name), number) != number:
            raise InputError(f"{place}: the id {name!r} is repeated from line {line_of[name]}.")
        columns.append(used)
        counts.append(values)
        labels.append(label)
    if not labels:
        raise InputError(f"{file} is empty.")
    starts = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    parts = np.concatenate(counts), np.concatenate(columns), starts
    return list(line_of), sparse.csr_array(parts, shape=(len(labels), width)), labels


def parse_pairs(text: str, file: str, separator: str | None = None) -> Iterator[tuple[str, str]]:
    """The two ids on each line."""
    for number, line in _filled_lines(text):
        ends = [normalize("NFC", end.strip(' "')) for end in line.split(separator)]
        if not any(ends):  # a spreadsheet's empty row
            continue
        if len(ends) != 2:
            raise InputError(f"{file}, line {number}: expected two ids, and found {len(ends)}.")
        yield ends[0], ends[1]


def _filled_lines(text: str) -> Iterator[tuple[int, str]]:
    return ((n, line) for n, line in enumerate(map(str.strip, lines(text)), 1) if line)


def _non_zeros(numbers: bytes) -> tuple[np.ndarray, np.ndarray, int]:
    """Places, values and length of a row. Nearly all are "0" or "0.0", which need no parsing."""
    codes = np.frombuffer(b" " + numbers + b" ", np.uint8)
    filled = codes > ord(" ")
    edges = np.flatnonzero(filled[1:] != filled[:-1]).reshape(-1, 2)
    telling = np.flatnonzero(filled & (codes != ord("0")) & (codes != ord(".")))
    places = np.unique(edges[:, 0].searchsorted(telling) - 1).astype(np.int32)
    values = np.array([float(numbers[start:end]) for start, end in edges[places].tolist()])
    if not ((values >= 0) & (values <= 1e9)).all():
        raise ValueError("not a count")
    return places[values > 0], values[values > 0].astype(np.float32), len(edges)
