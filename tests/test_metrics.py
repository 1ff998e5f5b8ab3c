"""The measures against networkx and values worked by hand."""

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from topicweave.metrics.partitions import block_links, modularity, ncut
from topicweave.metrics.perplexity import perplexity, split_tokens
from topicweave.metrics.topics import match_topics, pmi, top


@pytest.mark.parametrize("seed", range(5))
def test_ncut_and_modularity_agree_with_networkx(seed):
    rng = np.random.default_rng(seed)
    links = (rng.random((40, 40)) < 0.15) * rng.integers(1, 4, (40, 40))  # some mutual, some loops
    clusters = rng.choice([0, 1, 2, 4], 40)
    graph = nx.Graph((i, j) for i, j in np.argwhere(links).tolist() if i != j)
    parts = [np.flatnonzero(clusters == c).tolist() for c in np.unique(clusters)]
    cuts = sum(nx.cut_size(graph, part) / nx.volume(graph, part) for part in parts)
    links = sparse.csr_array(links)
    assert ncut(links, clusters) == pytest.approx(cuts)
    assert modularity(links, clusters) == pytest.approx(nx.community.modularity(graph, parts))


def test_a_path_cut_in_the_middle_beside_an_isolated_document():
    links = sparse.csr_array(([1, 1, 1], ([0, 1, 2], [1, 2, 3])), shape=(5, 5))
    clusters = np.array([0, 0, 1, 1, 2])
    assert_array_equal(block_links(links, clusters), [[2, 1, 0], [1, 2, 0], [0, 0, 0]])
    assert ncut(links, clusters) == pytest.approx(1 / 3 + 1 / 3)
    assert modularity(links, clusters) == pytest.approx(2 / 3 - 1 / 2)


def test_no_links_score_zero():
    links, clusters = sparse.csr_array((3, 3)), np.arange(3)
    assert ncut(links, clusters) == modularity(links, clusters) == 0


def test_perplexity_by_hand():
    held_out = sparse.csr_array([[2, 0, 5], [0, 1, 0]])
    theta, beta = np.array([[1, 0], [0.5, 0.5]]), np.array([[0.5, 0.5, 0], [1, 0, 0]])
    totals = np.array([3, 1, 0])  # the third word was never seen, so it is not scored
    assert perplexity(held_out, theta, beta, totals, 0) == pytest.approx(16 ** (1 / 3))
    mixed = (0.999 * 0.5 + 0.001 * 0.75) ** 2 * 0.25
    assert perplexity(held_out, theta, beta, totals) == pytest.approx(mixed ** (-1 / 3))


def test_perplexity_refuses_what_it_cannot_score():
    held_out, half = sparse.csr_array([[1, 0], [1, 0]]), np.full((2, 2), 0.5)
    with pytest.raises(ValueError, match="cannot predict counts"):
        perplexity(held_out, half[:1], half, np.ones(2))
    with pytest.raises(ValueError, match="No held-out token"):
        perplexity(held_out, half, half, np.array([0, 1]))


def test_every_token_is_held_out_in_exactly_one_fold(small_network):
    dense = small_network.X
    X = sparse.csr_array(dense)
    folds = [split_tokens(X, fold, 10) for fold in range(10)]
    assert_array_equal(sum(held_out.toarray() for _, held_out in folds), dense)
    for training, held_out in folds:
        assert_array_equal((training + held_out).toarray(), dense)
        assert training.data.min() > 0
        assert held_out.sum() / X.sum() == pytest.approx(0.1, abs=0.04)
    assert_array_equal(X.toarray(), dense)
    with pytest.raises(ValueError, match="whole counts"):
        split_tokens(X / 2, 0, 10)


def test_pmi_by_hand():
    X = sparse.csr_array([[3, 1, 0, 0], [1, 2, 0, 1], [0, 1, 0, 1], [0, 0, 7, 1]])
    components = np.array([[0.5, 0.3, 0.2, 0], [0, 0.2, 0.3, 0.5]])
    # The words are in 2, 3, 1 and 3 of 4 documents; a pair that never meets counts a half.
    first = [2 * 4 / (2 * 3), 0.5 * 4 / (2 * 1), 0.5 * 4 / (3 * 1)]
    second = [1 * 4 / (3 * 1), 2 * 4 / (3 * 3), 0.5 * 4 / (1 * 3)]
    assert_allclose(pmi(X, components, n_words=3), np.log([first, second]).mean(axis=1))


def test_top_breaks_ties_by_position():
    assert top(np.array([[1, 3, 3, 2]]), 3).tolist() == [[1, 2, 3]]


def test_matching_undoes_a_shuffle_of_noisy_topics():
    rng = np.random.default_rng(0)
    topics, order = rng.dirichlet(np.full(50, 0.1), 6), rng.permutation(6)
    assert_array_equal(match_topics(topics[order] + 0.01 * rng.random((6, 50)), topics), order)
