"""HierarchicalTopics against Eq. 6 and 7 of its paper."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.preprocessing import normalize

from topicweave import PLSA, HierarchicalTopics


@pytest.fixture
def labels():
    """Area, stream and session of 30 documents, in an uneven tree."""
    paths = ["A a a1", "A b b1", "B c c1", "A a a2", "A b b1", "B c c2", "A a a3"]
    return np.array([paths[d % 7].split() for d in range(30)], dtype=object)


def eq7(doc_counts, theta, tree, known, lambdas, lengths):
    """η before clipping. `tree` holds every path, `known` each document's, both coarse to fine."""
    topics = sorted(set(tree[:, -1]))
    path_of = {path[-1]: path for path in tree}

    def share(d, level, node):
        if level == -1:
            return theta[d, topics.index(node)]
        children = set(tree[tree[:, level] == node, level + 1])
        return np.mean([share(d, level + 1, child) for child in children])

    eta = doc_counts.copy()
    for (d, t), _ in np.ndenumerate(eta):
        for height, weight in enumerate(lambdas):
            level = -1 - height
            if known[d, level] is not None:
                node = path_of[topics[t]][level]
                z = known[d, level] == node
                eta[d, t] += lengths[d] * weight * share(d, level, node) * (2 * z - 1)
    return eta


@pytest.fixture
def transcription(small_network, em_start, e_step):
    def run(tree, known, lambdas, scaled, n_iterations=4):
        X = small_network.X
        theta, phi = em_start(X, len(set(tree[:, -1])))
        lengths = X.sum(axis=1) if scaled else np.ones(len(X))
        for _ in range(n_iterations):
            doc_counts, word_counts = e_step(X, theta, phi)
            eta = eq7(doc_counts, theta, tree, known, lambdas, lengths)
            theta, phi = normalize(eta.clip(0), "l1"), normalize(word_counts, "l1")
        return theta, phi

    return run


def assert_factors(model, theta, phi):
    assert_allclose(model.doc_topics_, theta, atol=1e-5)
    assert_allclose(model.components_, phi, atol=1e-5)


@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("n_levels", [1, 2, 3])
def test_it_follows_eq_6_and_7(small_network, labels, transcription, n_levels, scaled):
    y, lambdas = labels[:, -n_levels:], [0.15, 0.3, 0.2][:n_levels]
    model = HierarchicalTopics(lambdas=lambdas, scale_by_length=scaled, max_iter=4, random_state=0)
    assert_factors(model.fit(small_network.X, y), *transcription(y, y, lambdas, scaled))
    assert model.classes_.tolist() == ["a1", "a2", "a3", "b1", "c1", "c2"]


def test_lambda1_is_for_the_finest_level_and_lambda2_for_those_above(
    small_network, labels, transcription
):
    model = HierarchicalTopics(0.1, 0.4, max_iter=4, random_state=0).fit(small_network.X, labels)
    assert_factors(model, *transcription(labels, labels, [0.1, 0.4, 0.4], True))


def test_without_a_penalty_it_is_plsa(small_network, labels):
    X = small_network.X
    theta = HierarchicalTopics(0, 0, random_state=0).fit_transform(X, labels)
    assert_array_equal(theta, PLSA(6, max_iter=50, tol=0, random_state=0).fit_transform(X))


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA])
def test_missing_labels_carry_no_penalty_and_missing_parents_are_inferred(
    small_network, labels, transcription, missing
):
    known = labels.copy()
    known[:3] = known[3:6, 1:] = known[6:9, 2] = None
    given = np.where(pd.isna(known), missing, known)
    given[9:12, :2] = missing
    model = HierarchicalTopics(max_iter=4, random_state=0).fit(small_network.X, pd.DataFrame(given))
    assert_factors(model, *transcription(labels, known, [0.15, 0.2, 0.2], True))


def test_a_label_with_no_topic_below_it_counts_as_missing(small_network, labels):
    def fit(first, second):
        labels[0], labels[1] = first, second
        return HierarchicalTopics(random_state=0).fit_transform(small_network.X, labels)

    with_them = fit(["A", "new", None], ["C", None, None])
    assert_array_equal(with_them, fit(["A", None, None], [None, None, None]))


@pytest.mark.parametrize("solver", ["exact", "stochastic"])
@pytest.mark.parametrize("lambdas", [(1, 1), (0, 50), (1e6, 0), (1e6, 1e6)])
def test_clipping_leaves_no_zero_row_or_nan(small_network, labels, solver, lambdas):
    X = small_network.X
    X[0] = 0
    model = HierarchicalTopics(*lambdas, solver=solver, random_state=0).fit(X, labels[:, 1:])
    assert_allclose(model.components_.sum(axis=1), 1)
    assert_allclose(model.doc_topics_.sum(axis=1), 1)
    stream_of = np.array([session[0] for session in model.classes_])
    assert_array_equal(stream_of[model.doc_topics_.argmax(axis=1)], labels[:, 1])


@pytest.mark.parametrize("solver", ["exact", "stochastic"])
def test_unseen_documents_get_their_groups_label(small_network, solver):
    X, _, groups = small_network
    y = np.array([10, 20, 30])[groups]
    model = HierarchicalTopics(0.5, solver=solver, random_state=0).fit(X[:21], y[:21])
    assert_array_equal(model.predict(X[21:]), y[21:])
    assert_array_equal(model.classes_[model.predict_proba(X[21:]).argmax(axis=1)], y[21:])
    assert_array_equal(model.set_output(transform="pandas").predict(X[21:]), y[21:])


@pytest.mark.parametrize(
    ("y", "message"),
    [
        ([["A", "a"], ["B", "a"], ["B", "b"]], "'a' has two parents, 'A' and 'B'"),
        ([["A", "a", 1], ["B", None, 1], ["B", "b", 2]], "'a' has two parents"),
        ([["A", None]] * 3, "no label at its finest level"),
        ([["A", "a"], ["A"], ["B", "b"]], "the same levels"),
        (["a", "b"], "labels for 3 documents"),
        (None, "requires y"),
    ],
)
def test_labels_that_form_no_tree_are_refused(y, message):
    with pytest.raises(ValueError, match=message):
        HierarchicalTopics().fit(np.eye(3), y)


@pytest.mark.parametrize(
    "settings",
    [
        {"lambda1": -0.1},
        {"lambda2": np.nan},
        {"lambdas": [0.1, -0.1, 0.1]},
        {"lambdas": [0.1, np.inf, 0.1]},
        {"lambdas": [0.1, 0.1]},
    ],
    ids=str,
)
def test_bad_lambdas_are_refused(small_network, labels, settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        HierarchicalTopics(**settings).fit(small_network.X, labels)
