"""`sessions` as a programme chair runs it, and the grouping against brute force."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from typer.testing import CliRunner

from topicweave.cli import app
from topicweave.errors import InputError
from topicweave.programme.grouping import _anneal, group, session_sizes
from topicweave.replication.programme import pairwise_f1

SUBJECTS = ["vehicle routing", "wind turbines", "kidney exchange"]
ANGLES = ["Heuristics for", "Bounds on", "A survey of", "Uncertainty in"]


def members(sheet):
    return sorted(rows.tolist() for rows in sheet.groupby("session").indices.values())


def random_papers(n, rng):
    return sparse.csr_array((rng.random((n, 40)) < 0.2).astype(np.float32))


@pytest.fixture
def placed():
    """One stream, in which every third paper has the same subject."""
    titles = [f"{angle} {subject}" for angle in ANGLES for subject in SUBJECTS]
    ids, abstracts = [f"{n:03}" for n in range(12)], [f"We study {s}." for s in SUBJECTS] * 4
    return pd.DataFrame({"id": ids, "title": titles, "abstract": abstracts, "stream": "OR"})


@pytest.fixture
def sessions(tmp_path):
    """Run the command on a frame; return the sheet that it wrote and what it said."""

    def run(frame, *options, out="out.csv"):
        frame.to_csv(tmp_path / "in.csv", index=False)
        arguments = ["sessions", str(tmp_path / "in.csv"), "--out", str(tmp_path / out), *options]
        said = CliRunner().invoke(app, arguments, catch_exceptions=False).stdout
        return pd.read_csv(tmp_path / out, dtype=str, keep_default_na=False), said

    return run


def test_papers_of_one_subject_share_a_session_named_after_it(sessions, placed):
    sheet, _ = sessions(placed)
    assert list(sheet) == [*placed, "session", "session_title"]
    assert sheet[list(placed)].values.tolist() == placed.values.tolist()
    assert list(sheet["session"]) == ["OR 1", "OR 2", "OR 3"] * 4
    for title, subject in zip(sheet["session_title"], SUBJECTS * 4, strict=True):
        assert title.lower().startswith(subject)


def test_sessions_stay_within_streams(sessions, placed):
    sheet, said = sessions(placed.assign(stream=["A"] * 5 + ["B"] * 4 + ["b", "C", ""]))
    sizes = sheet.groupby([sheet["stream"].str.upper(), "session"]).size()
    assert sorted(sizes["A"]) == sorted(sizes["B"]) == [2, 3]
    assert list(sheet["session"][10:]) == ["C 1", ""]
    assert "only one paper, with no other free in its stream: C 1." in said
    assert "no session, for 1 paper." in said


def test_a_session_grows_rather_than_leave_a_paper_alone(sessions, placed):
    sheet, said = sessions(placed[:5], "--size", "2")
    assert sorted(map(len, members(sheet))) == [2, 3]
    assert "Above 2 papers" in said


def test_the_chairs_session_attracts_its_subject_and_keeps_its_title(sessions, placed):
    placed[["session", "session_title"]] = ""
    placed.loc[1, ["session", "session_title"]] = ["OR 1", "Blowing hard"]
    sheet, _ = sessions(placed)
    assert list(sheet["session"]) == ["OR 2", "OR 1", "OR 3"] * 4
    assert list(sheet["session_title"] == "Blowing hard") == [False, True, False] * 4


def test_an_edited_output_keeps_the_edits_and_is_completed(sessions, placed):
    first, _ = sessions(placed)
    pd.testing.assert_frame_equal(sessions(first)[0], first)
    edited = first.copy()
    edited.loc[[0, 1, 5], "session"] = ["OR 2", "OR 1", ""]
    again, _ = sessions(edited)
    assert members(again) == [[0, 4, 7, 10], [1, 3, 6, 9], [2, 5, 8, 11]]
    assert again["session_title"][0] == first["session_title"][4]


def test_a_late_paper_joins_the_nearest_full_session(sessions, placed):
    first, _ = sessions(placed)
    late = pd.DataFrame([{"id": "late", "title": "Kidney exchange again", "stream": "OR"}])
    sheet, _ = sessions(pd.concat([first, late]))
    assert list(sheet["session"]) == [*first["session"], "OR 3"]


def test_a_session_that_spans_streams_is_left_alone(sessions, placed):
    placed = placed.assign(stream=["A", "B"] * 6, session=["Plenary", "plenary"] + [""] * 10)
    sheet, said = sessions(placed)
    assert list(sheet["session"][:2]) == ["Plenary", "plenary"]
    assert set(sheet["session"][2:]) == {"A 1", "A 2", "B 1", "B 2"}
    assert "left as they are: Plenary." in said


def test_papers_that_share_no_word_are_still_grouped(sessions):
    sheet, _ = sessions(pd.DataFrame({"Paper Title": ["Graphs", "Queues", ""], "Track": "=A"}))
    assert list(sheet["session"]) == ["'=A 1"] * 3


@pytest.mark.parametrize(
    ("cells", "out", "message"),
    [
        ({"stream": ""}, "out.csv", "no paper has a stream"),
        ({"title": "", "abstract": ""}, "out.csv", "Every title and abstract is empty"),
        ({}, "in.csv", "is an input"),
    ],
)
def test_bad_input_names_its_cause(sessions, placed, tmp_path, cells, out, message):
    with pytest.raises(InputError, match=message):
        sessions(placed.assign(**cells), out=out)
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


@pytest.mark.parametrize(
    ("filled", "free", "size", "expected"),
    [
        ([], 1, 4, [1]),
        ([], 5, 4, [3, 2]),
        ([], 9, 4, [3, 3, 3]),
        ([], 7, 2, [3, 2, 2]),
        ([1, 3], 4, 4, [4, 4]),
        ([1, 3], 1, 4, [2, 3]),
    ],
)
def test_sizes_by_hand(filled, free, size, expected):
    assert session_sizes(np.array(filled, int), free, size).tolist() == expected


@pytest.mark.parametrize("seed", range(5))
def test_annealing_finds_the_best_of_all_divisions(seed):
    rng = np.random.default_rng(seed)
    likeness = np.triu(rng.normal(size=(10, 10)), 1)

    def total(sessions):
        return likeness[sessions[:, None] == sessions].sum()

    best = max(total(np.isin(np.arange(10), half)) for half in combinations(range(10), 5))
    sessions = np.arange(10) % 2
    _anneal(likeness + likeness.T, sessions, np.ones(10, bool), 5, 5, rng)
    assert total(sessions) == pytest.approx(best)


@pytest.mark.parametrize("size", [2, 3, 4, 7])
@pytest.mark.parametrize("n", [2, 9, 30, 601])
def test_a_stream_gets_the_fewest_sessions_with_no_paper_alone(n, size):
    rng = np.random.default_rng(0)
    sizes = np.bincount(group(random_papers(n, rng), np.full(n, -1), size, rng))
    assert len(sizes) == min(-(-n // size), n // 2)
    assert 2 <= sizes.min() <= sizes.max() <= max(size, 3)


def test_lone_papers_get_company_even_if_all_free_ones_are_far_away():
    rng = np.random.default_rng(0)
    papers = sparse.block_diag([random_papers(200, rng), random_papers(200, rng)], "csr")
    given = np.r_[:200, [-1] * 200]
    sessions = group(papers, given, 4, rng)
    assert list(sessions[:200]) == list(given[:200])
    assert list(np.bincount(sessions)) == [2] * 200


def test_pairwise_f1_against_a_count_of_pairs():
    true, found = np.random.default_rng(0).integers(0, 5, (2, 30))
    a, b = ({(i, j) for i, j in combinations(range(30), 2) if x[i] == x[j]} for x in (true, found))
    assert pairwise_f1(pd.Series(true), found) == pytest.approx(2 * len(a & b) / (len(a) + len(b)))


def test_a_title_typed_before_its_session_exists_is_kept(sessions, placed):
    placed["session_title"] = ["", "Blowing hard"] + [""] * 10
    sheet, _ = sessions(placed)
    assert "Blowing hard" in sheet.iloc[1].tolist()
