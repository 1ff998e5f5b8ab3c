"""WeaveTopic against its equations, and on planted networks whose answer is known."""

import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

from topicweave import PLSA, WeaveTopic
from topicweave.corpus.planted import planted
from topicweave.metrics.perplexity import perplexity, split_tokens
from topicweave.models.kmeans import kmeans
from topicweave.models.spectral import TextSpace
from topicweave.models.weavetopic import _diffuse
from topicweave.replication.sweeps.cell import rewire


def fit(corpus, links, n_topics=5, **settings):
    return WeaveTopic(n_topics, random_state=0, **settings).fit(corpus.counts, links=links)


def nmi(corpus, model):
    return normalized_mutual_info_score(corpus.labels[:, 0], model.doc_topics_.argmax(axis=1))


def rows(counts):
    return counts / counts.sum(axis=1, keepdims=True)


def test_em_follows_equations_4_and_5(small_network, e_step):
    X, links, _ = small_network
    settings = {"trust": 2.0, "tol": 0, "random_state": 0}
    start = WeaveTopic(3, max_iter=0, **settings).fit_transform(X, links=links)
    clusters = np.eye(3)[start.argmax(axis=1)]
    neighbours = 0.0125 * 2.0 * np.median(X.sum(axis=1)) * np.maximum(links, links.T)
    theta, word_counts = np.full((30, 3), 1 / 3), clusters.T @ X
    for _ in range(5):
        doc_counts, word_counts = e_step(X, theta, rows(word_counts + 0.4))
        theta = rows(doc_counts + 1 / 3 + 4 * clusters + neighbours @ theta)

    model = WeaveTopic(3, max_iter=5, **settings).fit(X, links=links)
    np.testing.assert_allclose(model.doc_topics_, theta, atol=1e-5)
    np.testing.assert_allclose(model.components_, rows(word_counts + 0.05), atol=1e-5)


def test_diffusion_solves_equation_3(small_network):
    weights = 0.2 * np.maximum(small_network.links, small_network.links.T)
    own = np.random.default_rng(0).normal(size=(30, 4)).astype(np.float32)
    exact = np.linalg.solve(np.diag(1 + weights.sum(axis=1)) - weights, own)
    np.testing.assert_allclose(_diffuse(own, sparse.csr_array(weights)), exact, atol=1e-3)


def test_with_one_topic_the_ranking_is_pagerank():
    corpus = planted(300, n_topics=3, focus=0.5)
    model = fit(corpus, corpus.links, 1)
    graph = nx.from_scipy_sparse_array(corpus.links, create_using=nx.DiGraph)
    expected = list(nx.pagerank(graph, tol=1e-10).values())
    assert np.abs(model.ranking_[:, 0] - expected).sum() < 0.01


def test_the_points_are_the_principal_components_of_tf_idf():
    X = planted(200, n_topics=4, n_words=300, focus=0.8).counts
    weights = np.log1p(X.toarray()) * np.log(202 / (1 + (X > 0).sum(axis=0)))
    weights /= np.linalg.norm(weights, axis=1, keepdims=True)
    covariances = np.cov(weights.T) * (1 - np.eye(300))
    exact = (weights - weights.mean(axis=0)) @ np.linalg.eigh(covariances)[1][:, -3:]
    exact /= np.linalg.norm(exact, axis=1, keepdims=True)
    points = TextSpace(X).points(3, 40, np.random.RandomState(0))
    np.testing.assert_allclose(points @ points.T, exact @ exact.T, atol=0.01)


@pytest.mark.parametrize("seed", range(3))
def test_k_means_finds_what_many_restarts_find(seed):
    points, _ = make_blobs([300, 30, 100, 60, 200, 40], n_features=18, random_state=seed)
    ours = kmeans(points.astype(np.float32), 6, np.random.RandomState(0))
    assert adjusted_rand_score(ours, KMeans(6, n_init=20, random_state=0).fit_predict(points)) == 1


@pytest.mark.parametrize("seed", range(3))
def test_good_links_help_and_shuffled_links_change_nothing(seed):
    corpus = planted(1000, seed=seed)
    alone, linked = fit(corpus, None), fit(corpus, corpus.links)
    shuffled = fit(corpus, rewire(corpus.links, 1, seed))
    assert nmi(corpus, linked) > max(0.9, nmi(corpus, alone))
    assert shuffled.trust_ == alone.trust_ == 0
    np.testing.assert_array_equal(shuffled.doc_topics_, alone.doc_topics_)


def test_links_between_unlike_documents_earn_no_trust():
    corpus = planted(600, n_topics=2, focus=0.5, homophily=0)
    citing, cited = corpus.links.nonzero()
    unlike = corpus.labels[citing, 0] != corpus.labels[cited, 0]
    links = sparse.coo_array((unlike, (citing, cited)), shape=corpus.links.shape)
    assert fit(corpus, links, 2).trust_ == 0


def test_trust_falls_as_links_are_rewired():
    corpus = planted(1000)
    trusts = [fit(corpus, rewire(corpus.links, share, 0)).trust_ for share in (0, 0.3, 0.6)]
    assert trusts[0] > trusts[1] > trusts[2]


def test_labels_never_reach_the_fit():
    corpus = planted(200)
    labelled = WeaveTopic(5, random_state=0).fit(corpus.counts, corpus.labels, links=corpus.links)
    np.testing.assert_array_equal(labelled.doc_topics_, fit(corpus, corpus.links).doc_topics_)


def test_without_links_it_predicts_words_better_than_plsa():
    training, held_out = split_tokens(planted(1000, focus=0.5).counts, 0, 10)
    models = (kind(5, random_state=0).fit(training) for kind in (WeaveTopic, PLSA))
    totals = training.sum(axis=0)
    ours, plsa = (perplexity(held_out, m.doc_topics_, m.components_, totals) for m in models)
    assert ours < plsa


def test_each_topics_leaders_belong_to_it():
    corpus = planted(1000)
    model = fit(corpus, corpus.links)
    leaders = np.argsort(-model.ranking_, axis=0)[:10]
    assert np.take_along_axis(model.doc_topics_, leaders, axis=0).min() > 0.1


def test_a_document_without_words_takes_its_neighbours_topic():
    corpus = planted(500, n_topics=3, focus=0.5, homophily=1)
    kept = np.arange(500) % 10 > 0
    X = sparse.diags_array(kept, dtype="f4") @ corpus.counts
    topics = WeaveTopic(3, random_state=0).fit_transform(X, links=corpus.links).argmax(axis=1)
    assert adjusted_rand_score(corpus.labels[~kept, 0], topics[~kept]) > 0.9


def test_the_unit_of_weights_does_not_matter():
    corpus = planted(500, focus=0.5)
    weights = TfidfTransformer().fit_transform(corpus.counts)
    small, large = (WeaveTopic(5, random_state=0).fit_transform(weights * s) for s in (1, 64))
    np.testing.assert_allclose(small, large, atol=1e-4)


def test_missing_abstracts_do_not_cost_the_links_their_trust():
    corpus, rng = planted(1000, 5, 150, focus=0.5), np.random.default_rng(0)
    X = corpus.counts.toarray().astype(int)
    X[200:] = rng.binomial(X[200:], 8 / 150)
    assert nmi(corpus, WeaveTopic(5, random_state=0).fit(X, links=corpus.links)) > 0.9


def test_many_faint_topics_are_not_hidden_by_common_words():
    corpus = planted(20_000, n_topics=30, n_words=20_000)
    assert nmi(corpus, fit(corpus, None, 30, max_iter=0)) > 0.3


def test_one_huge_document_does_not_flatten_the_others():
    corpus = planted(300, focus=0.5)
    X = corpus.counts.toarray()
    X[0] *= 5000
    huge = WeaveTopic(5, trust=2, random_state=0).fit(X, links=corpus.links)
    usual = fit(corpus, corpus.links, trust=2)
    assert huge.neighbour_tokens_ == pytest.approx(usual.neighbour_tokens_, rel=0.05)


def test_a_link_or_two_earn_no_trust():
    corpus = planted(200, focus=0.5)
    for first in range(10):
        links = sparse.coo_array(([1, 1], ([first, 50], [first + 10, 60])), shape=(200, 200))
        assert fit(corpus, links, max_iter=0).trust_ == 0
