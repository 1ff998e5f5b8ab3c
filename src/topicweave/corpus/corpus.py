"""The one type that every reader returns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse


@dataclass(frozen=True)
class Corpus:
    """Documents as word counts, with what surrounds them."""

    ids: list[str]
    counts: sparse.csr_array  # documents x words
    links: sparse.csr_array  # documents x documents; [i, j] = 1 where i cites j
    vocabulary: list[str] | None = None  # None where the words are unnamed
    labels: np.ndarray | None = None  # documents x levels of text, coarse to fine


def link_matrix(ids: Sequence[str], pairs: Iterable[tuple[str, str]]) -> sparse.csr_array:
    """The distinct (citing, cited) pairs whose ends are both among `ids`."""
    row = {name: index for index, name in enumerate(ids)}
    known = [(row[citing], row[cited]) for citing, cited in pairs if citing in row and cited in row]
    ends = np.array(known, np.int32).reshape(-1, 2).T
    links = sparse.csr_array((np.ones(len(known), bool), tuple(ends)), shape=(len(ids), len(ids)))
    return links.astype(np.float32)
