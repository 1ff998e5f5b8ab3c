"""DVC follows no imports and no Hydra defaults, so dvc.yaml's lists are checked against both."""

import re
from pathlib import Path

import pytest
from dvc.parsing import DataResolver
from dvc.repo import Repo
from omegaconf import OmegaConf
from ruamel.yaml import YAML

from topicweave.replication.sweeps.experiments import experiment_names, models_of
from topicweave.replication.sweeps.store import source_files

ROOT = Path(__file__).parents[1]
# These define types, messages and file handling, and cannot move a number.
INERT = {"__init__.py", "corpus.py", "errors.py", "progress.py", "writing.py"}


@pytest.fixture(scope="module")
def stages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dvc")
    definition = YAML(typ="safe").load(ROOT / "dvc.yaml")
    with Repo.init(str(folder), no_scm=True) as repo:
        return DataResolver(repo, str(folder), definition).resolve()["stages"]


def sweeps(stages):
    for stage in stages.values():
        for model in re.findall(r"sweep\.py (\w+)", stage["cmd"]):
            for name in experiment_names():
                if model in models_of(name):
                    yield OmegaConf.load(ROOT / f"conf/experiment/{name}.yaml"), name, model, stage


def unlisted(stage, modules):
    files = {file for module in modules for file in source_files(module) if file.name not in INERT}
    return {f for f in files if not any(f.is_relative_to(ROOT / dep) for dep in stage["deps"])}


def test_the_stages_run_every_model_of_every_experiment_once(stages):
    wanted = [
        (name, model)
        for name in experiment_names()
        for model in OmegaConf.load(
            ROOT / f"conf/experiment/{name}.yaml"
        ).hydra.sweeper.params.model.split(",")
    ]
    assert sorted((name, model) for _, name, model, _ in sweeps(stages)) == sorted(wanted)


def test_each_sweep_lists_all_that_feeds_it(stages):
    for experiment, _, model, stage in sweeps(stages):
        target = OmegaConf.load(ROOT / f"conf/model/{model}.yaml")._target_
        assert not unlisted(stage, [target.rpartition(".")[0], "topicweave.replication.sweeps.app"])
        assert "conf/experiment" in stage["deps"]
        for dataset in set(experiment.hydra.sweeper.params.dataset.split(",")):
            made = f"data/prepared/{dataset}", f"src/topicweave/corpus/{dataset}.py"
            assert set(made) & set(stage["deps"])


@pytest.mark.parametrize(
    ("stage", "module"),
    [
        ("prepare@euro", "corpus.euro"),
        ("prepare@cora", "corpus.networks"),
        ("place", "replication.programme"),
        ("report", "replication.report.headlines"),
        ("compare@lda", "replication.tasks.ranking"),
        ("weave@weavetopic", "replication.tasks.ranking"),
        ("supervise@hierarchical", "replication.tasks.hierarchy"),
    ],
)
def test_other_code_is_listed_too(stages, stage, module):
    assert not unlisted(stages[stage], [f"topicweave.{module}"])


def test_a_models_config_feeds_its_own_stages_only(stages):
    for _, _, model, stage in sweeps(stages):
        configs = [dep for dep in stage["deps"] if dep.startswith("conf/model") or dep == "conf"]
        assert configs == [f"conf/model/{model}.yaml"]
