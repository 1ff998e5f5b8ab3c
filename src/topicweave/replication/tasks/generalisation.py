"""Predicting unseen words, and the coherence of the same fits (RankTopic's V-A and V-D).

The seed also picks the fold, so seeds 0 to 9 make one 10-fold cross-validation.
"""

import numpy as np

from topicweave.metrics.perplexity import perplexity, split_tokens
from topicweave.metrics.topics import pmi, top
from topicweave.replication.sweeps.trial import Row, Rows, Trial
from topicweave.replication.tasks.describing import effort

_FOLDS = 10


def held_out_tokens(trial: Trial) -> Rows:
    """Perplexity of a tenth of the tokens; PMI and top words where words have names."""
    corpus = trial.corpus
    training, held_out = split_tokens(corpus.counts, trial.seed % _FOLDS, _FOLDS)
    model, doc_topics = trial.fit_to(training, links=corpus.links)
    totals = training.sum(axis=0)
    yield Row("perplexity", perplexity(held_out, doc_topics, model.components_, totals))
    yield Row("perplexity_unmixed", perplexity(held_out, doc_topics, model.components_, totals, 0))
    yield Row("dropped_tokens", held_out.sum(axis=0)[totals == 0].sum())
    yield from effort(model)
    if corpus.vocabulary is not None:
        scores = pmi(corpus.counts, model.components_)
        yield Row("pmi_mean", scores.mean())
        yield Row("pmi_median", np.median(scores))
        for topic, words in enumerate(top(model.components_)):
            for word in words:
                yield Row(
                    "word", model.components_[topic, word], f"{topic}:{corpus.vocabulary[word]}"
                )


def completion(trial: Trial) -> Rows:
    """Perplexity of half of each unseen document's tokens, given the other half and no links."""
    X, links = trial.corpus.counts, trial.corpus.links
    unseen = np.random.default_rng(0).permutation(X.shape[0]) % _FOLDS == trial.seed % _FOLDS
    model = trial.fit_to(X[~unseen], links=links[~unseen][:, ~unseen]).model
    given, hidden = split_tokens(X[unseen], 0, 2)
    totals = X[~unseen].sum(axis=0)
    yield Row("perplexity", perplexity(hidden, model.transform(given), model.components_, totals))
