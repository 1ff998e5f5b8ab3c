"""Hydra sweeps, run as users run them."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest

from topicweave.replication.sweeps.store import code_digest

EXPERIMENTS = Path(__file__).parents[1] / "experiments"
SMALL = ["dataset=planted", "dataset.n_documents=200", "dataset.n_topics=3", "dataset.n_words=300"]
SERIAL = "hydra/launcher=basic"
OWN_MODEL = """
import os, time
from pathlib import Path
from topicweave import PLSA

class Mine(PLSA):
    def _fit(self, X, links, rng):
        with Path("fits").open("a") as log:
            print(self.random_state, file=log)
        if os.environ.get("HANG_AT") == str(self.random_state):
            time.sleep(600)
        if self.random_state == 13:
            raise RuntimeError("unlucky")
        return super()._fit(X, links, rng)
"""


def start(folder, *overrides, **variables):
    command = [sys.executable, EXPERIMENTS / "run.py", "-m", *SMALL, *overrides]
    environment = os.environ | {"PYTHONPATH": str(folder), "TOPICWEAVE_WORK": "."} | variables
    return subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True)


def sweep(folder, *overrides):
    process = start(folder, "hydra.sweep.dir=out", *overrides)
    errors = process.communicate()[1]
    assert process.returncode == 0, errors
    return pd.read_csv(folder / "out" / "measurements.csv")


def own_model(folder):
    """A new model is one class and one YAML file."""
    (folder / "extra" / "model").mkdir(parents=True)
    (folder / "extra" / "model" / "mine.yaml").write_text("_target_: mine.Mine\nn_components: 3\n")
    (folder / "mine.py").write_text(OWN_MODEL)
    return [SERIAL, "model=mine", "--config-dir", "extra"]


def fitted(folder):
    """The seeds fitted since the last call."""
    log = folder / "fits"
    seeds = log.read_text().split() if log.exists() else []
    log.unlink(missing_ok=True)
    return seeds


def test_a_sweep_is_collected_into_a_table_and_a_plot(tmp_path):
    assert start(tmp_path, "model.xi=0.1,0.9", "seed=0,1").wait() == 0
    subprocess.run([sys.executable, EXPERIMENTS / "collect.py"], cwd=tmp_path, check=True)
    (folder,) = tmp_path.glob("multirun/*/*")
    rows, table = (pd.read_csv(folder / f"{name}.csv") for name in ("measurements", "table"))
    line = table.query("metric == 'nmi' and xi == 0.9").squeeze()
    values = rows.query("metric == 'nmi' and xi == 0.9")["value"]
    assert (line["mean"], line["seeds"]) == (pytest.approx(values.sum() / 2, abs=1e-4), 2)
    assert line["data"] == "stand-in"
    assert (folder / "plot.png").read_bytes().startswith(b"\x89PNG")
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize(
    ("override", "cause"),
    [
        ("model.xi=0.5,1.5", "'xi'"),
        ("model=plsa,ranktopik", "ranktopik"),
        ("seed=0,-1", "seed"),
        ("model.n_components=3,201", "200 documents"),
        ("task=matching", "takes labels"),
        ("model=svm task=clustering", "needs labels"),
    ],
)
def test_a_wrong_setting_fails_before_any_fitting(tmp_path, override, cause):
    process = start(tmp_path, *override.split())
    errors = process.communicate()[1]
    assert process.returncode != 0
    assert cause in errors
    assert "Traceback" not in errors
    assert not (tmp_path / "data" / "cache").exists()


def test_a_killed_sweep_resumes_and_measures_the_same(tmp_path):
    broken, whole = tmp_path / "broken", tmp_path / "whole"
    arguments = ["seed=0,1,2,3", *own_model(broken)]
    own_model(whole)
    process = start(broken, "hydra.sweep.dir=out", *arguments, HANG_AT="2")
    while process.poll() is None and "2" not in fitted(broken):
        time.sleep(0.1)
    process.kill()
    process.communicate()
    assert process.returncode == -signal.SIGKILL
    assert not (broken / "out" / "measurements.csv").exists()
    pd.testing.assert_frame_equal(sweep(broken, *arguments), sweep(whole, *arguments))
    assert fitted(broken) == ["2", "3"]


def test_a_cell_is_reused_only_with_the_same_code_config_and_data(tmp_path):
    arguments = own_model(tmp_path)
    sweep(tmp_path, *arguments)
    assert fitted(tmp_path) == ["0"]
    sweep(tmp_path, "model.n_components=3,4", "dataset.homophily=0.8,0.5", *arguments)
    assert len(fitted(tmp_path)) == 3
    (tmp_path / "mine.py").write_text(OWN_MODEL.replace("13", "14"))
    sweep(tmp_path, *arguments)
    assert fitted(tmp_path) == ["0"]


def test_the_code_digest_follows_imports_and_ignores_prose(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "outer_module.py").write_text("import inner_module\n")
    digests = []
    for source in ["x = 1", '"""Prose."""\nx = 1', '"""Other prose."""\nx=1 # why', "x = 2"]:
        (tmp_path / "inner_module.py").write_text(source)
        digests.append(code_digest.__wrapped__("outer_module"))
    assert digests[1] == digests[2]
    assert digests[0] != digests[3]


def test_a_failed_cell_fails_the_sweep(tmp_path):
    process = start(tmp_path, "hydra.sweep.dir=out", "seed=13,0", *own_model(tmp_path))
    assert "unlucky" in process.communicate()[1]
    assert process.returncode != 0
    assert not (tmp_path / "out" / "measurements.csv").exists()


def test_the_cluster_launcher_measures_the_same(tmp_path_factory):
    launchers = [SERIAL, "hydra/launcher=submitit_local"]
    tables = [sweep(tmp_path_factory.mktemp("sweep"), "seed=0,1", each) for each in launchers]
    pd.testing.assert_frame_equal(*tables)


def test_settings_of_any_type_are_told_apart(tmp_path):
    sweep(tmp_path, SERIAL, "model=weavetopic", "+model.trust=null,1", "task=perplexity,completion")
    subprocess.run([sys.executable, EXPERIMENTS / "collect.py", "out"], cwd=tmp_path, check=True)
    table = pd.read_csv(tmp_path / "out" / "table.csv").query("metric == 'perplexity'")
    assert table["seeds"].tolist() == [1, 1, 1, 1]
