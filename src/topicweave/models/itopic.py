"""iTopic: PLSA in which a document's topics lean to its neighbours'."""

import numpy as np
from scipy import sparse

from topicweave.kernels.normalise import normalise_rows
from topicweave.kernels.products import product
from topicweave.models.base import Factors
from topicweave.models.plsa import PLSA


class ITopic(PLSA):
    """iTopic (Sun et al. 2009): θ_ik ∝ n_ik + Σ_j θ_jk, over the documents j that cite i.

    The update is written from memory of that paper, which we could not open. That the neighbours
    are the citing documents follows from RankTopic's Figure 2. The parameters are `PLSA`'s.

    Examples
    --------
    An empty document takes the topic of the one that cites it.

    >>> X, links = [[9, 0], [0, 9], [0, 0]], [[0, 0, 1], [0, 0, 0], [0, 0, 0]]
    >>> theta = ITopic(2, random_state=0).fit_transform(X, links=links)
    >>> np.allclose(theta[2], theta[0], atol=0.01)
    True
    """

    def _fit(
        self, X: sparse.csr_array, links: sparse.csr_array, rng: np.random.RandomState
    ) -> Factors:
        return super()._fit(X, links.T.tocsr(), rng)  # each row lists those that cite it

    def _doc_topics(
        self, doc_counts: np.ndarray, previous: np.ndarray, links: sparse.csr_array
    ) -> np.ndarray:
        return normalise_rows(doc_counts + product(links, previous))

    @property
    def _link_weight(self) -> float:
        return 1.0
