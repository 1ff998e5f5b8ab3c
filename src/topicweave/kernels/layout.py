"""A count matrix as the sweep reads it: by documents and by words, in groups of non-zeros."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from topicweave.kernels.jit import kernel
from topicweave.kernels.vectors import LANES

GROUP = 4  # non-zeros in flight at once; they share one horizontal sum and one division
_CHUNKS = 64


class Rows(NamedTuple):
    """A CSR pattern whose rows are filled up to whole groups."""

    starts: np.ndarray
    columns: np.ndarray
    chunks: np.ndarray


def equal_chunks(starts: np.ndarray, row_cost: int) -> np.ndarray:
    """Bounds of runs of rows with equal work, so that hubs do not all fall to one thread."""
    work = starts + row_cost * np.arange(len(starts))
    return np.searchsorted(work, np.linspace(0, work[-1], _CHUNKS + 1))


def by_document(X: sparse.csr_array) -> tuple[Rows, np.ndarray]:
    """The rows of X, and their counts. The filling has count 0."""
    rows = _empty(np.diff(X.indptr))
    counts = np.zeros(len(rows.columns) + LANES, np.float32)  # a group is loaded as a whole vector
    indptr, indices = X.indptr.astype(np.int64), X.indices.astype(np.int32, copy=False)
    _copy(indptr, indices, X.data.astype(np.float32, copy=False), rows, counts)
    return rows, counts


def by_word(X: sparse.csr_array, documents: Rows, counts: np.ndarray) -> tuple[Rows, np.ndarray]:
    """The columns of X, and each entry's place in `documents`. The filling points past its end."""
    rows = _empty(np.bincount(X.indices, minlength=X.shape[1]))
    places = np.full(len(rows.columns), len(documents.columns), np.uint32)
    _transpose(documents, counts, rows.starts.copy(), rows.columns, places)
    return rows, places


def _empty(lengths: np.ndarray) -> Rows:
    starts = np.concatenate([[0], np.cumsum(lengths + -lengths % GROUP, dtype=np.int64)])
    if starts[-1] >= 2**32:
        raise ValueError("X has too many non-zero counts: the limit is about 4 billion.")
    return Rows(starts, np.zeros(starts[-1], np.uint32), equal_chunks(starts, 2 * GROUP))


@kernel()
def _copy(
    indptr: np.ndarray, indices: np.ndarray, data: np.ndarray, rows: Rows, counts: np.ndarray
) -> None:
    starts, columns, _ = rows
    for row in range(len(indptr) - 1):
        shift = np.uint64(starts[row] - indptr[row])
        for n in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
            columns[n + shift], counts[n + shift] = indices[n], data[n]


@kernel()
def _transpose(
    rows: Rows, counts: np.ndarray, free: np.ndarray, documents: np.ndarray, places: np.ndarray
) -> None:
    starts, words, _ = rows
    for row in range(len(starts) - 1):
        for n in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            if counts[n]:
                slot = np.uint64(free[words[n]])
                documents[slot], places[slot] = row, n
                free[words[n]] += 1
