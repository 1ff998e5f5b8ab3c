"""What all the estimators share: scikit-learn's interface, the EM loop and fold-in."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any, ClassVar, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags, check_random_state
from sklearn.utils._param_validation import Interval
from sklearn.utils.validation import check_is_fitted

from topicweave.kernels.folding import fold_in
from topicweave.kernels.normalise import normalise_columns, normalise_rows
from topicweave.kernels.sweep import Expected, Sweep
from topicweave.models.checks import check_counts, check_links

COUNT = [Interval(Integral, 1, None, closed="left")]
NON_NEGATIVE = [Interval(Real, 0, None, closed="left")]
POSITIVE = [Interval(Real, 0, None, closed="neither")]
SHARE = [Interval(Real, 0, 1, closed="both")]
FOLD_IN_ITERATIONS = 50  # fixed, so that a document's topics never depend on its batch

Factors = tuple[np.ndarray, np.ndarray]
"""`doc_topics` (documents x topics, the papers' Θ) and `word_topics` (words x topics, B or Φ)."""


class TopicModel(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator, ABC):
    """A topic model. A subclass stores its parameters in `__init__` and implements `_fit`.

    Attributes
    ----------
    components_ : topics x words; rows sum to 1
    doc_topics_ : fitted documents x topics; rows sum to 1
    n_iter_ : iterations run
    """

    _parameter_constraints: ClassVar[dict[str, Any]] = {
        "n_components": COUNT,
        "max_iter": COUNT,
        "tol": NON_NEGATIVE,
        "random_state": ["random_state"],
    }
    n_components: int
    random_state: Any

    def fit(self, X: Any, y: Any = None, *, links: Any = None) -> Self:
        """Fit to documents x words counts; `links[i, j] > 0` means that i cites j."""
        X, links = self._check(X, links)
        return self._keep(*self._fit(X, links, check_random_state(self.random_state)))

    def fit_transform(self, X: Any, y: Any = None, **fit_params: Any) -> np.ndarray:
        """Fit, and return the fitted documents' topic shares."""
        return self.fit(X, y, **fit_params).doc_topics_.copy()

    def transform(self, X: Any, *, links: Any = None) -> np.ndarray:
        """Topic shares of new documents; `links[i, j] > 0` means that i cites fitted document j."""
        check_is_fitted(self, "components_")
        X = check_counts(self, X, reset=False)
        links = check_links(links, (X.shape[0], len(self.doc_topics_)), drop_self=False)
        return distributions(self._transform(X, links), axis=1)

    @abstractmethod
    def _fit(
        self, X: sparse.csr_array, links: sparse.csr_array, rng: np.random.RandomState
    ) -> Factors:
        """The factors, from checked input. They need not be normalised."""

    def _transform(self, X: sparse.csr_array, links: sparse.csr_array) -> np.ndarray:
        return self._fold_in(X, self._link_weight * (links @ self.doc_topics_))

    def _fold_in(
        self, X: sparse.csr_array, prior: np.ndarray | float, pull: np.ndarray | float = 1.0
    ) -> np.ndarray:
        sweep = Sweep(X, len(self.components_))
        return fold_in(sweep, self.components_.T, FOLD_IN_ITERATIONS, prior, pull)[1]

    @property
    def _link_weight(self) -> float:
        """How many words' worth of its own topics a cited document lends to a new one."""
        return 0.0

    def _check(self, X: Any, links: Any) -> tuple[sparse.csr_array, sparse.csr_array]:
        self._validate_params()
        X = check_counts(self, X, reset=True)
        return X, check_links(links, (X.shape[0], X.shape[0]), drop_self=True)

    def _keep(self, doc_topics: np.ndarray, word_topics: np.ndarray) -> Self:
        self.doc_topics_ = distributions(doc_topics, axis=1)
        self.components_ = distributions(word_topics.T, axis=1)
        return self

    @property
    def _n_features_out(self) -> int:
        return len(self.components_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        return tags


def distributions(weights: np.ndarray, axis: int) -> np.ndarray:
    """Results as users get them: float64, summing to 1 along `axis`, uniform where all is zero."""
    shares = np.add(weights, 1e-100, dtype=np.float64, order="C")
    shares /= shares.sum(axis=axis, keepdims=True)
    return shares


def random_start(shape: tuple[int, int], n_topics: int, rng: np.random.RandomState) -> Factors:
    """Uniform noise, normalised."""
    docs, words = (rng.random_sample((size, n_topics)) for size in shape)
    return normalise_rows(docs), normalise_columns(words)


def run_em(
    sweep: Callable[[np.ndarray, np.ndarray, bool], Expected],
    factors: Factors,
    maximise: Callable[[Expected, Factors], Factors],
    max_iter: int,
    tol: float,
) -> tuple[Factors, int]:
    """Alternate E-steps and a model's M-step; return the factors and the iterations run.

    Stops when the log-likelihood's absolute change, over its mean size, falls below `tol`
    (RankTopic's condition 2). With `tol=0` it is not computed, and all `max_iter` are run.
    """
    previous = np.nan
    for iteration in range(1, max_iter + 1):
        expected = sweep(*factors, tol > 0)
        factors = maximise(expected, factors)
        current = expected.log_likelihood
        if abs(current - previous) <= tol * abs(current + previous) / 2:
            return factors, iteration
        previous = current
    if tol > 0:
        message = f"EM did not reach tol={tol} in {max_iter} iterations; raise max_iter."
        warnings.warn(message, ConvergenceWarning, stacklevel=2)
    return factors, max_iter
