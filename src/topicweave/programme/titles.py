"""Draft titles for sessions, made of their papers' own phrases."""

from collections.abc import Collection, Iterator

import numpy as np
import pandas as pd
import regex
from scipy import sparse

from topicweave.programme.scorers import membership
from topicweave.programme.texts import Texts

_CLAUSE = regex.compile(r"[\w'’-]+(?: +[\w'’-]+)*")
_LONGEST = 3  # words in a phrase


def draft_titles(papers: pd.DataFrame, texts: Texts, sessions: np.ndarray) -> list[str]:
    """For each session, the two unrelated phrases that best cover what its papers share."""
    stop_words = texts.vocabulary.preprocessing.stop_words
    offered: list[dict[str, None]] = [{} for _ in range(sessions.max() + 1)]
    for session, paper in zip(sessions, papers.itertuples(), strict=True):
        if session >= 0:
            text = f"{paper.title or paper.abstract[:200]}; {paper.keywords}"
            offered[session] |= dict.fromkeys(_phrases(text, stop_words))
    terms = texts.count(phrase for phrases in offered for phrase in phrases).sign()
    members, vectors = membership(sessions, len(offered)).T.tocsr(), texts.weigh(texts.counts)
    shared = (members @ vectors) * (members @ vectors.sign())  # weight, times papers that use it
    ends = np.cumsum([len(phrases) for phrases in offered])
    owners = np.repeat(np.arange(len(offered)), np.diff(ends, prepend=0))
    rows, columns = terms.nonzero()
    weights = sparse.csr_array(shared).sorted_indices()[owners[rows], columns] if len(rows) else []
    merit = np.bincount(rows, weights, len(owners))
    titles = []
    for phrases, end in zip(map(list, offered), ends, strict=True):
        start = end - len(phrases)
        lengths = np.array([phrase.count(" ") + 1 for phrase in phrases])
        picked: list[str] = []
        used: set[int] = set()
        for i in np.argsort(-merit[start:end] / np.sqrt(lengths), kind="stable"):
            own = set(terms.indices[slice(*terms.indptr[start + i : start + i + 2])])
            if own and not own & used:
                picked.append(phrases[i][0].upper() + phrases[i][1:])
                used |= own
                if len(picked) == 2:
                    break
        titles.append(" / ".join(picked))
    return titles


def _phrases(text: str, stop_words: Collection[str]) -> Iterator[str]:
    """The last few words before each stop word or punctuation mark: mostly a noun phrase."""
    for clause in _CLAUSE.findall(text):
        run: list[str] = []
        for word in (*clause.split(), ""):
            if word and word.lower() not in stop_words:
                acronym = word[1:] != word[1:].lower() and not text.isupper()
                run.append(word if acronym else word.lower())
            elif run:
                for length in range(min(2, len(run)), min(_LONGEST, len(run)) + 1):
                    yield " ".join(run[-length:])
                run = []
