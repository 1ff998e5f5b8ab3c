"""Probabilistic latent semantic analysis: the text-only model that the others extend."""

from typing import Any

import numpy as np
from scipy import sparse

from topicweave.kernels.normalise import normalise_columns, normalise_rows
from topicweave.kernels.sweep import Expected, Sweep
from topicweave.models.base import Factors, TopicModel, random_start, run_em


class PLSA(TopicModel):
    """PLSA (Hofmann 1999; Eq. 1 of both papers), by EM. Links are ignored.

    Parameters
    ----------
    n_components : number of topics
    max_iter : most EM iterations
    tol : stop when the log-likelihood changes by less than this share; 0 runs all `max_iter`
    random_state : seed of the start

    Examples
    --------
    >>> X = [[4, 3, 0, 0], [3, 5, 0, 0], [0, 0, 4, 2]]
    >>> PLSA(n_components=2, random_state=0).fit_transform(X).max(axis=1).round(2)
    array([1., 1., 1.])
    """

    def __init__(
        self,
        n_components: int = 10,
        *,
        max_iter: int = 1000,
        tol: float = 1e-4,
        random_state: Any = None,
    ) -> None:
        self.n_components = n_components
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    def _fit(
        self, X: sparse.csr_array, links: sparse.csr_array, rng: np.random.RandomState
    ) -> Factors:
        def maximise(expected: Expected, previous: Factors) -> Factors:
            doc_topics = self._doc_topics(expected.doc_counts, previous[0], links)
            return doc_topics, normalise_columns(expected.word_counts)

        start = random_start(X.shape, self.n_components, rng)
        sweep = Sweep(X, self.n_components)
        factors, self.n_iter_ = run_em(sweep, start, maximise, self.max_iter, self.tol)
        return factors

    def _doc_topics(
        self, doc_counts: np.ndarray, previous: np.ndarray, links: sparse.csr_array
    ) -> np.ndarray:
        return normalise_rows(doc_counts)
