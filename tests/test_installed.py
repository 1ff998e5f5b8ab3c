"""The wheel, used far from the checkout; and the notebooks."""

import subprocess
import sys
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]


def test_the_wheel_fits_and_runs_the_demo(tmp_path, monkeypatch, fresh_python):
    monkeypatch.chdir(tmp_path)
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--no-build-isolation", ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run([*pip, "install", "--no-deps", "--target", site, wheel], check=True)

    def installed(*arguments):
        return fresh_python(*arguments, PYTHONPATH=str(site), TOPICWEAVE_MIRROR="nowhere")

    script = "from topicweave.replication.sweeps.app import CONF; print(CONF)"
    assert Path(installed("-c", script).strip()) == site / "topicweave" / "conf"

    texts = ["stars orbit galaxies", "galaxies and stars", "bread needs flour", "flour and bread"]
    pd.DataFrame({"id": list("abcd"), "text": texts}).to_csv("docs.csv", index=False)
    installed(site / "bin" / "topicweave", "fit", "docs.csv", "--topics", "2", "--out", "fit")
    a, b, c, d = pd.read_csv("fit/documents.csv")["topic"]
    assert a == b != c == d

    out = tmp_path / "démo (1), again"
    installed(site / "bin" / "topicweave", "reproduce", "demo", "--out", out)
    figures = {path.name[:12] for path in out.glob("figures/*.png")}
    assert figures >= {f"ranktopic-{n:02}" for n in (1, 2, *range(5, 14))}
    assert figures >= {f"hierarchy-{n:02}" for n in (1, 2, 3)}
    table = pd.read_csv(out / "tables" / "table1.csv")
    assert (len(table), set(table["data"])) == (6 * 3, {"stand-in"})
    assert not (out / "data" / "raw").exists()


@pytest.mark.parametrize("name", ["ranktopic", "hierarchy"])
def test_a_notebook_runs_and_is_committed_with_its_outputs(name, tmp_path):
    def kinds(notebook):
        cells = (cell for cell in notebook.cells if cell.cell_type == "code")
        return [[out.output_type for out in cell.outputs] for cell in cells]

    notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", as_version=4)
    committed = kinds(notebook)
    assert any(committed)
    assert kinds(NotebookClient(notebook).execute(cwd=str(tmp_path))) == committed
