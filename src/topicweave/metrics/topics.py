"""Measures of topics themselves: their coherence, and which of two fits' topics are the same."""

import numpy as np
from scipy import sparse
from scipy.optimize import linear_sum_assignment
from sklearn.metrics.pairwise import cosine_similarity


def top(scores: np.ndarray, n: int = 10) -> np.ndarray:
    """For each row, the columns of its `n` highest scores, best first."""
    return np.argsort(-scores, axis=1, kind="stable")[:, :n]


def pmi(X: sparse.csr_array, components: np.ndarray, n_words: int = 10) -> np.ndarray:
    """Each topic's mean of log P(a, b) / (P(a) P(b)) over pairs of its top words.

    Probabilities are shares of documents. A pair that never meets counts as meeting half a time.
    """
    present = sparse.csc_array(X > 0, dtype=np.float64)
    scores = []
    for words in top(components, n_words):
        together = np.maximum((present[:, words].T @ present[:, words]).toarray(), 0.5)
        ratios = together * X.shape[0] / np.outer(together.diagonal(), together.diagonal())
        scores.append(np.log(ratios[np.triu_indices(len(words), 1)]).mean())
    return np.array(scores)


def match_topics(components: np.ndarray, others: np.ndarray) -> np.ndarray:
    """For each topic, its partner among `others`: the pairing with the greatest total cosine."""
    return linear_sum_assignment(cosine_similarity(components, others), maximize=True)[1]
