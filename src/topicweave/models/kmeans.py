"""k-means without luck: begin with too many clusters, and merge the cheapest.

It depends far less on the seed than k-means++ does, and needs no restarts.
"""

import numpy as np
from scipy import linalg, sparse
from scipy.spatial.distance import pdist, squareform

_SAMPLE = 20_000  # points that are enough to place the centres
_MERGED = 0.6  # share of the clusters that may be merged between two runs of Lloyd's steps
_STEPS, _LAST_STEPS = 2, 12


def kmeans(points: np.ndarray, n_clusters: int, rng: np.random.RandomState) -> np.ndarray:
    """Each point's cluster, of at most `n_clusters`. It begins with one for each dimension."""
    sample = points[rng.permutation(len(points))[:_SAMPLE]] if len(points) > _SAMPLE else points
    # Pivoted QR picks the points that lie furthest from the span of those already picked.
    _, pivots = linalg.qr(sample.T, mode="r", pivoting=True)
    centres, sizes = _lloyd(sample, sample[pivots[: points.shape[1]]], _STEPS)
    while len(centres) > n_clusters:
        n_merges = min(len(centres) - n_clusters, int(np.ceil(_MERGED * len(centres))))
        centres, sizes = _lloyd(sample, _merge(centres, sizes, n_merges), _STEPS)
    return _nearest(points, _lloyd(sample, centres, _LAST_STEPS)[0])


def _nearest(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    closeness = points @ centres.T
    closeness -= np.square(centres).sum(axis=1) / 2
    return closeness.argmax(axis=1)


def _lloyd(points: np.ndarray, centres: np.ndarray, n_steps: int) -> tuple[np.ndarray, np.ndarray]:
    for _ in range(n_steps):
        centres, sizes = _means(points, np.ones(len(points)), _nearest(points, centres))
    return centres, sizes


def _means(
    points: np.ndarray, weights: np.ndarray, groups: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The weighted mean and total weight of each group that has any."""
    sizes = np.bincount(groups, weights)
    shares = (weights / sizes[groups]).astype(points.dtype)
    members = sparse.csc_array((shares, groups, np.arange(len(groups) + 1)))
    return (members @ points)[sizes > 0], sizes[sizes > 0]


def _merge(centres: np.ndarray, sizes: np.ndarray, n_merges: int) -> np.ndarray:
    """Join up to `n_merges` pairs, each the other's best, that add least to the squared error."""
    costs = squareform(pdist(centres, "sqeuclidean")) / np.add.outer(1 / sizes, 1 / sizes)  # Ward
    np.fill_diagonal(costs, np.inf)
    groups, partners = np.arange(len(centres)), costs.argmin(axis=1)
    # A dearer pair must wait, even if it is mutual: it may be two true clusters.
    cheapest = np.argsort(costs[groups, partners], kind="stable")[:n_merges]
    mutual = cheapest[(partners[partners[cheapest]] == cheapest) & (partners[cheapest] > cheapest)]
    groups[mutual] = partners[mutual]
    return _means(centres, sizes, groups)[0]
