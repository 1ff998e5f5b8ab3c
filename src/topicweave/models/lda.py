"""Latent Dirichlet allocation, by variational EM on the shared sweep."""

from typing import Any, ClassVar

import numpy as np
from scipy import sparse

from topicweave.kernels.jit import kernel
from topicweave.kernels.normalise import normalise_columns, normalise_rows
from topicweave.kernels.sweep import Expected, Sweep
from topicweave.models.base import POSITIVE, Factors, TopicModel, fold_in, random_start, run_em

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

        def expect(gamma: np.ndarray, word_topics: np.ndarray, likelihood: bool) -> Expected:
            weights = np.ones_like(gamma)
            for _ in range(_DOCUMENT_STEPS):
                weights = self._weights(sweep.doc_counts(weights, word_topics))
            return sweep(weights, word_topics, likelihood)

        def maximise(expected: Expected, _: Factors) -> Factors:
            gamma = expected.doc_counts + self.alpha
            return gamma, normalise_columns(expected.word_counts + self.eta)

        start = random_start(X.shape, self.n_components, rng)
        factors, self.n_iter_ = run_em(expect, start, maximise, self.max_iter, self.tol)
        return factors

    def _transform(self, X: sparse.csr_array, links: sparse.csr_array) -> np.ndarray:
        weights = fold_in(X, self.components_, lambda n, _: self._weights(n))
        return Sweep(X, weights.shape[1]).doc_counts(weights, self.components_.T) + self.alpha

    def _weights(self, doc_counts: np.ndarray) -> np.ndarray:
        """exp E[log θ], up to each document's constant."""
        return normalise_rows(exp_digamma(doc_counts + np.float32(self.alpha)))


def exp_digamma(x: np.ndarray) -> np.ndarray:
    """exp ψ(x) for positive float32, to within 0.02%, many times faster than SciPy's ψ."""
    factor, exponent = np.empty(x.size, np.float32), np.empty(x.size, np.float32)
    _digamma_terms(x.ravel(), factor, exponent)
    factor *= np.exp(exponent, out=exponent)
    return factor.reshape(x.shape)


@kernel()
def _digamma_terms(x: np.ndarray, factor: np.ndarray, exponent: np.ndarray) -> None:
    """ψ(x) = ψ(x + 3) - Σ_{i<3} 1 / (x + i), and exp ψ(y + ½) ≈ y + 1 / 24y."""
    one = np.float32(1)
    for n in range(len(x)):
        y = x[n] + np.float32(2.5)
        factor[n] = y + one / (np.float32(24) * y)
        steps = one / x[n] + one / (x[n] + one) + one / (x[n] + one + one)
        exponent[n] = -min(steps, np.float32(50))  # beyond that lie only denormals
