"""Documents as points: the principal components of their TF-IDF, and clusters among them."""

import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans

from topicweave.kernels.products import product

_POWER_STEPS = 4


class TextSpace:
    """The documents' TF-IDF vectors, of unit length."""

    def __init__(self, X: sparse.csr_array) -> None:
        frequencies = np.bincount(X.indices, minlength=X.shape[1])
        rarity = np.log((2 + X.shape[0]) / (1 + frequencies), dtype=np.float32)
        weights = np.log1p(X.data) * rarity[X.indices]
        self.by_doc = sparse.csr_array((weights, X.indices, X.indptr), shape=X.shape)
        norms = np.sqrt(self.by_doc.power(2).sum(axis=1))
        self.by_doc.data /= np.repeat(np.maximum(norms, 1e-20), np.diff(X.indptr))
        self.by_word = self.by_doc.T.tocsr()
        self.frequencies = frequencies

    def points(
        self, n_dimensions: int, rng: np.random.RandomState, words: np.ndarray | bool = True
    ) -> np.ndarray:
        """Unit vectors in the leading principal components of `words`, by subspace iteration."""
        mask = np.reshape(words, (-1, 1))
        axes = rng.standard_normal((self.by_doc.shape[1], n_dimensions)).astype(np.float32) * mask
        for _ in range(_POWER_STEPS):
            axes = product(self.by_word, centred(product(self.by_doc, axes))) * mask
            variances, rotation = _principal(axes)
            axes = axes @ (rotation / np.sqrt(variances + 1e-7 * variances[0] + 1e-30))
        return directions(product(self.by_doc, axes))


def centred(points: np.ndarray) -> np.ndarray:
    """The points less their mean."""
    return points - points.mean(axis=0, dtype=np.float64).astype(np.float32)


def unit(points: np.ndarray) -> np.ndarray:
    """Rows scaled to length 1."""
    return points / np.sqrt(np.einsum("dk,dk->d", points, points) + 1e-30)[:, None]


def directions(points: np.ndarray) -> np.ndarray:
    """Unit vectors from the mean towards each point."""
    return unit(centred(points))


def _principal(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    variances, axes = np.linalg.eigh(points.T @ points)
    return np.abs(variances[::-1]), axes[:, ::-1]


def clusters(points: np.ndarray, n_clusters: int, rng: np.random.RandomState) -> np.ndarray:
    """Each point's cluster."""
    points = directions(points)
    points = unit(points @ _principal(points)[1][:, : 3 * n_clusters])
    sample = points[rng.permutation(len(points))[:20_000]]
    n_clusters = min(n_clusters, len(np.unique(sample, axis=0)))
    return KMeans(n_clusters, n_init=5, random_state=rng).fit(sample).predict(points)
