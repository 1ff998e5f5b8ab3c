"""A count matrix as the sweep reads it: by documents and by words, in groups of non-zeros."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from topicweave.kernels.jit import kernel
from topicweave.kernels.vectors import LANES

GROUP = 4  # non-zeros in flight at once; they share one horizontal sum and one division
_CHUNKS = 64


class Rows(NamedTuple):
    """A CSR matrix whose rows are filled up to whole groups with zero counts."""

    starts: np.ndarray
    columns: np.ndarray
    counts: np.ndarray
    chunks: np.ndarray


def equal_chunks(starts: np.ndarray, row_cost: int) -> np.ndarray:
    """Bounds of runs of rows with equal work, so that hubs do not all fall to one thread."""
    work = starts + row_cost * np.arange(len(starts))
    return np.searchsorted(work, np.linspace(0, work[-1], _CHUNKS + 1))


def grouped(X: sparse.csr_array, *, transposed: bool = False) -> Rows:
    """The rows of X, or its columns."""
    lengths = np.bincount(X.indices, minlength=X.shape[1]) if transposed else np.diff(X.indptr)
    starts = np.concatenate([[0], np.cumsum(lengths + -lengths % GROUP, dtype=np.int64)])
    columns = np.zeros(starts[-1], np.uint32)
    counts = np.zeros(starts[-1] + LANES, np.float32)  # the last group is loaded as a whole vector
    indptr, indices = X.indptr.astype(np.uint64), X.indices.astype(np.int32, copy=False)
    data = X.data.astype(np.float32, copy=False)
    _fill(indptr, indices.view(np.uint32), data, transposed, starts.astype("u8"), columns, counts)
    return Rows(starts, columns, counts, equal_chunks(starts, 2 * GROUP))


@kernel()
def _fill(
    indptr: np.ndarray,
    indices: np.ndarray,
    data: np.ndarray,
    transposed: bool,
    free: np.ndarray,
    columns: np.ndarray,
    counts: np.ndarray,
) -> None:
    """`free` is each row's next empty place."""
    for row in range(len(indptr) - 1):
        for n in range(indptr[row], indptr[row + 1]):
            if transposed:
                place = free[indices[n]]
                columns[place], counts[place] = row, data[n]
                free[indices[n]] += np.uint64(1)
            else:
                place = free[row] + n - indptr[row]
                columns[place], counts[place] = indices[n], data[n]
