"""Random document networks whose topics are known, of any size."""

import numpy as np
from scipy import sparse

from topicweave.corpus.corpus import Corpus

_BLOCK = 2_000_000  # tokens drawn at a time, so that memory follows the result's size
_FLAT_RANKS = 20  # Zipf-Mandelbrot offset: the commonest words are as in text without stop words
_POPULARITY_TAIL = 1.5  # Pareto index of citations: a finite mean, and hubs without bound


def planted(
    n_documents: int = 1000,
    n_topics: int = 5,
    words_per_document: float = 50,
    links_per_document: float = 5,
    *,
    n_words: int | None = None,
    focus: float = 0.3,
    homophily: float = 0.8,
    seed: int = 0,
) -> Corpus:
    """A citation network in which each document has one main topic, its label.

    Every topic is Zipf's law over its own order of the vocabulary. What a document does not draw
    from its main topic comes from a second topic (a quarter) and from common words (the rest).

    Parameters
    ----------
    n_documents, n_topics : how many of each
    words_per_document : mean number of tokens; repeats make the non-zeros a few percent fewer
    links_per_document : mean number of citations made, before repeats and self-links are dropped
    n_words : size of the vocabulary; by default it grows with the root of the tokens (Heaps' law)
    focus : share of a document's tokens that come from its main topic
    homophily : share of the links that stay within a topic by design; the rest go anywhere
    seed : the same seed gives the same corpus

    Examples
    --------
    >>> corpus = planted(200, n_topics=4, n_words=500)
    >>> corpus.counts.shape, corpus.links.shape, corpus.labels.shape
    ((200, 500), (200, 200), (200, 1))
    """
    rng = np.random.default_rng(seed)
    n_words = n_words or int(np.ceil(8 * np.sqrt(n_documents * words_per_document)))
    topics = rng.integers(n_topics, size=n_documents)
    orders = np.array([rng.permutation(n_words) for _ in range(n_topics + 1)], np.int32)
    n_blocks = int(np.ceil(n_documents * words_per_document / _BLOCK))
    blocks = [
        _counts(block, orders, words_per_document, focus, rng)
        for block in np.array_split(topics, n_blocks)
    ]
    return Corpus(
        ids=[str(document) for document in range(n_documents)],
        counts=sparse.vstack(blocks, format="csr"),
        links=_links(topics, round(n_documents * links_per_document), homophily, rng),
        vocabulary=[f"word{word}" for word in range(n_words)],
        labels=np.array([f"topic{topic}" for topic in range(n_topics)])[topics, None],
    )


def _counts(
    topics: np.ndarray, orders: np.ndarray, length: float, focus: float, rng: np.random.Generator
) -> sparse.csr_array:
    """`orders` lists each topic's words from commonest to rarest; its last row is common words."""
    common, n_words = len(orders) - 1, orders.shape[1]
    lengths = rng.poisson(rng.gamma(5, length / 5, len(topics)))
    documents = np.repeat(np.arange(len(topics), dtype=np.int32), lengths)
    second = rng.integers(common, size=len(topics))
    choice, quantile = rng.random((2, len(documents)))
    sources = np.select(
        [choice < focus, choice < focus + (1 - focus) / 4],
        [topics[documents], second[documents]],
        common,
    )
    ranks = _FLAT_RANKS * np.expm1(quantile * np.log1p(n_words / _FLAT_RANKS))
    words = orders[sources, ranks.astype(np.int32)]
    ones = np.ones(len(words), np.float32)
    return sparse.csr_array((ones, (documents, words)), shape=(len(topics), n_words))


def _links(
    topics: np.ndarray, n_links: int, homophily: float, rng: np.random.Generator
) -> sparse.csr_array:
    """Documents lie on a line by topic, each as wide as it is popular; a link picks a point."""
    order = np.argsort(topics, kind="stable").astype(np.int32)
    ends = np.cumsum(1 + rng.pareto(_POPULARITY_TAIL, len(topics)))
    borders = np.append(0, ends)[np.append(0, np.cumsum(np.bincount(topics)))]
    citing = rng.integers(len(topics), size=n_links, dtype=np.int32)
    within = rng.random(n_links) < homophily
    low = np.where(within, borders[topics[citing]], 0)
    high = np.where(within, borders[topics[citing] + 1], ends[-1])
    cited = order[np.searchsorted(ends, rng.uniform(low, high))]
    keep = citing != cited
    links = sparse.csr_array((keep[keep], (citing[keep], cited[keep])), shape=(len(topics),) * 2)
    return links.astype(np.float32)
