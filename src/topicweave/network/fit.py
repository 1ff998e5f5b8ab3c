"""`topicweave fit`: documents and links in; two tables, a report and a saved model out."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path

from scipy import sparse

import topicweave
from topicweave.corpus.documents import read_documents
from topicweave.corpus.links import resolve
from topicweave.corpus.tables import write_table
from topicweave.errors import InputError
from topicweave.models.base import TopicModel
from topicweave.network.report import render
from topicweave.network.saved import SavedModel
from topicweave.network.summary import summarise, topic_table
from topicweave.progress import working
from topicweave.writing import refuse_overwrite, written_whole

OUTPUTS = "documents.csv", "topics.csv", "report.html", "model.npz"
DEFAULT_TOPICS = 10
MAX_CELLS = 2 * 10**9  # (documents + words) x topics


def fit_files(
    path: Path,
    links_path: Path | None,
    out: Path,
    *,
    model_name: str,
    n_topics: int | None,
    seed: int,
    language: str | None,
    min_documents: int,
    use_links: bool,
    chosen: Mapping[str, str | None],
    say: Callable[[str], None],
) -> None:
    """Write `OUTPUTS` into the folder `out`, all or none; `say` hears what was found."""
    outputs = [out / name for name in OUTPUTS]
    refuse_overwrite(outputs, [path, links_path])
    _refuse_strangers(outputs)
    with working("Reading"):
        documents = read_documents(path, chosen)
        links = documents.links(links_path, chosen) if use_links else resolve([], documents.ids)
    check_size(len(documents.ids), n_topics or DEFAULT_TOPICS)
    counts, vocabulary = documents.count(language, min_documents)
    n_topics = _topics_for(counts, n_topics)
    model = estimator(model_name)(n_components=n_topics, random_state=seed)

    about_words = f"Distinct words: {counts.shape[1]:,}."
    if vocabulary and not language and (guess := vocabulary.preprocessing.stemmer):
        about_words += f" The language was taken to be {guess!r} (see --language)."
    if n_empty := (counts.sum(axis=1) == 0).sum():
        about_words += f" Documents left with no words, marked in documents.csv: {n_empty:,}."
    facts = [documents.account, about_words, links.account]
    facts.append(f"Model: {type(model).__name__}, with {n_topics} topics and seed {seed}.")
    say("\n".join(facts))
    with working("Fitting"):
        model.fit(counts, links=links.matrix)

    words = vocabulary.words if vocabulary else [f"word {n + 1}" for n in range(counts.shape[1])]
    with working("Writing"), ExitStack() as files:
        table, topics = summarise(documents, counts, links.matrix, words, model)
        scratch = {output.name: files.enter_context(written_whole(output)) for output in outputs}
        write_table(table, scratch["documents.csv"])
        write_table(topic_table(topics), scratch["topics.csv"])
        page = render(path.name, facts, topics)
        scratch["report.html"].write_text(page, encoding="utf-8", errors="replace")
        SavedModel.of(model, vocabulary, documents.ids).save(scratch["model.npz"])
    say(f"Wrote {', '.join(OUTPUTS)}. Open {out / 'report.html'}")


def estimator(name: str) -> type[TopicModel]:
    """The public estimator of this name, in any letter case."""
    return getattr(topicweave, {n.lower(): n for n in topicweave.__all__}[name.lower()])


def check_size(n_rows: int, n_topics: int) -> None:
    """Refuse factors that would exhaust the memory of all but the largest machines."""
    if n_rows * n_topics > MAX_CELLS:
        raise InputError(
            f"{n_topics:,} topics for {n_rows:,} documents and words are above the limit of "
            f"{MAX_CELLS:,} cells. Use fewer of either."
        )


def _topics_for(counts: sparse.csr_array, asked: int | None) -> int:
    n_documents = counts.shape[0]
    if asked and asked > n_documents:
        raise InputError(f"--topics {asked} is more than the {n_documents} documents.")
    n_topics = asked or min(DEFAULT_TOPICS, n_documents)
    check_size(sum(counts.shape), n_topics)
    return n_topics


def _refuse_strangers(outputs: list[Path]) -> None:
    """An earlier fit's files may be replaced, but a user's own documents.csv must not be."""
    signs = (
        b"id,title,topic,words,",
        b"topic,share,documents,",
        b"<!-- topicweave -->",
        b"header.npy",
    )
    for output, sign in zip(outputs, signs, strict=True):
        if output.exists():
            with output.open("rb") as file:
                if sign not in file.read(100):
                    raise InputError(
                        f"{output} exists and is not as `topicweave fit` wrote it. "
                        "Move it, or choose another --out."
                    )
