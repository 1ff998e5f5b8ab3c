"""Topical PageRank, TR and RankTopic against the paper's equations, in its symbols and layout."""

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.exceptions import NotFittedError
from sklearn.preprocessing import normalize

from topicweave import PLSA, ITopic, RankTopic, TopicalRank
from topicweave.corpus.example import six_documents
from topicweave.models.pagerank import inflow, topical_pagerank
from topicweave.models.ranktopic import integrated_counts

LAMBDA = ALPHA = 0.85


def eq2(gamma, theta, L):
    new = (1 - LAMBDA) * theta.T / len(L)
    for j, i in np.argwhere(L):
        following = ALPHA * gamma[:, j] + (1 - ALPHA) * theta[j] * gamma[:, j].sum()
        new[:, i] += LAMBDA * following / L[j].sum()
    return new


def eq14(gamma, theta, L):
    X = (gamma.sum(axis=0)[:, None] * theta).T
    following = (ALPHA * gamma + (1 - ALPHA) * X) @ normalize(L, "l1")
    return LAMBDA * following + (1 - LAMBDA) / len(L) * theta.T


def ranked(gamma, theta, L, step=eq14, renormalise=True):
    while True:
        previous, gamma = gamma, step(gamma, theta, L)
        if renormalise:
            gamma = gamma / gamma.sum()
        if abs(gamma - previous).sum() < 1e-2:  # condition 1
            return gamma / gamma.sum()


def eq7_to_10(S, Y, B):
    psi = np.einsum("zw,zi->iwz", B, Y)
    counts = S[:, :, None] * psi / psi.sum(axis=2, keepdims=True)
    return counts.sum(axis=0).T, counts.sum(axis=(0, 1)), counts.sum(axis=1).T


def eq11_to_13(S, Y, B):
    ratio = S / (Y.T @ B)
    return B * (Y @ ratio), np.diag(Y @ ratio @ B.T), Y * (B @ ratio.T)


def algorithm1(S, L, model, update):
    """Θ, B, Γ, rounds, EM iterations after the start, and whether condition 3 was met."""
    start = PLSA(model.n_components, random_state=0).fit(S)
    theta, B, xi = start.doc_topics_, start.components_, model.xi
    tokens = theta.T * S.sum(axis=1)
    pi, phi, gamma = tokens.sum(axis=1) / S.sum(), normalize(tokens, "l1"), theta.T / len(S)
    R = integrated_counts(sparse.csr_array(S), sparse.csr_array(L)).toarray()
    threshold = {"total": 1e-3, "token": 1e-3 * S.sum(), "never": -np.inf}[model.stop]
    scores, n_iter, met = [-np.inf], 0, False
    while not met and len(scores) <= model.max_rounds:
        gamma = ranked(gamma, theta, L, renormalise=model.renormalise)
        mixed = normalize(gamma, "l1") if model.rank_sum == "topic" else gamma
        values = []
        while len(values) < 2 or abs(np.diff(values[-2:]) / np.mean(values[-2:])) >= 1e-4:
            Y = (xi * mixed + (1 - xi) * phi) * pi[:, None]
            values.append((S * np.log(Y.T @ B)).sum())  # Eq. 6, for condition 2
            B, pi, phi = update(S, Y, B)
            B, pi, phi = normalize(B, "l1"), pi / pi.sum(), normalize(phi, "l1")
            n_iter += 1
        theta = normalize(((xi * mixed + (1 - xi) * phi) * pi[:, None]).T, "l1")  # Eq. 4
        if model.restart:
            Y = (xi * mixed + (1 - xi) * phi) * pi[:, None]
            pi, phi = Y.sum(axis=1), normalize(Y, "l1")
        scores.append((R * np.log(theta @ B)).sum())
        met = scores[-1] - scores[-2] < threshold  # condition 3
    return theta, B, normalize(gamma, "l1"), len(scores) - 1, start.n_iter_ + n_iter, met


@pytest.mark.parametrize("update", [eq7_to_10, eq11_to_13])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"xi": 0.1},
        {"xi": 0.9},
        {"xi": 1.0, "max_rounds": 5},
        {"max_rounds": 1},
        {"rank_sum": "overall"},
        {"renormalise": False},
        {"restart": False},
        {"stop": "token"},
        {"stop": "never", "max_rounds": 12},
    ],
    ids=str,
)
def test_ranktopic_follows_algorithm_1(small_network, settings, update):
    S, L, _ = small_network
    model = RankTopic(3, random_state=0, **settings).fit(S, links=L)
    theta, B, gamma, *effort = algorithm1(S, L, model, update)
    assert [model.n_rounds_, model.n_iter_, model.converged_] == effort
    assert_allclose(model.doc_topics_, theta, atol=1e-5)
    assert_allclose(model.components_, B, atol=1e-5)
    assert_allclose(model.ranking_, gamma.T, atol=1e-5)


def test_without_belief_in_the_ranking_it_is_plsa_run_longer(small_network):
    S, L, _ = small_network
    model = RankTopic(3, xi=0, random_state=0).fit(S, links=L)
    plsa = PLSA(3, max_iter=model.n_iter_, tol=0, random_state=0).fit(S)
    assert_allclose(model.doc_topics_, plsa.doc_topics_, atol=1e-5)


@pytest.mark.parametrize("step", [eq2, eq14])
def test_topicalrank_is_topical_pagerank_on_plsa(small_network, step):
    S, L, _ = small_network
    theta = PLSA(3, random_state=0).fit_transform(S)
    gamma = ranked(theta.T / len(S), theta, L, step)
    model = TopicalRank(3, random_state=0).fit(S, links=L)
    assert_allclose(model.ranking_, normalize(gamma, "l1").T, atol=1e-6)
    assert_allclose(model.doc_topics_, normalize(gamma.T, "l1"), atol=1e-6)


@pytest.mark.parametrize("all_cite", [True, False])
def test_topical_pagerank_sums_to_pagerank(small_network, all_cite):
    """Where a document cites nothing, this takes normalising once, at the end."""
    L = small_network.links
    if all_cite:
        L[1:, 0] = L[0, 1] = 1
    theta = np.random.default_rng(0).dirichlet(np.ones(4), len(L))
    ranking = topical_pagerank(inflow(sparse.csr_array(L)), theta, tol=1e-12, renormalise=all_cite)
    expected = nx.pagerank(nx.DiGraph(L), tol=1e-13, max_iter=1000)
    assert_allclose(ranking.sum(axis=1), list(expected.values()), atol=1e-9)


def test_the_walks_estimate_the_ranking_integrated_counts(small_network):
    S, L, _ = small_network
    exact = np.linalg.solve(np.eye(len(L)) - LAMBDA * normalize(L, "l1").T, (1 - LAMBDA) * S)
    exact *= S.sum() / exact.sum()
    matrices = sparse.csr_array(S), sparse.csr_array(L)
    assert abs(integrated_counts(*matrices, n_walks=10_000) - exact).sum() < 0.02 * S.sum()
    pruned = integrated_counts(*matrices)
    assert pruned.nnz <= 4 * np.count_nonzero(S)
    assert pruned.sum() == pytest.approx(S.sum())


@pytest.mark.parametrize("estimator", [TopicalRank, RankTopic])
def test_a_shared_start_changes_nothing_and_is_not_changed(small_network, estimator):
    S, L, _ = small_network
    model = estimator(3, random_state=0)
    start = model.first_stage().fit(S)
    before = start.doc_topics_.copy(), start.components_.copy()
    shared = model.fit_transform(S, links=L, start=start)
    assert_array_equal(shared, model.fit_transform(S, links=L))
    assert_array_equal(start.doc_topics_, before[0])
    assert_array_equal(start.components_, before[1])
    with pytest.raises(ValueError, match="start must be fitted to X with 3 topics"):
        model.fit(S[1:], start=start)
    with pytest.raises(NotFittedError):
        model.fit(S, start=model.first_stage())


def red_shares(model):
    corpus = six_documents()
    theta = model.fit_transform(corpus.counts, links=corpus.links)
    red = model.components_[:, corpus.vocabulary.index("image")].argmax()
    return dict(zip(corpus.ids, theta[:, red], strict=True))


@pytest.mark.parametrize("seed", range(5))
def test_the_six_documents_behave_as_in_figures_1_and_2(seed):
    plsa, itopic, ranktopic = (
        red_shares(m(2, random_state=seed)) for m in (PLSA, ITopic, RankTopic)
    )
    assert list(plsa.values()) == pytest.approx([0.5, 0, 1, 1, 0.5, 1], abs=0.01)
    assert [itopic["1"], itopic["5"]] == pytest.approx([2 / 3, 1 / 2], abs=0.01)
    assert ranktopic["5"] > 0.7
    assert ranktopic["1"] > 0.5
