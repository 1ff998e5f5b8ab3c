"""The one task whose rows do not repeat exactly."""

import time

from sklearn.base import clone

from topicweave.replication.sweeps.trial import Row, Rows, Trial, takes_labels


def timing(trial: Trial, repeats: int) -> Rows:
    """CPU seconds of a whole fit: the least of a few, so that compiling does not count."""
    corpus, seconds = trial.corpus, []
    labels = corpus.labels if takes_labels(trial.model) else None
    for _ in range(repeats):
        began = time.process_time()
        clone(trial.model).fit(corpus.counts, labels, links=corpus.links)
        seconds.append(time.process_time() - began)
    yield Row("seconds", min(seconds))
    yield Row("size", corpus.counts.nnz + corpus.links.nnz)
