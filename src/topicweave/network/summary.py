"""What a fitted model says about a network: its topics' words, documents and citations."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from topicweave.corpus.documents import Documents
from topicweave.models.base import TopicModel, distributions

N_WORDS, N_DOCUMENTS = 15, 30
RELEVANCE = 0.6  # the weight that Sievert and Shirley (2014) found best
EMPTY_NOTE = "empty: no words left after preprocessing"


@dataclass(frozen=True)
class Listed:
    """One of a topic's most important documents."""

    id: str
    caption: str
    share: float
    citations: int


@dataclass(frozen=True)
class Topic:
    """A topic as people are shown it."""

    number: int  # from 1
    share: float  # of all the documents' topic shares
    size: int  # documents of which it is the main topic
    words: list[str]
    documents: list[Listed]
    cites: np.ndarray  # links from its documents to those of each topic


def summarise(
    documents: Documents,
    counts: sparse.csr_array,
    links: sparse.csr_array,
    words: list[str],
    model: TopicModel,
) -> tuple[pd.DataFrame, list[Topic]]:
    """The table of documents, and the topics."""
    shares, lengths, citations = model.doc_topics_, counts.sum(axis=1), links.sum(axis=0)
    table = document_table(documents, shares, lengths, links.sum(axis=1) + citations)
    ranking = getattr(model, "ranking_", None)
    if ranking is None:
        ranking = citation_ranking(shares, lengths, links)
    placed = table["topic"].notna().to_numpy()
    n_topics = shares.shape[1]
    main = (
        sparse.diags_array(placed, dtype=int)
        @ sparse.eye_array(n_topics, format="csr")[shares.argmax(axis=1)]
    )
    sizes, flows = main.sum(axis=0), topic_citations(main, links)
    overall = distributions(shares[placed].sum(axis=0), axis=0)
    topics, ranks = [], {}
    for k, best_words in enumerate(relevant_words(model.components_, counts.sum(axis=0))):
        order = np.argsort(np.where(placed, -ranking[:, k], np.inf), kind="stable")
        ranks[f"rank_{k + 1}"] = order.argsort().astype(np.int32) + 1
        listed = [
            Listed(documents.ids[row], documents.caption(row), shares[row, k], int(citations[row]))
            for row in order[: min(N_DOCUMENTS, placed.sum())]
        ]
        named = [words[word] for word in best_words]
        topics.append(Topic(k + 1, overall[k], int(sizes[k]), named, listed, flows[k]))
    return pd.concat([table, pd.DataFrame(ranks)], axis=1), topics


def document_table(
    documents: Documents,
    shares: np.ndarray,
    lengths: np.ndarray,
    degrees: np.ndarray,
    unseen: np.ndarray | None = None,
) -> pd.DataFrame:
    """A row for each document. One with no words has a topic only if its links give it one."""
    empty = lengths == 0
    unknown = empty & ((degrees == 0) | (np.ptp(shares, axis=1) < 1e-6))
    columns = {
        "id": documents.ids,
        "title": documents.titles,
        "topic": pd.Series(shares.argmax(axis=1) + 1, dtype="Int32").mask(unknown),
        "words": np.ceil(lengths).astype(int),
        **({} if unseen is None else {"unseen_words": unseen}),
        "note": [EMPTY_NOTE if flag else "" for flag in empty],
    }
    names = [f"share_{k + 1}" for k in range(shares.shape[1])]
    return pd.concat([pd.DataFrame(columns), pd.DataFrame(shares.round(8), columns=names)], axis=1)


def topic_table(topics: list[Topic]) -> pd.DataFrame:
    """A row for each topic."""
    return pd.DataFrame(
        {
            "topic": topic.number,
            "share": round(topic.share, 6),
            "documents": topic.size,
            "words": ", ".join(topic.words),
            "top_ids": "; ".join(listed.id for listed in topic.documents[:10]),
            "top_titles": " | ".join(listed.caption for listed in topic.documents[:10]),
            **{f"cites_{k}": n for k, n in enumerate(topic.cites, 1)},
        }
        for topic in topics
    )


def relevant_words(components: np.ndarray, totals: np.ndarray) -> list[np.ndarray]:
    """Each topic's words by relevance, which holds back the words that every topic uses."""
    relevance = components / np.maximum(totals, 1) ** (1 - RELEVANCE)
    best = [np.argsort(-row, kind="stable")[:N_WORDS] for row in relevance]
    # With a small vocabulary, the end of a list would be words that the topic never uses.
    return [top[row[top] > 0.01 * row.max()] for top, row in zip(best, relevance, strict=True)]


def citation_ranking(
    shares: np.ndarray, lengths: np.ndarray, links: sparse.csr_array
) -> np.ndarray:
    """For models that do not rank: a document's share of a topic times its citations from it.

    Up to one more citation, for being long and on the topic, orders the documents that have none.
    """
    evidence = lengths / (lengths + lengths.mean())
    return distributions(shares * (links.T @ shares + evidence[:, None] * shares), axis=0)


def topic_citations(main: sparse.csr_array, links: sparse.csr_array) -> np.ndarray:
    """Citing x cited topics: the links between documents of these main topics.

    Splitting each link by its documents' shares would let a densely linked topic show up in
    every row, through its documents' traces of the other topics.
    """
    return (main.T @ links @ main).toarray().astype(int)
