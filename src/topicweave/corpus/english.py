"""The plain English word counts of the public data sets."""

from collections.abc import Iterable

from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer


def count_english(texts: Iterable[str], min_documents: int) -> tuple[sparse.csr_array, list[str]]:
    """Counts and vocabulary: words of three or more ASCII letters that are no stop words."""
    counter = CountVectorizer(
        token_pattern="[a-z]{3,}", stop_words="english", min_df=min_documents, dtype="f4"
    )
    counts = sparse.csr_array(counter.fit_transform(texts))
    counts.sort_indices()
    return counts, counter.get_feature_names_out().tolist()
