"""One cell of a sweep: a composed config in, its tidy measurements out."""

import inspect
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from hydra.utils import get_class, get_method
from scipy import sparse

from topicweave.errors import InputError
from topicweave.replication.sweeps import datasets
from topicweave.replication.sweeps.store import code_digest, digest, remember
from topicweave.replication.sweeps.trial import Row, Trial, model_digest


class Cell:
    """Making one checks its config and prepares its data; only `measure` fits anything."""

    def __init__(self, config: dict[str, Any], seed: int) -> None:
        self.config, self.seed = config, seed
        noise, variant = config["noise"], config["variant"]
        if not isinstance(seed, int) or seed < 0:
            raise InputError(f"seed must be a whole number from 0 up; got {seed!r}.")
        if not isinstance(noise, int | float) or not 0 <= noise <= 1:
            raise InputError(f"noise must be a share from 0 to 1; got {noise!r}.")
        if variant not in self.config["variants"]:
            raise InputError(f"variant must be one of {list(config['variants'])}; got {variant!r}.")
        changes = dict(config["variants"][variant])
        self.protocol = changes.pop("protocol", {})
        self.model = _build(self.config["model"], get_class)()
        known = self.model.get_params()
        changes["random_state"] = seed
        self.model.set_params(**{name: changes[name] for name in changes if name in known})
        if hasattr(self.model, "_parameter_constraints"):
            self.model._validate_params()
        self.tasks = [_build(task, get_method) for task in self.config["task"].values()]
        self.work = Path(self.config["work"])
        folder = self.work / "data" / "prepared" / self.config["names"]["dataset"]
        self.prepared = datasets.prepare(self.config["dataset"], folder)
        for task in self.tasks:  # a task's module may say what it cannot do
            if check := getattr(inspect.getmodule(task.func), "check", None):
                check(datasets.load(self.prepared)[0], self.model)

    def measure(self, overrides: list[str]) -> pd.DataFrame:
        """Every task's rows, beside the settings that tell this cell from its neighbours."""
        corpus, content = datasets.load(self.prepared)
        seed, noise = self.seed, self.config["noise"]
        if noise:
            corpus = replace(corpus, links=rewire(corpus.links, noise, seed))
        trial = Trial(corpus, self.model, seed, self.work / "data" / "cache", **self.protocol)
        cell = code_digest(__name__), content, model_digest(self.model), self.protocol
        rows: list[Row] = []
        for task in self.tasks:
            code = task.func.__name__, code_digest(task.func.__module__), task.keywords
            key = digest(*cell, seed, float(noise), *code)
            rows += remember(trial.cache, key, partial(_run, task, trial))
        table = pd.DataFrame(rows, columns=Row._fields).astype({"value": float, "at": str})
        settings = self._settings(overrides)
        table = table.assign(**settings)[[*settings, "metric", "at", "value"]]
        return table.query(self.config["keep"]) if self.config["keep"] else table

    def _settings(self, overrides: list[str]) -> dict[str, Any]:
        config = self.config
        settings = {
            "dataset": config["names"]["dataset"],
            "data": config["dataset"]["data"],
            "model": config["names"]["model"],
            "variant": config["variant"],
            "topics": getattr(self.model, "n_components", None),
        }
        for override in overrides:
            *groups, name = override.partition("=")[0].lstrip("+").split(".")
            if name == "task" and not groups:
                settings[name] = "+".join(config["task"])
            elif name == "noise" or (groups and name not in ("n_components", "topics")):
                node = config
                for group in groups:
                    node = node.get(group, {})
                if name in node:
                    value = node[name] if isinstance(node[name], int | float) else str(node[name])
                    settings[name if name not in settings else f"{groups[0]}_{name}"] = value
        return {**settings, "seed": self.seed}


def _build(config: dict[str, Any], find: Any) -> partial[Any]:
    return partial(find(config["_target_"]), **{k: v for k, v in config.items() if k != "_target_"})


def _run(task: partial[Any], trial: Trial) -> list[Row]:
    return list(task(trial))


def rewire(links: sparse.csr_array, share: float, seed: int) -> sparse.csr_array:
    """The links, with this share of them pointing at a random document instead."""
    rng = np.random.default_rng(seed)
    citing, cited = links.nonzero()
    moved = rng.permutation(len(cited))[: round(share * len(cited))]
    cited[moved] = rng.integers(links.shape[0], size=len(moved))
    return sparse.csr_array((np.ones(len(cited), np.float32), (citing, cited)), shape=links.shape)
