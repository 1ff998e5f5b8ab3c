"""WeaveTopic: topics, mixtures and rankings from words and links, with nothing to tune."""

from numbers import Integral
from typing import Any, ClassVar

import numpy as np
from scipy import sparse
from sklearn.utils._param_validation import Interval
from threadpoolctl import threadpool_limits

from topicweave.kernels.normalise import normalise_columns, normalise_rows
from topicweave.kernels.products import product
from topicweave.kernels.sweep import Expected, Sweep
from topicweave.models.base import (
    NON_NEGATIVE,
    Factors,
    TopicModel,
    distributions,
    run_em,
)
from topicweave.models.kmeans import kmeans
from topicweave.models.pagerank import inflow, topical_pagerank
from topicweave.models.spectral import TextSpace, principal_directions
from topicweave.models.trust import measure_trust

_TEXT_AXES = 128
_POWER_STEPS = 4
_AXES_PER_TOPIC = 3
_DIFFUSION_STEPS = 15
_ETA = 0.05  # pseudo-tokens of each word in each topic
_CAUTION = 8  # times as many during EM, lest a rare word vote for the topic that it gave itself


class WeaveTopic(TopicModel):
    """A network topic model that measures how far to trust its links, and has nothing to tune.

    It clusters the documents' TF-IDF, diffused over the links, and refines the clusters into
    topics by EM, with a prior that holds each document near its cluster and its neighbours.
    `docs/weavetopic.md` gives the equations. The parameters from `trust` to `smoothing` are there
    to switch one ingredient off and see what it buys.

    Parameters
    ----------
    n_components : number of topics
    trust : weight of one neighbour, where a document's own words weigh 1; None measures it
    spectral_start : False starts at random, which leaves nothing to diffuse or anchor to
    diffuse : whether the start uses the links
    anchor : pseudo-tokens that hold a document to the cluster in which it started
    link_prior : pseudo-tokens from each neighbour, as a share of `trust` x the median length
    smoothing : scale of the symmetric priors on documents' topics and topics' words
    max_iter : most EM iterations; 0 gives the start alone
    tol : stop when the log-likelihood changes by less than this share; 0 runs all `max_iter`
    random_state : seed of the start

    Attributes
    ----------
    ranking_ : documents x topics; each column is a topic's ranking, and sums to 1
    trust_ : the trust used; 0 where links say nothing of topics
    neighbour_tokens_ : pseudo-tokens that each neighbour adds to a document
    token_ : the value in X that counts as one token

    Examples
    --------
    >>> from topicweave.corpus.planted import planted
    >>> corpus = planted(500, n_topics=3, focus=0.5)
    >>> model = WeaveTopic(3, random_state=0).fit(corpus.counts, links=corpus.links)
    >>> leaders = model.ranking_.argmax(axis=0)
    >>> sorted(corpus.labels[leaders, 0].tolist())
    ['topic0', 'topic1', 'topic2']
    """

    _parameter_constraints: ClassVar[dict[str, Any]] = TopicModel._parameter_constraints | {
        "trust": [*NON_NEGATIVE, None],
        "spectral_start": ["boolean"],
        "diffuse": ["boolean"],
        "anchor": NON_NEGATIVE,
        "link_prior": NON_NEGATIVE,
        "smoothing": NON_NEGATIVE,
        "max_iter": [Interval(Integral, 0, None, closed="left")],
    }

    def __init__(
        self,
        n_components: int = 10,
        *,
        trust: float | None = None,
        spectral_start: bool = True,
        diffuse: bool = True,
        anchor: float = 4.0,
        link_prior: float = 0.0125,
        smoothing: float = 1.0,
        max_iter: int = 1000,
        tol: float = 1e-4,
        random_state: Any = None,
    ) -> None:
        self.n_components = n_components
        self.trust = trust
        self.spectral_start = spectral_start
        self.diffuse = diffuse
        self.anchor = anchor
        self.link_prior = link_prior
        self.smoothing = smoothing
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    def _fit(
        self, X: sparse.csr_array, links: sparse.csr_array, rng: np.random.RandomState
    ) -> Factors:
        self.token_ = _token(X.data)
        X, graph = self._in_tokens(X), links.maximum(links.T)
        with threadpool_limits(1, "blas"):  # its sums depend on the number of threads
            clusters = self._start(X, graph, rng)
        lengths = X.sum(axis=1)
        typical = float(np.median(lengths[lengths > 0]))
        self.neighbour_tokens_ = self.link_prior * self.trust_ * typical
        doc_topics, word_topics = self._refine(X, graph, clusters)
        ranks = topical_pagerank(inflow(links), doc_topics, tol=1e-3, renormalise=False)
        self.ranking_ = distributions(ranks * doc_topics, axis=0)  # Eq. 6
        return doc_topics, word_topics

    def _start(
        self, X: sparse.csr_array, graph: sparse.csr_array, rng: np.random.RandomState
    ) -> np.ndarray:
        """Settle `trust_`; return documents x topics, with a 1 for each document's cluster."""
        n_topics, text = self.n_components, TextSpace(X)
        # Its own stream, so that links which earn no trust leave the topics exactly as they were.
        apart = np.random.RandomState(rng.randint(2**31))
        self.trust_ = (
            measure_trust(text, graph, n_topics, apart) if self.trust is None else self.trust
        )
        (worded,) = np.nonzero(np.diff(X.indptr))
        if self.spectral_start:
            points = text.points(max(_TEXT_AXES, 2 * n_topics), _POWER_STEPS, rng)
            del text
            if self.diffuse and self.trust_:
                points = _diffuse(points, self.trust_ * graph)
            points = principal_directions(points[worded], _AXES_PER_TOPIC * n_topics)
            labels = kmeans(points, n_topics, rng)
        else:
            labels = rng.randint(n_topics, size=len(worded))
        clusters = np.zeros((X.shape[0], n_topics), np.float32)
        clusters[worded, labels] = 1
        return clusters

    def _refine(
        self, X: sparse.csr_array, graph: sparse.csr_array, clusters: np.ndarray
    ) -> Factors:
        """EM from the clusters' words."""
        eta = _ETA * self.smoothing
        prior = self._alpha + self.anchor * self.spectral_start * clusters
        word_counts = X.T @ clusters
        if not self.max_iter:
            self.n_iter_ = 0
            return normalise_rows(prior), word_counts + eta
        neighbours = self.neighbour_tokens_ * graph

        def maximise(expected: Expected, factors: Factors) -> Factors:
            nonlocal word_counts
            word_counts = expected.word_counts
            doc_counts = expected.doc_counts + prior + product(neighbours, factors[0])  # Eq. 4
            return normalise_rows(doc_counts), normalise_columns(word_counts + _CAUTION * eta)

        # Even shares: a long document that began in its own cluster would never find its others.
        even = np.full_like(clusters, 1 / self.n_components)
        start = even, normalise_columns(word_counts + _CAUTION * eta)
        sweep = Sweep(X, self.n_components)
        (doc_topics, _), self.n_iter_ = run_em(sweep, start, maximise, self.max_iter, self.tol)
        return doc_topics, word_counts + eta  # Eq. 5

    def _transform(self, X: sparse.csr_array, links: sparse.csr_array) -> np.ndarray:
        prior = self._alpha + self.neighbour_tokens_ * product(links, self.doc_topics_)
        return self._fold_in(self._in_tokens(X), prior)

    def _in_tokens(self, X: sparse.csr_array) -> sparse.csr_array:
        return X if self.token_ == 1 else X / np.float32(self.token_)

    @property
    def _alpha(self) -> float:
        return self.smoothing / self.n_components


def _token(values: np.ndarray) -> float:
    """1 for counts. Weights such as TF-IDF have no unit, so their median stands for one token."""
    if (values == np.rint(values)).all():
        return 1.0
    return max(float(np.median(values)), 1e-9 * float(values.max()))  # stay within float32


def _diffuse(own: np.ndarray, weights: sparse.csr_array) -> np.ndarray:
    """Eq. 3: each point becomes the weighted mean of its own text and its neighbours' points."""
    points, totals = own, 1 + weights.sum(axis=1)[:, None]
    for _ in range(_DIFFUSION_STEPS):
        points = product(weights, points)
        points += own
        points /= totals
    return points
