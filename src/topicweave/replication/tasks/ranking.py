"""Whether each topic's top documents can be trusted: are they stable, and on topic?"""

import numpy as np
from scipy import sparse

from topicweave.metrics.topics import match_topics, top
from topicweave.models.pagerank import inflow, topical_pagerank
from topicweave.replication.sweeps.trial import Fit, Row, Rows, Trial

_SEEDS = 10


def stability(trial: Trial, sample: float) -> Rows:
    """Top-10 documents shared by matched topics of two seeds, and of two samples of documents."""
    X, links = trial.corpus.counts, trial.corpus.links
    fits = [trial.fit(), trial.fit(seed=trial.seed + 1 - _SEEDS * (trial.seed % _SEEDS == 9))]
    leaders = [_leaders(fit, links) for fit in fits]
    yield Row("shared_by_seeds", _shared(fits, leaders))
    shares = np.take_along_axis(fits[0].doc_topics.T, leaders[0], axis=1)
    yield Row("off_topic", (shares < 0.1).mean())

    rng = np.random.default_rng(trial.seed)
    fits, leaders = [], []
    for _ in range(2):
        kept = np.sort(rng.permutation(X.shape[0])[: round(sample * X.shape[0])])
        fits.append(trial.fit_to(X[kept], links=links[kept][:, kept]))
        leaders.append(kept[_leaders(fits[-1], links[kept][:, kept])])
    yield Row("shared_by_samples", _shared(fits, leaders))


def _leaders(fit: Fit, links: sparse.csr_array) -> np.ndarray:
    """Topics x 10 documents, by the model's own ranking or else by topic-sensitive PageRank."""
    if hasattr(fit.model, "ranking_"):
        return top(fit.model.ranking_.T)
    flow = inflow(links)
    return top(topical_pagerank(flow, fit.doc_topics, stay=1, tol=1e-6, renormalise=False).T)


def _shared(fits: list[Fit], leaders: list[np.ndarray]) -> float:
    partners = match_topics(*(fit.model.components_ for fit in fits))
    pairs = zip(leaders[0], leaders[1][partners], strict=True)
    return float(np.mean([len(np.intersect1d(ours, theirs)) for ours, theirs in pairs]))
