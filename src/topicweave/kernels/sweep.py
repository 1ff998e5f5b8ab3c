"""The E-step that every EM model shares: one pass over the non-zero counts.

With p(d, w) = Σ_k doc_topics[d, k] · word_topics[w, k], the expected counts are

    doc_counts[d, k]  = doc_topics[d, k]  · Σ_w X[d, w] / p(d, w) · word_topics[w, k]
    word_counts[w, k] = word_topics[w, k] · Σ_d X[d, w] / p(d, w) · doc_topics[d, k]

Threads take whole parts of the documents, and each part adds up the words' sums by itself. The
parts depend on X alone, which makes the result independent of the number of threads.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numba import get_num_threads, prange
from scipy import sparse

from topicweave.kernels.jit import kernel
from topicweave.kernels.layout import GROUP, equal_chunks, grouped
from topicweave.kernels.vectors import (
    LANES,
    LINE,
    lane,
    load,
    load_first,
    log,
    padded_zeros,
    prefetch,
    splat,
    store,
    store_first,
    total,
    totals,
)

# A product of two floored values is still a normal float32. Denormals are many times slower,
# and an exact zero could never grow again.
_FLOOR = np.float32(1e-15)
_PART_COUNTS = 32  # non-zeros for each word that a part needs, to repay having sums of its own
_MAX_PARTS = 16
_VAST = 2**28  # non-zeros times topics, from which an E-step drives the words out of the cache
_AHEAD = 4 * GROUP  # non-zeros between sending for a word and using it
Arrays = tuple[np.ndarray, ...]
Given = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray, int | None]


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
        self.rows = grouped(X)
        n_parts = 2 ** int(np.log2(np.clip(X.nnz / X.shape[1] / _PART_COUNTS, 2, _MAX_PARTS)))
        self._parts = equal_chunks(self.rows.starts, 2 * GROUP, n_parts)
        # Each thread reads its own copy: to pick rows out of another core's cache is far slower.
        self._words = padded_zeros(min(n_parts, get_num_threads()), X.shape[1], n_topics)

    @cached_property
    def lengths(self) -> np.ndarray:
        """Tokens in each document, as a column."""
        return self.X.sum(axis=1).astype(np.float32)[:, None]

    @cached_property
    def _word_sums(self) -> np.ndarray:
        return padded_zeros(len(self._parts) - 1, *self._words.shape[1:])

    def __call__(
        self, doc_topics: np.ndarray, word_topics: np.ndarray, likelihood: bool = False
    ) -> Expected:
        """A whole E-step."""
        return self._run(doc_topics, word_topics, counts=True, likelihood=likelihood)

    def log_likelihood(self, doc_topics: np.ndarray, word_topics: np.ndarray) -> float:
        """Σ X[d, w] log p(d, w)."""
        return self._run(doc_topics, word_topics, counts=False, likelihood=True).log_likelihood

    def checked(self, *factors: np.ndarray) -> list[np.ndarray]:
        """Both factors as contiguous float32 of the right shape: the kernels check no bounds."""
        for factor, size in zip(factors, self.X.shape, strict=True):
            if factor.shape != (size, self.n_topics):
                raise ValueError(f"expected {size} x {self.n_topics}, got {factor.shape}")
        return [np.ascontiguousarray(factor, np.float32) for factor in factors]

    def _run(self, *factors: np.ndarray, counts: bool, likelihood: bool) -> Expected:
        doc_topics, word_topics = self.checked(*factors)
        doc_counts = np.empty((len(doc_topics) * counts, self.n_topics), np.float32)
        word_counts = np.empty((len(word_topics) * counts, self.n_topics), np.float32)
        word_sums = self._word_sums if counts else np.empty((_MAX_PARTS, 0, 0), np.float32)
        scores = np.zeros(len(doc_topics) * likelihood)
        given = self._parts, *self.rows, doc_topics, word_topics, self._words
        # Only a whole, vast E-step gains by prefetching. For None, Numba compiles it away.
        ahead = _AHEAD if counts and self.X.nnz * self.n_topics > _VAST else None
        _expect(*given, ahead, doc_counts, word_sums, scores)
        if counts:
            _join(word_sums, word_topics, word_counts)
        return Expected(doc_counts, word_counts, scores.sum() if likelihood else np.nan)


@kernel(parallel=True)
def _expect(
    parts: np.ndarray,
    starts: np.ndarray,
    columns: np.ndarray,
    counts: np.ndarray,
    doc_topics: np.ndarray,
    word_topics: np.ndarray,
    words: np.ndarray,
    ahead: int | None,
    doc_counts: np.ndarray,
    word_sums: np.ndarray,
    scores: np.ndarray,
) -> None:
    """Fill those of the last three that are not empty; `scores` is each document's Σ X log p."""
    n_parts, n_threads = len(parts) - 1, len(words)
    for thread in prange(n_threads):
        pad(word_topics, words[thread])
        given = starts, columns, counts, doc_topics, words[thread], ahead
        for part in range(n_parts * thread // n_threads, n_parts * (thread + 1) // n_threads):
            expect_part(given, (doc_counts, word_sums[part], scores), parts[part], parts[part + 1])


@kernel()
def pad(values: np.ndarray, padded: np.ndarray) -> None:
    """Copy contiguous float32 rows, floored, into as many of `padded_zeros`."""
    n_topics, width = values.shape[1], padded.shape[1]
    for row in range(len(values)):
        for k in range(0, width, LANES):
            floored = load_first(values, row * n_topics + k, n_topics - k, _FLOOR)
            store(padded, row * width + k, floored)


@kernel()
def expect_part(given: Given, wanted: Arrays, first: int, end: int) -> None:
    """One thread's E-step over the documents from `first` to `end`."""
    starts, width, word_sums, longest = given[0], given[4].shape[1], wanted[1], 0
    for row in range(first, end):
        longest = max(longest, starts[row + 1] - starts[row])
    own, sums = np.empty(width, np.float32), np.empty(width, np.float32)
    scratch = own, sums, np.empty(longest + LANES, np.float32)
    for k in range(0, word_sums.size, LANES):
        store(word_sums, k, splat(0))
    # With few topics the loops over them cost more than their sums: a fixed width unrolls them.
    if width == LANES:
        _expect_rows(given, wanted, scratch, first, end, LANES)
    elif width == 2 * LANES:
        _expect_rows(given, wanted, scratch, first, end, 2 * LANES)
    elif width == 3 * LANES:
        _expect_rows(given, wanted, scratch, first, end, 3 * LANES)
    else:
        _expect_rows(given, wanted, scratch, first, end, width)


@kernel(inline=True)
def _expect_rows(
    given: Given, wanted: Arrays, scratch: Arrays, first: int, end: int, width: int
) -> None:
    """For each document: p(d, w) for all its words, and then both sums of the module's formulas."""
    starts, columns, counts, doc_topics, words, ahead = given
    doc_counts, word_sums, scores = wanted
    own, sums, p = scratch
    n_topics = doc_topics.shape[1]
    for row in range(first, end):
        start, length = starts[row], starts[row + 1] - starts[row]
        for k in range(0, width, LANES):
            store(own, k, load_first(doc_topics, row * n_topics + k, n_topics - k, _FLOOR))
            store(sums, k, splat(0))
        for n in range(0, length, GROUP):
            a, b, c, d = _group(columns, start + n, width)
            _send_for(words, columns, start + n, ahead, width)
            pa = pb = pc = pd = splat(0)
            for k in range(0, width, LANES):
                theta = load(own, k)
                pa = pa + theta * load(words, a + k)
                pb = pb + theta * load(words, b + k)
                pc = pc + theta * load(words, c + k)
                pd = pd + theta * load(words, d + k)
            store(p, n, totals(pa, pb, pc, pd))
        if len(scores):
            scores[row] = _score(counts, start, length, p)
        if not len(doc_counts):
            continue
        for n in range(0, length, GROUP):
            a, b, c, d = _group(columns, start + n, width)
            _send_for(word_sums, columns, start + n, ahead, width)
            ratio = load(counts, start + n) / load(p, n)
            ra, rb = splat(lane(ratio, 0)), splat(lane(ratio, 1))
            rc, rd = splat(lane(ratio, 2)), splat(lane(ratio, 3))
            for k in range(0, width, LANES):
                theta = load(own, k)
                term = ra * load(words, a + k) + rb * load(words, b + k)
                term = term + rc * load(words, c + k) + rd * load(words, d + k)
                store(sums, k, load(sums, k) + term)
                if len(word_sums):
                    store(word_sums, a + k, load(word_sums, a + k) + ra * theta)
                    store(word_sums, b + k, load(word_sums, b + k) + rb * theta)
                    store(word_sums, c + k, load(word_sums, c + k) + rc * theta)
                    store(word_sums, d + k, load(word_sums, d + k) + rd * theta)
        for k in range(0, width, LANES):
            store_first(doc_counts, row * n_topics + k, n_topics - k, load(own, k) * load(sums, k))


@kernel()
def _score(counts: np.ndarray, start: int, length: int, p: np.ndarray) -> float:
    """One document's Σ X log p."""
    score = splat(0)
    for n in range(0, length, LANES):
        score = score + load_first(counts, start + n, length - n, 0) * log(load(p, n))
    return total(score)


@kernel()
def _group(columns: np.ndarray, n: int, width: int) -> tuple[int, int, int, int]:
    """Where the words of four non-zeros begin. Unsigned indices spare Numba's check for a sign."""
    a, b = columns[np.uint64(n)], columns[np.uint64(n + 1)]
    c, d = columns[np.uint64(n + 2)], columns[np.uint64(n + 3)]
    return a * width, b * width, c * width, d * width


@kernel()
def _send_for(
    table: np.ndarray, columns: np.ndarray, n: int, ahead: int | None, width: int
) -> None:
    """Prefetch the rows that a later group will need."""
    if ahead is not None and len(table):
        a, b, c, d = _group(columns, min(n + ahead, len(columns) - GROUP), width)
        for k in range(0, width + LANES, LINE):  # a row may begin halfway through a line
            prefetch(table, a + k)
            prefetch(table, b + k)
            prefetch(table, c + k)
            prefetch(table, d + k)


@kernel(parallel=True)
def _join(word_sums: np.ndarray, word_topics: np.ndarray, word_counts: np.ndarray) -> None:
    """Add up the parts, always in the same order."""
    (n_parts, n_words, width), n_topics = word_sums.shape, word_topics.shape[1]
    for word in prange(n_words):
        for k in range(0, width, LANES):
            joined, at = splat(0), word * n_topics + k
            for part in range(n_parts):
                joined = joined + load(word_sums, (part * n_words + word) * width + k)
            joined = joined * load_first(word_topics, at, n_topics - k, _FLOOR)
            store_first(word_counts, at, n_topics - k, joined)
