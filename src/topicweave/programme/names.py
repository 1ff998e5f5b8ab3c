"""Recognising a stream by its name, across years and spellings."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence

import numpy as np
import regex
from sklearn.feature_extraction.text import TfidfVectorizer

_SPELLINGS = {"&": " and ", "ll": "l", "is(?=at|e|ing)": "iz", r"(?<=\w{3})our": "or"}
_NUMBER = r"(?:\d+|[IVX]+)"
_QUALIFIER = regex.compile(
    rf"(?<=\S)\s*\((?i:contributed|invited|sponsored|continued|(?:part )?{_NUMBER})\)"
    rf"|(?<=\w)(?<!^(?i:track|stream|session|topic|theme|area|group))[\s\-–:]+{_NUMBER}\s*$"
)
_RENAMED = 0.7  # cosine of letter trigrams from which a new name continues a retired one


def name_key(name: str) -> str:
    """A name without the differences of case, punctuation and British or American spelling.

    >>> name_key("Modelling & Optimisation ") == name_key("modeling and optimization")
    True
    """
    key = unicodedata.normalize("NFKC", name).casefold()
    for pattern, spelling in _SPELLINGS.items():
        key = regex.sub(pattern, spelling, key)
    return " ".join(regex.findall(r"[\w+#]+", key)) or name


def subject(name: str) -> str:
    """A name without what tells parts of one stream apart.

    >>> subject("Scheduling II"), subject("Scheduling (contributed)")
    ('Scheduling', 'Scheduling')
    >>> subject("Track 2"), subject("Scheduling (transport)")
    ('Track 2', 'Scheduling (transport)')
    """
    return _QUALIFIER.sub("", name)


def distinct(names: Iterable[str]) -> list[str]:
    """The first spelling of each name; empty names are skipped."""
    first: dict[str, str] = {}
    for name in filter(None, dict.fromkeys(names)):
        first.setdefault(name_key(name), name)
    return list(first.values())


def look_up(names: Collection[str], among: Sequence[str]) -> np.ndarray:
    """Each name's position in `among`, or -1."""
    position = {name_key(name): i for i, name in enumerate(among)}
    found = {name: position.get(name_key(name), -1) for name in set(names)}
    return np.array([found[name] for name in names], int)


def ancestry(past: Sequence[str], present: Sequence[str]) -> np.ndarray:
    """Past x present streams: True where the past one's papers are examples of the present one.

    A stream continues its namesake. Without one, it continues the past streams of the same
    subject ("Routing II" after "Routing"), or else the retired stream of the most similar name.
    """
    subjects = [name_key(subject(name)) for name in (*past, *present)]
    trigrams = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3)).fit_transform(subjects)
    alike = (trigrams[: len(past)] @ trigrams[len(past) :].T).toarray().round(6)
    namesake = look_up(past, present)[:, None] == np.arange(len(present))
    alike[(alike == 1).any(axis=1)[:, None] & (alike < 1)] = 0  # not retired, so not renamed
    closest = (alike >= _RENAMED) & (alike == alike.max(axis=0))
    return np.where(namesake.any(axis=0), namesake, closest)
