"""A sparse matrix times a dense one, threaded by rows: the result is the same on any number."""

import numpy as np
from numba import prange
from scipy import sparse

from topicweave.kernels.jit import kernel
from topicweave.kernels.layout import equal_chunks
from topicweave.kernels.vectors import LINE, prefetch

_CHUNKS = 64
_AHEAD = 8  # non-zeros between sending for a row of `dense` and using it


def product(matrix: sparse.csr_array, dense: np.ndarray) -> np.ndarray:
    """`matrix @ dense`, in float32."""
    if matrix.shape[1] != len(dense):  # the kernel checks no bounds
        raise ValueError(f"cannot multiply {matrix.shape} by {dense.shape}")
    starts = matrix.indptr.astype(np.int64)
    result = np.zeros((matrix.shape[0], dense.shape[1]), np.float32)
    _accumulate(
        starts,
        matrix.indices.astype(np.int32, copy=False),
        matrix.data.astype(np.float32, copy=False),
        equal_chunks(starts, 1, _CHUNKS),
        np.ascontiguousarray(dense, np.float32),
        result,
    )
    return result


@kernel(parallel=True)
def _accumulate(
    starts: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    chunks: np.ndarray,
    dense: np.ndarray,
    result: np.ndarray,
) -> None:
    width, last = dense.shape[1], len(columns) - 1
    for chunk in prange(len(chunks) - 1):
        for row in range(chunks[chunk], chunks[chunk + 1]):
            for n in range(starts[row], starts[row + 1]):
                later = columns[np.uint64(min(n + _AHEAD, last))] * width
                for k in range(0, width, LINE):
                    prefetch(dense, later + k)
                prefetch(dense, later + width - 1)
                column, value = columns[np.uint64(n)], values[np.uint64(n)]
                for k in range(width):
                    result[row, k] += value * dense[column, k]
