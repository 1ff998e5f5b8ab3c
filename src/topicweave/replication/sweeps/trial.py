"""What a task gets: a corpus, a seed, and fits of one model that are made once and shared."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.base import clone
from sklearn.utils import get_tags

from topicweave.corpus.corpus import Corpus
from topicweave.replication.sweeps.store import code_digest, digest, remember


class Row(NamedTuple):
    """One measurement. `at` says where on a curve, or of which topic or stream."""

    metric: str
    value: float
    at: Any = ""


Rows = Iterator[Row]


class Fit(NamedTuple):
    """A fitted model, and its documents' topic shares."""

    model: Any
    doc_topics: np.ndarray


def model_digest(model: Any) -> str:
    """Changes with an estimator's class, parameters or code."""
    kind = type(model)
    return digest(kind.__qualname__, code_digest(kind.__module__), model.get_params())


def takes_labels(model: Any) -> bool:
    """Whether an estimator is supervised."""
    return get_tags(model).target_tags.required


@dataclass
class Trial:
    """One model on one corpus with one seed."""

    corpus: Corpus
    model: Any
    seed: int
    cache: Path
    links: bool = True  # False hides the links from the model
    equal_iterations: bool = False  # True swaps in PLSA, run for as many iterations as the model
    _fits: dict[str, Fit] = field(default_factory=dict)

    def fit(self, seed: int | None = None) -> Fit:
        """The fit to the whole corpus, without its labels. It is kept for other experiments."""
        model = self.model if seed is None else clone(self.model).set_params(random_state=seed)
        return self._fit(model, self.corpus.counts, None, self.corpus.links, keep=True)

    def fit_to(self, X: sparse.csr_array, y: Any = None, links: Any = None) -> Fit:
        """A fit to what the task passes, and to nothing else."""
        return self._fit(self.model, X, y, links, keep=False)

    def _fit(self, model: Any, X: sparse.csr_array, y: Any, links: Any, keep: bool) -> Fit:
        links = links if self.links else None
        if self.equal_iterations:
            key = digest("iterations", model_digest(model), X, links)
            n_iter = remember(self.cache, key, lambda: self._once(model, X, y, links).model.n_iter_)
            model = model.first_stage().set_params(max_iter=n_iter, tol=0)
        return self._once(model, X, y, links, keep)

    def _once(self, model: Any, X: sparse.csr_array, y: Any, links: Any, keep: bool = False) -> Fit:
        # Fits are too large to keep them all, but PLSA's are the start of many others.
        if type(model).__name__ == "PLSA":
            links, keep = None, keep or model.tol > 0

        def compute() -> Fit:
            fitted, extras = clone(model), {"links": links}
            if hasattr(model, "first_stage"):
                extras["start"] = self._once(model.first_stage(), X, None, None).model
            doc_topics = fitted.fit_transform(X, y, **extras)
            if "start" in extras:
                key = digest("iterations", model_digest(model), X, links)
                remember(self.cache, key, lambda: fitted.n_iter_)
            return Fit(fitted, doc_topics)

        key = digest(model_digest(model), X, None if y is None else y.tolist(), links)
        if key not in self._fits:
            self._fits[key] = remember(self.cache, key, compute) if keep else compute()
        return self._fits[key]
