"""Small seeded inputs, and the plain EM formulas, that the models' tests share."""

import os
import subprocess
import sys
from typing import NamedTuple

import numpy as np
import pytest

from topicweave.models.base import random_start


def pytest_configure():
    # Tests run in several processes, whose idle threads would otherwise spin on each other's cores.
    os.environ["OMP_WAIT_POLICY"] = "passive"


class SmallNetwork(NamedTuple):
    X: np.ndarray
    links: np.ndarray
    groups: np.ndarray


@pytest.fixture
def small_network():
    """30 documents in 3 groups, 24 words, and uneven one-way links; some documents cite nothing."""
    rng = np.random.default_rng(0)
    groups = np.arange(30) % 3
    X = rng.poisson(np.where(groups[:, None] == np.arange(24) % 3, 2.0, 0.3))
    links = rng.random((30, 30)) < np.where(groups[:, None] == groups, 0.25, 0.02)
    np.fill_diagonal(links, False)
    links[:4] = False
    return SmallNetwork(X.astype(float), links.astype(float), groups)


@pytest.fixture
def em_start():
    """The Θ (documents x topics) and B (topics x words) from which EM starts with seed 0."""

    def start(X, n_topics):
        doc_topics, word_topics = random_start(X.shape, n_topics, np.random.RandomState(0))
        return doc_topics.astype(float), word_topics.T.astype(float)

    return start


@pytest.fixture(scope="session")
def e_step():
    """Expected documents x topics and topics x words counts, from the dense posterior."""

    def expect(X, theta, beta):
        posterior = theta[:, :, None] * beta[None, :, :]
        posterior /= posterior.sum(axis=1, keepdims=True)
        counts = X[:, None, :] * posterior
        return counts.sum(axis=2), counts.sum(axis=0)

    return expect


@pytest.fixture
def fresh_python():
    """Run a new interpreter with extra environment variables; return what it printed."""

    def run(*arguments, **environment):
        done = subprocess.run(
            [sys.executable, *arguments],
            env=os.environ | environment,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run
