"""A count matrix as the sweep reads it: in groups of non-zeros, and in chunks of equal work."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from topicweave.kernels.jit import kernel
from topicweave.kernels.vectors import LANES

GROUP = 4  # non-zeros in flight at once; they share one horizontal sum and one division


class Rows(NamedTuple):
    """A CSR matrix whose rows are filled up to whole groups with zero counts."""

    starts: np.ndarray
    columns: np.ndarray
    counts: np.ndarray


def equal_chunks(starts: np.ndarray, row_cost: int, n_chunks: int) -> np.ndarray:
    """Bounds of runs of rows with equal work, so that hubs do not all fall to one thread."""
    work = starts + row_cost * np.arange(len(starts))
    return np.searchsorted(work, np.linspace(0, work[-1], n_chunks + 1))


def grouped(X: sparse.csr_array) -> Rows:
    """The rows of X."""
    indptr = X.indptr.astype(np.int64)
    lengths = np.diff(indptr)
    starts = np.append(0, np.cumsum(lengths + -lengths % GROUP))
    columns = np.zeros(starts[-1], np.uint32)
    counts = np.zeros(starts[-1] + LANES, np.float32)  # the last group is loaded as a whole vector
    rows = Rows(starts, columns, counts)
    _fill(rows, indptr, X.indices.astype(np.int32, copy=False), X.data.astype("f4", copy=False))
    return rows


@kernel()
def _fill(rows: Rows, indptr: np.ndarray, indices: np.ndarray, data: np.ndarray) -> None:
    for row in range(len(indptr) - 1):
        shift = np.uint64(rows.starts[row] - indptr[row])
        for n in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
            rows.columns[n + shift], rows.counts[n + shift] = indices[n], data[n]
