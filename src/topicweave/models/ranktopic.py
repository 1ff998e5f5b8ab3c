"""RankTopic (Duan et al. 2012): topics and topical ranks that improve each other.

Symbols: Θ `doc_topics`, B `word_topics`, Γ `ranking`, Φ `hidden`, Π `prior`, Y `joint`; all are
stored with topics as columns.
"""

from typing import Any, ClassVar

import numpy as np
from scipy import sparse
from sklearn.utils._param_validation import StrOptions

from topicweave.kernels.normalise import normalise_columns, normalise_rows
from topicweave.kernels.sweep import Expected, Sweep
from topicweave.models.base import COUNT, SHARE, Factors, TopicModel, distributions, run_em
from topicweave.models.pagerank import DAMPING, inflow, topical_pagerank
from topicweave.models.topicalrank import TopicalRank

_MIN_GAIN = 1e-3  # condition 3
_WALKS = 3  # for each non-zero count, which keeps R within four times the size of S


class RankTopic(TopicalRank):
    """PLSA in which P(document | topic) is partly the document's topical PageRank (Algorithm 1).

    Parameters
    ----------
    n_components : number of topics
    xi : ξ, the belief in the ranking: 0 is PLSA, 1 takes Θ from the ranking alone
    max_rounds : most rounds of ranking and then EM
    max_iter, tol : limit and condition 2 of each run of EM, the PLSA start included
    rank_sum : Γ sums to 1 for each "topic" or "overall" when it is mixed with Φ
    renormalise : renormalise Γ at every step of the ranking, or only at its end
    restart : begin each round's Φ and Π from Θ, or else from the last round's Φ and Π
    stop : condition 3 applies to the "total" log-likelihood, to that per "token", or "never"
    random_state : seed of the start

    `rank_sum`, `renormalise`, `restart` and `stop` are readings that the paper leaves open.

    Attributes
    ----------
    ranking_ : documents x topics; columns sum to 1
    n_rounds_, n_iter_ : rounds, and EM iterations with the start's
    converged_ : whether condition 3, and not `max_rounds`, ended the fit

    Examples
    --------
    >>> X, links = [[9, 0], [0, 9], [0, 0]], [[0, 0, 1], [0, 0, 0], [0, 0, 0]]
    >>> theta = RankTopic(2, xi=0.5, random_state=0).fit_transform(X, links=links)
    >>> bool(theta[2].argmax() == theta[0].argmax())
    True
    """

    _parameter_constraints: ClassVar[dict[str, Any]] = {
        **TopicModel._parameter_constraints,
        "xi": SHARE,
        "max_rounds": COUNT,
        "rank_sum": [StrOptions({"topic", "overall"})],
        "renormalise": ["boolean"],
        "restart": ["boolean"],
        "stop": [StrOptions({"total", "token", "never"})],
    }

    def __init__(
        self,
        n_components: int = 10,
        *,
        xi: float = 0.5,
        max_rounds: int = 100,
        max_iter: int = 1000,
        tol: float = 1e-4,
        rank_sum: str = "topic",
        renormalise: bool = True,
        restart: bool = True,
        stop: str = "total",
        random_state: Any = None,
    ) -> None:
        super().__init__(n_components, max_iter=max_iter, tol=tol, random_state=random_state)
        self.xi = xi
        self.max_rounds = max_rounds
        self.rank_sum = rank_sum
        self.renormalise = renormalise
        self.restart = restart
        self.stop = stop

    def _rank(self, X: sparse.csr_array, links: sparse.csr_array, start: TopicModel) -> Factors:
        sweep, flow = Sweep(X, self.n_components), inflow(links)
        judged = self.stop != "never" and self.max_rounds > 1
        judge = Sweep(integrated_counts(X, links), self.n_components) if judged else None
        min_gain = _MIN_GAIN * (X.sum() if self.stop == "token" else 1)
        doc_topics, word_topics = normalise_rows(start.doc_topics_), start.components_.T
        doc_counts = doc_topics * sweep.lengths
        ranking, previous = None, -np.inf
        self.n_iter_, self.n_rounds_, self.converged_ = start.n_iter_, 0, False

        def maximise(expected: Expected, _: Factors) -> Factors:
            nonlocal doc_counts
            doc_counts = expected.doc_counts
            word_topics = normalise_columns(expected.word_counts)  # Eq. 8
            return self._joint(believed, doc_counts), word_topics

        while self.n_rounds_ < self.max_rounds and not self.converged_:
            ranking = topical_pagerank(flow, doc_topics, ranking, renormalise=self.renormalise)
            believed = normalise_columns(ranking) if self.rank_sum == "topic" else ranking
            factors = self._joint(believed, doc_counts), word_topics
            (joint, word_topics), n_iter = run_em(sweep, factors, maximise, self.max_iter, self.tol)
            doc_topics = normalise_rows(joint)
            if self.restart:  # Algorithm 1 hands only B and Θ to a round, as it does to the first
                doc_counts = joint
            self.n_iter_ += n_iter
            self.n_rounds_ += 1
            if judge:
                current = judge.log_likelihood(doc_topics, word_topics)
                self.converged_, previous = bool(current - previous < min_gain), current
        self.ranking_ = distributions(believed, axis=0)
        return doc_topics, word_topics

    def _joint(self, ranking: np.ndarray, doc_counts: np.ndarray) -> np.ndarray:
        prior = np.einsum("dk->k", doc_counts, dtype=np.float64)
        prior = (prior / prior.sum()).astype(np.float32)  # Eq. 9
        hidden = normalise_columns(doc_counts)  # Eq. 10
        return (self.xi * ranking + (1 - self.xi) * hidden) * prior  # Eq. 4

    @property
    def _link_weight(self) -> float:
        return self.xi


def integrated_counts(
    X: sparse.csr_array, links: sparse.csr_array, n_walks: int = _WALKS
) -> sparse.csr_array:
    """Condition 3's R = λ L̂ᵀR + (1 - λ) S, scaled to the total of S.

    The exact R fills in. But it is also where the counts end up if each keeps following a random
    link with chance λ, so we prune it by sending a few such walks, the same in every fit.
    """
    rng = np.random.default_rng(0)
    S, degrees = X.tocoo(), np.diff(links.indptr)
    parts = [(S.row, S.col, (1 - DAMPING) * S.data)]
    entry = np.repeat(np.flatnonzero(degrees[S.row]).astype(np.int32), n_walks)
    doc = S.row[entry]
    while len(entry):
        choice = (rng.random(len(doc)) * degrees[doc]).astype(np.int32)
        doc = links.indices[links.indptr[doc] + choice]
        stops = rng.random(len(doc), np.float32) >= DAMPING
        parts.append((doc[stops], S.col[entry[stops]], DAMPING / n_walks * S.data[entry[stops]]))
        goes_on = ~stops & (degrees[doc] > 0)
        entry, doc = entry[goes_on], doc[goes_on]
    rows, columns, counts = map(np.concatenate, zip(*parts, strict=True))
    return sparse.csr_array((counts * (X.sum() / counts.sum()), (rows, columns)), shape=X.shape)
