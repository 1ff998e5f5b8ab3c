"""The public data sets' readers, on small invented files, and the built-in corpus."""

import json
import tarfile
import zipfile

import numpy as np
import pytest

from topicweave.corpus import euro, networks
from topicweave.corpus.builtin import docstrings

# Streams -22 and -14 are in the area table, and 463 is not. What follows :users is no valid EDN,
# so a reader that looked at it would fail.
PROGRAMME = """{:timeslots {1 {:schedule "Monday"}}, :streams {-22 {:name "Supply "},
-14 {:name "Traffic"}, 463 {:name "Keynotes"}}, :keywords {1 {:name "Routing"}, 2 {:name "Cost"}},
:sessions {5 {:name "First", :stream -22}, 6 {:name "Second", :stream -14}, 7 {:stream 463}},
:papers {12 {:title "Trucks", :abstract nil, :session 6, :keyword1 99},
11 {:title "The truck", :abstract "Queues of a queue", :session 5, :keyword1 2, :keyword3 1},
13 {:title "Opening", :abstract "Welcome", :session 7}}, :users {1 ]) "never read"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A folder whose files are taken as verified."""
    for module in euro, networks:
        monkeypatch.setattr(module, "fetch_all", lambda prefix, at: sorted(at.glob(f"{prefix}*")))
    return tmp_path


def named_links(corpus):
    return {(corpus.ids[i], corpus.ids[j]) for i, j in zip(*corpus.links.nonzero(), strict=True)}


def test_euro_2012_has_areas_and_no_keynotes(folder):
    (folder / "euro25.edn").write_text(PROGRAMME)
    supply = "Production Management & Supply Chain Management"
    assert euro.programme_table(folder, 2012).to_numpy().tolist() == [
        ["11", "The truck", "Queues of a queue", "Cost; Routing", supply, "Supply", "5"],
        ["12", "Trucks", "", "", "Logistics, Transportation, Traffic", "Traffic", "6"],
    ]


def test_euro_2013_keeps_every_stream_and_has_no_areas(folder):
    (folder / "euro26.edn").write_text(PROGRAMME)
    table = euro.programme_table(folder, 2013)
    assert table["stream"].tolist() == ["Supply", "Traffic", "Keynotes"]
    assert set(table["area"]) == {""}


def test_euro_counts_lemmas_without_stop_words(folder):
    (folder / "euro25.edn").write_text(PROGRAMME)
    corpus = euro.conference(folder, 1, ["stream", "session"])
    assert corpus.vocabulary == ["queue", "truck"]
    assert corpus.counts.toarray().tolist() == [[2, 1], [0, 1]]
    assert corpus.labels.tolist() == [["Supply", "5"], ["Traffic", "6"]]
    assert euro.conference(folder, 2, ["stream"]).vocabulary == ["truck"]


@pytest.mark.parametrize("zipped", [True, False])
def test_a_linqs_link_line_names_the_cited_document_first(folder, monkeypatch, zipped):
    files = {"set.content": "a 1 0 x\nb 0 1 y\n", "set.cites": "a b\na unknown\n"}
    with zipfile.ZipFile(folder / "set.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(f"set/{name}", text)
            (folder / name).write_text(text)
    if zipped:
        corpus = networks.citations(folder, "set")
    else:
        monkeypatch.setattr(networks, "fetch_all", lambda *_: [folder / name for name in files])
        corpus = networks.web_pages(folder, "set")
    assert named_links(corpus) == {("b", "a")}
    assert corpus.labels.tolist() == [["x"], ["y"]]


def test_arnetminer_keeps_common_words_and_references_within_the_set(folder):
    with tarfile.open(folder / "aminer.tar.gz", "w:gz") as tar:
        for n, extra in enumerate(["<abstract>Rare graphs</abstract>", "", ""]):
            references = f"<references><reference>{n + 1}</reference></references>"
            path = folder / f"paper_{n}.xml"
            path.write_text(f'<paper id="{n}"><title>The graphs</title>{extra}{references}</paper>')
            tar.add(path, f"Firebase/public/xml/{path.name}")
    corpus = networks.arnetminer(folder)
    assert corpus.vocabulary == ["graphs"]
    assert corpus.counts.toarray().ravel().tolist() == [2, 1, 1]
    assert named_links(corpus) == {("0", "1"), ("1", "2")}


def test_twitter_keeps_the_own_words_and_mentions_of_active_accounts(folder):
    texts = ["Budget &amp; @ACCOUNT1 @quiet https://example.org/page QT @account2 quoted"]
    texts += ["RT @account3 repeated"] * 19
    tweets = [{"screen_name": f"Account{n}", "text": text} for n in range(15) for text in texts]
    tweets += [{"screen_name": "quiet", "text": "budget @account1"}] * 19
    (folder / "congresstweets").mkdir()
    (folder / "congresstweets/2020-10-01.json").write_text(json.dumps(tweets))
    corpus = networks.twitter(folder)
    assert corpus.vocabulary == ["budget"]
    assert len(corpus.ids) == 15
    assert named_links(corpus) == {(f"account{n}", "account1") for n in range(15) if n != 1}


def test_the_built_in_corpus_is_a_labelled_network():
    corpus = docstrings()
    assert corpus.counts.shape == (len(corpus.ids), len(corpus.vocabulary))
    assert len(corpus.ids) > 1000
    assert corpus.counts.sum(axis=1).min() > 0
    kmeans = "sklearn.cluster.KMeans"
    assert corpus.labels[corpus.ids.index(kmeans)].tolist() == ["sklearn", "sklearn.cluster"]
    assert (kmeans, "sklearn.cluster.MiniBatchKMeans") in named_links(corpus)
    citing, cited = corpus.links.nonzero()
    assert len(citing) > 1500
    assert np.mean(corpus.labels[citing, 1] == corpus.labels[cited, 1]) > 0.8
