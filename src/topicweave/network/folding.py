"""How a saved model gives topics to new documents.

The rule is part of the saved format, so it must not follow later changes to the estimators: a
file holds the rule's numbers, and `apply` never builds the estimator that they came from.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from topicweave.kernels.folding import fold_in
from topicweave.kernels.sweep import Sweep
from topicweave.models.base import FOLD_IN_ITERATIONS, TopicModel, distributions
from topicweave.models.lda import LDA
from topicweave.models.rtm import RTM
from topicweave.models.weavetopic import WeaveTopic


@dataclass(frozen=True)
class Folding:
    """θ ∝ (n + prior + link_tokens · c) · exp(link_pull · c / length), with the topics fixed.

    n is a document's expected count of each topic, and c the summed shares of those it cites.
    """

    iterations: int
    prior: float = 0.0
    link_tokens: float = 0.0
    link_pull: float = 0.0
    token: float = 1.0  # the count that stands for one word
    variational: bool = False  # whether n is expected under exp ψ of the first factor, as in LDA

    @classmethod
    def of(cls, model: TopicModel) -> Self:
        """The numbers with which the rule is this fitted model's `transform`."""
        steps = FOLD_IN_ITERATIONS
        if isinstance(model, WeaveTopic):
            return cls(steps, model._alpha, model.neighbour_tokens_, token=model.token_)
        if isinstance(model, LDA):
            return cls(steps + 1, model.alpha, variational=True)
        if isinstance(model, RTM):
            return cls(steps, model.alpha, link_pull=model.beta)
        return cls(steps, link_tokens=model._link_weight)

    def shares(
        self, counts: sparse.csr_array, cited: np.ndarray, word_topics: np.ndarray
    ) -> np.ndarray:
        """Documents x topics, from documents x words `counts` and documents x topics `cited`."""
        counts = counts / np.float32(self.token)
        prior = self.prior + self.link_tokens * cited
        lead = (cited - cited.max(axis=1, keepdims=True)) / counts.sum(axis=1).clip(1)[:, None]
        pull = np.exp(self.link_pull * lead, dtype=np.float32)
        sweep = Sweep(counts, word_topics.shape[1])
        tokens, _ = fold_in(sweep, word_topics, self.iterations, prior, pull, self.variational)
        return distributions(tokens, axis=1)
