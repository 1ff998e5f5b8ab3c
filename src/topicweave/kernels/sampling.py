"""Drawing a topic for every token: collapsed Gibbs sweeps, and the stochastic E-step."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from topicweave.kernels.jit import kernel
from topicweave.kernels.sweep import Expected, Sweep, pad
from topicweave.kernels.vectors import (
    LANES,
    count_below,
    lane,
    load,
    padded_zeros,
    running_sums,
    splat,
    store,
    total,
)


class Tokens(NamedTuple):
    """A count matrix spelt out. A count of 2.4 becomes three tokens of weight 0.8."""

    starts: np.ndarray  # where each document's tokens begin
    words: np.ndarray
    weights: np.ndarray


def tokens_of(X: sparse.csr_array) -> Tokens:
    """The tokens of a documents x words matrix, document by document."""
    copies = np.ceil(X.data).astype(np.int64)
    starts = np.concatenate([[0], np.cumsum(copies)])[X.indptr]
    weights = (X.data / copies).astype(np.float32)
    return Tokens(
        starts, np.repeat(X.indices.astype(np.uint32), copies), np.repeat(weights, copies)
    )


@kernel(inline=True)
def _draw(sums: np.ndarray, lanes: Any, target: float) -> int:
    """The topic at which the weights add up to `target`: first the lane is found, then the row.

    `sums` has the weights summed down each lane, and `lanes` is its last row. Rounding can land
    in the padding, beyond the last topic.
    """
    passed = running_sums(lanes)
    column = topic = count_below(passed, splat(target))
    if len(sums) > LANES:
        rest = lane(splat(target) - (passed - lanes), column)
        for k in range(0, len(sums) - LANES, LANES):
            topic += LANES * (sums[np.uint64(k + column)] < rest)
    return topic


@kernel()
def gibbs_sweep(
    tokens: Tokens,
    topics: np.ndarray,
    uniforms: np.ndarray,
    doc_counts: np.ndarray,
    word_counts: np.ndarray,
    topic_counts: np.ndarray,
    link_starts: np.ndarray,
    link_ends: np.ndarray,
    lengths: np.ndarray,
    alpha: np.float32,
    eta: np.float32,
    beta: float,
) -> None:
    """Redraw each token's topic, updating the counts (documents' and words' padded) in place:

    p(k) ∝ (n_dk + α) · (n_wk + η) / (n_k + Vη) · exp(β / N_d · Σ_{d→j} n_jk / N_j)
    """
    starts, words, weights = tokens
    n_topics, width = len(topic_counts), word_counts.shape[1]
    smoothing = len(word_counts) * eta
    sizes = np.ones(width, np.float32)  # n_k + Vη, rounded: the counts themselves need float64
    for k in range(n_topics):
        sizes[k] = topic_counts[k] + smoothing
    pull, sums = np.zeros(width, np.float32), np.zeros(width, np.float32)
    in_doc = np.zeros(width, np.float32)  # all of p(k) but the word's factor
    all_but = np.ones(2 * width, np.float32)  # read from `width - k` on, it has its 0 at k
    all_but[width] = 0
    for d in range(len(lengths)):
        _link_pull(pull[:n_topics], d, doc_counts, link_starts, link_ends, lengths, beta)
        for k in range(0, width, LANES):
            pulled = (load(doc_counts, d * width + k) + splat(alpha)) * load(pull, k)
            store(in_doc, k, pulled / load(sizes, k))
        row = np.uint64(d)  # unsigned, to spare Numba's check for a negative index
        for n in range(np.uint64(starts[d]), np.uint64(starts[d + 1])):
            # Most tokens keep their topic, so that is decided first, with the counts untouched.
            word, old, weight = words[n], topics[n], weights[n]
            stay = (doc_counts[row, old] - weight + alpha) * (word_counts[word, old] - weight + eta)
            stay *= pull[old] / (sizes[old] - weight)
            others = splat(0)
            for k in range(0, width, LANES):
                in_word = load(word_counts, word * width + k) + splat(eta)
                others = others + load(in_doc, k) * (in_word * load(all_but, width - old + k))
                store(sums, k, others)
            beyond = uniforms[n] * (stay + total(others)) - stay
            if beyond <= 0:
                continue
            new = np.uint32(_draw(sums, others, beyond))
            if new < n_topics:
                topics[n] = new
                for topic, change in ((old, -weight), (new, weight)):
                    doc_counts[row, topic] += change
                    word_counts[word, topic] += change
                    topic_counts[topic] += change
                    sizes[topic] = topic_counts[topic] + smoothing
                    in_doc[topic] = (doc_counts[row, topic] + alpha) * pull[topic] / sizes[topic]


@kernel(inline=True)
def _link_pull(
    pull: np.ndarray,
    d: int,
    doc_counts: np.ndarray,
    link_starts: np.ndarray,
    link_ends: np.ndarray,
    lengths: np.ndarray,
    beta: float,
) -> None:
    """The last factor of `gibbs_sweep`, over its largest value, since hubs would overflow."""
    for k in range(len(pull)):
        pull[k] = 0
    for n in range(link_starts[d], link_starts[d + 1]):
        j = link_ends[n]
        if lengths[d] > 0 and lengths[j] > 0:
            scale = beta / (lengths[d] * lengths[j])
            for k in range(len(pull)):
                pull[k] += scale * doc_counts[j, k]
    strongest = np.float32(0)
    for k in range(len(pull)):
        strongest = max(strongest, pull[k])
    for k in range(len(pull)):
        pull[k] = np.exp(pull[k] - strongest) if pull[k] < strongest else 1


@kernel()
def _sample_counts(
    tokens: Tokens,
    uniforms: np.ndarray,
    docs: np.ndarray,
    words: np.ndarray,
    doc_counts: np.ndarray,
    word_counts: np.ndarray,
) -> None:
    width = docs.shape[1]
    sums = np.zeros(width, np.float32)
    for d in range(len(docs)):
        for n in range(tokens.starts[d], tokens.starts[d + 1]):
            word, running = tokens.words[n], splat(0)
            for k in range(0, width, LANES):
                running = running + load(docs, d * width + k) * load(words, word * width + k)
                store(sums, k, running)
            topic = _draw(sums, running, uniforms[n] * total(running))
            if topic < doc_counts.shape[1]:
                doc_counts[d, topic] += tokens.weights[n]
                word_counts[word, topic] += tokens.weights[n]


class StochasticSweep:
    """Called like a `Sweep`; it draws one topic for each token."""

    def __init__(self, exact: Sweep, rng: np.random.RandomState) -> None:
        self._exact = exact
        self._tokens = tokens_of(exact.X)
        self._rng = np.random.default_rng(rng.randint(2**31))
        self._docs, self._words = (padded_zeros(size, exact.n_topics) for size in exact.X.shape)

    def __call__(
        self, doc_topics: np.ndarray, word_topics: np.ndarray, likelihood: bool = False
    ) -> Expected:
        doc_topics, word_topics = self._exact.checked(doc_topics, word_topics)
        pad(doc_topics, self._docs)
        pad(word_topics, self._words)
        doc_counts, word_counts = np.zeros_like(doc_topics), np.zeros_like(word_topics)
        uniforms = self._rng.random(len(self._tokens.words), np.float32)
        _sample_counts(self._tokens, uniforms, self._docs, self._words, doc_counts, word_counts)
        value = self._exact.log_likelihood(doc_topics, word_topics) if likelihood else np.nan
        return Expected(doc_counts, word_counts, value)
