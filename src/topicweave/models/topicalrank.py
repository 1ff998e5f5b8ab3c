"""The paper's TR baseline: first topics, then ranking, with no way back."""

from typing import Any, Self

from scipy import sparse
from sklearn.utils.validation import check_is_fitted

from topicweave.kernels.normalise import normalise_rows
from topicweave.models.base import Factors, TopicModel, distributions
from topicweave.models.pagerank import inflow, topical_pagerank
from topicweave.models.plsa import PLSA


class TopicalRank(PLSA):
    """Topical PageRank on PLSA's topics. A document's shares are its ranks, normalised.

    The parameters are `PLSA`'s. `ranking_` is documents x topics, and its columns sum to 1.

    Examples
    --------
    >>> X, links = [[5, 1], [4, 1], [5, 2]], [[0, 0, 1], [0, 0, 1], [0, 0, 0]]
    >>> int(TopicalRank(1).fit(X, links=links).ranking_.argmax())
    2
    """

    def fit(self, X: Any, y: Any = None, *, links: Any = None, start: Any = None) -> Self:
        """Fit; `start` may be this model's `first_stage()` already fitted to X, to share it."""
        X, links = self._check(X, links)
        if start is None:
            start = self.first_stage().fit(X)
        check_is_fitted(start, "components_")
        shapes = (X.shape[0], self.n_components), (self.n_components, X.shape[1])
        if (start.doc_topics_.shape, start.components_.shape) != shapes:
            raise ValueError(f"start must be fitted to X with {self.n_components} topics.")
        return self._keep(*self._rank(X, links, start))

    def first_stage(self) -> PLSA:
        """The unfitted PLSA from which this model starts."""
        return PLSA(
            self.n_components, max_iter=self.max_iter, tol=self.tol, random_state=self.random_state
        )

    def _rank(self, X: sparse.csr_array, links: sparse.csr_array, start: TopicModel) -> Factors:
        ranking = topical_pagerank(inflow(links), normalise_rows(start.doc_topics_))
        self.ranking_ = distributions(ranking, axis=0)
        self.n_iter_ = start.n_iter_
        return ranking, start.components_.T

    @property
    def _link_weight(self) -> float:
        return 1.0
