"""Papers as vectors of weighted terms."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize

from topicweave.corpus.languages import preprocessing_for
from topicweave.corpus.text import Vocabulary, count_terms
from topicweave.errors import InputError

_FIELDS = ("abstract", "title", "keywords")
_TITLE_WEIGHT = 0.5  # against the abstract's 1, each field being a unit vector
_FIRST_KEYWORD = 0.3  # of the keywords' weight: authors name their main subject first
_RARITY_BOOST = 0.25  # added to the exponent of the inverse document frequency


class Texts:
    """The papers' terms, counted field by field.

    `others` are texts that the papers will be compared with, such as stream names. A term found
    only once in all of these can match nothing, and is dropped, unless no other is left.
    """

    def __init__(self, papers: pd.DataFrame, others: Iterable[str] = ()) -> None:
        n = len(papers)
        cells = [cell for field in _FIELDS for cell in papers[field]]
        if not any(cells):
            raise InputError("Every title and abstract is empty, so papers cannot be compared.")
        preprocessing = preprocessing_for(
            [f"{t} {a}" for t, a in papers[["title", "abstract"]].values]
        )
        counts, found = count_terms([*cells, *others], preprocessing, min_documents=1)
        fields = [counts[i * n : (i + 1) * n] for i in range(len(_FIELDS))]
        totals = sum(fields[1:], fields[0])
        in_papers = document_counts(totals)
        uses = in_papers + document_counts(counts[len(cells) :])
        keep = np.flatnonzero(uses >= min(2, uses.max()))
        self.vocabulary = Vocabulary(
            preprocessing, [found.terms[i] for i in keep], [found.words[i] for i in keep]
        )
        self.counts: sparse.csr_array = totals[:, keep]
        self._fields = [field[:, keep] for field in fields]
        self.headings = self._fields[1] + self._fields[2]  # the part in titles and keywords
        self._fields.append(self.count(re.split(r"[;,\n]", k)[0] for k in papers["keywords"]))
        self._rarity = 1 + np.log((n + 1) / (in_papers[keep] + 1), dtype=np.float32)

    def weigh(self, counts: sparse.csr_array) -> sparse.csr_array:
        """TF-IDF with logarithmic counts, in rows of unit length."""
        weighted = counts.copy()
        weighted.data = (1 + np.log(counts.data)) * self._rarity[counts.indices]
        return normalize(weighted)

    def count(self, texts: Iterable[str]) -> sparse.csr_array:
        """Other texts, counted by the same terms."""
        return self.vocabulary.count(texts)[0]

    def vectors(self, keyword_weight: float) -> sparse.csr_array:
        """Papers x terms, in rows of unit length. A long abstract does not drown its title."""
        abstracts, titles, keywords, first = map(self.weigh, self._fields)
        keywords = (1 - _FIRST_KEYWORD) * keywords + _FIRST_KEYWORD * first
        vectors = abstracts + _TITLE_WEIGHT * titles + keyword_weight * keywords
        return normalize(vectors @ sparse.diags_array(self._rarity**_RARITY_BOOST))


def document_counts(matrix: sparse.csr_array) -> np.ndarray:
    """In how many rows each term occurs."""
    return np.bincount(matrix.indices, minlength=matrix.shape[1])
