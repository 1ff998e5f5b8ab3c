"""The E-step that every EM model shares: one pass over the non-zero counts.

With p(d, w) = Σ_k doc_topics[d, k] · word_topics[w, k], the expected counts are

    doc_counts[d, k]  = doc_topics[d, k]  · Σ_w X[d, w] / p(d, w) · word_topics[w, k]
    word_counts[w, k] = word_topics[w, k] · Σ_d X[d, w] / p(d, w) · doc_topics[d, k]

The second is the first on the transpose, so one kernel runs twice; its second run looks up the
ratios X / p that the first one found. No two threads write to the same row, which makes the result
independent of their number.
"""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numba import prange
from scipy import sparse

from topicweave.kernels.jit import kernel
from topicweave.kernels.layout import GROUP, Rows, by_document, by_word
from topicweave.kernels.vectors import LANES, lane, load, padded_zeros, splat, store, totals

# A product of two floored values is still a normal float32. Denormals are many times slower,
# and an exact zero could never grow again.
FLOOR = np.float32(1e-15)
Four = tuple[Any, Any, Any, Any]
_UNKNOWN = np.empty(0, np.uint32)


class _Pass(NamedTuple):
    """What one run over the rows reads and writes. An empty output is skipped."""

    starts: np.ndarray
    columns: np.ndarray
    counts: np.ndarray
    places: np.ndarray  # where the entries' ratios are; empty if they are still to be found
    own: np.ndarray  # rows x topics, padded
    other: np.ndarray  # columns x topics, padded
    ratios: np.ndarray
    probabilities: np.ndarray
    expected: np.ndarray  # rows x topics


@kernel(parallel=True)
def _pad(values: np.ndarray, padded: np.ndarray) -> None:
    for row in prange(values.shape[0]):
        for k in range(values.shape[1]):
            padded[row, k] = max(values[row, k], FLOOR)


@kernel(parallel=True)
def _expect(chunks: np.ndarray, work: _Pass) -> None:
    for chunk in prange(len(chunks) - 1):
        _expect_chunk(work, chunks[chunk], chunks[chunk + 1])


@kernel()
def _expect_chunk(work: _Pass, first: int, end: int) -> None:
    """With few topics the loops over them cost more than their sums: a fixed width unrolls them."""
    width = work.own.shape[1]
    if width == LANES:
        _expect_rows(work, first, end, LANES)
    elif width == 2 * LANES:
        _expect_rows(work, first, end, 2 * LANES)
    else:
        _expect_rows(work, first, end, width)


@kernel(inline=True)
def _expect_rows(work: _Pass, first: int, end: int, width: int) -> None:
    """Two short loops a row run faster than one, whose steps would wait for each other."""
    starts, columns, counts, places, own, other, ratios, probabilities, expected = work
    sums = np.empty(width, np.float32)
    for row in range(first, end):
        groups = range(np.uint64(starts[row]), np.uint64(starts[row + 1]), np.uint64(GROUP))
        for k in range(0, width, LANES):
            store(sums, k, splat(0))
        if len(places):
            for n in groups:
                a, b, c, d = _four(places, n)
                weights = ratios[a], ratios[b], ratios[c], ratios[d]
                _add(sums, weights, other, _four(columns, n), width)
        else:
            for n in groups:
                p = _dots(own, row, other, _four(columns, n), width)
                _store_four(ratios, n, load(counts, n) / p)
                if len(probabilities):
                    _store_four(probabilities, n, p)
            if not len(expected):
                continue
            for n in groups:
                _add(sums, _four(ratios, n), other, _four(columns, n), width)
        for k in range(expected.shape[1]):
            expected[row, k] = own[row, k] * sums[k]


@kernel(inline=True)
def _dots(own: np.ndarray, row: int, other: np.ndarray, rows: Four, width: int) -> Any:
    """The inner products of one row with four others, as a vector."""
    pa = pb = pc = pd = splat(0)
    for k in range(0, width, LANES):
        mine = load(own, row * width + k)
        pa = pa + mine * load(other, rows[0] * width + k)
        pb = pb + mine * load(other, rows[1] * width + k)
        pc = pc + mine * load(other, rows[2] * width + k)
        pd = pd + mine * load(other, rows[3] * width + k)
    return totals(pa, pb, pc, pd)


@kernel(inline=True)
def _add(sums: np.ndarray, weights: Four, other: np.ndarray, rows: Four, width: int) -> None:
    """Add four weighted rows to the sums."""
    for k in range(0, width, LANES):
        term = splat(weights[0]) * load(other, rows[0] * width + k)
        term = term + splat(weights[1]) * load(other, rows[1] * width + k)
        term = term + splat(weights[2]) * load(other, rows[2] * width + k)
        term = term + splat(weights[3]) * load(other, rows[3] * width + k)
        store(sums, k, load(sums, k) + term)


@kernel()
def _store_four(values: np.ndarray, n: int, vector: Any) -> None:
    for i in range(GROUP):
        values[n + np.uint64(i)] = lane(vector, i)


@kernel()
def _four(values: np.ndarray, n: int) -> Four:
    """The indices are unsigned, to spare Numba's check for negative ones."""
    return values[n], values[n + np.uint64(1)], values[n + np.uint64(2)], values[n + np.uint64(3)]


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
        self._by_doc, self._counts = by_document(X)
        self._ratios = np.zeros_like(self._counts)
        self._docs = padded_zeros(X.shape[0], n_topics)
        self._words = padded_zeros(X.shape[1], n_topics)

    @cached_property
    def lengths(self) -> np.ndarray:
        """Tokens in each document, as a column."""
        return self.X.sum(axis=1).astype(np.float32)[:, None]

    @cached_property
    def _by_word(self) -> tuple[Rows, np.ndarray]:
        return by_word(self.X, self._by_doc, self._counts)

    def __call__(
        self, doc_topics: np.ndarray, word_topics: np.ndarray, likelihood: bool = False
    ) -> Expected:
        """A whole E-step."""
        self._set(doc_topics, word_topics)
        doc_counts, value = self._run(
            self._by_doc, _UNKNOWN, self._docs, self._words, True, likelihood
        )
        word_counts, _ = self._run(*self._by_word, self._words, self._docs, True, False)
        return Expected(doc_counts, word_counts, value)

    def doc_counts(self, doc_topics: np.ndarray, word_topics: np.ndarray) -> np.ndarray:
        """The documents' half of an E-step, for when the topics are fixed."""
        self._set(doc_topics, word_topics)
        return self._run(self._by_doc, _UNKNOWN, self._docs, self._words, True, False)[0]

    def log_likelihood(self, doc_topics: np.ndarray, word_topics: np.ndarray) -> float:
        """Σ X[d, w] log p(d, w)."""
        self._set(doc_topics, word_topics)
        return self._run(self._by_doc, _UNKNOWN, self._docs, self._words, False, True)[1]

    def _set(self, doc_topics: np.ndarray, word_topics: np.ndarray) -> None:
        for values, padded in ((doc_topics, self._docs), (word_topics, self._words)):
            if values.shape != (len(padded), self.n_topics):  # the kernels check no bounds
                raise ValueError(f"expected {len(padded)} x {self.n_topics}, got {values.shape}")
            _pad(np.ascontiguousarray(values, np.float32), padded)

    def _run(
        self,
        rows: Rows,
        places: np.ndarray,
        own: np.ndarray,
        other: np.ndarray,
        counts: bool,
        likelihood: bool,
    ) -> tuple[np.ndarray, float]:
        expected = np.empty((len(own), self.n_topics) if counts else (0, 0), np.float32)
        p = np.empty(len(rows.columns) if likelihood else 0, np.float32)
        _expect(
            rows.chunks,
            _Pass(*rows[:2], self._counts, places, own, other, self._ratios, p, expected),
        )
        return expected, _weighted_sum(self._counts, np.log(p, out=p)) if likelihood else np.nan
