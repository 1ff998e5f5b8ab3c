"""What the tasks let a model see, and what they share."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from topicweave import PLSA, HierarchicalTopics, RankTopic
from topicweave.corpus.planted import planted
from topicweave.metrics.perplexity import split_tokens
from topicweave.replication.sweeps.cell import rewire
from topicweave.replication.sweeps.trial import Trial
from topicweave.replication.tasks import generalisation
from topicweave.replication.tasks.classification import classification
from topicweave.replication.tasks.clustering import clustering
from topicweave.replication.tasks.hierarchy import unseen

CORPUS = planted(150, n_topics=3, n_words=200, focus=0.6)


@pytest.fixture
def plsa_fits(monkeypatch):
    """The counts that every PLSA fit is given."""
    seen, fit = [], PLSA._fit
    monkeypatch.setattr(PLSA, "_fit", lambda self, X, *rest: seen.append(X) or fit(self, X, *rest))
    return seen


def test_held_out_tokens_never_reach_a_fit(tmp_path, monkeypatch, plsa_fits):
    scored, ranked, rank = [], [], RankTopic._rank
    monkeypatch.setattr(generalisation, "perplexity", lambda X, *_: scored.append(X) or 1.0)
    monkeypatch.setattr(RankTopic, "_rank", lambda s, X, *r: ranked.append(X) or rank(s, X, *r))
    model = RankTopic(3, max_rounds=2, random_state=0)
    for fold in range(10):
        list(generalisation.held_out_tokens(Trial(CORPUS, model, fold, tmp_path)))
        for given in (plsa_fits[fold], ranked[fold]):
            assert (given + scored[-1] != CORPUS.counts).nnz == 0
    assert (len(plsa_fits), len(ranked)) == (10, 10)
    assert (sum(scored[::2]) != CORPUS.counts).nnz == 0  # each token is held out exactly once


def test_completion_fits_no_document_that_it_scores(tmp_path, monkeypatch, plsa_fits):
    halved = []
    monkeypatch.setattr(
        generalisation, "split_tokens", lambda X, *rest: halved.append(X) or split_tokens(X, *rest)
    )
    list(generalisation.completion(Trial(CORPUS, PLSA(3, random_state=0), 0, tmp_path)))
    fitted, scored = ({row.tobytes() for row in X.toarray()} for X in (*plsa_fits, *halved))
    assert (len(fitted), len(scored), len(fitted | scored)) == (135, 15, 150)


def test_a_held_out_label_cannot_affect_its_prediction(tmp_path, monkeypatch):
    calls, transform = [], HierarchicalTopics.transform
    monkeypatch.setattr(
        HierarchicalTopics,
        "transform",
        lambda s, X: calls.append((X, transform(s, X))) or calls[-1][1],
    )

    def top1(corpus):
        return next(
            unseen(Trial(corpus, HierarchicalTopics(0.9, random_state=0), 0, tmp_path))
        ).value

    honest = top1(CORPUS)
    predicted = {row.tobytes() for row in calls[0][0].toarray()}
    held_out = np.array([row.tobytes() in predicted for row in CORPUS.counts.toarray()])
    forged = top1(replace(CORPUS, labels=np.where(held_out[:, None], "forged", CORPUS.labels)))
    np.testing.assert_array_equal(calls[0][1], calls[1][1])
    assert (held_out.sum(), forged) == (30, 0)
    assert honest > 2 / 3  # twice the chance of a guess


def test_one_plsa_fit_serves_every_xi_and_task(tmp_path, plsa_fits):
    shares = {}
    for xi in (0.1, 0.9):
        trial = Trial(CORPUS, RankTopic(3, xi=xi, max_rounds=3, random_state=0), 0, tmp_path)
        list(clustering(trial))
        list(classification(trial, [0.5], standardise=True))
        shares[xi] = trial.fit().doc_topics
    assert len(plsa_fits) == 1
    alone = RankTopic(3, xi=0.9, max_rounds=3, random_state=0)
    np.testing.assert_array_equal(
        shares[0.9], alone.fit_transform(CORPUS.counts, links=CORPUS.links)
    )


def test_a_training_share_with_one_class_is_left_out(tmp_path):
    labels = np.where(np.arange(150)[:, None] < 10, CORPUS.labels, "")
    trial = Trial(replace(CORPUS, labels=labels), PLSA(3, random_state=0), 0, tmp_path)
    assert [row.at for row in classification(trial, [0.1, 0.8, 1.0], standardise=True)] == [0.8]


def test_rewiring_moves_the_stated_share_of_links():
    links = sparse.csr_array(sparse.eye_array(10_000, k=1))
    noisy = rewire(links, 0.25, seed=0)
    assert noisy.multiply(links).nnz == pytest.approx(7_500, abs=3)
    np.testing.assert_array_equal(noisy.sum(axis=1), links.sum(axis=1))
