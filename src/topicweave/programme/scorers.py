"""Three ways to score papers against streams, given examples of the streams."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize

from topicweave.programme.names import subject
from topicweave.programme.texts import Texts

# Chosen by cross-validation on EURO 2012, with half the streams known only by name.
_KEYWORD_WEIGHT = 0.6
_NAME_WORTH = 2  # papers
_SCALE, _OFFSET = 11.3, 0.02  # turn a cosine into log-odds


class Evidence(NamedTuple):
    scores: np.ndarray  # papers x streams: log-probabilities, but for a shift and a temperature
    term_weights: np.ndarray  # terms x streams: how strongly a term speaks for a stream


class Scorer(ABC):
    """`streams` has the columns stream, description and area."""

    def __init__(self, texts: Texts, streams: pd.DataFrame) -> None:
        self.texts = texts
        self.areas = streams["area"].to_numpy(object)
        self.names = texts.count(map(subject, streams["stream"]))
        self.descriptions = texts.count(streams["description"])

    @abstractmethod
    def score(self, rows: np.ndarray, examples: sparse.csr_array, sizes: np.ndarray) -> Evidence:
        """Score the papers at `rows`.

        `examples` is papers x streams, 1 where a paper is known to belong. `sizes` is how many
        papers each stream had in the past.
        """


class Prototypes(Scorer):
    """A stream is the sum of its examples and of the papers that its name finds.

    All vectors are taken relative to the average paper, so what every abstract says counts for no
    stream. That subtraction would fill the sparse matrix, so it is done inside the products.
    """

    def __init__(self, texts: Texts, streams: pd.DataFrame) -> None:
        super().__init__(texts, streams)
        self.papers = texts.vectors(_KEYWORD_WEIGHT)
        self.mean = self.papers.mean(axis=0)
        # A name is a few words. The papers that use them, placed or not, supply the rest.
        queries = texts.weigh(self.names) + texts.weigh(self.descriptions)
        self.named = normalize(self._sums((self.papers @ queries.T).toarray() ** 2), axis=0)

    def score(self, rows: np.ndarray, examples: sparse.csr_array, sizes: np.ndarray) -> Evidence:
        prototypes = normalize(self._sums(examples) + _NAME_WORTH * self.named, axis=0)
        papers = self.papers[rows]
        distances = np.sqrt(np.maximum(1 - 2 * (papers @ self.mean) + self.mean @ self.mean, 1e-6))
        cosines = (papers @ prototypes - self.mean @ prototypes) / distances[:, None]
        cosines[np.diff(papers.indptr) == 0] = 0  # no text, no evidence
        # The first shared words say the most, hence the root. Below zero only the order is kept.
        likeness = np.sqrt(np.maximum(cosines, 0) + _OFFSET) + np.minimum(cosines, 0)
        return Evidence(_SCALE * likeness + np.log(_expected_sizes(sizes)), prototypes)

    def _sums(self, weights: np.ndarray | sparse.csr_array) -> np.ndarray:
        """Terms x streams: the weighted sums of the centred papers."""
        return self.papers.T @ weights - np.outer(self.mean, weights.sum(axis=0))


class Centroids(Scorer):
    """The usual baseline: the cosine with a stream's mean TF-IDF vector. Names are not used."""

    def score(self, rows: np.ndarray, examples: sparse.csr_array, sizes: np.ndarray) -> Evidence:
        papers = self.texts.weigh(self.texts.counts)
        centroids = normalize((papers.T @ examples).toarray(), axis=0)
        return Evidence(_SCALE * (papers[rows] @ centroids), centroids)


class Hierarchy(Scorer):
    """The second paper's model. Each name is one more labelled document, so new streams exist."""

    def score(self, rows: np.ndarray, examples: sparse.csr_array, sizes: np.ndarray) -> Evidence:
        from topicweave import HierarchicalTopics

        papers, streams = examples.nonzero()
        streams = np.r_[streams, : len(self.areas)]
        counts = sparse.vstack([self.texts.counts[papers], self.names + self.descriptions])
        areas = np.where(self.areas == "", None, self.areas)  # type: ignore[call-overload]
        model = HierarchicalTopics(random_state=0).fit(counts, np.c_[areas[streams], streams])
        shares = model.predict_proba(self.texts.counts[rows])
        # Folding in drives most shares to zero, which no temperature could undo.
        scores = np.log(shares + 1 / len(self.areas))
        return Evidence(scores, normalize(model.components_.T, "l1"))


SCORERS: dict[str, type[Scorer]] = {
    "prototypes": Prototypes,
    "centroid": Centroids,
    "hierarchical": Hierarchy,
}


def _expected_sizes(sizes: np.ndarray) -> np.ndarray:
    """Relative to the average stream: halfway to the past size, and average for a new stream."""
    average = sizes.sum() / max(np.count_nonzero(sizes), 1)
    return np.where(sizes > 0, (1 + sizes / max(average, 1)) / 2, 1).astype(np.float32)


def membership(streams: np.ndarray, n_streams: int) -> sparse.csr_array:
    """Papers x streams, from each paper's stream; -1 is none."""
    papers = np.flatnonzero(streams >= 0)
    ones = np.ones(len(papers), np.float32)
    return sparse.csr_array((ones, (papers, streams[papers])), shape=(len(streams), n_streams))
