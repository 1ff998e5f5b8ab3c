"""How far to trust the links, measured without labels.

Split the vocabulary in two, and each document gives two independent readings of its topics. How
well they agree says how noisy the text is. How well one agrees with the other reading of the
*neighbours*, compared with that, says how alike linked documents are beneath the noise.
"""

import numpy as np
from scipy import sparse, special

from topicweave.kernels.products import product
from topicweave.models.spectral import TextSpace, centre

_POWER_STEPS = 10  # more than the start takes: with no spare axes they settle slowly
# Estimates are kept off the ends at which the trust would be infinite, or nil for any links.
_MAX_LIKENESS = 0.9
_AGREEMENT = (0.05, 0.95)
_MIN_SIGNAL = 1 / 3  # fainter links pull documents towards hubs more than towards their topics
_FEWEST_LINKS, _TESTED_LINKS = 5, 20_000


def measure_trust(
    text: TextSpace, graph: sparse.csr_array, n_topics: int, rng: np.random.RandomState
) -> float:
    """The weight of one neighbour, where a document's own words weigh 1. `graph` is symmetric."""
    if not _share_words(text, graph, rng):
        return 0.0
    # Alternate words by frequency, so that the halves are equally informative.
    odd = np.argsort(np.argsort(text.frequencies, kind="stable")) % 2 == 1
    degrees = graph.sum(axis=1)[:, None]
    linked = np.flatnonzero(degrees)
    among, degrees = graph[linked][:, linked], degrees[linked]
    a, b = (centre(text.points(n_topics + 1, _POWER_STEPS, rng, w)[linked]) for w in (odd, ~odd))
    # Both halves show a document's length, which is no topic and which neighbours do not share.
    length = centre(np.log1p(text.lengths[linked, None], dtype=np.float32))
    a, b = (h - length @ (length.T @ h) / (np.vdot(length, length) + 1e-6) for h in (a, b))
    a_near, b_near = (product(among, half) / degrees for half in (a, b))
    within = a.T @ b / len(linked)
    across = (a.T @ b_near + a_near.T @ b) / (2 * len(linked))
    # Unrelated halves add 1/n to |within|². That part counts for the links, which passed the test.
    chance = 1 / len(linked)
    likeness = (np.vdot(within, across) + chance) / max(np.vdot(within, within), chance)  # Eq. 1
    likeness = np.clip(likeness, 0, _MAX_LIKENESS)
    signal = degrees.mean() * likeness**2
    if signal <= _MIN_SIGNAL:
        return 0.0
    agreement = np.clip(np.linalg.norm(within, "nuc"), *_AGREEMENT)
    noise = (1 - agreement) / agreement
    return float(noise * likeness / (1 - likeness**2) * (1 - _MIN_SIGNAL / signal))  # Eq. 2


def _share_words(text: TextSpace, graph: sparse.csr_array, rng: np.random.RandomState) -> bool:
    """Whether linked documents share more words than random pairs do, by a t test at 2.5%."""
    pairs = np.array(sparse.triu(graph).nonzero())
    if pairs.shape[1] < _FEWEST_LINKS:
        return False
    if pairs.shape[1] > _TESTED_LINKS:
        pairs = pairs[:, rng.permutation(pairs.shape[1])[:_TESTED_LINKS]]
    overlaps = text.overlaps(*pairs)
    degrees = len(overlaps) - 1
    return bool(overlaps.mean() > special.stdtrit(degrees, 0.975) * overlaps.std() / degrees**0.5)
