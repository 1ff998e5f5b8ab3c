"""WeaveTopic: topics, mixtures and rankings from words and links, with nothing to tune."""

from typing import Any

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from topicweave.kernels.normalise import normalise_columns, normalise_rows
from topicweave.kernels.products import product
from topicweave.kernels.sweep import Expected, Sweep
from topicweave.models.base import Factors, TopicModel, distributions, fold_in, run_em
from topicweave.models.pagerank import inflow, topical_pagerank
from topicweave.models.spectral import TextSpace, centred, clusters


class WeaveTopic(TopicModel):
    """A network topic model that measures how far to trust its links."""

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
        n_topics = self.n_components
        graph = links.maximum(links.T)
        with threadpool_limits(1):
            text = TextSpace(X)
            self.trust_ = _trust(text, graph, n_topics, rng) if graph.nnz else 0.0
            points = own = text.points(max(128, n_topics), rng)
            total = 1 + self.trust_ * graph.sum(axis=1)[:, None]
            for _ in range(15):
                points = (own + self.trust_ * product(graph, points)) / total
            start = np.eye(n_topics, dtype=np.float32)[clusters(points, n_topics, rng)]

        def maximise(expected: Expected, factors: Factors) -> Factors:
            prior = 1 / n_topics + 4 * start + self.trust_ * product(graph, factors[0])
            words = normalise_columns(expected.word_counts + 0.05)
            return normalise_rows(expected.doc_counts + prior), words

        factors = normalise_rows(start + 1 / n_topics), normalise_columns(X.T @ start + 0.05)
        sweep = Sweep(X, n_topics)
        factors, self.n_iter_ = run_em(sweep, factors, maximise, self.max_iter, self.tol)
        ranks = topical_pagerank(inflow(links), factors[0], renormalise=False)
        self.ranking_ = distributions(ranks * factors[0], axis=0)
        return factors

    def _transform(self, X: sparse.csr_array, links: sparse.csr_array) -> np.ndarray:
        prior = 1 / self.n_components + self.trust_ * (links @ self.doc_topics_)
        return fold_in(X, self.components_, lambda counts: normalise_rows(counts + prior))


def _trust(
    text: TextSpace, graph: sparse.csr_array, n_topics: int, rng: np.random.RandomState
) -> float:
    odd = np.argsort(np.argsort(text.frequencies, kind="stable")) % 2 == 1
    a, b = (centred(text.points(n_topics + 1, rng, half)) for half in (odd, ~odd))
    degrees = graph.sum(axis=1)[:, None]
    linked = degrees[:, 0] > 0
    own = a[linked].T @ b[linked] / linked.sum()
    a_near, b_near = (product(graph, half) / np.maximum(degrees, 1) for half in (a, b))
    across = (a.T @ b_near + a_near.T @ b) / (2 * linked.sum())
    rho = np.clip((np.vdot(own, across) + 1 / linked.sum()) / (np.vdot(own, own) + 1e-9), 0, 0.9)
    reliability = np.clip(np.linalg.norm(own, "nuc"), 0.05, 0.95)
    return float(rho / (1 - rho**2) * (1 - reliability) / (2 * reliability))
