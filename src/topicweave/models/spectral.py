"""Documents as points: the principal components of their TF-IDF vectors."""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from topicweave.kernels.products import product

_TINY = 1e-30  # lets a zero vector stay zero


class TextSpace:
    """TF-IDF vectors of unit length, laid out once for several projections."""

    def __init__(self, X: sparse.csr_array) -> None:
        self.frequencies = np.bincount(X.indices, minlength=X.shape[1])
        self.lengths = np.diff(X.indptr)
        rarity = np.log((2 + X.shape[0]) / (1 + self.frequencies), dtype=np.float32)
        weights = np.log1p(X.data) * rarity[X.indices]
        self._by_doc = normalize(
            sparse.csr_array((weights, X.indices, X.indptr), X.shape), copy=False
        )
        self._by_word = self._by_doc.T.tocsr()
        self._mean = self._by_word.sum(axis=1) / X.shape[0]
        squares = self._by_word.power(2).sum(axis=1)
        self._spread = (squares - X.shape[0] * self._mean**2).astype(np.float32)[:, None]

    def points(
        self, n_axes: int, n_steps: int, rng: np.random.RandomState, words: np.ndarray | bool = True
    ) -> np.ndarray:
        """Each document's direction along the leading principal axes, by subspace iteration.

        A word's covariance with itself is left out: it says nothing of topics, and with many
        faint topics the commonest words would take all the axes.

        Only the words in the mask `words` count. A document that has none lies at the origin.
        """
        mask = np.reshape(words, (-1, 1))
        shape = len(self.frequencies), n_axes
        axes = (rng.randint(2, size=shape, dtype=bool) - np.float32(0.5)) * mask
        for _ in range(n_steps):
            covariances = product(self._by_word, centre(product(self._by_doc, axes)))
            covariances -= np.multiply(axes, self._spread, out=axes)
            axes = np.multiply(covariances, mask, out=covariances)
            squares, rotation = _eigen(axes)
            # The floor is float32's precision: axes beyond the matrix's rank must not blow up.
            axes = axes @ (rotation / np.sqrt(squares + 1e-7 * squares[0] + _TINY))
        points = product(self._by_doc, axes)
        wordless = ~points.any(axis=1)
        centre(points)[wordless] = 0
        return _make_unit(points)

    def overlaps(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Inner products of pairs of documents, less the mean document: 0 for random pairs."""
        usual = self._by_doc @ self._mean - self._mean @ self._mean / 2
        shared = (self._by_doc[first] * self._by_doc[second]).sum(axis=1)
        return shared - usual[first] - usual[second]


def centre(points: np.ndarray) -> np.ndarray:
    """Subtract the points' mean, in place."""
    points -= np.ones(len(points), points.dtype) @ points / len(points)
    return points


def principal_directions(points: np.ndarray, n_axes: int) -> np.ndarray:
    """Unit vectors from the mean to each point, along their own leading principal axes.

    `points` is overwritten.
    """
    points = _make_unit(centre(points))
    return _make_unit(points @ _eigen(points)[1][:, :n_axes])


def _make_unit(points: np.ndarray) -> np.ndarray:
    points /= np.sqrt(np.einsum("dk,dk->d", points, points) + _TINY)[:, None]
    return points


def _eigen(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Sums of squares along the principal axes, largest first, and those axes as columns."""
    squares, axes = np.linalg.eigh(points.T @ points)
    return np.abs(squares[::-1]), np.ascontiguousarray(axes[:, ::-1])
