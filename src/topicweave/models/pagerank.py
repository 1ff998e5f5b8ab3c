"""Topical PageRank (Nie et al. 2006), as RankTopic's Eq. 2 and 14 print it."""

import numpy as np
from scipy import sparse

from topicweave.kernels.products import product

DAMPING = 0.85  # λ: the chance of following a link
STAY = 0.85  # α: the chance of keeping one's topic when doing so
_MAX_STEPS = 1000


def inflow(links: sparse.csr_array) -> sparse.csr_array:
    """L̂ᵀ: entry [i, j] is the share of j's rank that goes to i, which j cites."""
    shares = 1 / np.maximum(links.sum(axis=1), 1)
    return sparse.csr_array((sparse.diags_array(shares) @ links).T, dtype=links.dtype)


def topical_pagerank(
    flow: sparse.csr_array,
    doc_topics: np.ndarray,
    start: np.ndarray | None = None,
    *,
    stay: float = STAY,
    tol: float = 1e-2,
    renormalise: bool = True,
) -> np.ndarray:
    """Γᵀ, documents x topics, summing to 1 over all cells. `flow` is `inflow(links)`.

    Rank drains away at documents that cite nothing. Algorithm 1 makes up for it at every step;
    `renormalise=False` does so once, at the end, which gives ordinary PageRank. With `stay=1`
    the topics do not mix, which is topic-sensitive PageRank.
    """
    ranking = doc_topics / len(doc_topics) if start is None else start
    jump = (1 - DAMPING) / len(doc_topics) * doc_topics
    for _ in range(_MAX_STEPS):
        overall = np.einsum("dk->d", ranking)[:, None]
        leaving = stay * ranking + (1 - stay) * overall * doc_topics
        previous, ranking = ranking, DAMPING * product(flow, leaving, jump.dtype) + jump  # Eq. 2
        if renormalise:
            ranking /= ranking.sum()
        if np.abs(ranking - previous).sum() < tol:  # condition 1
            break
    return ranking / ranking.sum()
