"""How far to trust the links, measured without labels.

Split the vocabulary in two, and each document gives two independent readings of its topics. How
well they agree says how noisy the text is. How well one agrees with the other reading of the
*neighbours*, compared with that, says how alike linked documents are beneath the noise.
"""

import numpy as np
from scipy import sparse

from topicweave.kernels.products import product
from topicweave.models.spectral import TextSpace, centred

# Estimates are kept off the ends at which the trust would be infinite, or nil for any links.
_MAX_LIKENESS = 0.9
_AGREEMENT = (0.05, 0.95)


def measure_trust(
    text: TextSpace, graph: sparse.csr_array, n_topics: int, rng: np.random.RandomState
) -> float:
    """The weight of one neighbour, where a document's own words weigh 1. `graph` is symmetric."""
    if not graph.nnz:
        return 0.0
    # Alternate words by frequency, so that the halves are equally informative.
    odd = np.argsort(np.argsort(text.frequencies, kind="stable")) % 2 == 1
    degrees = graph.sum(axis=1)[:, None]
    linked = np.flatnonzero(degrees)
    graph, degrees = graph[linked][:, linked], degrees[linked]
    a, b = (centred(text.points(n_topics + 1, rng, half)[linked]) for half in (odd, ~odd))
    a_near, b_near = (product(graph, half) / degrees for half in (a, b))
    within = a.T @ b / len(linked)
    across = (a.T @ b_near + a_near.T @ b) / (2 * len(linked))
    # What unrelated halves add to |within|². It counts for the links, so they are trusted where
    # the text is too weak to judge them.
    chance = 1 / len(linked)
    likeness = (np.vdot(within, across) + chance) / max(np.vdot(within, within), chance)
    likeness = np.clip(likeness, 0, _MAX_LIKENESS)
    agreement = np.clip(np.linalg.norm(within, "nuc"), *_AGREEMENT)
    noise = (1 - agreement) / (2 * agreement)  # over signal, for both halves together
    return float(noise * likeness / (1 - likeness**2))
