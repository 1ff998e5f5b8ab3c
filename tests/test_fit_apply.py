"""`fit` and `apply` as a user runs them, and the report in a real browser."""

import shutil
import subprocess
import sys
import threading
from functools import partial

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright
from tqdm import tqdm
from typer.testing import CliRunner

from topicweave import progress
from topicweave.cli import app
from topicweave.cli.network import Model
from topicweave.errors import InputError
from topicweave.network.saved import SavedModel

THEMES = {
    "g": "graphs vertices edges colouring cliques matchings",
    "q": "queues servers arrivals waiting customers café",
}
MARKUP = '<b>=1+1</b> <script>document.title = "run"</script>'
CHROMIUM = shutil.which("chromium")


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def table(path):
    return pd.read_csv(path, dtype={"id": str}, keep_default_na=False, na_values={"topic": ""})


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    """Two themes of 20 papers, each citing its theme's first; three queue papers also cite g0."""
    folder, rng = tmp_path_factory.mktemp("inputs"), np.random.default_rng(0)
    rows = [
        (f"{theme}{n}", f"{theme.upper()} {n}", " ".join(rng.choice(words.split(), 30)))
        for theme, words in THEMES.items()
        for n in range(20)
    ]
    rows[0] = ("g0", MARKUP, rows[0][2])
    links = [(f"{theme}{n}", f"{theme}0") for theme in THEMES for n in range(1, 20)]
    links += [("q1", "g0"), ("q2", "g0"), ("q3", "g0"), ("q1", "elsewhere")]
    documents = pd.DataFrame([*rows, ("007", "=1+1", "of the")], columns=["id", "title", "text"])
    documents.to_csv(folder / "papers.csv", index=False)
    pd.DataFrame(links, columns=["source", "target"]).to_csv(folder / "links.csv", index=False)
    (folder / "new.csv").write_text(
        "id,text\nNA,graph edge zebra\nb,queues café\nc,zebra\n", "utf-8"
    )
    return folder


def fit(inputs, out, *options):
    files = inputs / "papers.csv", "--links", inputs / "links.csv"
    return run("fit", *files, "--topics", 2, "--out", out, *options)


@pytest.fixture(scope="module")
def fitted(inputs, tmp_path_factory):
    out = tmp_path_factory.mktemp("fitted")
    said = fit(inputs, out).stdout
    assert "41, from the columns 'id', 'title', 'text'." in said
    assert "41 of 42 links resolved" in said
    return out


@pytest.mark.parametrize("model", Model)
def test_every_model_fits_is_saved_and_applies(inputs, tmp_path, model):
    fit(inputs, tmp_path, "--model", model)
    documents = table(tmp_path / "documents.csv").set_index("id")
    graphs, queues = int(documents.topic["g5"]), int(documents.topic["q5"])
    assert documents.topic.iloc[:40].tolist() == [graphs] * 20 + [queues] * 20
    assert graphs != queues
    assert documents[f"rank_{graphs}"]["g0"] == documents[f"rank_{queues}"]["q0"] == 1
    np.testing.assert_allclose(documents.filter(like="share_").sum(axis=1), 1, atol=1e-6)

    run("apply", tmp_path / "model.npz", inputs / "new.csv", "--out", tmp_path / "batch.csv")
    batch = table(tmp_path / "batch.csv")
    assert batch.topic.fillna(0).tolist() == [graphs, queues, 0]
    assert (batch.id.tolist(), batch.unseen_words.tolist()) == (["NA", "b", "c"], [1, 0, 1])
    (tmp_path / "one.csv").write_text("id,text\nNA,graph edge zebra\n")
    run("apply", tmp_path, tmp_path / "one.csv", "--out", tmp_path / "alone.csv")
    assert table(tmp_path / "alone.csv").iloc[0].tolist() == batch.iloc[0].tolist()


def test_tables_say_what_was_planted(fitted):
    documents, topics = table(fitted / "documents.csv"), table(fitted / "topics.csv")
    g, q = int(documents.topic[0]), int(documents.topic[20])
    topics = topics.set_index("topic").loc[[g, q]]
    assert [set(words.split(", ")) for words in topics.words] == [
        set(words.split()) for words in THEMES.values()
    ]
    assert topics[[f"cites_{g}", f"cites_{q}"]].to_numpy().tolist() == [[19, 0], [3, 19]]
    assert topics.documents.tolist() == [20, 20]
    empty = documents.iloc[-1]
    assert (empty.id, empty.title, empty.words, empty.note[:5]) == ("007", "'=1+1", 0, "empty")
    assert pd.isna(empty.topic)


def test_fitting_again_gives_the_same_bytes(inputs, fitted, tmp_path):
    fit(inputs, tmp_path, "--model", "plsa")
    fit(inputs, tmp_path)
    assert contents(tmp_path) == contents(fitted)


def test_a_new_document_without_words_takes_the_topic_that_it_cites(inputs, fitted, tmp_path):
    (links := tmp_path / "links.csv").write_text("source,target\nc,q4\nc,q5\nc,b\n")
    said = run("apply", fitted, inputs / "new.csv", "--links", links, "--out", tmp_path / "new.csv")
    assert "2 of 3 links resolved" in said.stdout
    assert table(tmp_path / "new.csv").topic[2] == table(fitted / "documents.csv").topic[24]


def test_a_failure_while_writing_changes_nothing(inputs, fitted, tmp_path, monkeypatch):
    def fail(*_):
        raise OSError("disk full")

    shutil.copytree(fitted, tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr(SavedModel, "save", fail)
    with pytest.raises(OSError, match="disk full"):
        fit(inputs, tmp_path, "--model", "plsa")
    assert contents(tmp_path) == contents(fitted)


def test_users_files_are_never_overwritten(inputs, fitted, tmp_path):
    own = shutil.copy(inputs / "papers.csv", tmp_path / "documents.csv")
    with pytest.raises(InputError, match="is an input"):
        run("fit", own, "--out", tmp_path)
    with pytest.raises(InputError, match="is an input"):
        run("apply", fitted, own, "--out", own)
    with pytest.raises(InputError, match="is not as `topicweave fit` wrote it"):
        fit(inputs, tmp_path)
    assert contents(tmp_path) == {"documents.csv": (inputs / "papers.csv").read_bytes()}


def test_requests_beyond_the_limits_are_refused(inputs, tmp_path, monkeypatch):
    assert fit(inputs, tmp_path, "--topics", 10**9).exit_code == 2
    with pytest.raises(InputError, match="more than the 41 documents"):
        fit(inputs, tmp_path, "--topics", 42)
    monkeypatch.setattr("topicweave.network.fit.MAX_CELLS", 50)
    with pytest.raises(InputError, match="limit of 50 cells"):
        fit(inputs, tmp_path)


def test_the_command_prints_a_message_and_no_traceback(tmp_path):
    command = [sys.executable, "-c", "from topicweave.cli import main; main()", "fit", "a.csv"]
    (tmp_path / "a.csv").write_text("id,title\n1,x\n1,y\n")
    done = subprocess.run([*command, "--out", "out"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.endswith("Error: a.csv, row 3: the id '1' is repeated from row 2.\n")
    assert "Traceback" not in done.stderr and not (tmp_path / "out").exists()


def test_long_work_shows_a_clock(monkeypatch):
    shown = threading.Event()

    class Terminal:
        def write(self, text):
            if "Fitting [" in text:
                shown.set()

    monkeypatch.setattr(progress, "_PATIENCE", 0.01)
    monkeypatch.setattr(progress, "tqdm", partial(tqdm, file=Terminal()))
    with progress.working("Fitting"):
        assert shown.wait(60)


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")
def test_the_report_in_a_browser(fitted):
    address, graphs = (fitted / "report.html").as_uri(), table(fitted / "documents.csv").topic[0]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page, events = browser.new_page(viewport={"width": 400, "height": 900}), []
        page.on("request", lambda request: events.append(request.url))
        page.on("console", lambda message: events.append(message.text))
        page.goto(address)
        expect(page).to_have_title("Topics in papers.csv")
        cells = page.locator("#citations tbody td").all_inner_texts()
        assert sorted(cells) == ["", "19", "19", "3"]
        expect(page.locator("#citations tbody td").last).to_be_in_viewport()

        page.locator("#overview").get_by_text("vertices").click()
        section = page.locator(f"#topic-{graphs:.0f}")
        expect(section.locator(".title").first).to_be_in_viewport()
        expect(section.locator(".title").first).to_have_text(MARKUP)
        expect(section.locator(".title").nth(10)).to_be_hidden()
        section.locator("summary").click()
        expect(section.locator(".title").nth(10)).to_be_visible()
        assert page.locator("b, script").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 400
        assert events == [address]
