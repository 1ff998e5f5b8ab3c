"""The E-step that every EM model shares: one pass over the non-zero counts.

With p(d, w) = Σ_k doc_topics[d, k] · word_topics[w, k], the expected counts are

    doc_counts[d, k]  = doc_topics[d, k]  · Σ_w X[d, w] / p(d, w) · word_topics[w, k]
    word_counts[w, k] = word_topics[w, k] · Σ_d X[d, w] / p(d, w) · doc_topics[d, k]

The second is the first on the transpose, so one kernel runs twice. No two threads write to the
same row, which makes the result independent of their number.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numba import prange
from scipy import sparse

from topicweave.kernels.jit import kernel
from topicweave.kernels.vectors import LANES, lane, load, padded_zeros, splat, store, totals

# A product of two floored values is still a normal float32. Denormals are many times slower,
# and an exact zero could never grow again.
FLOOR = np.float32(1e-15)
_GROUP = 4  # non-zeros in flight at once; they share one horizontal sum and one division
_CHUNKS = 64  # shares of equal work, so that frequent words do not all fall to one thread


class _Rows(NamedTuple):
    """A CSR matrix whose rows are filled up to whole groups with zero counts."""

    starts: np.ndarray
    columns: np.ndarray
    counts: np.ndarray
    chunks: np.ndarray


def _grouped(matrix: sparse.csr_array) -> _Rows:
    lengths = np.diff(matrix.indptr).astype(np.int64)
    starts = np.concatenate([[0], np.cumsum(lengths + -lengths % _GROUP)])
    columns = np.zeros(starts[-1], np.uint32)
    counts = np.zeros(starts[-1] + LANES, np.float32)  # the last group is loaded as a whole vector
    indptr, indices = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False)
    _copy_rows(indptr, indices, matrix.data.astype(np.float32, copy=False), starts, columns, counts)
    work = starts + 2 * _GROUP * np.arange(len(starts))
    chunks = np.searchsorted(work, np.linspace(0, work[-1], _CHUNKS + 1))
    return _Rows(starts, columns, counts, chunks)


@kernel()
def _copy_rows(
    indptr: np.ndarray,
    indices: np.ndarray,
    data: np.ndarray,
    starts: np.ndarray,
    columns: np.ndarray,
    counts: np.ndarray,
) -> None:
    for row in range(len(indptr) - 1):
        for n in range(indptr[row + 1] - indptr[row]):
            columns[starts[row] + n] = indices[indptr[row] + n]
            counts[starts[row] + n] = data[indptr[row] + n]


@kernel(parallel=True)
def _pad(values: np.ndarray, padded: np.ndarray) -> None:
    for row in prange(values.shape[0]):
        for k in range(values.shape[1]):
            padded[row, k] = max(values[row, k], FLOOR)


@kernel(parallel=True)
def _expect(
    starts: np.ndarray,
    columns: np.ndarray,
    counts: np.ndarray,
    chunks: np.ndarray,
    own: np.ndarray,
    other: np.ndarray,
    expected: np.ndarray,
    probabilities: np.ndarray,
) -> None:
    """Fill `expected` (rows x topics) and `probabilities` (one a non-zero); either may be empty."""
    width = own.shape[1]
    for chunk in prange(len(chunks) - 1):
        sums = np.empty(width, np.float32)
        for row in range(chunks[chunk], chunks[chunk + 1]):
            for k in range(0, width, LANES):
                store(sums, k, splat(0))
            for n in range(starts[row], starts[row + 1], _GROUP):
                at = np.uint64(n)  # unsigned, to spare Numba's check for a negative index
                a, b = columns[at] * width, columns[at + np.uint64(1)] * width
                c, d = columns[at + np.uint64(2)] * width, columns[at + np.uint64(3)] * width
                pa = pb = pc = pd = splat(0)
                for k in range(0, width, LANES):
                    mine = load(own, row * width + k)
                    pa = pa + mine * load(other, a + k)
                    pb = pb + mine * load(other, b + k)
                    pc = pc + mine * load(other, c + k)
                    pd = pd + mine * load(other, d + k)
                p = totals(pa, pb, pc, pd)
                if len(probabilities):
                    for i in range(_GROUP):
                        probabilities[at + np.uint64(i)] = lane(p, i)
                if len(expected):
                    ratio = load(counts, n) / p
                    ra, rb = splat(lane(ratio, 0)), splat(lane(ratio, 1))
                    rc, rd = splat(lane(ratio, 2)), splat(lane(ratio, 3))
                    for k in range(0, width, LANES):
                        term = ra * load(other, a + k) + rb * load(other, b + k)
                        term = term + rc * load(other, c + k) + rd * load(other, d + k)
                        store(sums, k, load(sums, k) + term)
            for k in range(expected.shape[1]):
                expected[row, k] = own[row, k] * sums[k]


@kernel()
def _weighted_sum(weights: np.ndarray, values: np.ndarray) -> float:
    total = 0.0
    for n in range(len(values)):
        total += np.float64(weights[n]) * values[n]
    return total


class Expected(NamedTuple):
    """An E-step's result: documents x topics, words x topics, and Σ X log p if asked, or NaN."""

    doc_counts: np.ndarray
    word_counts: np.ndarray
    log_likelihood: float


class Sweep:
    """E-steps over one documents x words matrix, which is laid out once for all of them.

    Factors are documents x topics and words x topics, at any scale; results are float32.
    """

    def __init__(self, X: sparse.csr_array, n_topics: int) -> None:
        self.X = X
        self.n_topics = n_topics
        self._by_doc = _grouped(X)
        self._docs = padded_zeros(X.shape[0], n_topics)
        self._words = padded_zeros(X.shape[1], n_topics)

    @cached_property
    def lengths(self) -> np.ndarray:
        """Tokens in each document, as a column."""
        return self.X.sum(axis=1).astype(np.float32)[:, None]

    @cached_property
    def _by_word(self) -> _Rows:
        return _grouped(self.X.T.tocsr())

    def __call__(
        self, doc_topics: np.ndarray, word_topics: np.ndarray, likelihood: bool = False
    ) -> Expected:
        """A whole E-step."""
        self._set(doc_topics, word_topics)
        doc_counts, value = self._run(self._by_doc, self._docs, self._words, True, likelihood)
        word_counts, _ = self._run(self._by_word, self._words, self._docs, True, False)
        return Expected(doc_counts, word_counts, value)

    def doc_counts(self, doc_topics: np.ndarray, word_topics: np.ndarray) -> np.ndarray:
        """The documents' half of an E-step, for when the topics are fixed."""
        self._set(doc_topics, word_topics)
        return self._run(self._by_doc, self._docs, self._words, True, False)[0]

    def log_likelihood(self, doc_topics: np.ndarray, word_topics: np.ndarray) -> float:
        """Σ X[d, w] log p(d, w)."""
        self._set(doc_topics, word_topics)
        return self._run(self._by_doc, self._docs, self._words, False, True)[1]

    def _set(self, doc_topics: np.ndarray, word_topics: np.ndarray) -> None:
        for values, padded in ((doc_topics, self._docs), (word_topics, self._words)):
            if values.shape != (len(padded), self.n_topics):  # the kernels check no bounds
                raise ValueError(f"expected {len(padded)} x {self.n_topics}, got {values.shape}")
            _pad(np.ascontiguousarray(values, np.float32), padded)

    def _run(
        self, rows: _Rows, own: np.ndarray, other: np.ndarray, counts: bool, likelihood: bool
    ) -> tuple[np.ndarray, float]:
        expected = np.empty((len(own), self.n_topics) if counts else (0, 0), np.float32)
        p = np.empty(len(rows.columns) if likelihood else 0, np.float32)
        _expect(*rows, own, other, expected, p)
        return expected, _weighted_sum(rows.counts, np.log(p, out=p)) if likelihood else np.nan
