"""Rows that describe the data or the fit, without judging it."""

import numpy as np

from topicweave.replication.sweeps.trial import Row, Rows, Trial


def size(trial: Trial) -> Rows:
    """The corpus's counts. Nothing is fitted."""
    corpus = trial.corpus
    yield Row("documents", corpus.counts.shape[0])
    yield Row("words", corpus.counts.shape[1])
    yield Row("non_zeros", corpus.counts.nnz)
    yield Row("links", corpus.links.nnz)
    if corpus.labels is not None:
        yield Row("classes", len(np.unique(corpus.labels[:, -1])))


def shares(trial: Trial) -> Rows:
    """Each document's share of the topic that the first word belongs to, and the links."""
    model, doc_topics = trial.fit()
    ids = trial.corpus.ids
    for name, share in zip(ids, doc_topics[:, model.components_[:, 0].argmax()], strict=True):
        yield Row("share", share, name)
    for name, length in zip(ids, trial.corpus.counts.sum(axis=1), strict=True):
        yield Row("length", length, name)
    for citing, cited in zip(*trial.corpus.links.nonzero(), strict=True):
        yield Row("link", 1, f"{ids[citing]}>{ids[cited]}")


def effort(model: object) -> Rows:
    """How long a fit ran, and whether RankTopic's condition 3 ended it."""
    names = {"n_iter_": "iterations", "n_rounds_": "rounds", "converged_": "stopped_by_rule"}
    for attribute, metric in names.items():
        if hasattr(model, attribute):
            yield Row(metric, getattr(model, attribute))
