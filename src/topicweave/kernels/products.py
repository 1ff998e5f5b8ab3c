"""A sparse matrix times a dense one, threaded by rows: the result is the same on any number."""

import numpy as np
from numba import prange
from numpy.typing import DTypeLike
from scipy import sparse

from topicweave.kernels.jit import kernel
from topicweave.kernels.layout import equal_chunks
from topicweave.kernels.vectors import LINE, prefetch

_CHUNKS = 64
_BAND_BYTES = 2**23
_BAND_ENTRIES = 32  # of the average row, at least
_AHEAD = 8  # non-zeros between sending for a row of `dense` and using it


def product(matrix: sparse.csr_array, dense: np.ndarray, dtype: DTypeLike = "f4") -> np.ndarray:
    """`matrix @ dense`, in float32 or else float64."""
    if matrix.shape[1] != len(dense):  # the kernel checks no bounds
        raise ValueError(f"cannot multiply {matrix.shape} by {dense.shape}")
    dense = np.ascontiguousarray(dense, dtype)
    starts = matrix.indptr.astype(np.int64)
    entries = matrix.indices.astype(np.int32, copy=False), matrix.data.astype(dtype, copy=False)
    chunks, pending = equal_chunks(starts, 1, _CHUNKS), starts[:-1].copy()
    result = np.zeros((matrix.shape[0], dense.shape[1]), dtype)
    # Long rows go through `dense` one band at a time, so that all find it in the cache.
    n_bands = 1 + min(dense.nbytes // _BAND_BYTES, matrix.nnz // len(starts) // _BAND_ENTRIES)
    for band in range(1, n_bands + 1):
        _accumulate(
            pending, starts[1:], *entries, chunks, dense[: len(dense) * band // n_bands], result
        )
    return result


@kernel(parallel=True)
def _accumulate(
    pending: np.ndarray,
    ends: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    chunks: np.ndarray,
    dense: np.ndarray,
    result: np.ndarray,
) -> None:
    """Add each row's entries from `pending` on, up to the first that lies beyond `dense`."""
    width, last = dense.shape[1], len(columns) - 1
    for chunk in prange(len(chunks) - 1):
        for row in range(chunks[chunk], chunks[chunk + 1]):
            n = pending[row]
            while n < ends[row] and columns[np.uint64(n)] < len(dense):
                later = columns[np.uint64(min(n + _AHEAD, last))] * width
                for k in range(0, width, LINE):
                    prefetch(dense, later + k)
                prefetch(dense, later + width - 1)
                column, value = columns[np.uint64(n)], values[np.uint64(n)]
                for k in range(width):
                    result[row, k] += value * dense[column, k]
                n += 1
            pending[row] = n
