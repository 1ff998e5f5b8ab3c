"""EM with the topics fixed: the one rule by which every model gives topics to a document.

From equal weights, each step takes the document's expected counts n and sets

    tokens = (n + prior) · pull,    weights ∝ tokens, or exp ψ(tokens) if variational

Documents do not affect each other, so a few at a time take all their steps. Their words then stay
in the core's own cache, however large the vocabulary is.
"""

import numpy as np
from numba import prange

from topicweave.kernels.jit import kernel
from topicweave.kernels.layout import GROUP, equal_chunks
from topicweave.kernels.normalise import normalise_row
from topicweave.kernels.sweep import Sweep, expect_part, pad
from topicweave.kernels.vectors import padded_zeros

_RUN = 2**16  # non-zeros times topics in a run of documents


def fold_in(
    sweep: Sweep,
    word_topics: np.ndarray,
    steps: int,
    prior: np.ndarray | float,
    pull: np.ndarray | float = 1.0,
    variational: bool = False,
) -> tuple[np.ndarray, np.ndarray]:
    """The last step's tokens and weights. Like `prior` and `pull`, they are documents x topics."""
    shape = sweep.X.shape[0], sweep.n_topics
    weights, word_topics = sweep.checked(np.ones(shape, np.float32), word_topics)
    tokens, words = np.ones_like(weights), padded_zeros(*word_topics.shape)
    pad(word_topics, words)
    runs = equal_chunks(sweep.rows.starts, 2 * GROUP, sweep.X.nnz * words.shape[1] // _RUN + 1)
    rule = np.full(shape, prior, np.float32), np.full(shape, pull, np.float32), variational
    _fold(runs, *sweep.rows, words, steps, *rule, tokens, weights)
    return tokens, weights


@kernel(parallel=True)
def _fold(
    runs: np.ndarray,
    starts: np.ndarray,
    columns: np.ndarray,
    counts: np.ndarray,
    words: np.ndarray,
    steps: int,
    prior: np.ndarray,
    pull: np.ndarray,
    variational: bool,
    tokens: np.ndarray,
    weights: np.ndarray,
) -> None:
    for run in prange(len(runs) - 1):
        first, end = runs[run], runs[run + 1]
        given = starts, columns, counts, weights, words, None
        wanted = tokens, np.empty((0, 0), np.float32), np.empty(0)
        rows = slice(first, end)
        for _ in range(steps):
            expect_part(given, wanted, first, end)
            _update(prior[rows], pull[rows], variational, tokens[rows], weights[rows])


@kernel()
def _update(
    prior: np.ndarray, pull: np.ndarray, variational: bool, tokens: np.ndarray, weights: np.ndarray
) -> None:
    """Turn the expected counts in `tokens` into tokens, and those into weights."""
    for n in range(tokens.size):
        tokens.flat[n] = (tokens.flat[n] + prior.flat[n]) * pull.flat[n]
    shares = exp_digamma(tokens) if variational else tokens
    for row in range(len(shares)):
        normalise_row(shares, weights, row)


@kernel()
def exp_digamma(values: np.ndarray) -> np.ndarray:
    """exp ψ(x) for positive float32, to within 0.02%, in arithmetic that the compiler vectorises.

    ψ(x) = ψ(x + 3) - Σ_{i<3} 1 / (x + i), and exp ψ(y + ½) ≈ y + 1 / 24y.
    """
    one, result = np.float32(1), np.empty_like(values)
    for n in range(values.size):
        x = values.flat[n]
        y, steps = x + np.float32(2.5), one / x + one / (x + one) + one / (x + one + one)
        # Beyond 50 lie only denormals. exp s is the 64th power of the series for exp(s / 64).
        s, power = min(steps, np.float32(50)) / np.float32(64), one
        for term in range(8, 0, -1):
            power = one + power * s * np.float32(1 / term)
        for _ in range(6):
            power *= power
        result.flat[n] = (y + one / (np.float32(24) * y)) / power
    return result
