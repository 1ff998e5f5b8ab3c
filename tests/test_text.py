"""Tokenising and counting."""

import unicodedata
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from topicweave.corpus.languages import preprocessing_for
from topicweave.corpus.text import Preprocessing, count_terms, tokenise
from topicweave.errors import InputError


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Naïve CAFÉ-goers’ Straße", "naïve café goers straße"),
        ("İstanbul Теория графов", "istanbul теория графов"),
        ("हिन्दी भाषा 한국어", "हिन्दी भाषा 한국어"),
        ("用GPU学习。データ", "用 gpu 学习 デー ータ"),
        ("น้ำดี", "น้ํา าดี"),
        ("eﬃcient algo\u00adrithms", "efficient algorithms"),
        ("<i>p53</i> &amp; 2012 x https://example.org/page <jats:p>H2O", "p53 h2o"),
        ("见https://example.org/a。主题 caf&eacute; &lt;p&gt;", "见 主题 café"),
    ],
)
def test_words_of_any_script(text, words, form):
    assert tokenise(unicodedata.normalize(form, text)) == words.split()


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.lists(st.text("abÉe\u0301 \n-1主题")))
def test_counts_agree_with_counting_each_text_alone(texts):
    texts = [*texts, "word"]
    counts, vocabulary = count_terms(texts, Preprocessing(None, frozenset()), min_documents=1)
    for text, row in zip(texts, counts.toarray(), strict=True):
        assert Counter(dict(zip(vocabulary.words, row, strict=True))) == Counter(tokenise(text))


def test_stems_are_shown_as_words_and_unseen_words_are_counted():
    counts, vocabulary = count_terms(["Queries, queries and studies", "The query studies", "once"])
    assert vocabulary.words == ["queries", "studies"]
    assert counts.toarray().tolist() == [[2, 1], [1, 1], [0, 0]]
    counts, unseen = vocabulary.count(["querying the zebra, zebra", ""])
    assert (counts.toarray().tolist(), unseen.tolist()) == ([[1, 0], [0, 0]], [2, 0])


def test_words_that_were_seen_outlast_a_change_of_stemmer():
    counts, vocabulary = count_terms(texts := ["queries studies", "query studied"])
    changed = replace(vocabulary, preprocessing=Preprocessing(stemmer=None))
    assert changed.count(texts)[0].toarray().tolist() == counts.toarray().tolist()


def test_stop_words_and_stems_follow_the_language():
    german = ["Die Bäume und der Graph sind nicht neu", "Der Baum ist nicht die Lösung und bleibt"]
    assert count_terms(german, preprocessing_for(german))[1].terms == ["baum"]
    assert "und" in count_terms(german, preprocessing_for(german, "none"))[1].terms
    assert preprocessing_for(["De Bruijn graphs", "Die casting", "Queues"]) == Preprocessing()
    with pytest.raises(InputError, match="Unknown language 'klingon'"):
        preprocessing_for(german, "klingon")
