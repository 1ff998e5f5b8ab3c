"""The compiled kernels against float64 NumPy."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.special import digamma

from topicweave.kernels import products
from topicweave.kernels.folding import fold_in
from topicweave.kernels.normalise import normalise_columns, normalise_rows
from topicweave.kernels.sampling import StochasticSweep, tokens_of
from topicweave.kernels.sweep import Sweep


def random_problem(n_documents, n_words, n_topics, density=0.5, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.integers(1, 9, (n_documents, n_words)) * (rng.random((n_documents, n_words)) < density)
    theta = rng.dirichlet(np.ones(n_topics), n_documents)
    beta = rng.dirichlet(np.ones(n_words), n_topics)
    return X.astype(np.float32), theta, beta


def assert_sweep_is_right(X, theta, beta, e_step):
    sweep = Sweep(sparse.csr_array(X), len(beta))
    found = sweep(theta, beta.T, True)
    doc_counts, word_counts = e_step(X, theta, beta)
    assert_allclose(found.doc_counts, doc_counts, rtol=1e-5)
    assert_allclose(found.word_counts, word_counts.T, rtol=1e-5)
    assert_allclose(found.log_likelihood, (X * np.log(theta @ beta)).sum(), atol=1e-6 * X.sum())
    assert sweep.log_likelihood(theta, beta.T) == found.log_likelihood


@pytest.mark.parametrize("n_topics", [*range(1, 18), 31, 32, 33, 50, 149])
def test_sweep_matches_the_equations(n_topics, e_step):
    assert_sweep_is_right(*random_problem(70, 23, n_topics), e_step)


@settings(deadline=None, derandomize=True, database=None, max_examples=60)
@given(
    n_documents=st.integers(1, 140),
    n_words=st.integers(1, 40),
    n_topics=st.integers(1, 40),
    density=st.sampled_from([0, 0.02, 0.3, 1]),
)
def test_sweep_is_right_at_any_shape(n_documents, n_words, n_topics, density, e_step):
    assert_sweep_is_right(*random_problem(n_documents, n_words, n_topics, density), e_step)


@pytest.mark.parametrize("n_documents", [40, 80, 150, 900])
def test_sweep_is_right_in_any_number_of_parts(n_documents, e_step):
    assert_sweep_is_right(*random_problem(n_documents, 11, 10, density=1), e_step)


@pytest.mark.parametrize("shape", [(1, 1, 1), (70, 23, 20), (70, 23, 50)])
def test_sweep_is_right_with_prefetching(monkeypatch, shape, e_step):
    monkeypatch.setattr("topicweave.kernels.sweep._VAST", -1)
    assert_sweep_is_right(*random_problem(*shape), e_step)


@pytest.mark.parametrize("variational", [False, True])
@pytest.mark.parametrize("n_topics", [1, 7, 20, 50])
@pytest.mark.parametrize("run", [10, 2000, 10**9])
def test_fold_in_matches_the_equations(monkeypatch, run, n_topics, variational, e_step):
    monkeypatch.setattr("topicweave.kernels.folding._RUN", run)
    X, _, beta = random_problem(70, 230, n_topics, density=0.03)
    X[0], X[35], X[-1] = 0, 1, 0  # a hub, and empty documents at both ends
    prior, pull = np.random.default_rng(1).uniform(0.5, 2, (2, 70, n_topics))
    weights = np.ones((70, n_topics))
    for _ in range(5):
        tokens = (e_step(X, weights, beta)[0] + prior) * pull
        weights = np.exp(digamma(tokens)) if variational else tokens
    found = fold_in(Sweep(sparse.csr_array(X), n_topics), beta.T, 5, prior, pull, variational)
    rtol = 1e-3 if variational else 1e-5
    assert_allclose(found[0], tokens, rtol=rtol)
    assert_allclose(found[1], weights / weights.sum(axis=1, keepdims=True), rtol=rtol)


def test_log_likelihood_is_right_at_any_scale():
    sweep = Sweep(sparse.csr_array(np.ones((1, 1), np.float32)), 1)
    edges = [np.nextafter(np.float32(x), np.float32(to)) for x in (0.5**0.5, 1) for to in (0, 2)]
    for value in np.float32([*np.logspace(-14, 14, 500), *edges, 1]):
        found = sweep.log_likelihood(np.ones((1, 1)), np.array([[value]]))
        assert_allclose(found, np.log(np.float64(value)), rtol=4e-7)


def test_sweep_keeps_every_token_when_the_factors_give_a_word_no_chance():
    X = sparse.csr_array(np.array([[3, 2]], np.float32))
    found = Sweep(X, 2)(np.array([[1.0, 0]]), np.array([[1.0, 0], [0, 0]]), True)
    assert_allclose(found.word_counts.sum(axis=1), [3, 2], rtol=1e-6)
    assert np.isfinite(found.log_likelihood)


def test_sweeps_refuse_factors_of_the_wrong_shape():
    X, theta, beta = random_problem(5, 6, 3)
    exact = Sweep(sparse.csr_array(X), 3)
    for sweep in (exact, StochasticSweep(exact, np.random.RandomState(0))):
        with pytest.raises(ValueError, match="expected 6 x 3"):
            sweep(theta, beta)


@pytest.mark.parametrize("order", [1, -1])
def test_a_product_in_bands_is_the_same_product(monkeypatch, order):
    X, _, beta = random_problem(9, 400, 21)
    X[3] = 0
    flipped = sparse.csr_array(X[::order, ::order])
    columns = np.arange(400)[::order][flipped.indices]  # unsorted, if the order is -1
    matrix = sparse.csr_array((flipped.data, columns, flipped.indptr), X.shape)
    whole = products.product(matrix, beta.T)
    assert_allclose(whole, X[::order] @ beta.T, rtol=1e-5)
    monkeypatch.setattr(products, "_BAND_BYTES", 100)
    assert_array_equal(products.product(matrix, beta.T), whole)


def test_a_product_can_keep_double_precision():
    X, _, beta = random_problem(9, 400, 21)
    assert_allclose(products.product(sparse.csr_array(X), beta.T, "f8"), X @ beta.T, rtol=1e-13)


def test_normalising_makes_zeros_uniform():
    counts = np.array([[1, 3, 0], [0, 0, 0]])
    shares = [[0.25, 0.75, 0], [1 / 3] * 3]
    assert_allclose(normalise_rows(counts), shares, atol=1e-7)
    assert_allclose(normalise_columns(counts.T).T, shares, atol=1e-7)


def test_tokens_spell_out_whole_and_fractional_counts():
    tokens = tokens_of(sparse.csr_array(np.array([[2, 0, 0.5], [0, 0, 0], [0, 2.4, 0]], "f4")))
    assert_array_equal(tokens.starts, [0, 3, 3, 6])
    assert_array_equal(tokens.words, [0, 0, 2, 1, 1, 1])
    assert_allclose(tokens.weights, [1, 1, 0.5, 0.8, 0.8, 0.8], rtol=1e-6)


@pytest.mark.parametrize("n_topics", [1, 3, 8, 9, 21])
def test_mean_of_sampled_counts_matches_the_equations(n_topics, e_step):
    X, theta, beta = random_problem(6, 7, n_topics)
    copies = 2000
    sweep = Sweep(sparse.csr_array(copies * X), n_topics)
    sample = StochasticSweep(sweep, np.random.RandomState(0))
    found = sample(theta, beta.T)
    exact = e_step(copies * X, theta, beta)
    for drawn, mean in zip((found.doc_counts, found.word_counts.T), exact, strict=True):
        assert (
            abs(drawn - mean) <= 5 * np.sqrt(mean)
        ).all()  # a count's variance is below its mean
    assert_array_equal(found.doc_counts.sum(axis=1), copies * X.sum(axis=1))
