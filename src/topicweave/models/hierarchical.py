"""Supervised hierarchical topics (Kuznetsov et al. 2015): PLSA drawn towards an expert's tree."""

from typing import Any, ClassVar, Self

import numpy as np
from numba import prange
from scipy import sparse
from sklearn.utils import Tags, check_random_state
from sklearn.utils._param_validation import StrOptions

from topicweave.kernels.jit import kernel
from topicweave.kernels.normalise import normalise_columns, normalise_rows
from topicweave.kernels.sampling import StochasticSweep
from topicweave.kernels.sweep import Expected, Sweep
from topicweave.models.base import NON_NEGATIVE, Factors, TopicModel, random_start, run_em
from topicweave.models.tree import read_tree

_UNSAMPLED = 0.01  # added to every sampled count, so that none is zero
_CHUNKS = 64


class HierarchicalTopics(TopicModel):
    """One topic for each label of the finest level, with a penalty for straying from the labels.

    Parameters
    ----------
    lambda1, lambda2 : weight of the finest level, and of each level above it
    lambdas : one weight a level, finest first, in place of those two
    scale_by_length : multiply the penalty by the document's length; False is Eq. 7 as printed
    solver : "exact" EM, or the paper's "stochastic" EM, which draws a topic for each token
    max_iter, tol : as in `PLSA`; by default exactly 50 iterations are run
    random_state : seed of the start and of the draws

    Attributes
    ----------
    classes_ : the finest labels, in the order of the topics

    Examples
    --------
    >>> X = [[9, 1, 0], [8, 2, 0], [0, 1, 9], [0, 2, 7]]
    >>> y = [["OR", "routing"], ["OR", "routing"], ["OR", "queues"], [None, None]]
    >>> HierarchicalTopics(lambda1=0.9, random_state=0).fit(X, y).predict([[0, 1, 5]]).tolist()
    ['queues']
    """

    _parameter_constraints: ClassVar[dict[str, Any]] = {
        **TopicModel._parameter_constraints,
        "lambda1": NON_NEGATIVE,
        "lambda2": NON_NEGATIVE,
        "lambdas": ["array-like", None],
        "scale_by_length": ["boolean"],
        "solver": [StrOptions({"exact", "stochastic"})],
    }

    def __init__(
        self,
        lambda1: float = 0.15,
        lambda2: float = 0.2,
        *,
        lambdas: Any = None,
        scale_by_length: bool = True,
        solver: str = "exact",
        max_iter: int = 50,
        tol: float = 0.0,
        random_state: Any = None,
    ) -> None:
        self.lambda1 = lambda1
        self.lambda2 = lambda2
        self.lambdas = lambdas
        self.scale_by_length = scale_by_length
        self.solver = solver
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None, *, links: Any = None) -> Self:
        """Fit to counts and labels: documents x levels, coarse to fine, None or NaN if missing."""
        X, links = self._check(X, links)
        self.classes_, self._tree = read_tree(y, X.shape[0])
        return self._keep(*self._fit(X, links, check_random_state(self.random_state)))

    def predict_proba(self, X: Any) -> np.ndarray:
        """New documents' shares of the topics, in the order of `classes_`."""
        return np.asarray(self.transform(X))  # `set_output` can make that a data frame

    def predict(self, X: Any) -> np.ndarray:
        """The label of each new document's largest topic."""
        largest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[largest]

    def _fit(
        self, X: sparse.csr_array, links: sparse.csr_array, rng: np.random.RandomState
    ) -> Factors:
        levels, parents, labels = self._tree
        start = random_start(X.shape, len(self.classes_), rng)
        sweep = Sweep(X, len(self.classes_))
        # An empty document counts as one word long, so that its labels still place it.
        lengths = np.where(sweep.lengths > 0, sweep.lengths, 1) if self.scale_by_length else 1
        weights = ((labels >= 0) * self._lambdas(labels.shape[1]) * lengths).astype(np.float32)
        signed = weights.take(levels, axis=1)
        signed[labels[:, levels] != np.arange(len(levels))] *= -1
        n_children = np.bincount(parents + 1, minlength=len(parents) + 1)[1:]
        part_of_parent = (1 / np.maximum(n_children[parents], 1)).astype(np.float32)
        above = (parents % (len(parents) + 1)).astype(np.uint32)  # spares Numba's check for a sign
        sampled = self.solver == "stochastic"

        def maximise(expected: Expected, previous: Factors) -> Factors:
            doc_counts, word_counts, _ = expected
            if sampled:
                doc_counts = _steadied(doc_counts, previous[0], axis=1)
                word_counts = _steadied(word_counts, previous[1], axis=0)
            _regularise(doc_counts, previous[0], above, part_of_parent, signed)
            return normalise_rows(doc_counts), normalise_columns(word_counts)

        expect = StochasticSweep(sweep, rng) if sampled else sweep
        factors, self.n_iter_ = run_em(expect, start, maximise, self.max_iter, self.tol)
        return factors

    def _lambdas(self, n_levels: int) -> np.ndarray:
        if self.lambdas is None:
            return np.array([self.lambda1] + [self.lambda2] * (n_levels - 1))
        lambdas = np.asarray(self.lambdas, dtype=float)
        if lambdas.shape != (n_levels,) or not (np.isfinite(lambdas) & (lambdas >= 0)).all():
            raise ValueError(
                f"lambdas must be {n_levels} non-negative numbers, one for each level of y, "
                f"finest first; got {self.lambdas!r}."
            )
        return lambdas

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


def _steadied(drawn: np.ndarray, previous: np.ndarray, axis: int) -> np.ndarray:
    """Sampled counts, averaged with the last estimate.

    With more topics than a document has words, one draw misses most topics, and what was
    missed once would stay at zero for ever.
    """
    return (drawn + previous * drawn.sum(axis, keepdims=True)) / 2 + _UNSAMPLED


@kernel(parallel=True)
def _regularise(
    doc_counts: np.ndarray,
    doc_topics: np.ndarray,
    parents: np.ndarray,
    part_of_parent: np.ndarray,
    signed: np.ndarray,
) -> None:
    """Turn the counts n_td into Eq. 7's η_td, in place. With one level this is Eq. 6.

    `signed` is documents x nodes, λ (2z - 1). One node more than those stands for "no parent".
    """
    (n_documents, n_topics), n_nodes = doc_counts.shape, len(parents)
    for chunk in prange(_CHUNKS):
        terms = np.empty(n_nodes + 1, np.float32)
        for d in range(n_documents * chunk // _CHUNKS, n_documents * (chunk + 1) // _CHUNKS):
            for t in range(n_topics):
                terms[t] = doc_topics[d, t]
            terms[n_topics:] = 0
            for node in range(n_nodes):  # θ' of a parent is the mean of its children's
                terms[parents[node]] += terms[node] * part_of_parent[node]
            terms[n_nodes] = 0
            for node in range(n_nodes - 1, n_topics - 1, -1):  # its own term, and all above
                terms[node] = signed[d, node] * terms[node] + terms[parents[node]]
            for t in range(n_topics):  # those under the finest known label gain, so one survives
                term = signed[d, t] * doc_topics[d, t] + terms[parents[t]]
                doc_counts[d, t] = max(doc_counts[d, t] + term, np.float32(0))
