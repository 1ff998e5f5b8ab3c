"""Three ways to score papers against streams, given examples of the streams."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import softmax
from sklearn.preprocessing import normalize

from topicweave.programme.names import subject
from topicweave.programme.texts import Texts

# Chosen by cross-validation on EURO 2012, with half the streams known only by name.
_KEYWORD_WEIGHT = 0.65
_NAME_WORTH, _GUESS_WORTH = 3, 0.5  # in placed papers
_GUESS_SHARPNESS = 2
_SCALE, _OFFSET, _COVERAGE_WEIGHT = 2.4, 0.05, 0.3  # turn a cosine and a name's share into log-odds
_CENTROID_SCALE = 11  # only where calibration starts from
# The paper's λ of 0.15 and 0.2 let topics stray from their streams, which suits placing far less.
_LAMBDAS = 5.0, 1.0
_NAME_LENGTH, _HEADING_REPEATS = 200, 4  # in words; further counts of titles and keywords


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
    """A stream is the sum of its examples, the papers that its name finds, and its likely papers.

    All vectors are taken relative to the average paper, so what every abstract says counts for no
    stream. That subtraction would fill the sparse matrix, so it is done inside the products.
    """

    def __init__(self, texts: Texts, streams: pd.DataFrame) -> None:
        super().__init__(texts, streams)
        self.papers = texts.vectors(_KEYWORD_WEIGHT)
        self.mean = self.papers.mean(axis=0)
        squares = 1 - 2 * (self.papers @ self.mean) + self.mean @ self.mean
        self.has_text = np.diff(self.papers.indptr)[:, None] > 0
        self.inverse_lengths = self.has_text / np.sqrt(np.maximum(squares, 1e-6))[:, None]
        # A name is a few words. The papers that use them, placed or not, supply the rest.
        queries = normalize(texts.weigh(self.names) + texts.weigh(self.descriptions))
        self.coverage = (self.papers.sign() @ queries.power(2).T).toarray()  # share of the name
        found = (self.papers @ queries.T).toarray() ** 1.5 * self.coverage
        self.named = normalize(self._sums(found), axis=0)

    def score(self, rows: np.ndarray, examples: sparse.csr_array, sizes: np.ndarray) -> Evidence:
        sums = self._sums(examples) + _NAME_WORTH * self.named
        first = self._compare(slice(None), sums, sizes).scores
        # One step of self-training: this year's papers say what the streams are about now.
        unplaced = self.has_text & (examples.sum(axis=1)[:, None] == 0)
        guesses = softmax(_GUESS_SHARPNESS * first, axis=1) * unplaced
        guesses *= sums.any(axis=0)  # or a stream of which nothing is known grows out of leftovers
        return self._compare(rows, sums + _GUESS_WORTH * self._sums(guesses), sizes)

    def _compare(self, rows: np.ndarray | slice, sums: np.ndarray, sizes: np.ndarray) -> Evidence:
        prototypes = normalize(sums, axis=0)
        products = self.papers[rows] @ prototypes - self.mean @ prototypes
        cosines = products * self.inverse_lengths[rows]
        # The first shared words say the most, hence the log. Below zero only the order is kept.
        likeness = np.log(np.maximum(cosines, 0) + _OFFSET) + np.minimum(cosines, 0)
        scores = _SCALE * likeness + _COVERAGE_WEIGHT * self.coverage[rows]
        return Evidence(scores + np.log(_expected_sizes(sizes)), prototypes)

    def _sums(self, weights: np.ndarray | sparse.csr_array) -> np.ndarray:
        """Terms x streams: the weighted sums of the centred papers."""
        return self.papers.T @ weights - np.outer(self.mean, weights.sum(axis=0))


class Centroids(Scorer):
    """The usual baseline: the cosine with a stream's mean TF-IDF vector. Names are not used."""

    def score(self, rows: np.ndarray, examples: sparse.csr_array, sizes: np.ndarray) -> Evidence:
        papers = self.texts.weigh(self.texts.counts)
        centroids = normalize((papers.T @ examples).toarray(), axis=0)
        return Evidence(_CENTROID_SCALE * (papers[rows] @ centroids), centroids)


class Hierarchy(Scorer):
    """The second paper's model. Each name is one more labelled document, so new streams exist."""

    def score(self, rows: np.ndarray, examples: sparse.csr_array, sizes: np.ndarray) -> Evidence:
        from topicweave import HierarchicalTopics

        papers, streams = examples.nonzero()
        streams = np.r_[streams, : len(self.areas)]
        names = _NAME_LENGTH * (normalize(self.names, "l1") + normalize(self.descriptions, "l1"))
        counts = self.texts.counts + _HEADING_REPEATS * self.texts.headings
        areas = np.array([area or None for area in self.areas], object)
        labelled = sparse.vstack([counts[papers], names])
        # The topic of a stream without words is random, and would soak up what no other explains.
        described = np.bincount(streams, labelled.sum(axis=1)) > 0
        if not described.any():
            return Evidence(*(np.zeros((n, len(areas))) for n in (len(rows), counts.shape[1])))
        model = HierarchicalTopics(*_LAMBDAS, random_state=0)
        model.fit(labelled, np.c_[areas[streams], streams])
        shares = model.predict_proba(counts[rows]) * described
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
