"""`topicweave apply`: a saved model's topics for new documents."""

from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
from scipy import sparse

from topicweave.corpus.documents import Documents, read_documents
from topicweave.corpus.links import resolve
from topicweave.corpus.tables import check_output, write_table
from topicweave.errors import InputError
from topicweave.network.fit import check_size
from topicweave.network.saved import SavedModel
from topicweave.network.summary import document_table
from topicweave.progress import counted, working


def apply_files(
    model_path: Path,
    path: Path,
    links_path: Path | None,
    out: Path,
    *,
    use_links: bool,
    chosen: Mapping[str, str | None],
    say: Callable[[str], None],
) -> None:
    """Write the documents' topics to `out`. `model_path` may be the folder that `fit` wrote."""
    if model_path.is_dir():
        model_path /= "model.npz"
    check_output(out, [model_path, path, links_path])
    with working("Reading"):
        saved = SavedModel.load(model_path)
        documents = read_documents(path, chosen)
        links = resolve([], documents.ids, saved.ids)
        if use_links:
            links = documents.links(links_path, chosen, saved.ids)
    check_size(len(documents.ids), saved.word_topics.shape[1])
    counts, unseen = _count(documents, saved)
    lengths = counts.sum(axis=1)
    say(
        f"{documents.account}\nWords used: {lengths.astype(int).sum():,}. "
        f"Unseen words, which are ignored: {unseen.sum():,}."
    )
    if n_empty := (lengths == 0).sum():
        say(f"Documents left with no words, marked in {out.name}: {n_empty:,}.")
    say(links.account)
    with working("Finding topics"):
        shares = saved.transform(counts, links.matrix)
        table = document_table(documents, shares, lengths, links.matrix.sum(axis=1), unseen)
        write_table(table, out)
    say(f"Wrote {out}")


def _count(documents: Documents, saved: SavedModel) -> tuple[sparse.csr_array, np.ndarray]:
    content, n_words = documents.content, len(saved.word_topics)
    if isinstance(content, list) and saved.vocabulary:
        return saved.vocabulary.count(counted(content, "Counting words"))
    if isinstance(content, list) or saved.vocabulary or content.shape[1] != n_words:
        kind = "text" if saved.vocabulary else f"a LINQS file with {n_words:,} counts a line"
        raise InputError(f"{documents.path}: the model was fitted to {kind}, and this is not that.")
    return content, np.zeros(content.shape[0], int)
