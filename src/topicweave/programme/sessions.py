"""The command `sessions`: fill the empty session cells, and keep the others."""

from collections.abc import Callable, Iterator, Mapping
from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd

from topicweave.corpus.headers import header_key
from topicweave.corpus.tables import check_output, write_table
from topicweave.errors import InputError
from topicweave.programme.grouping import group
from topicweave.programme.names import distinct, look_up, name_key
from topicweave.programme.sheets import extended, many, papers_of, read_papers, some, summary
from topicweave.programme.texts import Texts
from topicweave.programme.titles import draft_titles
from topicweave.progress import working

_KEYWORD_WEIGHT = 0.4  # less than in placing: the papers of one stream tick the same keywords


def sessions_files(
    path: Path,
    out: Path,
    *,
    size: int,
    chosen: Mapping[str, str | None],
    say: Callable[[str], None],
) -> None:
    """Read the table, form and title the sessions, write the sheet and say how it went."""
    check_output(out, [path])
    (table,) = read_papers([path], chosen, placed_from=0)
    papers = papers_of(table)
    if not any(papers["stream"]):
        raise InputError(f"{path}: no paper has a stream. Run `topicweave place` first.")
    say(summary(table))
    rerun = header_key(table.headers.get("session", "")) == "session"
    with working("Forming sessions"):
        texts = Texts(papers)
        sessions = form_sessions(papers, texts, size)
        titles = _titles(papers, texts, sessions)
    columns = pd.DataFrame({"session": sessions, "session_title": titles})
    write_table(extended(table, columns, list(columns) if rerun else []), out)
    for line in _result(papers, sessions, size):
        say(line)
    say(f"Wrote {out}")


def form_sessions(papers: pd.DataFrame, texts: Texts, size: int, seed: int = 0) -> np.ndarray:
    """Each paper's session: the one it has, else one in its stream. No stream, no session."""
    rng = np.random.default_rng(seed)
    vectors = texts.vectors(_KEYWORD_WEIGHT)
    names = papers["session"].to_numpy(object, copy=True)
    taken = set(map(name_key, set(names)))
    streams = distinct(papers["stream"])
    stream_of = look_up(list(papers["stream"]), streams)
    stream_of[papers["session"].isin(_joint(papers))] = -1
    for stream, rows in papers.groupby(stream_of).indices.items():
        if stream < 0 or all(names[rows]):
            continue
        labels = distinct(names[rows])
        sessions = group(vectors[rows], look_up(names[rows], labels), size, rng)
        numbered = (f"{streams[stream]} {number}" for number in count(1))
        unused = (name for name in numbered if name_key(name) not in taken)
        label = dict(enumerate(labels))
        for row, session in zip(rows, sessions, strict=True):
            if session not in label:
                label[session] = next(unused)
                taken.add(name_key(label[session]))
            names[row] = names[row] or label[session]
    return names


def _joint(papers: pd.DataFrame) -> list[str]:
    """The chair's sessions that have papers of several streams. No paper is added to them."""
    given = papers[(papers["session"] != "") & (papers["stream"] != "")]
    session = look_up(given["session"], distinct(given["session"]))
    streams = given["stream"].map(name_key).groupby(session).transform("nunique")
    return list(given["session"][streams > 1].unique())


def _titles(papers: pd.DataFrame, texts: Texts, sessions: np.ndarray) -> np.ndarray:
    """Each row's title: its own, else the one that its session has, else a draft."""
    session = look_up(sessions, distinct(sessions))
    # A title that several rows share, on a row with no session, is left over from an earlier run.
    stale = (papers["session"] == "") & papers["session_title"].duplicated(keep=False)
    own = papers["session_title"].mask(stale, "").to_numpy(object)
    given = pd.DataFrame({"session": session, "title": own})[own != ""]
    usual = dict(reversed(given.value_counts().index))
    drafts = draft_titles(papers, texts, session)
    titles = np.array([usual.get(s) or drafts[s] for s in session], object)
    # A paper that the chair has moved still carries the title of the session it came from.
    keep = (own != "") & ~pd.Series(own).isin(set(usual.values())).to_numpy()
    titles = np.where(keep, own, np.where(titles == "", papers["stream"], titles))
    return np.where(session < 0, "", titles)


def _result(papers: pd.DataFrame, sessions: np.ndarray, size: int) -> Iterator[str]:
    added = (papers["session"] != sessions).to_numpy()
    names = np.array(distinct(sessions), object)
    session = look_up(sessions, list(names))
    sizes = np.bincount(session[session >= 0])
    yield (
        f"Grouped {many(added.sum(), 'paper')} and kept "
        f"{many((papers['session'] != '').sum(), 'filled cell')}, in {many(len(sizes), 'session')}."
    )
    if large := [names[s] for s in np.unique(session[added]) if sizes[s] > size]:
        yield f"Above {size} papers, so that none is alone: {some(large)}."
    if alone := list(names[sizes == 1]):
        yield f"Warning: only one paper, with no other free in its stream: {some(alone)}."
    if joint := distinct(_joint(papers)):
        yield f"Warning: sessions that span streams were left as they are: {some(joint)}."
    if left := (sessions == "").sum():
        yield f"Warning: no stream, and so no session, for {many(left, 'paper')}."
