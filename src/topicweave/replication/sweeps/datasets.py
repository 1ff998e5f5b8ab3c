"""A data set's config -> its corpus, prepared once and kept as an `.npz` file."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from hydra.utils import get_method
from scipy import sparse

from topicweave.corpus.corpus import Corpus
from topicweave.replication.sweeps.store import code_digest, digest
from topicweave.writing import written_whole

_MATRICES = ("counts", "links")
_PARTS = ("data", "indices", "indptr", "shape")


def prepare(dataset: dict[str, Any], folder: Path) -> Path:
    """The file in `folder` that holds this data set. It is made unless it is there and current."""
    settings = {name: value for name, value in dataset.items() if name not in ("data", "topics")}
    target = settings.pop("_target_")
    module = target.rpartition(".")[0]
    # A user's files, and the tables that ship with the readers, may change under the same name.
    named = [Path(value) for value in settings.values() if isinstance(value, str)]
    files = [file for path in named if path.is_file() for file in _with_companions(path)]
    files += sorted((Path(__file__).parents[2] / "corpus").glob("*.tsv"))
    content = {name: value for name, value in settings.items() if name != "folder"}
    key = digest(target, code_digest(module), content, *(file.read_bytes() for file in files))
    path = folder / f"{key}.npz"
    if not path.exists():
        if "folder" in settings:
            settings["folder"] = Path(settings["folder"])
        _save(get_method(target)(**settings), path)
    return path


def _with_companions(path: Path) -> list[Path]:
    """NAME.content is read together with NAME.cites."""
    cites = path.with_suffix(".cites")
    return [path, cites] if cites.is_file() else [path]


def _save(corpus: Corpus, path: Path) -> None:
    arrays: dict[str, Any] = {
        name: np.asarray(value, str)
        for name in ("ids", "vocabulary", "labels")
        if (value := getattr(corpus, name)) is not None
    }
    for name in _MATRICES:
        arrays |= {f"{name}_{part}": getattr(getattr(corpus, name), part) for part in _PARTS}
    with written_whole(path) as draft:
        np.savez(draft, **arrays)


@lru_cache(maxsize=2)
def load(path: Path) -> tuple[Corpus, str]:
    """A prepared corpus, and a digest of its content."""
    with np.load(path) as file:
        arrays = dict(file)
    counts, links = (
        sparse.csr_array(tuple(arrays[f"{name}_{p}"] for p in _PARTS[:3]), arrays[f"{name}_shape"])
        for name in _MATRICES
    )
    vocabulary = arrays["vocabulary"].tolist() if "vocabulary" in arrays else None
    corpus = Corpus(arrays["ids"].tolist(), counts, links, vocabulary, arrays.get("labels"))
    return corpus, digest(*arrays.values())
