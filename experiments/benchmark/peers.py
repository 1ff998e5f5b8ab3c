"""Other libraries, each with its best sensible settings and all cores.

Reading data into a peer's own format is never counted. A missing peer raises `ImportError`.
"""

import os
import pickle
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numba
import numpy as np
from scipy import sparse
from sklearn.decomposition import NMF, LatentDirichletAllocation

from topicweave.corpus.corpus import Corpus

THREADS = numba.get_num_threads()
Checkpoints = Iterator[tuple[float, np.ndarray, np.ndarray]]
"""Seconds of fitting so far, documents x topics, and topics x words."""
_HERE = Path(__file__).parent
_FEW, _MORE = 2, 12  # the difference between runs this long leaves a peer's set-up out
_PASSES = [1, 2, 3, 5, 8, 12, 20]


def clock(work: Callable[..., Any], *args: Any, **kwargs: Any) -> float:
    """The seconds that one call takes."""
    began = time.perf_counter()
    work(*args, **kwargs)
    return time.perf_counter() - began


def _per_iteration(fit: Callable[[int], Any]) -> float:
    few, more = (min(clock(fit, n) for _ in range(3)) for n in (_FEW, _MORE))
    return (more - few) / (_MORE - _FEW)


def nmf_iteration(corpus: Corpus, n_topics: int) -> float:
    """In float32, which spares it page faults, and with no test of convergence."""
    settings = {"init": "random", "solver": "mu", "beta_loss": "kullback-leibler", "tol": 0}
    return _per_iteration(lambda n: NMF(n_topics, max_iter=n, **settings).fit(corpus.counts))


def enstop_iteration(corpus: Corpus, n_topics: int) -> float:
    """The faster of its plain and its block-parallel PLSA."""
    from enstop import block_parallel_plsa, plsa

    X, weights = sparse.csr_matrix(corpus.counts), np.ones(len(corpus.ids), np.float32)
    settings = {"n_iter_per_test": 1000, "tolerance": 0.0}
    return min(
        _per_iteration(lambda n: plsa.plsa_fit(X, n_topics, weights, n_iter=n, **settings)),
        _per_iteration(lambda n: block_parallel_plsa.plsa_fit(X, n_topics, n_iter=n, **settings)),
    )


def bigartm_iteration(corpus: Corpus, n_topics: int) -> float:
    """One pass over each document, from batches in memory, with Θ kept between passes."""
    seconds = [step[0] for step in _bigartm(corpus.counts, n_topics, [2, 7, 12, 17], lda=False)]
    return np.diff(seconds).min() / 5


def r_rtm_sweep(corpus: Corpus, n_topics: int) -> float:
    """R moves all copies of a word in a document at once, which is less work than ours."""
    if not shutil.which("Rscript") or subprocess.call(["Rscript", "-e", "library(lda)"]):
        raise ImportError("R's lda")
    counts, links = corpus.counts.tocoo(), corpus.links.tocoo()
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(f"{folder}/counts", np.c_[counts.row, counts.col, counts.data], "%d")
        np.savetxt(f"{folder}/links", np.c_[links.row, links.col], "%d")
        arguments = [_HERE / "rtm.R", folder, n_topics, *counts.shape]
        return float(subprocess.check_output(["Rscript", *map(str, arguments)]))


def tomotopy_lda(X: sparse.csr_array, n_topics: int) -> Checkpoints:
    """Its default priors, up to 400 sweeps."""
    from topicweave.replication.baselines.gibbs import new_sampler, sampler_factors

    sampler, seconds = new_sampler(X, n_topics, seed=0), 0.0
    for sweeps in np.diff([0, 10, 20, 30, 50, 70, 100, *range(140, 400, 40), 400]):
        seconds += clock(sampler.train, int(sweeps), workers=THREADS)
        doc_topics, word_topics = sampler_factors(sampler, X)
        yield seconds, doc_topics, word_topics.T


def bigartm_lda(X: sparse.csr_array, n_topics: int) -> Checkpoints:
    """Offline, with ten steps a document and both priors 0.1, as our own LDA has."""
    return iter(_bigartm(X, n_topics, _PASSES, lda=True))


def sklearn_lda(X: sparse.csr_array, n_topics: int) -> Checkpoints:
    """Online, in batches large enough to keep all cores busy."""
    model = LatentDirichletAllocation(
        n_topics,
        doc_topic_prior=0.1,
        topic_word_prior=0.1,
        learning_offset=1.0,
        learning_decay=0.5,
        batch_size=2000,
        total_samples=X.shape[0],
        n_jobs=THREADS,
        random_state=0,
    )
    clock(LatentDirichletAllocation(n_jobs=THREADS, max_iter=1).fit, X[:100])  # starts the workers
    seconds = 0.0
    for passes in np.diff([0, *_PASSES[:5]]):
        seconds += sum(clock(model.partial_fit, X) for _ in range(passes))
        yield seconds, model.transform(X), model.components_


def gensim_lda(X: sparse.csr_array, n_topics: int) -> Checkpoints:
    """Its multicore online LDA."""
    from gensim.matutils import Sparse2Corpus
    from gensim.models import LdaMulticore

    documents, words = list(Sparse2Corpus(X.T.tocsc())), {n: str(n) for n in range(X.shape[1])}
    settings = {"alpha": 0.1, "eta": 0.1, "eval_every": None, "random_state": 0}
    for passes in (1, 3, 8):
        model = LdaMulticore(None, n_topics, words, THREADS, passes=passes, **settings)
        seconds = clock(model.update, documents)
        yield seconds, model.inference(documents)[0], model.get_topics()


def _bigartm(X: sparse.csr_array, n_topics: int, passes: list[int], lda: bool) -> list[Any]:
    """It needs an old protobuf, and so a Python of its own."""
    python = Path(os.environ.get("BIGARTM_PYTHON", ".venv/bigartm/bin/python")).absolute()
    if not python.exists() or subprocess.call([python, "-c", "import artm"]):
        raise ImportError("BigARTM")
    job = X.data.tolist(), X.indices.tolist(), X.indptr.tolist(), n_topics, passes, lda, THREADS
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "job").write_bytes(pickle.dumps((*job, X.shape[1])))
        subprocess.run([python, _HERE / "run_bigartm.py"], cwd=folder, check=True)
        return [tuple(np.load(f"{folder}/{n}.npz").values()) for n in passes]
