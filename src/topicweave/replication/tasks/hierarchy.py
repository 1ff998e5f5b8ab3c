"""Agreement with the committee: on the labelled documents themselves, and on unseen ones."""

from typing import Any

import numpy as np
import pandas as pd

from topicweave.corpus.corpus import Corpus
from topicweave.errors import InputError
from topicweave.metrics.perplexity import perplexity
from topicweave.metrics.topics import top
from topicweave.replication.sweeps.trial import Row, Rows, Trial, takes_labels

_FOLDS = 5


def check(corpus: Corpus, model: Any) -> None:
    """Refuse, before any fit, what these tasks cannot do."""
    if not takes_labels(model):
        raise InputError(f"This task needs a model that takes labels, not {type(model).__name__}.")
    _labels(corpus)


def matching(trial: Trial) -> Rows:
    """The paper's na, ns and perplexity, all in-sample, and each stream's size and match rate."""
    X, labels = trial.corpus.counts, _labels(trial.corpus)
    model, doc_topics = trial.fit_to(X, labels)
    hits = model.classes_[doc_topics.argmax(axis=1)] == labels[:, -1]
    yield Row("na", np.mean(_areas(doc_topics, model.classes_, labels) == labels[:, 0]))
    yield Row("ns", hits.mean())
    yield Row("perplexity", perplexity(X, doc_topics, model.components_, X.sum(axis=0)))
    for (area, stream), group in pd.Series(hits).groupby([labels[:, 0], labels[:, -1]]):
        yield Row("stream_size", len(group), f"{area} > {stream}")
        yield Row("stream_match", group.mean(), f"{area} > {stream}")


def unseen(trial: Trial) -> Rows:
    """Accuracy on the fifth of the documents that the seed picks; the fit sees none of them."""
    X, labels = trial.corpus.counts, _labels(trial.corpus)
    test = np.random.default_rng(0).permutation(X.shape[0]) % _FOLDS == trial.seed % _FOLDS
    model = trial.fit_to(X[~test], labels[~test]).model
    best = model.classes_[top(model.transform(X[test]), 3)]
    hits = best == labels[test, -1:]
    yield Row("top1", hits[:, 0].mean())
    yield Row("top3", hits.any(axis=1).mean())
    # Not every method's scores can be summed, so all are judged by their best stream's area.
    area_of = dict(labels[~test][:, [-1, 0]])
    yield Row("area", np.mean([area_of[stream] for stream in best[:, 0]] == labels[test, 0]))


def _labels(corpus: Corpus) -> np.ndarray:
    labels = corpus.labels
    if labels is None or (labels == "").any():
        raise InputError("This task needs a data set in which every document has a label.")
    return labels


def _areas(doc_topics: np.ndarray, streams: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Each document's area with the largest summed share."""
    area_of = dict(labels[:, [-1, 0]])
    sums = pd.DataFrame(doc_topics.T).groupby([area_of[stream] for stream in streams]).sum()
    return sums.idxmax().to_numpy(str)
