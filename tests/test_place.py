"""`place` as a programme chair runs it, and its parts against independent values."""

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.special import softmax
from typer.testing import CliRunner

from topicweave.cli import app
from topicweave.cli.programme import Method
from topicweave.errors import InputError
from topicweave.programme import place as placing
from topicweave.programme.capacity import LEAST_BID, assign
from topicweave.programme.names import ancestry
from topicweave.programme.rehearsal import Outcome, rehearse
from topicweave.programme.scorers import Evidence, Scorer
from topicweave.replication.programme import reliability

THEMES = {
    "Graphs": "vertices edges colouring cliques matchings trees",
    "Queues": "servers arrivals waiting customers buffers café",
    "Energy": "wind turbines grid electricity storage solar",
}
TRUTH = list(np.repeat(list(THEMES), 3))
ADDED = ["stream", "confidence", *placing.SUGGESTIONS, "words", "review", "suggested"]


def papers(each, seed=0, themes=THEMES):
    rng = np.random.default_rng(seed)
    rows = [
        (f"{stream}{n}", *(" ".join(rng.choice(words.split(), k)) for k in (3, 15)), stream)
        for stream, words in themes.items()
        for n in range(each)
    ]
    return pd.DataFrame(rows, columns=["id", "title", "abstract", "stream"])


def capacities(*places):
    return pd.DataFrame({"stream": list(THEMES), "capacity": places})


@pytest.fixture
def new():
    return papers(3, seed=1).assign(stream="")


@pytest.fixture
def place(tmp_path):
    """Run the command on some frames; return the sheet that it wrote and what it said."""

    def run(new, *options, pasts=None, streams=None, out="out.csv"):
        def saved(frame, name):
            frame.to_csv(tmp_path / name, index=False)
            return str(tmp_path / name)

        arguments = ["place", saved(new, "new.csv"), "--out", str(tmp_path / out), *options]
        for year, past in enumerate(pasts or [papers(8)]):
            arguments += ["--past", saved(past, f"past{year}.csv")]
        if streams is not None:
            arguments += ["--streams", saved(streams, "streams.csv")]
        said = CliRunner().invoke(app, arguments, catch_exceptions=False).stdout
        read = pd.read_excel if out.endswith("xlsx") else pd.read_csv
        return read(tmp_path / out, dtype=str, keep_default_na=False), said

    return run


@pytest.mark.parametrize("method", Method)
def test_papers_go_to_the_stream_whose_words_they_use(place, new, method):
    sheet, said = place(new.drop(columns="stream"), "--method", method)
    assert list(sheet) == ["id", "title", "abstract", *ADDED]
    assert list(sheet["stream"]) == list(sheet["stream_1"]) == TRUTH
    assert (sheet["confidence"].astype(float) > 0.5).all()
    for row in sheet.itertuples():
        assert {row.stream_1, row.stream_2, row.stream_3, row.stream_4} == {*THEMES, ""}
        assert set(row.words.split(", ")) <= set(f"{row.title} {row.abstract}".split())
    assert "24 past papers in 3 streams (5 folds): top-1 100.0%" in said


def test_new_streams_are_found_by_name_or_description(place, new):
    names = ["Cliques", "Waiting customers", "Track C", "Zymurgy"]
    streams = pd.DataFrame({"Track": names, "Description": ["", "", "wind, solar", ""]})
    sheet, said = place(new, streams=streams)
    assert list(sheet["stream"]) == list(np.repeat(names[:3], 3))
    assert "no paper uses the words of these new streams: Zymurgy." in said


@pytest.mark.parametrize("method", Method)
def test_streams_of_which_nothing_is_known_are_equally_likely(place, new, method):
    sheet, _ = place(new, "--method", method, streams=pd.DataFrame({"stream": ["X", "Y"]}))
    assert set(sheet["confidence"]) == {"0.5"}


def test_years_with_different_headers_are_joined_and_a_copy_counts_once(place, new):
    first = papers(8)[:16].rename(columns={"id": "#", "stream": "Track name"})
    second = papers(8)[8:].rename(columns={"title": "Proposal title", "stream": "Topic"})
    new = new.rename(columns={"id": "Paper ID", "title": "Paper Title"})
    sheet, said = place(new, "--stream-column", "Topic", pasts=[first, second])
    assert list(sheet["stream"]) == TRUTH
    assert "24 past papers" in said
    assert "Columns used: Paper ID, Paper Title, abstract, stream." in said


def test_each_column_option_applies_to_the_files_that_have_the_column(place, new):
    new = new.assign(Description=new["abstract"], title="", abstract=THEMES["Energy"])
    past = papers(8).rename(columns={"stream": "Topic"})
    sheet, _ = place(new, "--text-column=Description", "--stream-column=Topic", pasts=[past])
    assert list(sheet["stream"]) == TRUTH


def test_keywords_suffice_and_a_paper_without_words_is_flagged(place, new):
    new = new.assign(keywords=new["abstract"], title="", abstract="")
    new.loc[0, "keywords"] = ""
    sheet, _ = place(new)
    assert list(sheet["stream"][1:]) == TRUTH[1:]
    assert list(sheet["review"]) == ["no known words"] + [""] * 8
    assert sheet["confidence"][0] == "0.333"


def test_other_scripts(place):
    themes = {"图论": "顶点 着色问题 匹配算法", "Очереди": "серверы ожидание клиенты"}
    sheet, _ = place(papers(1, 1, themes).assign(stream=""), pasts=[papers(5, 0, themes)])
    assert list(sheet["stream"]) == list(themes)


def test_the_original_cells_survive_as_text(place, new, tmp_path):
    new = new.assign(id=["007", "7", "NA", *(str(n) * 19 for n in range(1, 7))], review="=1+1")
    sheet, _ = place(new, out="out.xlsx")
    assert list(sheet["id"]) == list(new["id"])
    assert list(sheet["review (original)"]) == ["=1+1"] * 9
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").active["E2"].data_type == "s"


def test_filled_cells_stay_and_teach_a_new_stream(place, new):
    ships = papers(4, themes={"Track Z": "ports vessels berths cranes"})
    ships.loc[2:, "stream"] = ""
    new.loc[0, "stream"] = "energy"
    sheet, _ = place(pd.concat([new, ships]))
    assert list(sheet["stream"]) == ["energy", *TRUTH[1:], *["Track Z"] * 4]
    assert sheet["stream_1"][0] == "Graphs"


def test_its_own_output_comes_back_unchanged(place, new):
    first, _ = place(new)
    pd.testing.assert_frame_equal(place(first)[0], first)


def test_only_an_untouched_suggestion_gives_way_to_the_chair(place, new):
    sheet, _ = place(new)
    sheet.loc[[0, 1], "review"] = "ok"
    sheet.loc[3, "stream"] = "Graphs"
    again, said = place(sheet, streams=capacities(3, 2, ""))
    assert list(again["stream"][:4]) == ["Graphs", "Graphs", "Energy", "Graphs"]
    assert list(again["review"][:4]) == ["ok", "ok", "first choice is full", ""]
    assert "moved 1 earlier suggestion " in said
    assert place(again)[0]["stream"][2] == "Energy"
    assert list(place(again, "--redo")[0]["stream"][:4]) == ["Graphs"] * 4


def test_too_few_places_are_reported_and_never_exceeded(place, new):
    sheet, said = place(new, streams=capacities(2, 0, 4))
    assert sheet["stream"].value_counts().to_dict() == {"Graphs": 2, "Energy": 4, "": 3}
    assert set(sheet["review"][sheet["stream"] == ""]) == {"no room"}
    assert "the capacities cannot be met" in said


def test_the_chair_may_overrule_the_stream_list(place, new):
    new.loc[:2, "stream"] = ["Graphs", "Graphs", "Posters"]
    sheet, said = place(new, streams=capacities(1, "", ""))
    assert list(sheet["stream"][:3]) == ["Graphs", "Graphs", "Posters"]
    assert list(sheet["review"][:3]) == ["over capacity", "over capacity", "not on the list"]
    assert "exceed the capacity of Graphs (2, not 1)" in said


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"streams": capacities(1, "few", 2)}, "streams.csv, row 3: the capacity 'few'"),
        ({"streams": pd.DataFrame({"stream": ["A", "a"]})}, "row 3: .* repeated from row 2"),
        ({"streams": pd.DataFrame({"stream": ["A", "Total"]})}, "row 3: .* looks like a total"),
        (
            {"streams": pd.DataFrame({"stream": ["A", "Total"], "description": ["x", "all"]})},
            "row 3: .* looks like a total",
        ),
        ({"pasts": [papers(2).assign(stream="")]}, "past0.csv: no paper has a stream"),
        ({"pasts": [papers(2).drop(columns="stream")]}, "no column is named 'stream'"),
        ({"new": papers(2).assign(id="1")}, "new.csv, row 3: the id '1' is repeated"),
        ({"out": "past0.csv"}, "is an input"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(place, new, tmp_path, inputs, message):
    with pytest.raises(InputError, match=message):
        place(**{"new": new} | inputs)
    assert not (tmp_path / "out.csv").exists()


@pytest.mark.parametrize("limit", ["MAX_STREAMS", "MAX_SCORES"])
def test_size_limits(place, new, monkeypatch, limit):
    monkeypatch.setattr(placing, limit, 2)
    with pytest.raises(InputError, match="above the limit of 2"):
        place(new)


@pytest.mark.parametrize("seed", range(12))
def test_the_auction_is_as_good_as_the_hungarian_method(seed):
    rng = np.random.default_rng(seed)
    scores, room = rng.normal(-3, 2, (30, 6)), rng.integers(0, 11, 6)
    seats = scores[:, np.repeat(np.arange(6), room)]
    best = seats[linear_sum_assignment(seats, maximize=True)]
    choice = assign(scores, room)
    placed = np.flatnonzero(choice >= 0)
    assert len(placed) == len(best)
    assert (np.bincount(choice[placed], minlength=6) <= room).all()
    assert scores[placed, choice[placed]].sum() >= best.sum() - 30 * LEAST_BID


def test_streams_continue_across_spellings_numbers_and_renaming():
    past = ["Modelling & Simulation", "Routing", "Revenue Management", "Forestry"]
    present = ["modeling and simulation", "Routing I", "Routing II", "Revenues Management", "Sport"]
    assert np.argwhere(ancestry(past, present)).tolist() == [[0, 0], [1, 1], [1, 2], [2, 3]]


def test_calibration_recovers_a_planted_temperature():
    rng = np.random.default_rng(0)
    scores = rng.normal(0, 4, (5000, 5))
    truth = rng.multinomial(1, softmax(scores / 2.5, axis=1)).argmax(axis=1)
    assert Outcome(scores, truth).temperature() == pytest.approx(2.5, rel=0.05)


def test_a_rehearsal_hides_the_tested_papers_their_sessions_and_half_the_streams():
    streams, sessions = np.arange(80) // 20, (np.arange(80) // 4).astype(str).astype(object)
    tested = []

    class Spy(Scorer):
        def __init__(self):
            self.areas = np.full(4, "")

        def score(self, rows, examples, sizes):
            shown, their_streams = examples.nonzero()
            assert not set(sessions[rows]) & set(sessions[shown])
            assert len(set(their_streams)) == 2
            tested.extend(rows)
            return Evidence(np.zeros((len(rows), 4)), np.zeros((0, 4)))

    outcome = rehearse(Spy(), streams, sessions, hidden=0.5)
    assert sorted(tested) == list(range(80))
    assert list(outcome.truth) == list(streams[tested])


def test_reliability_bins_by_hand():
    shares = np.array([[0.92, 0.08], [0.02, 0.98], [0.55, 0.45]])
    bins = reliability(shares, np.array([0, 0, 0]))
    assert list(bins.index) == [5, 9]
    np.testing.assert_allclose(bins, [[0.55, 1, 1], [0.95, 0.5, 2]])


@pytest.mark.parametrize("pattern", ["Optimization ({})", "Track {}"])
def test_a_new_stream_inherits_nothing_from_its_siblings(pattern):
    ends = ["discrete", "finance", "quantum"] if "(" in pattern else [1, 2, 3]
    names = [pattern.format(end) for end in ends]
    np.testing.assert_array_equal(ancestry(names[:2], names), np.eye(2, 3))


def test_a_workbooks_numbers_and_dates_stay_numbers_and_dates(new, tmp_path):
    new = new.assign(score=2.5, received=pd.Timestamp(2026, 3, 1))
    new.to_excel(tmp_path / "typed.xlsx", index=False)
    papers(8).to_csv(tmp_path / "last.csv", index=False)
    files = [tmp_path / "typed.xlsx", "--past", tmp_path / "last.csv", "--out", tmp_path / "o.xlsx"]
    CliRunner().invoke(app, ["place", *map(str, files)], catch_exceptions=False)
    first = dict(
        zip(*list(openpyxl.load_workbook(tmp_path / "o.xlsx").active.values)[:2], strict=True)
    )
    assert (first["score"], first["received"]) == (2.5, pd.Timestamp(2026, 3, 1))
