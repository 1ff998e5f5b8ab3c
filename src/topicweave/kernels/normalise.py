"""Turning counts into distributions, which is most of an M-step.

With few topics NumPy spends longer on this than the sweep does on the E-step.
"""

import numpy as np
from numba import prange

from topicweave.kernels.jit import kernel

_TINY = np.float32(1e-25)  # added everywhere, so that a row or column of zeros becomes uniform


def normalise_rows(counts: np.ndarray) -> np.ndarray:
    """A float32 copy whose rows sum to 1."""
    shares = np.empty(counts.shape, np.float32)
    _rows(np.ascontiguousarray(counts, np.float32), shares)
    return shares


def normalise_columns(counts: np.ndarray) -> np.ndarray:
    """A float32 copy whose columns sum to 1."""
    shares = np.empty(counts.shape, np.float32)
    _columns(np.ascontiguousarray(counts, np.float32), shares)
    return shares


@kernel(parallel=True)
def _rows(counts: np.ndarray, shares: np.ndarray) -> None:
    for row in prange(counts.shape[0]):
        normalise_row(counts, shares, row)


@kernel(inline=True)
def normalise_row(counts: np.ndarray, shares: np.ndarray, row: int) -> None:
    """One row of `normalise_rows`, for other kernels."""
    total = np.float32(0)
    for k in range(counts.shape[1]):
        total += counts[row, k] + _TINY
    scale = np.float32(1) / total
    for k in range(counts.shape[1]):
        shares[row, k] = (counts[row, k] + _TINY) * scale


@kernel()
def _columns(counts: np.ndarray, shares: np.ndarray) -> None:
    n_rows, n_columns = counts.shape
    sums = np.zeros(n_columns)
    for row in range(n_rows):
        for k in range(n_columns):
            sums[k] += counts[row, k]
    scale = np.empty(n_columns, np.float32)
    for k in range(n_columns):
        scale[k] = 1 / (sums[k] + n_rows * _TINY)
    for row in range(n_rows):
        for k in range(n_columns):
            shares[row, k] = (counts[row, k] + _TINY) * scale[k]
