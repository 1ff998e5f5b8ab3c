"""The saved format: faithful to the estimators of today, and to the files of every release."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from typer.testing import CliRunner

from topicweave.cli import app
from topicweave.cli.network import Model
from topicweave.corpus.planted import planted
from topicweave.errors import InputError
from topicweave.network.fit import estimator
from topicweave.network.saved import SavedModel

DATA = Path(__file__).with_name("data")
NEW = """id,text,references
plain,The graph's edges and vertices; a zebra's queue,
scripts,CAFÉ caf&eacute; <i>Очередь</i> 图论 https://example.org/graphs,
citing,edges waiting,q1; q2
empty,of the,g1
"""
# What the first release gave for each document: its share of topic 1. Never change these numbers
# or write the files again. They hold invented text, and cover the three kinds of folding.
VERSION_1 = {
    "weavetopic": [0.70042, 0.29942, 0.46138, 0.55543],
    "lda": [0.25947, 0.74099, 0.50031, 0.5],
    "rtm": [0.73932, 0.26035, 0.04273, 0.95121],
}


@pytest.mark.parametrize("name", VERSION_1)
def test_a_version_1_file_gives_the_topics_that_it_always_gave(tmp_path, name):
    (new := tmp_path / "new.csv").write_text(NEW, encoding="utf-8")
    arguments = ["apply", DATA / f"version-1-{name}.npz", new, "--out", tmp_path / "out.csv"]
    CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    found = pd.read_csv(tmp_path / "out.csv")
    assert (found.words.tolist(), found.unseen_words.tolist()) == ([4, 4, 2, 0], [1, 0, 0, 0])
    np.testing.assert_allclose(found.share_1, VERSION_1[name], atol=1e-4)


@pytest.mark.parametrize("name", Model)
@pytest.mark.parametrize("unit", [1, 0.3])
def test_a_saved_model_does_what_its_estimator_does(tmp_path, name, unit):
    """If an estimator's `transform` changes, `Folding` must follow without changing old files."""
    corpus = planted(60, n_topics=3, n_words=100)
    X, links = corpus.counts * np.float32(unit), corpus.links
    model = estimator(name)(3, random_state=0).fit(X, links=links)
    SavedModel.of(model, None, corpus.ids).save(tmp_path / "model.npz")
    new = sparse.vstack([X[1:] * np.float32(0.1), sparse.csr_array((1, 100), dtype="f4")], "csr")
    shares = SavedModel.load(tmp_path / "model.npz").transform(new, links)
    np.testing.assert_allclose(shares, model.transform(new, links=links), atol=1e-4)


def test_other_files_do_not_pass_for_models(tmp_path):
    good = DATA / "version-1-weavetopic.npz"
    path, arrays = tmp_path / "model.npz", dict(np.load(good))
    path.write_bytes(good.read_bytes()[:-50])
    with pytest.raises(InputError, match="damaged"):
        SavedModel.load(path)
    np.savez(path, **arrays | {"doc_topics": arrays["doc_topics"].astype(object)})
    with pytest.raises(InputError, match="damaged"):
        SavedModel.load(path)
    np.savez(path, header=np.frombuffer(json.dumps({"format_version": 2}).encode(), np.uint8))
    with pytest.raises(InputError, match="format version 2"):
        SavedModel.load(path)
