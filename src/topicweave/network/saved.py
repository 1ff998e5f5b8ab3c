"""A fitted model in a file: two arrays and one JSON header in a NumPy archive, with no pickle."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy import sparse

from topicweave.corpus.text import Preprocessing, Vocabulary
from topicweave.errors import InputError
from topicweave.models.base import TopicModel
from topicweave.network.folding import Folding

FORMAT_VERSION = 1


@dataclass(frozen=True)
class SavedModel:
    """All that is needed to give topics to new documents."""

    word_topics: np.ndarray  # words x topics; columns sum to 1
    doc_topics: np.ndarray  # fitted documents x topics; rows sum to 1
    folding: Folding
    vocabulary: Vocabulary | None  # None where the words are unnamed
    ids: list[str]  # of the fitted documents, which new ones may cite
    origin: dict[str, Any]  # the estimator and its parameters, for people to read

    def __post_init__(self) -> None:
        n_words, n_topics = self.word_topics.shape
        if self.doc_topics.shape != (len(self.ids), n_topics):
            raise ValueError("The ids do not match the documents.")
        if self.vocabulary and len(self.vocabulary.terms) != n_words:
            raise ValueError("The vocabulary does not match the topics.")

    @classmethod
    def of(cls, model: TopicModel, vocabulary: Vocabulary | None, ids: list[str]) -> Self:
        """What is kept of a fitted estimator."""
        word_topics = np.ascontiguousarray(model.components_.T, np.float32)
        doc_topics = model.doc_topics_.astype(np.float32)
        origin = {"model": type(model).__name__, "parameters": model.get_params()}
        return cls(word_topics, doc_topics, Folding.of(model), vocabulary, ids, origin)

    def transform(self, counts: sparse.csr_array, links: sparse.csr_array) -> np.ndarray:
        """New documents' topic shares; `links` is new x fitted documents."""
        return self.folding.shares(counts, links @ self.doc_topics, self.word_topics)

    def save(self, path: Path) -> None:
        """Write the archive."""
        header = {
            "format_version": FORMAT_VERSION,
            "origin": self.origin,
            "folding": asdict(self.folding),
            "ids": self.ids,
            "vocabulary": self.vocabulary and _describe(self.vocabulary),
        }
        encoded = np.frombuffer(json.dumps(header, default=float).encode(), np.uint8)
        np.savez(path, header=encoded, word_topics=self.word_topics, doc_topics=self.doc_topics)

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read an archive. Nothing in it is ever run."""
        with path.open("rb") as file:
            try:
                archive = np.load(file, allow_pickle=False)
                header = json.loads(archive["header"].tobytes())
                if (version := header["format_version"]) == FORMAT_VERSION:
                    return cls(
                        archive["word_topics"],
                        archive["doc_topics"],
                        Folding(**header["folding"]),
                        header["vocabulary"] and _vocabulary(header["vocabulary"]),
                        header["ids"],
                        header["origin"],
                    )
            except Exception as error:  # zipfile, NumPy and json have no common base
                message = f"{path} is damaged, or is not a model.npz that `topicweave fit` wrote."
                raise InputError(message) from error
        raise InputError(
            f"{path} has format version {version}, and this topicweave reads version "
            f"{FORMAT_VERSION}. Upgrade topicweave."
        )


def _describe(vocabulary: Vocabulary) -> dict[str, Any]:
    return {
        "stemmer": vocabulary.preprocessing.stemmer,
        "stop_words": sorted(vocabulary.preprocessing.stop_words),
        "terms": vocabulary.terms,
        "words": vocabulary.words,
        "term_of": vocabulary.term_of,
    }


def _vocabulary(fields: dict[str, Any]) -> Vocabulary:
    preprocessing = Preprocessing(fields["stemmer"], frozenset(fields["stop_words"]))
    return Vocabulary(preprocessing, fields["terms"], fields["words"], fields["term_of"])
