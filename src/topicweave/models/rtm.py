"""The relational topic model, by collapsed Gibbs sampling."""

from typing import Any, ClassVar

import numpy as np
from scipy import sparse

from topicweave.kernels.sampling import gibbs_sweep, tokens_of
from topicweave.kernels.vectors import padded_zeros
from topicweave.models.base import NON_NEGATIVE, POSITIVE, Factors, TopicModel


class RTM(TopicModel):
    """RTM (Chang and Blei 2010): LDA in which a document leans to the topics of those it cites.

    The result is the last sweep's counts plus the priors. With `beta=0` this is Gibbs LDA.

    Parameters
    ----------
    n_components : number of topics
    alpha, eta : Dirichlet priors on a document's topics and on a topic's words
    beta : strength of the exponential link function
    max_iter : Gibbs sweeps
    random_state : seed of the chain

    Examples
    --------
    >>> X, links = [[9, 0], [8, 0], [0, 9]], [[0, 1, 0], [0, 0, 0], [0, 0, 0]]
    >>> topics = RTM(2, random_state=0).fit_transform(X, links=links).argmax(axis=1)
    >>> bool(topics[0] == topics[1] != topics[2])
    True
    """

    _parameter_constraints: ClassVar[dict[str, Any]] = {
        **TopicModel._parameter_constraints,
        "alpha": POSITIVE,
        "eta": POSITIVE,
        "beta": NON_NEGATIVE,
    }

    def __init__(
        self,
        n_components: int = 10,
        *,
        alpha: float = 0.1,
        eta: float = 0.1,
        beta: float = 3.0,
        max_iter: int = 300,
        random_state: Any = None,
    ) -> None:
        self.n_components = n_components
        self.alpha = alpha
        self.eta = eta
        self.beta = beta
        self.max_iter = max_iter
        self.random_state = random_state

    def _fit(
        self, X: sparse.csr_array, links: sparse.csr_array, rng: np.random.RandomState
    ) -> Factors:
        n_topics = self.n_components
        tokens = tokens_of(X)
        generator = np.random.default_rng(rng.randint(2**31))
        topics = generator.integers(n_topics, size=len(tokens.words), dtype=np.uint32)
        doc_counts, word_counts = (padded_zeros(size, n_topics) for size in X.shape)
        docs = np.repeat(np.arange(X.shape[0]), np.diff(tokens.starts))
        np.add.at(doc_counts, (docs, topics), tokens.weights)
        np.add.at(word_counts, (tokens.words, topics), tokens.weights)
        counts = doc_counts, word_counts, np.bincount(topics, tokens.weights, n_topics)
        graph = links.indptr, links.indices, doc_counts.sum(axis=1)
        priors = np.float32(self.alpha), np.float32(self.eta), float(self.beta)
        for _ in range(self.max_iter):
            gibbs_sweep(
                tokens, topics, generator.random(len(topics), np.float32), *counts, *graph, *priors
            )
        self.n_iter_ = self.max_iter
        # Fractional weights can leave a count a rounding error below zero.
        in_docs, in_words = doc_counts[:, :n_topics].clip(0), word_counts[:, :n_topics].clip(0)
        return in_docs + self.alpha, in_words + self.eta

    def _transform(self, X: sparse.csr_array, links: sparse.csr_array) -> np.ndarray:
        """The sampler's rule with expected counts in place of draws."""
        cited = links @ self.doc_topics_
        lengths = np.maximum(X.sum(axis=1), 1)[:, None]
        pull = np.exp(self.beta / lengths * (cited - cited.max(axis=1, keepdims=True)))
        return self._fold_in(X, self.alpha, pull)
