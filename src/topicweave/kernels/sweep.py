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
from topicweave.kernels.layout import GROUP, Rows, grouped
from topicweave.kernels.vectors import LANES, lane, load, padded_zeros, splat, store, totals

# A product of two floored values is still a normal float32. Denormals are many times slower,
# and an exact zero could never grow again.
FLOOR = np.float32(1e-15)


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
    for chunk in prange(len(chunks) - 1):
        arrays = starts, columns, counts, own, other, expected, probabilities
        _expect_chunk(arrays, chunks[chunk], chunks[chunk + 1], own.shape[1])


@kernel()
def _expect_chunk(arrays: tuple[np.ndarray, ...], first: int, end: int, width: int) -> None:
    """With few topics the loops over them cost more than their sums: a fixed width unrolls them."""
    if width == LANES:
        _expect_rows(arrays, first, end, LANES)
    elif width == 2 * LANES:
        _expect_rows(arrays, first, end, 2 * LANES)
    elif width == 3 * LANES:
        _expect_rows(arrays, first, end, 3 * LANES)
    else:
        _expect_rows(arrays, first, end, width)


@kernel(inline=True)
def _expect_rows(arrays: tuple[np.ndarray, ...], first: int, end: int, width: int) -> None:
    starts, columns, counts, own, other, expected, probabilities = arrays
    sums = np.empty(width, np.float32)
    for row in range(first, end):
        for k in range(0, width, LANES):
            store(sums, k, splat(0))
        for n in range(starts[row], starts[row + 1], GROUP):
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
                for i in range(GROUP):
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
        self._by_doc = grouped(X)
        self._docs = padded_zeros(X.shape[0], n_topics)
        self._words = padded_zeros(X.shape[1], n_topics)

    @cached_property
    def lengths(self) -> np.ndarray:
        """Tokens in each document, as a column."""
        return self.X.sum(axis=1).astype(np.float32)[:, None]

    @cached_property
    def _by_word(self) -> Rows:
        return grouped(self.X, transposed=True)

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
        self, rows: Rows, own: np.ndarray, other: np.ndarray, counts: bool, likelihood: bool
    ) -> tuple[np.ndarray, float]:
        expected = np.empty((len(own), self.n_topics) if counts else (0, 0), np.float32)
        p = np.empty(len(rows.columns) if likelihood else 0, np.float32)
        _expect(*rows, own, other, expected, p)
        return expected, _weighted_sum(rows.counts, np.log(p, out=p)) if likelihood else np.nan
