"""Held-out tokens, and the perplexity with which a model predicts them."""

import numpy as np
from scipy import sparse

from topicweave.kernels.jit import kernel

UNIGRAM_SHARE = 1e-3  # mixed into every model alike: PLSA gives some words almost no probability


def split_tokens(
    X: sparse.csr_array, fold: int, n_folds: int
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """(training, held-out) counts. The folds' held-out tokens partition X."""
    if (X.data % 1).any():
        raise ValueError("Tokens can be held out of whole counts only.")
    entry = np.repeat(np.arange(X.nnz), X.data.astype(np.int64))
    folds = np.random.default_rng(0).integers(n_folds, size=len(entry))
    held = np.bincount(entry[folds == fold], minlength=X.nnz).astype(X.dtype)
    training, held_out = X.copy(), X.copy()
    training.data, held_out.data = X.data - held, held
    training.eliminate_zeros()
    held_out.eliminate_zeros()
    return training, held_out


def perplexity(
    held_out: sparse.csr_array,
    doc_topics: np.ndarray,
    components: np.ndarray,
    word_totals: np.ndarray,
    unigram_share: float = UNIGRAM_SHARE,
) -> float:
    """exp(-mean log Σ_z θ_iz β_zw), over the tokens of words with a training total above zero."""
    n_documents, n_words = held_out.shape
    if doc_topics.shape != (n_documents, len(components)) or components.shape[1] != n_words:
        raise ValueError(  # the kernel checks no bounds
            f"Factors of shapes {doc_topics.shape} and {components.shape} cannot predict counts "
            f"of shape {held_out.shape}."
        )
    cells = held_out.tocoo()
    seen = word_totals[cells.col] > 0
    if not seen.any():
        raise ValueError("No held-out token is of a word seen in training.")
    docs, words, counts = cells.row[seen], cells.col[seen], cells.data[seen].astype(np.float64)
    p = _probabilities(docs, words, doc_topics, np.ascontiguousarray(components.T))
    unigram = word_totals[words] / word_totals.sum(dtype=np.float64)
    p = (1 - unigram_share) * p + unigram_share * unigram
    return float(np.exp(-(counts * np.log(p)).sum() / counts.sum()))


@kernel()
def _probabilities(
    docs: np.ndarray, words: np.ndarray, doc_topics: np.ndarray, word_topics: np.ndarray
) -> np.ndarray:
    p = np.zeros(len(docs))
    for n in range(len(docs)):
        for k in range(doc_topics.shape[1]):
            p[n] += doc_topics[docs[n], k] * word_topics[words[n], k]
    return p
