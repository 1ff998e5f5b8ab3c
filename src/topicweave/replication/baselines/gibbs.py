"""tomotopy's Gibbs LDA, the outside yardstick for perplexity."""

from typing import Any

import numpy as np
import tomotopy
from scipy import sparse

from topicweave.models.base import Factors, TopicModel


class TomotopyLDA(TopicModel):
    """tomotopy's `LDAModel` with its default priors, on one thread so that it repeats."""

    def __init__(self, n_components: int, max_iter: int = 400, random_state: Any = None) -> None:
        self.n_components = n_components
        self.max_iter = max_iter
        self.random_state = random_state

    def _fit(
        self, X: sparse.csr_array, links: sparse.csr_array, rng: np.random.RandomState
    ) -> Factors:
        sampler = new_sampler(X, self.n_components, rng.randint(2**31))
        sampler.train(self.max_iter, workers=1)
        return sampler_factors(sampler, X)


def new_sampler(X: sparse.csr_array, n_topics: int, seed: int) -> Any:
    """A sampler that holds the documents of X, but for the empty ones, which it refuses."""
    sampler = tomotopy.LDAModel(k=n_topics, seed=seed)
    words = np.repeat(X.indices, X.data.astype(int)).astype(str)
    for document in np.split(words, X.sum(axis=1).astype(int).cumsum()[:-1]):
        if len(document):
            sampler.add_doc(document.tolist())
    return sampler


def sampler_factors(sampler: Any, X: sparse.csr_array) -> Factors:
    """The sampler's present estimates, in the order of X's rows and columns."""
    doc_topics = np.tile(sampler.alpha / sampler.alpha.sum(), (X.shape[0], 1))
    doc_topics[X.sum(axis=1) > 0] = [document.get_topic_dist() for document in sampler.docs]
    word_topics = np.zeros((X.shape[1], sampler.k))
    topics = [sampler.get_topic_word_dist(topic) for topic in range(sampler.k)]
    word_topics[[int(word) for word in sampler.used_vocabs]] = np.transpose(topics)
    return doc_topics, word_topics
