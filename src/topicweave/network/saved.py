"""A fitted model in a file: plain arrays and one JSON header in a NumPy archive, with no pickle."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

import topicweave
from topicweave.corpus.text import Preprocessing, Vocabulary
from topicweave.errors import InputError
from topicweave.models.base import TopicModel

FORMAT_VERSION = 1


def estimator(name: str) -> type[TopicModel]:
    """The public estimator of this name, in any letter case."""
    return getattr(topicweave, {n.lower(): n for n in topicweave.__all__}[name.lower()])


@dataclass(frozen=True)
class SavedModel:
    """All that is needed to give topics to new documents."""

    model: TopicModel
    vocabulary: Vocabulary | None  # None where the words are unnamed
    ids: list[str]  # of the fitted documents, which new ones may cite

    def save(self, path: Path) -> None:
        """Write the archive. An estimator's fitted state is its attributes that end in `_`."""
        header = {
            "format_version": FORMAT_VERSION,
            "model": type(self.model).__name__,
            "parameters": self.model.get_params(),
            "ids": self.ids,
        }
        if self.vocabulary:
            header |= {
                "terms": self.vocabulary.terms,
                "words": self.vocabulary.words,
                "stemmer": self.vocabulary.preprocessing.stemmer,
                "stop_words": sorted(self.vocabulary.preprocessing.stop_words),
            }
        state = {name: value for name, value in vars(self.model).items() if name.endswith("_")}
        encoded = np.frombuffer(json.dumps(header).encode(), np.uint8)
        np.savez(path, header=encoded, allow_pickle=False, **state)

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read an archive. Nothing in it is ever run."""
        with path.open("rb") as file:
            try:
                archive = np.load(file, allow_pickle=False)
                header = json.loads(archive["header"].tobytes())
                if (version := header["format_version"]) == FORMAT_VERSION:
                    return cls(
                        _model(header, archive), _vocabulary(header), header["ids"]
                    )._checked()
            except Exception as error:  # zipfile, NumPy and json have no common base
                message = f"{path} is damaged, or is not a model.npz that `topicweave fit` wrote."
                raise InputError(message) from error
        raise InputError(
            f"{path} has format version {version}, and this topicweave reads version "
            f"{FORMAT_VERSION}. Upgrade topicweave."
        )

    def _checked(self) -> Self:
        n_topics, n_words = self.model.components_.shape
        if self.model.doc_topics_.shape != (len(self.ids), n_topics):
            raise ValueError("The ids do not match the documents.")
        if self.vocabulary and len(self.vocabulary.terms) != n_words:
            raise ValueError("The vocabulary does not match the topics.")
        return self


def _model(header: dict[str, Any], archive: Any) -> TopicModel:
    model = estimator(header["model"])(**header["parameters"])
    for name in archive.files:
        if name.endswith("_") and not name.startswith("_"):
            value = archive[name]
            setattr(model, name, value if value.ndim else value.item())
    return model


def _vocabulary(header: dict[str, Any]) -> Vocabulary | None:
    if "terms" not in header:
        return None
    preprocessing = Preprocessing(header["stemmer"], frozenset(header["stop_words"]))
    return Vocabulary(preprocessing, header["terms"], header["words"])
