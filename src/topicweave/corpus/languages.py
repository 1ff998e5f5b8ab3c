"""The preprocessing that suits a corpus's language."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress

import Stemmer
import stopwordsiso
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from topicweave.corpus.text import Preprocessing, tokenise
from topicweave.errors import InputError

_SAMPLE = 400  # texts


def preprocessing_for(texts: Sequence[str], language: str | None = None) -> Preprocessing:
    """For `language` (an ISO 639-1 code, or "none"), or else for the languages of the texts.

    English stop words always go, since few collections of papers are free of English.
    """
    language = language and language.lower()
    if language == "none":
        return Preprocessing(None, frozenset())
    if language and not stopwordsiso.has_lang(language):
        codes = ", ".join(sorted(stopwordsiso.langs()))
        raise InputError(f"Unknown language {language!r}. Choose none, or one of {codes}.")
    languages = [language] if language else _languages(texts)
    stop_words = ENGLISH_STOP_WORDS.union(*map(_stop_words, languages))
    with suppress(KeyError):  # Snowball has no stemmer for some languages
        Stemmer.Stemmer(languages[0])
        return Preprocessing(languages[0], stop_words)
    return Preprocessing(None, stop_words)


def _languages(texts: Sequence[str]) -> list[str]:
    """The languages of a twentieth or more of the texts, commonest first, told by stop words."""
    spoken_in = defaultdict(list)
    for language in sorted(stopwordsiso.langs()):
        for word in _stop_words(language):
            spoken_in[word].append(language)
    votes: Counter[str] = Counter()
    for text in texts[:: len(texts) // _SAMPLE + 1]:
        if words := set(tokenise(text[:500])):
            hits = Counter(language for word in words for language in spoken_in.get(word, ()))
            hits["en"] += 1  # one stray "de" or "van" makes no text foreign
            votes[max(sorted(hits), key=lambda language: (hits[language], language == "en"))] += 1
    return [language for language, n in votes.most_common() if n >= votes.total() / 20] or ["en"]


def _stop_words(language: str) -> frozenset[str]:
    if language == "en":  # the other list would drop "research", "computer" and "information"
        return ENGLISH_STOP_WORDS
    return frozenset(word.lower() for word in stopwordsiso.stopwords(language))
