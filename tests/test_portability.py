"""What depends on the process: threads, the CPU, the compiler's cache and imports."""

import platform
import shutil
from pathlib import Path

import pytest
from llvmlite import binding

import topicweave

KERNEL_TESTS = str(Path(__file__).with_name("test_kernels.py"))
FITS = """
import hashlib
from concurrent.futures import ThreadPoolExecutor
import numba, topicweave
from topicweave.corpus.planted import planted

corpus = planted(400, n_topics=4)

def fit(name):
    model = getattr(topicweave, name)(max_iter=20, random_state=0)
    model.fit(corpus.counts, corpus.labels, links=corpus.links)
    arrays = model.doc_topics_, model.components_, model.transform(corpus.counts)
    return name, hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()
"""


def test_results_do_not_depend_on_the_number_of_threads(fresh_python):
    script = FITS + (
        "print([fit(name) for name in topicweave.__all__])\n"
        "corpus = planted(1000, n_words=40)  # the sweep cuts this into its most parts\n"
        "print(fit('PLSA'))"
    )
    one, three = (
        fresh_python("-c", script, NUMBA_NUM_THREADS=n, OMP_NUM_THREADS=n, OPENBLAS_NUM_THREADS=n)
        for n in "13"
    )
    assert one == three


@pytest.mark.parametrize("layer", ["default", "workqueue"])
def test_two_python_threads_can_fit_at_once(fresh_python, layer):
    script = FITS + (
        "names = ['PLSA', 'LDA', 'HierarchicalTopics', 'RTM'] * 2\n"
        "with ThreadPoolExecutor(2) as pool:\n"
        "    assert list(pool.map(fit, names)) == list(map(fit, names))\n"
    )
    fresh_python("-c", script, NUMBA_NUM_THREADS="2", NUMBA_THREADING_LAYER=layer)


@pytest.mark.parametrize("cpu", ["generic", "haswell"])
def test_kernels_are_right_on_other_cpus(fresh_python, tmp_path, cpu):
    x86 = platform.machine().lower() in ("x86_64", "amd64")
    if cpu == "haswell" and not (x86 and binding.get_host_cpu_features().get("avx2")):
        pytest.skip("this CPU cannot run Haswell's instructions")
    fresh_python(
        *("-m", "pytest", "-p", "no:cacheprovider", KERNEL_TESTS, "-k", "matches_the_equations"),
        NUMBA_CPU_NAME=cpu,
        NUMBA_CPU_FEATURES="",
        NUMBA_CACHE_DIR=str(tmp_path),
        PYTEST_ADDOPTS="",
    )


def test_kernels_run_when_no_cache_folder_is_writable(fresh_python, tmp_path):
    # Files stand where the folders would go, which stops root as well.
    package = tmp_path / "topicweave"
    source = Path(topicweave.__file__).parent
    shutil.copytree(source, package, ignore=shutil.ignore_patterns("__pycache__"))
    blocked = package / "kernels" / "__pycache__"
    blocked.touch()
    script = (
        "from topicweave.kernels.normalise import normalise_rows\n"
        "import numpy as np, topicweave\n"
        "print(topicweave.__file__, normalise_rows(np.array([[1, 3]])))"
    )
    folders = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked))
    printed = fresh_python("-c", script, PYTHONPATH=str(tmp_path), **folders)
    assert printed.strip() == f"{package / '__init__.py'} [[0.25 0.75]]"
    assert not list(tmp_path.rglob("*.nbi"))


def test_the_estimators_load_no_pipeline_or_plotting_library(fresh_python):
    loaded = fresh_python("-c", "import sys; from topicweave import *; print(*sys.modules)").split()
    assert "topicweave.models.hierarchical" in loaded
    assert not {"hydra", "omegaconf", "dvc", "matplotlib"} & set(loaded)
