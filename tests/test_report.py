"""Verdicts, and the committed report."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from topicweave.replication.report.build import build
from topicweave.replication.report.summary import summary
from topicweave.replication.report.verdicts import Check, better, judge, within

RESULTS = Path(__file__).parents[1] / "results"
PASSES, UNDECIDED, FAILS = (Check(outcome, "text", outcome) for outcome in (1, 0, -1))


@pytest.mark.parametrize(("low", "outcome"), [(-0.49, 1), (-0.48, 0), (4.48, 0), (4.49, -1)])
def test_a_check_is_a_t_interval(low, outcome):
    # The mean is 2, the standard error 1/√3, and t is 4.303 with two degrees of freedom.
    check = within("x", pd.Series([1.0, 2.0, 3.0]), low)
    assert (check.outcome, check.text) == (outcome, "x: 2.000 ± 2.484")


def test_rivals_are_paired_by_seed_and_judged_in_the_metrics_direction():
    ours, theirs = pd.Series({0: 1.0, 1: 9.0, 2: 5.0}), pd.Series({2: 5.11, 1: 9.1, 0: 1.1})
    assert better("", "ncut", ours, theirs).outcome == 1
    assert better("", "nmi", ours, theirs).outcome == -1
    with pytest.raises(ValueError, match="a value for each"):
        better("", "nmi", ours, theirs.drop(1))


@pytest.mark.parametrize(
    ("data", "checks", "printed", "verdict"),
    [
        ("original", [PASSES, PASSES], [PASSES], "holds"),
        ("original", [PASSES], [FAILS], "holds only under our reading"),
        ("original", [PASSES, UNDECIDED], [], "inconclusive"),
        ("original", [UNDECIDED, FAILS], [PASSES], "does not hold"),
        ("stand-in", [PASSES], [], "consistent"),
        ("stand-in", [PASSES, FAILS], [], "inconsistent"),
    ],
)
def test_verdicts(data, checks, printed, verdict):
    assert judge("paper", "claim", data, checks, printed).verdict == verdict


def test_a_summary_averages_within_a_seed_first_and_names_stand_ins():
    rows = pd.DataFrame({"seed": [0, 0, 1], "value": [0.1, 0.3, 0.4]})
    rows = rows.assign(dataset="twitter", data="stand-in", metric="nmi")
    table = summary(rows, ["dataset"], ["metric"])
    assert table.to_dict("records") == [{"Dataset": "Twitter (stand-in)", "NMI": "0.300 ± 0.141"}]


def test_the_committed_report_follows_from_the_committed_measurements(
    tmp_path, fresh_python, monkeypatch
):
    shutil.copytree(RESULTS / "measurements", tmp_path / "results" / "measurements")
    monkeypatch.chdir(tmp_path)
    fresh_python(RESULTS.parent / "experiments" / "report.py", TOPICWEAVE_MIRROR="nowhere")
    for path in [RESULTS / "README.md", RESULTS / "metrics.json", *RESULTS.glob("tables/*")]:
        assert (tmp_path / "results" / path.relative_to(RESULTS)).read_bytes() == path.read_bytes()
    drawn = sorted(path.name for path in tmp_path.glob("results/figures/*"))
    assert drawn == sorted(path.name for path in RESULTS.glob("figures/*"))
    page = (RESULTS / "README.md").read_text(encoding="utf-8")
    assert all(f"(figures/{name})" in page for name in drawn if name.endswith(".png"))


def test_the_same_measurements_give_the_same_bytes(tmp_path):
    for folder in "ab":
        build([RESULTS / "measurements" / "example.csv"], tmp_path / folder / "r.md", whole=False)
    first, second = (
        [f.read_bytes() for f in sorted(tmp_path.glob(f"{x}/figures/*"))] for x in "ab"
    )
    assert len(first) == 4
    assert first == second
