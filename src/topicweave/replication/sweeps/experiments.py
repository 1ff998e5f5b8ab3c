"""Running the named experiments of `conf/experiment`."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from unittest.mock import patch

from omegaconf import OmegaConf

from topicweave.errors import InputError
from topicweave.replication.sweeps.app import CONF, main
from topicweave.replication.sweeps.measurements import MEASUREMENTS, gather

_SUITES = ("demo", "own")


def experiment_names() -> list[str]:
    """Every experiment that has a config."""
    return sorted(path.stem for path in (CONF / "experiment").glob("*.yaml"))


def models_of(name: str) -> list[str]:
    """The models that an experiment compares."""
    config = OmegaConf.load(CONF / "experiment" / f"{name}.yaml")
    return config.hydra.sweeper.params.model.split(",")


def plan(name: str) -> dict[str, list[str]]:
    """The experiments that `name` stands for, each with its overrides."""
    if name in _SUITES:
        suite = OmegaConf.load(CONF / "suite" / f"{name}.yaml")
        return {str(experiment): line.split() for experiment, line in suite.items()}
    if name != "all" and name not in experiment_names():
        known = ", ".join(["all", *_SUITES, *experiment_names()])
        raise InputError(f"There is no experiment {name!r}. Choose from: {known}.")
    return {each: [] for each in experiment_names() if name in (each, "all")}


def run_experiment(name: str, overrides: Sequence[str], out: Path) -> Path:
    """Sweep one experiment with everything kept under `out`; return its file of measurements."""
    runs, target = f"runs/{name}", out / "measurements" / f"{name}.csv"
    # The folder goes by the environment, since Hydra's override grammar rejects many paths.
    with patch.dict(os.environ, TOPICWEAVE_WORK=str(out)):
        _sweep(name, f"${{work}}/{runs}", *overrides)
    gather([out / runs / MEASUREMENTS], target)
    return target


def run_folder(model: str, name: str) -> Path:
    """Where the pipeline keeps a model's part of an experiment."""
    return Path("runs", model, name)


def run_model(model: str) -> None:
    """Sweep a model's part of every experiment.

    One process runs them all, because starting the workers takes longer than most sweeps do.
    """
    for name in experiment_names():
        if model in models_of(name):
            _sweep(name, run_folder(model, name).as_posix(), f"model={model}")


def _sweep(name: str, folder: str, *overrides: str) -> None:
    settings = [f"experiment={name}", f"hydra.sweep.dir={folder}", *overrides]
    with patch.object(sys, "argv", ["topicweave", "--multirun", *settings]):
        main()
