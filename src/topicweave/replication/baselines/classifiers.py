"""Plain text classifiers, which see the finest label only."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC
from sklearn.utils import Tags


class Classifier(TransformerMixin, BaseEstimator):
    """A TF-IDF "centroid", a linear "svm" or naive "bayes". `transform` scores `classes_`."""

    def __init__(self, method: str) -> None:
        self.method = method

    def fit(self, X: sparse.csr_array, y: np.ndarray, links: Any = None) -> Self:
        """Each method is linear: it comes down to a weight matrix and offsets."""
        self.classes_, codes = np.unique(y[:, -1], return_inverse=True)
        self.tfidf_ = TfidfTransformer(sublinear_tf=True).fit(X)
        features = self._features(X)
        if self.method == "centroid":
            members = sparse.csr_array((np.ones(len(codes)), (codes, np.arange(len(codes)))))
            self.weights_, self.offsets_ = normalize(members @ features).toarray(), 0
        elif self.method == "svm":
            svm = LinearSVC(class_weight="balanced", random_state=0).fit(features, codes)
            signs = np.array([-1, 1] if len(self.classes_) == 2 else [1])
            self.weights_, self.offsets_ = svm.coef_ * signs[:, None], svm.intercept_ * signs
        else:
            bayes = MultinomialNB(alpha=0.1).fit(features, codes)
            self.weights_, self.offsets_ = bayes.feature_log_prob_, bayes.class_log_prior_
        return self

    def transform(self, X: sparse.csr_array) -> np.ndarray:
        """Documents x classes; higher is likelier."""
        return self._features(X) @ self.weights_.T + self.offsets_

    def _features(self, X: sparse.csr_array) -> sparse.csr_array:
        return X if self.method == "bayes" else self.tfidf_.transform(X)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags
