"""Latent Dirichlet allocation, by variational EM on the shared sweep."""

from typing import Any, ClassVar

import numpy as np
from scipy import sparse

from topicweave.kernels.folding import fold_in
from topicweave.kernels.normalise import normalise_columns
from topicweave.kernels.sweep import Expected, Sweep
from topicweave.models.base import (
    FOLD_IN_ITERATIONS,
    POSITIVE,
    Factors,
    TopicModel,
    random_start,
    run_em,
)

# Each E-step starts from flat γ, as in Blei et al. Carrying γ over is cheaper, but it locks
# documents into their first topics and ends at a far worse held-out perplexity.
_DOCUMENT_STEPS = 10


class LDA(TopicModel):
    """LDA (Blei et al. 2003) with fixed symmetric priors. Links are ignored.

    A document's shares are the mean of its variational Dirichlet γ.

    Parameters
    ----------
    n_components : number of topics
    alpha : Dirichlet prior on a document's topics
    eta : added to every word's count in every topic
    max_iter, tol, random_state : as in `PLSA`

    Examples
    --------
    >>> LDA(2, alpha=0.5, random_state=0).fit_transform([[19, 0], [0, 19]]).max(axis=1).round(2)
    array([0.97, 0.97])
    """

    _parameter_constraints: ClassVar[dict[str, Any]] = {
        **TopicModel._parameter_constraints,
        "alpha": POSITIVE,
        "eta": POSITIVE,
    }

    def __init__(
        self,
        n_components: int = 10,
        *,
        alpha: float = 0.1,
        eta: float = 0.1,
        max_iter: int = 1000,
        tol: float = 1e-4,
        random_state: Any = None,
    ) -> None:
        self.n_components = n_components
        self.alpha = alpha
        self.eta = eta
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    def _fit(
        self, X: sparse.csr_array, links: sparse.csr_array, rng: np.random.RandomState
    ) -> Factors:
        sweep = Sweep(X, self.n_components)

        def expect(_: np.ndarray, word_topics: np.ndarray, likelihood: bool) -> Expected:
            weights = fold_in(sweep, word_topics, _DOCUMENT_STEPS, self.alpha, variational=True)[1]
            return sweep(weights, word_topics, likelihood)

        def maximise(expected: Expected, _: Factors) -> Factors:
            gamma = expected.doc_counts + self.alpha
            return gamma, normalise_columns(expected.word_counts + self.eta)

        start = random_start(X.shape, self.n_components, rng)
        factors, self.n_iter_ = run_em(expect, start, maximise, self.max_iter, self.tol)
        return factors

    def _transform(self, X: sparse.csr_array, links: sparse.csr_array) -> np.ndarray:
        sweep, steps = Sweep(X, len(self.components_)), FOLD_IN_ITERATIONS + 1
        return fold_in(sweep, self.components_.T, steps, self.alpha, variational=True)[0]
