"""Each input format, against one network written out by hand."""

import json
from pathlib import Path

import numpy as np
import pytest
from omegaconf import OmegaConf

from topicweave.corpus.links import reference_pairs, resolve
from topicweave.corpus.linqs import parse_linqs
from topicweave.corpus.own import own_corpus
from topicweave.errors import InputError

DOCS = "id,title,abstract\n1,Graphs,trees of graphs\n2,Trees,\n3,Queues,graphs\n"
COUNTS, LINKS = [[2, 1], [0, 1], [1, 0]], [[0, 1, 1], [0, 0, 0], [0, 1, 0]]
CONTENT = "1\t2\t1.0\tA\n2\t0.0\t1\tB\n\n3 1e0 0 A\r\n"


def work(number, title, index, cited):
    url = "https://openalex.org/W{}".format
    fields = {"id": url(number), "display_name": title, "keywords": [{"display_name": "nested"}]}
    fields["referenced_works"] = [url(n) for n in cited]
    return fields | ({"abstract_inverted_index": index} if index else {})


WORKS = [
    work(1, "Graphs", {"trees": [0], "of": [1], "graphs": [2]}, [2, 3, 9]),
    work(2, "Trees", None, []),
    work(3, "Queues", {"graphs": [0]}, [2]),
]
FORMATS = {
    "link table": {"d.csv": DOCS, "l.csv": "Cited;Citing\n2;1\n3;1\n2;3\n2;3\n9;3\n2;2\n;2\n"},
    "bare links": {"d.csv": DOCS, "l.txt": "1 2\n1 3\n3 2\n"},
    "bare links, the first from outside": {"d.csv": DOCS, "l.csv": "8,9\n1,2\n,\n1,3\n3,2\n"},
    "references": {
        "d.csv": "id,text,references\n1,graphs trees graphs,2; 3; 9\n2,trees,\n3,graphs,['2']\n"
    },
    "openalex": {"d.jsonl": "\n".join(map(json.dumps, WORKS))},
    "openalex page": {"d.json": json.dumps({"meta": {}, "results": WORKS})},
    "aminer": {
        "d.txt": "3\n#*Graphs\n#@Trees\n#t1999\n#cTrees\n#index1\n#%2\n#%3\n#!trees of\ngraphs\n\n"
        "#*Trees\n#index2\n#%\n\n#* Queues\n#index 3\n#% 2\n#! graphs"
    },
    "linqs": {"d.content": CONTENT, "d.cites": "2\t1\n3 1\n2\t3\n"},
}


def load(folder, files, **options):
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return own_corpus(*(str(folder / name) for name in files if name != "d.cites"), **options)


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_network(tmp_path, name):
    corpus = load(tmp_path, FORMATS[name])
    assert corpus.counts.toarray().tolist() == COUNTS
    assert corpus.links.toarray().tolist() == LINKS
    assert corpus.vocabulary == (None if name == "linqs" else ["graphs", "trees"])


def test_a_count_of_citations_is_no_link(tmp_path):
    assert not load(tmp_path, {"d.csv": "id,text,Cites\n1,graphs,2\n2,graphs,1\n"}).links.nnz


def test_labels_run_from_coarse_to_fine(tmp_path):
    files = {"d.csv": "id,text,kind,area\n1,graphs,a,X\n2,graphs,b,X\n"}
    assert load(tmp_path, files, label_column="kind").labels.tolist() == [["X", "a"], ["X", "b"]]
    assert load(tmp_path, {"d.csv": DOCS}).labels is None
    partly = {"d.csv": "id,text,label\n1,graphs,a\n2,graphs,\n"}
    assert load(tmp_path, partly).labels.tolist() == [["a"], [""]]


def test_the_hydra_data_set_takes_any_path_from_the_environment(tmp_path, monkeypatch):
    (path := tmp_path / "café, (1) ${x}.csv").write_text(DOCS)
    monkeypatch.setenv("TOPICWEAVE_DOCUMENTS", str(path))
    monkeypatch.setenv("TOPICWEAVE_LINKS", "")
    dataset = OmegaConf.load(Path(__file__).parents[1] / "conf" / "dataset" / "own.yaml")
    assert own_corpus(dataset.documents, dataset.links).counts.toarray().tolist() == COUNTS


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"d.csv": DOCS, "l.csv": "source,target\n1.0,2.0\n"}, "l.csv: .*0 of 1.*'1.0' is not '1'"),
        ({"d.csv": DOCS, "l.csv": "older,newer\n2,1\n"}, "l.csv, row 1: no column .*'source'"),
        ({"d.csv": "id,text,references\n1,graphs,W7\n"}, "d.csv: no link can be used"),
        ({"d.csv": "id,text\n1,the\n2,the\n"}, "d.csv: No word"),
        ({"d.txt": "#*A\n#index1\n\n#*B\n#index1\n"}, "row 4: the id '1' is repeated from row 1"),
        ({"d.txt": "#*A\n#index1\n\n#index2\n"}, "line 4: a second #index"),
        ({"d.jsonl": '{"id": 1, "abstract_inverted_index": "x"}'}, "row 1: abstract_inverted"),
        ({"d.content": "1 0 1 A\n2 1 B\n"}, "line 2: 1 counts, where the first line has 2"),
        ({"d.content": "1 0 1 A\n1 1 0 B\n"}, "line 2: the id '1' is repeated from line 1"),
        ({"d.content": "1 0 1 A\n2 nan 0 B\n"}, "line 2: expected an id, counts"),
        ({"d.content": "1 0 -1 A\n"}, "line 1: expected an id, counts"),
        ({"d.content": CONTENT, "d.cites": "1 2\n3\n"}, "d.cites, line 2: expected two ids"),
    ],
)
def test_bad_input_is_named(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, files)


def test_linqs_counts_agree_with_numpy():
    cells = np.random.default_rng(0).choice(["0", "0.0", "0e0", "1", "10", "0.5"], (20, 30))
    content = "\n".join(f"p{n} {' '.join(row)} label" for n, row in enumerate(cells))
    counts = parse_linqs(content, "", "x").counts
    np.testing.assert_array_equal(counts.toarray(), cells.astype(float))
    assert counts.data.all()


def test_references_are_not_cut_inside_ids_or_prose():
    doi = "10.1/(a)1:2;2-x"
    assert reference_pairs("a", [f"{doi}; b"], {"a", "b", doi}) == [("a", doi), ("a", "b")]
    prose = "On graphs, 2, 3"
    assert reference_pairs("1", [prose], {"1", "2", "3"}) == [("1", prose)]


def test_every_link_is_accounted_for():
    links = resolve([("a", "b"), ("a", "b"), ("a", "a"), ("b", "x"), ("y", "b")], ["a", "b"])
    assert links.account == (
        "1 of 5 links resolved. With an unknown id: 2, such as 'b' citing 'x'. "
        "From a document to itself: 1. Repeated: 1."
    )
    links = resolve([("n", "b"), ("b", "n"), ("b", "a")], ["n", "b"], fitted=["a", "b"])
    assert links.matrix.toarray().tolist() == [[0, 1], [1, 0]]
