"""The command `place`: fill the empty stream cells, and keep the others."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from pathlib import Path

import numpy as np
import pandas as pd

from topicweave.corpus.headers import header_key
from topicweave.corpus.tables import Table, check_output, write_table
from topicweave.errors import InputError
from topicweave.programme.capacity import assign
from topicweave.programme.names import distinct, look_up, name_key
from topicweave.programme.rehearsal import FOLDS, Outcome, best
from topicweave.programme.sheets import (
    extended,
    many,
    papers_of,
    read_papers,
    read_streams,
    some,
    streams_in,
    summary,
)
from topicweave.programme.suggest import Suggestions, streams_of, suggest
from topicweave.progress import working

SUGGESTIONS = [f"stream_{rank}" for rank in range(1, 6)]
MAX_STREAMS = 5000
MAX_SCORES = 200_000_000  # papers, past and new, times streams


class Flag(StrEnum):
    """Why a row needs review. A row gets the first that applies."""

    NO_ROOM = "no room"
    UNLISTED = "not on the list"
    OVERFULL = "over capacity"
    NO_WORDS = "no known words"
    DISPLACED = "first choice is full"
    UNSURE = "unsure"  # probably in none of the first three suggestions
    CLOSE = "close call"  # probably in one of them, but no one is more likely than not


def place_files(
    new_path: Path,
    past_paths: Sequence[Path],
    streams_path: Path | None,
    out: Path,
    *,
    method: str,
    redo: bool,
    chosen: Mapping[str, str | None],
    say: Callable[[str], None],
) -> None:
    """Read the tables, place the papers, write the sheet and say how it went."""
    check_output(out, [new_path, *past_paths, streams_path])
    table, *past_tables = read_papers([new_path, *past_paths], chosen, placed_from=1)
    past = _history(past_tables)
    keys = set(map(header_key, table.frame.columns))
    rerun = len(keys & set(map(header_key, ["suggested", "confidence", *SUGGESTIONS]))) > 3
    if rerun and "stream" in keys:  # and not the column that the first run was pointed to
        table.headers["stream"] = next(h for h in table.frame if header_key(h) == "stream")
    new = papers_of(table) if rerun else papers_of(table).assign(suggested="", review="")
    listing = read_streams(streams_path, chosen.get("stream")) if streams_path else None
    streams = streams_in(listing) if listing else streams_of(pd.concat([past, new]))
    _check_size(len(new) + len(past), max(len(streams), past["stream"].nunique()))
    for read in filter(None, [table, *past_tables, listing]):
        say(summary(read))

    decided = new.assign(stream=new["stream"].mask(_drafted(new), ""))
    with working("Placing"):
        found = suggest(decided, past, streams, method)
        columns = place(new, streams, found, redo=redo)
    ours = ["stream"] if header_key(table.headers.get("stream", "")) == "stream" else []
    write_table(extended(table, columns, list(columns) if rerun else ours), out)
    for line in (*_evidence(past, streams, found), *_result(new, streams, columns)):
        say(line)
    say(f"Wrote {out}")


def place(
    new: pd.DataFrame, streams: pd.DataFrame, found: Suggestions, *, redo: bool = False
) -> pd.DataFrame:
    """The columns to add to `new`.

    A filled stream cell stays. The exception is an earlier suggestion that the chair has not
    touched: it gives way if its stream has no room for it any more, or with `redo`.
    """
    names = streams["stream"].to_numpy(object)
    capacity = streams["capacity"].to_numpy()
    log_probabilities = np.log(found.probabilities + 1e-30)
    choice = look_up(list(new["stream"]), list(names))
    drafted = _drafted(new)
    fit = log_probabilities[np.arange(len(new)), choice]
    queue = pd.Series(np.where(drafted, fit, np.inf)).groupby(choice).rank("first", ascending=False)
    evicted = drafted & (redo | (choice < 0) | (queue.to_numpy() > capacity[choice]))
    free = (new["stream"] == "").to_numpy() | evicted
    taken = np.bincount(choice[~free & (choice >= 0)], minlength=len(names))
    choice[free] = assign(log_probabilities[free], np.maximum(capacity - taken, 0))

    listed, ours = choice >= 0, free | drafted
    stream = np.where(free, np.where(listed, names[choice], ""), new["stream"])
    confidence = np.where(listed, found.probabilities[np.arange(len(new)), choice], 0)
    ranked = best(found.probabilities, len(SUGGESTIONS))
    spare = capacity - np.bincount(choice[listed], minlength=len(names))
    flags = {
        Flag.NO_ROOM: ~listed & free,
        Flag.UNLISTED: ~listed,
        Flag.OVERFULL: spare[choice] < 0,
        Flag.NO_WORDS: ours & (np.diff(found.terms.indptr) == 0),
        Flag.DISPLACED: ours & (choice != ranked[:, 0]) & (spare[ranked[:, 0]] <= 0),
        Flag.UNSURE: ours
        & (np.take_along_axis(found.probabilities, ranked[:, :3], 1).sum(1) < 0.5),
        Flag.CLOSE: ours & (confidence < 0.5),
    }
    review = np.select(list(flags.values()), list(map(str, flags)), "")
    padded = np.pad(
        names[ranked], ((0, 0), (0, len(SUGGESTIONS) - ranked.shape[1])), constant_values=""
    )
    return pd.DataFrame(
        {
            "stream": stream,
            "confidence": confidence.astype(float).round(3),
            **dict(zip(SUGGESTIONS, padded.T, strict=True)),
            "words": [", ".join(found.reasons(*p)) if p[1] >= 0 else "" for p in enumerate(choice)],
            "review": np.where(_noted(new), new["review"], review),
            "suggested": np.where(ours, stream, ""),
        }
    )


def _check_size(n_papers: int, n_streams: int) -> None:
    if n_streams > MAX_STREAMS:
        raise InputError(f"{n_streams:,} streams are above the limit of {MAX_STREAMS:,}.")
    if n_papers * n_streams > MAX_SCORES:
        raise InputError(
            f"{n_papers:,} papers times {n_streams:,} streams are above the limit of "
            f"{MAX_SCORES:,}. Give fewer past programmes."
        )


def _noted(new: pd.DataFrame) -> np.ndarray:
    """The rows where the chair has written in the review column."""
    return ~new["review"].isin(["", *map(str, Flag)]).to_numpy()


def _drafted(new: pd.DataFrame) -> np.ndarray:
    """The rows whose stream is still an earlier run's guess: unchanged, unnoted, in no session."""
    unchanged = (new["stream"] == new["suggested"]) & (new["stream"] != "")
    return (unchanged & (new["session"] == "")).to_numpy() & ~_noted(new)


def _history(tables: Sequence[Table]) -> pd.DataFrame:
    """All past papers. One given twice counts once, or cross-validation would find its copy."""
    for table in tables:
        if not any(table["stream"]):
            raise InputError(f"{table.path}: no paper has a stream, so there is nothing to learn.")
    past = pd.concat(map(papers_of, tables), ignore_index=True)
    return past.drop_duplicates(["title", "abstract", "keywords", "stream"], ignore_index=True)


def _evidence(past: pd.DataFrame, streams: pd.DataFrame, found: Suggestions) -> Iterator[str]:
    def accuracy(outcome: Outcome) -> str:
        return f"top-1 {outcome.hits(1).mean():.1%}, top-3 {outcome.hits(3).mean():.1%}"

    former, names = distinct(past["stream"]), list(streams["stream"])
    yield (
        f"Cross-validated accuracy on {many(len(found.cross_validation.truth), 'past paper')} in "
        f"{many(len(former), 'stream')} ({FOLDS} folds): {accuracy(found.cross_validation)}."
    )
    if fresh := list(streams["stream"][~found.continues.any(axis=0)]):
        yield f"New this year, {len(fresh):,} of {many(len(names), 'stream')}: {some(fresh)}."
        yield (
            "With as large a share of the past streams known only by name: "
            f"{accuracy(found.rehearsal)}."
        )
    pairs = [(former[i], names[j]) for i, j in zip(*found.continues.nonzero(), strict=True)]
    if renamed := [f"{now} (was {was})" for was, now in pairs if name_key(was) != name_key(now)]:
        yield f"Taken to continue a past stream: {some(renamed)}."
    if unknown := list(streams["stream"][found.unknown]):
        yield (
            f"Warning: no paper uses the words of these new streams: {some(unknown)}. "
            "Add a description, or place a few papers there yourself."
        )


def _result(new: pd.DataFrame, streams: pd.DataFrame, columns: pd.DataFrame) -> Iterator[str]:
    filled, changed = new["stream"] != "", new["stream"] != columns["stream"]
    yield (
        f"Placed {many((changed & ~filled).sum(), 'paper')}, "
        f"moved {many((changed & filled).sum(), 'earlier suggestion')} "
        f"and kept {many((filled & ~changed).sum(), 'filled cell')}."
    )
    counts = columns["review"].value_counts()
    if flagged := [f"{counts[flag]:,} {flag}" for flag in map(str, Flag) if flag in counts]:
        yield f"Flagged for review: {', '.join(flagged)}."
    if not changed.any() and filled.all():
        redo = ", or use --redo" if _drafted(new).any() else ""
        yield f"Every stream was filled in already. Empty the cells to be placed{redo}."
    choice = look_up(list(columns["stream"]), list(streams["stream"]))
    if unlisted := distinct(columns["stream"][choice < 0]):
        yield f"Warning: filled in and kept, but not on the stream list: {some(unlisted)}."
    sizes = streams.assign(size=np.bincount(choice[choice >= 0], minlength=len(streams)))
    over = sizes[sizes["size"] > sizes["capacity"]].itertuples()
    if overfull := [f"{s.stream} ({s.size}, not {s.capacity:.0f})" for s in over]:
        yield f"Warning: the filled-in papers alone exceed the capacity of {some(overfull)}."
    if left := (columns["stream"] == "").sum():
        yield (
            f"Warning: the capacities cannot be met. Every stream is full, which leaves "
            f'{many(left, "paper")} flagged "{Flag.NO_ROOM}". Add capacity and run again.'
        )
