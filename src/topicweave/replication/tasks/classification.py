"""An SVM on the topic shares (RankTopic's section V-C)."""

import numpy as np
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from topicweave.replication.sweeps.trial import Row, Rows, Trial


def classification(trial: Trial, shares: list[float], standardise: bool) -> Rows:
    """Accuracy on the other labelled documents, for each share of them used in training."""
    if trial.corpus.labels is None:
        return
    labels, doc_topics = trial.corpus.labels[:, -1], trial.fit().doc_topics
    order = np.random.default_rng(trial.seed).permutation(np.flatnonzero(labels != ""))
    for share in shares:
        training, test = np.split(order, [round(share * len(order))])
        if len(set(labels[training])) < 2 or not len(test):  # too few labels for this share
            continue
        scaler = StandardScaler(with_mean=standardise, with_std=standardise)
        svm = make_pipeline(scaler, SVC(kernel="rbf", gamma=0.01, C=3))
        svm.fit(doc_topics[training], labels[training])
        yield Row("accuracy", svm.score(doc_topics[test], labels[test]), share)
