"""The conventions that all eight estimators keep."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import Pipeline
from sklearn.utils.estimator_checks import check_estimator

import topicweave

pytestmark = pytest.mark.filterwarnings(
    "ignore::sklearn.exceptions.ConvergenceWarning", "error::RuntimeWarning"
)


@pytest.fixture(params=topicweave.__all__)
def model(request):
    model = getattr(topicweave, request.param)()
    small = {"n_components": 3, "max_iter": 30, "max_rounds": 3, "random_state": 0}
    return model.set_params(**{name: small[name] for name in small.keys() & model.get_params()})


def fitted(model, X, links=None):
    """A fitted copy. Only the hierarchical model reads the labels."""
    return clone(model).fit(X, np.arange(np.shape(X)[0]) % 3, links=links)


def assert_distributions(rows):
    assert rows.dtype == np.float64
    assert (rows >= 0).all()
    assert_allclose(rows.sum(axis=1), 1, rtol=1e-12)


def assert_valid(model, X):
    assert model.doc_topics_.shape == (len(X), len(model.components_))
    assert model.components_.shape[1] == X.shape[1]
    for rows in model.doc_topics_, model.components_, model.transform(X):
        assert_distributions(rows)
    if hasattr(model, "ranking_"):
        assert model.ranking_.shape == model.doc_topics_.shape
        assert_distributions(model.ranking_.T)


def assert_same(a, b):
    assert_array_equal(a.doc_topics_, b.doc_topics_)
    assert_array_equal(a.components_, b.components_)


def test_planted_groups_are_found(model, small_network):
    X, links, groups = small_network
    theta = model.fit_transform(X, groups, links=links)
    assert_valid(model, X)
    assert_array_equal(theta, model.doc_topics_)
    for shares in theta, model.transform(X):
        assert pd.crosstab(groups, shares.argmax(axis=1)).max(axis=0).sum() >= 28


def test_a_clone_gives_the_same_fit_and_a_pickle_the_same_transform(model, small_network):
    X, links, _ = small_network
    first = fitted(model, X, links)
    assert_same(first, fitted(first, X, links))
    assert_array_equal(pickle.loads(pickle.dumps(first)).transform(X), first.transform(X))


def test_links_reach_the_model_through_a_pipeline(model, small_network):
    X, links, groups = small_network
    texts = [" ".join(f"w{w:02} " * int(n) for w, n in enumerate(row)) for row in X]
    pipeline = Pipeline([("count", CountVectorizer()), ("model", model)])
    theta = pipeline.fit_transform(texts, groups, model__links=links)
    assert_array_equal(theta, fitted(model, X, links).doc_topics_)
    assert pipeline.transform(texts[:2]).shape == (2, len(pipeline.get_feature_names_out()))


@pytest.mark.parametrize(
    "form",
    [sparse.csr_matrix, sparse.csc_array, sparse.coo_array, sparse.lil_array, pd.DataFrame, list],
)
def test_every_matrix_form_equals_dense(model, small_network, form):
    X, links, _ = small_network
    assert_same(fitted(model, form(X.astype(int)), form(links > 0)), fitted(model, X, links))


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.int64])
def test_untidy_sparse_input_is_read_right_and_left_unchanged(model, small_network, dtype):
    def untidy(dense):
        """Every cell is stored twice, once as a zero, and columns run backwards."""
        n_rows, n_columns = dense.shape
        data = np.c_[dense[:, ::-1], np.zeros_like(dense)].astype(dtype).ravel()
        columns = np.tile(np.arange(n_columns)[::-1], 2 * n_rows)
        return sparse.csr_array((data, columns, 2 * n_columns * np.arange(n_rows + 1)))

    X, links, _ = small_network
    given = untidy(X), untidy(links)
    result = fitted(model, *given)
    result.transform(given[0], links=given[1])
    assert_same(result, fitted(model, X, links))
    for after, before in zip(given, (untidy(X), untidy(links)), strict=True):
        for part in "data", "indices", "indptr":
            assert_array_equal(getattr(after, part), getattr(before, part))


def test_tidy_input_is_left_unchanged(model, small_network):
    X, links = (sparse.csr_array(dense, dtype=np.float32) for dense in small_network[:2])
    fitted(model, X, links).transform(X, links=links)
    assert_array_equal(X.toarray(), small_network.X)
    assert_array_equal(links.toarray(), small_network.links)


def test_transform_is_the_same_in_any_number_of_runs(model, small_network, monkeypatch):
    X, links, _ = small_network
    model = fitted(model, X, links)
    whole = model.transform(X, links=links)
    monkeypatch.setattr("topicweave.kernels.folding._RUN", 50)
    assert_array_equal(model.transform(X, links=links), whole)


def test_a_document_transforms_alone_as_in_a_batch(model, small_network):
    X, links, _ = small_network
    model = fitted(model, X, links)
    alone = [model.transform(X[[d]], links=links[[d]])[0] for d in range(8)]
    assert_allclose(alone, model.transform(X, links=links)[:8], atol=1e-6)


def test_an_empty_new_document_leans_to_what_it_cites_if_the_model_uses_links(model, small_network):
    X, links, _ = small_network
    model = fitted(model, X, links)
    (shares,) = model.transform(np.zeros((1, 24)), links=np.eye(30)[[5]])
    if type(model).__name__ in ("PLSA", "LDA", "HierarchicalTopics"):
        assert_allclose(shares, 1 / 3)
    else:
        assert shares[model.doc_topics_[5].argmax()] > 1 / 3 + 0.01


def test_empty_documents_unused_words_and_isolated_documents(model, small_network):
    X, links, _ = small_network
    X[[0, 7, 29]] = X[:, [0, 5, 23]] = 0
    links[[7, 8]] = links[:, [7, 8]] = 0
    model = fitted(model, X, links)
    assert_valid(model, X)
    assert_distributions(model.transform(np.eye(24)))


def test_self_links_are_dropped_and_repeated_links_count_once(model, small_network):
    X, links, _ = small_network
    rows, columns = (np.r_[ends, ends[:9], np.arange(9)] for ends in links.nonzero())
    noisy = sparse.coo_array((np.full(len(rows), 2.5), (rows, columns)), shape=links.shape)
    assert_same(fitted(model, X, noisy), fitted(model, X, links))


def test_no_links(model, small_network):
    X = small_network.X
    without = fitted(model, X)
    assert_valid(without, X)
    assert_same(without, fitted(model, X, sparse.csr_array((30, 30))))


@pytest.mark.parametrize("X", [[[3]], [[1, 2, 0]], [[1], [2], [0], [4]], [[1, 1]] * 5])
def test_more_topics_than_the_data_can_fill(model, X):
    X = np.array(X)
    assert_valid(fitted(model, X, np.ones((len(X), len(X)))), X)


@pytest.mark.parametrize("scale", [1e-6, 0.37, 100])
def test_counts_need_not_be_small_whole_numbers(model, small_network, scale):
    X, links, _ = small_network
    assert_valid(fitted(model, scale * X, links), scale * X)


@pytest.mark.parametrize(
    ("value", "message"), [(-1, "Negative values"), (np.nan, "NaN"), (np.inf, "infinity")]
)
@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_bad_values_are_refused(model, small_network, value, message, form):
    X, links, _ = small_network
    bad_X, bad_links = X.copy(), links.copy()
    bad_X[1, 2] = bad_links[1, 2] = value
    good = fitted(model, X, links)
    for counts, graph in (form(bad_X), links), (X, form(bad_links)):
        with pytest.raises(ValueError, match=message):
            fitted(model, counts, graph)
        with pytest.raises(ValueError, match=message):
            good.transform(counts, links=graph)


def test_wrong_shapes_and_sizes_are_refused(model, small_network):
    X, links, _ = small_network
    for counts, graph, message in [
        (X, links[:, :-1], r"links must have shape \(30, 30\)"),
        (X, np.argwhere(links), r"links must have shape \(30, 30\)"),
        (X[0], None, "2D array"),
        (X[:0], None, "0 sample"),
        (0 * X, links, "no words"),
        (1e15 * X, links, "count above"),
    ]:
        with pytest.raises(ValueError, match=message):
            fitted(model, counts, graph)
    good = fitted(model, X, links)
    with pytest.raises(ValueError, match="23 features"):
        good.transform(X[:, :-1])
    with pytest.raises(ValueError, match=r"links must have shape \(2, 30\)"):
        good.transform(X[:2], links=links)
    with pytest.raises(NotFittedError):
        model.transform(X)


def test_no_parameter_may_be_negative(model, small_network):
    for name in model.get_params():
        with pytest.raises(ValueError, match=f"'{name}' parameter"):
            fitted(clone(model).set_params(**{name: -1}), small_network.X)


def test_scikit_learns_own_checks(model):
    # These want `fit_transform` to equal `fit` and then `transform`. But the first is the fit's
    # own Θ, which its links and labels shaped, and the second treats the documents as new.
    excused = {"check_transformer_general", "check_transformer_data_not_an_array"}
    if hasattr(model, "predict_proba"):  # these then read tags that only a classifier has
        excused |= {"check_estimator_sparse_array", "check_estimator_sparse_matrix"}
    results = check_estimator(model, on_fail=None, on_skip=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert not {name: error for name, error in failed.items() if name not in excused}
