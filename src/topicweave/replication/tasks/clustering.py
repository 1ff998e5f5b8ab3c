"""k-means on the topic shares (RankTopic's section V-B)."""

from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import normalized_mutual_info_score
from threadpoolctl import threadpool_limits

from topicweave.corpus.corpus import Corpus
from topicweave.errors import InputError
from topicweave.metrics.partitions import block_links, modularity, ncut
from topicweave.replication.sweeps.trial import Row, Rows, Trial, takes_labels
from topicweave.replication.tasks.describing import effort


def check(corpus: Corpus, model: Any) -> None:
    """Refuse, before any fit, what these tasks cannot do."""
    if takes_labels(model):
        raise InputError(f"{type(model).__name__} needs labels: use task=matching or task=unseen.")
    if getattr(model, "n_components", 0) > len(corpus.ids):
        raise InputError(f"{len(corpus.ids)} documents cannot form {model.n_components} clusters.")


def clustering(trial: Trial) -> Rows:
    """Ncut, modularity, NMI where there are labels, and the extreme clusters' shares."""
    corpus, clusters = trial.corpus, _clusters(trial)
    if corpus.links.nnz:
        yield Row("ncut", ncut(corpus.links, clusters))
        yield Row("modularity", modularity(corpus.links, clusters))
    if corpus.labels is not None:
        known = corpus.labels[:, -1] != ""
        yield Row("nmi", normalized_mutual_info_score(corpus.labels[known, -1], clusters[known]))
    sizes = np.bincount(clusters) / len(clusters)
    yield Row("smallest_cluster", sizes.min())
    yield Row("largest_cluster", sizes.max())
    yield from effort(trial.fit().model)


def blocks(trial: Trial, n_bins: int) -> Rows:
    """Figure 8: link densities between bins of the documents, sorted by cluster."""
    clusters = _clusters(trial)
    shuffled = np.random.default_rng(trial.seed).permutation(len(clusters))
    order = shuffled[np.argsort(clusters[shuffled], kind="stable")]
    bins = np.argsort(order) * n_bins // len(order)
    sizes = np.maximum(np.bincount(bins), 1)
    density = np.triu(block_links(trial.corpus.links, bins) / np.outer(sizes, sizes))
    for row, column in zip(*density.nonzero(), strict=True):
        yield Row("density", density[row, column], f"{row}:{column}")
    for cluster, end in enumerate(np.bincount(clusters).cumsum()):
        yield Row("boundary", end * n_bins / len(clusters), cluster)


def _clusters(trial: Trial) -> np.ndarray:
    doc_topics = trial.fit().doc_topics
    with threadpool_limits(1):  # k-means adds up its threads' sums in any order
        return KMeans(doc_topics.shape[1], n_init=10, random_state=trial.seed).fit_predict(
            doc_topics
        )
