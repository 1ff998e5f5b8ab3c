"""Text in any script -> word counts."""

import html
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, pairwise

import numpy as np
import regex
import Stemmer
from scipy import sparse
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from topicweave.errors import InputError

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = regex.compile(r"\p{L}\p{M}*")
_RUN = regex.compile(
    rf"([[{_UNSPACED}]&&[\p{{L}}\p{{M}}]]+)|[[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}]]+", regex.V1
)
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}--\u200b]", regex.V1)
_NOISE = regex.compile(
    r"https?://[!-~]*|</?(?:[a-z]+:[a-z]+|[biup]|br|em|su[bp]|inf|strong)/?>|['’](?:s|t|ll|re|ve)\b"
)


def tokenise(text: str) -> list[str]:
    """Lower-case words. Scripts without spaces give overlapping pairs of letters.

    Saved models rely on these rules: a change of them needs a new format version.

    >>> tokenise("Erdős's 3D-graphs, 2012: 主题模型")
    ['erdős', '3d', 'graphs', '主题', '题模', '模型']
    """
    text = unicodedata.normalize("NFKC", html.unescape(text))
    text = _INVISIBLE.sub("", text.replace("İ", "i").lower())
    words: list[str] = []
    for run in _RUN.finditer(_NOISE.sub(" ", text)):
        if run[1]:
            letters = _LETTER.findall(run[1])
            words += [a + b for a, b in pairwise(letters)] or letters
        elif len(run[0]) > 1 and _LETTER.search(run[0]):
            words.append(run[0])
    return words


@dataclass(frozen=True)
class Preprocessing:
    """How words become terms: stop words go, and words of one stem become one term."""

    stemmer: str | None = "en"  # the code of a Snowball language
    stop_words: frozenset[str] = ENGLISH_STOP_WORDS

    def terms(self, words: list[str]) -> list[str | None]:
        """Each word's term; None for a stop word."""
        stems = Stemmer.Stemmer(self.stemmer, 0).stemWords(words) if self.stemmer else words
        return [None if w in self.stop_words else s for w, s in zip(words, stems, strict=True)]


@dataclass(frozen=True)
class Vocabulary:
    """The columns of a count matrix."""

    preprocessing: Preprocessing
    terms: list[str]
    words: list[str]  # each term's commonest spelling, which is what people are shown
    # Snowball's rules change between its releases, so the words that were seen keep their terms.
    term_of: dict[str, str] = field(default_factory=dict)

    @cached_property
    def columns(self) -> dict[str | None, int]:
        return {term: column for column, term in enumerate(self.terms)}

    def count(self, texts: Iterable[str]) -> tuple[sparse.csr_array, np.ndarray]:
        """Documents x terms counts, and how many unseen words each document had."""
        counts, words = _count_words(texts)
        terms = list(map(self.term_of.get, words, self.preprocessing.terms(words)))
        unseen = np.array([term is not None and term not in self.columns for term in terms], int)
        return _merge(counts, terms, self.columns), (counts @ unseen).astype(int)


def count_terms(
    texts: Iterable[str], preprocessing: Preprocessing | None = None, *, min_documents: int = 2
) -> tuple[sparse.csr_array, Vocabulary]:
    """Documents x terms counts, of the terms in at least `min_documents` texts.

    >>> counts, vocabulary = count_terms(["The graphs of graphs", "A graph", "Trees"])
    >>> vocabulary.words, counts.toarray().ravel()
    (['graphs'], array([2., 1., 0.], dtype=float32))
    """
    preprocessing = preprocessing or Preprocessing()
    counts, words = _count_words(texts)
    terms = preprocessing.terms(words)
    spelling: dict[str, str] = {}
    for _, word, term in sorted(zip((-counts.sum(axis=0)).tolist(), words, terms, strict=True)):
        if term:
            spelling.setdefault(term, word)
    names = sorted(spelling)
    counts = _merge(counts, terms, {term: column for column, term in enumerate(names)})
    keep = np.flatnonzero(np.bincount(counts.indices, minlength=len(names)) >= min_documents)
    if not len(keep):
        raise InputError(f"No word, stop words aside, is in {min_documents} or more documents.")
    names = [names[column] for column in keep]
    shown, kept = [spelling[term] for term in names], set(names)
    term_of = {word: term for word, term in zip(words, terms, strict=True) if term in kept}
    return counts[:, keep], Vocabulary(preprocessing, names, shown, term_of)


def _count_words(texts: Iterable[str]) -> tuple[sparse.csr_array, list[str]]:
    """Documents x words counts.

    Texts are only cut at spaces, which is fast. Each distinct piece is then tokenised once, and a
    matrix product hands its words to the documents.
    """
    pieces_in_texts, pieces = _tally(text.split() for text in texts)
    words_in_pieces, words = _tally(map(tokenise, pieces))
    return pieces_in_texts @ words_in_pieces, words


def _tally(rows: Iterable[list[str]]) -> tuple[sparse.csr_array, list[str]]:
    column: dict[str, int] = defaultdict(count().__next__)
    columns, starts = array("i"), [0]
    for row in rows:
        columns.extend(map(column.__getitem__, row))
        starts.append(len(columns))
    ones = np.ones(len(columns), np.float32)
    shape = len(starts) - 1, len(column)
    ends = np.array(starts, sparse.get_index_dtype(maxval=len(columns)))
    return sparse.csr_array((ones, np.asarray(columns), ends), shape=shape), list(column)


def _merge(
    counts: sparse.csr_array, terms: list[str | None], columns: dict[str | None, int]
) -> sparse.csr_array:
    """Add the counts of words up by term."""
    known = [(word, columns[term]) for word, term in enumerate(terms) if term in columns]
    ends = tuple(np.array(known, np.int32).reshape(-1, 2).T)
    shape = len(terms), len(columns)
    merged = counts @ sparse.csr_array((np.ones(len(known), np.float32), ends), shape=shape)
    merged.sort_indices()
    return merged
