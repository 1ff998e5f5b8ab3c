"""A user's own files as a data set for the experiments."""

import sys
from pathlib import Path

from topicweave.corpus.corpus import Corpus
from topicweave.corpus.documents import read_documents
from topicweave.errors import InputError


def own_corpus(
    documents: str | None,
    links: str | None = None,
    *,
    language: str | None = None,
    min_documents: int = 2,
    id_column: str | None = None,
    title_column: str | None = None,
    text_column: str | None = None,
    keywords_column: str | None = None,
    references_column: str | None = None,
    label_column: str | None = None,
    area_column: str | None = None,
    source_column: str | None = None,
    target_column: str | None = None,
) -> Corpus:
    """The corpus that `topicweave fit` would fit, with labels if there is a column of them."""
    if not documents:
        raise InputError("Name your documents with dataset.documents=FILE or TOPICWEAVE_DOCUMENTS.")
    chosen = {
        "id": id_column,
        "title": title_column,
        "text": text_column,
        "keywords": keywords_column,
        "references": references_column,
        "label": label_column,
        "area": area_column,
        "source": source_column,
        "target": target_column,
    }
    found = read_documents(Path(documents), chosen, labelled=True)
    resolved = found.links(Path(links) if links else None, chosen)
    print(found.account, resolved.account, file=sys.stderr)
    counts, vocabulary = found.count(language, min_documents)
    words = vocabulary.words if vocabulary else None
    return Corpus(found.ids, counts, resolved.matrix, words, found.labels)
