"""PLSA, iTopic, LDA and RTM against their equations, written out in float64."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.special import digamma, gammaln
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize

from topicweave import LDA, PLSA, RTM, ITopic
from topicweave.kernels.folding import exp_digamma
from topicweave.kernels.sampling import gibbs_sweep, tokens_of
from topicweave.kernels.vectors import padded_zeros


def log_likelihood(X, model):
    return (X * np.log(model.doc_topics_ @ model.components_)).sum()


@pytest.mark.parametrize(("estimator", "link_weight"), [(PLSA, 0), (ITopic, 1)])
def test_plsa_and_itopic_follow_their_equations(
    small_network, em_start, e_step, estimator, link_weight
):
    X, links, _ = small_network
    theta, beta = em_start(X, 4)
    for _ in range(10):
        doc_counts, word_counts = e_step(X, theta, beta)
        for citing, cited in np.argwhere(links):
            doc_counts[cited] += link_weight * theta[citing]
        theta, beta = normalize(doc_counts, "l1"), normalize(word_counts, "l1")
    model = estimator(4, max_iter=10, tol=0, random_state=0).fit(X, links=links)
    assert model.n_iter_ == 10
    assert_allclose(model.doc_topics_, theta, atol=1e-5)
    assert_allclose(model.components_, beta, atol=1e-5)


def plsa_likelihoods(X, n_topics, n_iterations):
    fits = (PLSA(n_topics, max_iter=n + 1, tol=0, random_state=0) for n in range(n_iterations))
    return np.array([log_likelihood(X, model.fit(X)) for model in fits])


@pytest.mark.parametrize("n_topics", [3, 10])
def test_plsa_likelihood_never_falls(small_network, n_topics):
    values = plsa_likelihoods(small_network.X, n_topics, 80)
    assert np.diff(values).min() > -1e-9 * abs(values[0])
    assert values[-1] > 0.95 * values[0]


def test_plsa_stops_one_update_after_the_first_small_change(small_network):
    values = plsa_likelihoods(small_network.X, 3, 40)
    changes = np.diff(values) / abs(values[1:] + values[:-1]) * 2
    first_small = np.flatnonzero(changes < 1e-4)[0] + 2
    assert PLSA(3, random_state=0).fit(small_network.X).n_iter_ == first_small + 1


def test_plsa_warns_when_it_runs_out_of_iterations(small_network):
    with pytest.warns(ConvergenceWarning, match="raise max_iter"):
        PLSA(3, max_iter=3, random_state=0).fit(small_network.X)


def test_plsa_folds_in_an_exact_mixture(small_network):
    model = PLSA(3, random_state=0).fit(small_network.X)
    shares = np.array([[0.6, 0.3, 0.1]])
    assert_allclose(model.transform(100 * shares @ model.components_), shares, atol=1e-3)


def test_exp_digamma_is_within_its_stated_error():
    x = np.geomspace(0.03, 1e7, 500, dtype=np.float32)
    assert_allclose(exp_digamma(x), np.exp(digamma(x.astype(float))), rtol=2e-4)


def test_lda_follows_variational_em(small_network, em_start, e_step):
    X, alpha, eta = small_network.X, 0.3, 0.05
    _, beta = em_start(X, 4)
    for _ in range(5):
        gamma = np.ones((len(X), 4))
        for _ in range(11):
            doc_counts, word_counts = e_step(X, np.exp(digamma(gamma)), beta)
            gamma = alpha + doc_counts
        beta = normalize(word_counts + eta, "l1")
    model = LDA(4, alpha=alpha, eta=eta, max_iter=5, tol=0, random_state=0).fit(X)
    assert_allclose(model.doc_topics_, normalize(gamma, "l1"), atol=1e-3)
    assert_allclose(model.components_, beta, atol=1e-4)


def test_lda_infers_what_scikit_learn_does_from_the_same_topics(small_network):
    X = small_network.X
    ours = LDA(3, alpha=0.5, random_state=0).fit(X)
    theirs = LatentDirichletAllocation(3, doc_topic_prior=0.5, mean_change_tol=1e-8, max_iter=1)
    theirs.fit(X).exp_dirichlet_component_ = ours.components_
    assert_allclose(ours.transform(X), theirs.transform(X), atol=1e-4)


@pytest.mark.parametrize("n_topics", [3, 8, 11, 20])
def test_each_rtm_draw_comes_from_the_conditional(small_network, n_topics):
    X, links, _ = small_network
    X[5] = 0  # cited, but with no topics to lend
    alpha, eta, beta = 0.1, 0.2, 30.0
    rng = np.random.default_rng(0)
    tokens, lengths = tokens_of(sparse.csr_array(X, dtype="f4")), X.sum(axis=1)
    docs = np.repeat(np.arange(len(X)), lengths.astype(int))
    topics = rng.integers(n_topics, size=len(docs), dtype=np.uint32)
    in_doc, in_word = np.zeros((30, n_topics)), np.zeros((24, n_topics))
    np.add.at(in_doc, (docs, topics), 1)
    np.add.at(in_word, (tokens.words, topics), 1)
    state = padded_zeros(30, n_topics), padded_zeros(24, n_topics), in_doc.sum(axis=0)
    state[0][:, :n_topics], state[1][:, :n_topics] = in_doc, in_word
    uniforms, drawn = rng.random(len(docs), np.float32), topics.copy()
    graph = sparse.csr_array(links)
    ends = graph.indptr, graph.indices
    priors = np.float32(alpha), np.float32(eta), beta
    gibbs_sweep(tokens, drawn, uniforms, *state, *ends, lengths.astype("f4"), *priors)

    for d, w, old, new, uniform in zip(docs, tokens.words, topics, drawn, uniforms, strict=True):
        in_doc[d, old] -= 1
        in_word[w, old] -= 1
        cited = sum(in_doc[j] / lengths[j] for j in np.flatnonzero(links[d] * lengths))
        p = (in_doc[d] + alpha) * (in_word[w] + eta) / (in_word.sum(axis=0) + 24 * eta)
        p *= np.exp(beta / lengths[d] * cited)
        # The unit interval holds the old topic, then the rest lane by lane: 0, 8, 16, 1, 9, ...
        order = [k for *_, k in sorted((k != old, k % 8, k) for k in range(n_topics))]
        edges = np.r_[0, p[order].cumsum()] / p.sum()
        place = order.index(new)
        assert edges[place] - 1e-5 <= uniform <= edges[place + 1] + 1e-5
        in_doc[d, new] += 1
        in_word[w, new] += 1
    assert_array_equal(state[0][:, :n_topics], in_doc)
    assert_array_equal(state[1][:, :n_topics], in_word)
    assert_array_equal(state[2], in_doc.sum(axis=0))


def test_rtm_without_links_samples_the_posterior_of_lda():
    """The chance that one document's two tokens share a topic, against full enumeration."""
    X, docs, words = np.array([[1, 1], [2, 0]]), [0, 0, 1, 1], [0, 1, 0, 0]
    alpha, eta = 0.5, 0.1
    chances = {True: 0.0, False: 0.0}
    for topics in product(range(2), repeat=4):
        in_doc, in_word = np.zeros((2, 2, 2))
        np.add.at(in_doc, (docs, topics), 1)
        np.add.at(in_word, (words, topics), 1)
        joint = gammaln(in_doc + alpha).sum() + gammaln(in_word + eta).sum()
        chances[topics[0] == topics[1]] += np.exp(joint - gammaln(in_word.sum(0) + 2 * eta).sum())
    chains = (RTM(2, alpha=alpha, eta=eta, max_iter=20, random_state=seed) for seed in range(600))
    together = np.mean([chain.fit_transform(X)[0].max() > 0.6 for chain in chains])
    assert together == pytest.approx(chances[True] / sum(chances.values()), abs=0.06)


def test_rtm_pulls_the_citing_document_towards_the_cited():
    X = np.array([[30, 0, 9], [0, 30, 9]] + [[0, 0, 1]] * 40)
    links = np.zeros((42, 42))
    links[2:22, 0] = links[22:, 1] = 1
    topics = RTM(2, beta=20, random_state=0).fit_transform(X, links=links).argmax(axis=1)
    assert topics[0] != topics[1]
    assert_array_equal(topics[2:], np.repeat(topics[:2], 20))


def test_rtm_survives_a_hub_whose_pull_would_overflow():
    X, links = np.ones((400, 1)), np.zeros((400, 400))
    links[0] = 1
    model = RTM(2, beta=50, max_iter=5, random_state=0).fit(X, links=links)
    assert_allclose(model.doc_topics_.max(axis=1), 1.1 / 1.2)
    assert np.isfinite(model.transform(X[:1], links=links[:1])).all()
