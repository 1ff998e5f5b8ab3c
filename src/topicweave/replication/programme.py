"""Beyond the papers: how well `place` and `sessions` agree with EURO's programme committees."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import pair_confusion_matrix

from topicweave.corpus.euro import programme_table
from topicweave.programme.grouping import session_sizes
from topicweave.programme.names import look_up
from topicweave.programme.rehearsal import Outcome, probabilities, rehearse
from topicweave.programme.scorers import SCORERS
from topicweave.programme.sessions import form_sessions
from topicweave.programme.suggest import streams_of, suggest
from topicweave.programme.texts import Texts

COLUMNS = ["experiment", "method", "seed", "metric", "at", "value"]
METHODS = {"default": "prototypes", "centroid": "centroid", "hierarchical": "hierarchical"}
SEEDS = range(5)
BINS = 10  # of confidence, equally wide, numbered from 0
SESSION_SIZE = 4

Row = tuple[str, str, int, str, str, float]


def measure(folder: Path) -> pd.DataFrame:
    """One row a measurement. `folder` holds the downloaded EURO programmes."""
    past, new = programme_table(folder, 2012), programme_table(folder, 2013)
    rows = [*placing(past, new), *development(past), *sessions(past)]
    return pd.DataFrame(rows, columns=COLUMNS)


def placing(past: pd.DataFrame, new: pd.DataFrame) -> Iterator[Row]:
    """Place `new`, of whose programme only the streams' names are known."""
    streams = streams_of(new.assign(area="").sort_values("stream"))
    truth = look_up(list(new["stream"]), list(streams["stream"]))
    submissions = new.assign(area="", stream="", session="")
    for label, method in METHODS.items():
        shares = suggest(submissions, past, streams, method).probabilities
        for metric, value in _quality(shares, truth).items():
            yield "placing", label, 0, metric, "", value
        for (number, metric), value in reliability(shares, truth).stack().items():
            yield "placing", label, 0, f"bin_{metric}", str(number), value


def development(past: pd.DataFrame) -> Iterator[Row]:
    """Cross-validate on `past`, with half its streams known only by name."""
    streams = streams_of(past)
    texts = Texts(past, streams["stream"])
    truth = look_up(list(past["stream"]), list(streams["stream"]))
    for label, method in METHODS.items():
        scorer = SCORERS[method](texts, streams)
        runs = [rehearse(scorer, truth, past["session"].to_numpy(object), 0.5, s) for s in SEEDS]
        for seed, run in enumerate(runs):
            # The temperature comes from other folds and other hidden streams than it is tried on.
            shares = probabilities(run.scores, runs[seed - 1].temperature())
            for metric, value in _quality(shares, run.truth).items():
                yield "development", label, seed, metric, "", value


def sessions(papers: pd.DataFrame) -> Iterator[Row]:
    """Form sessions within the true streams; `random` deals them out blindly.

    `f1` leaves out the streams of one session, which no method can get wrong; `f1_all` does not.
    """
    texts = Texts(papers)
    divided = papers.groupby("stream")["session"].transform("nunique").to_numpy() > 1
    for seed in SEEDS:
        formed = {
            "default": form_sessions(papers.assign(session=""), texts, SESSION_SIZE, seed),
            "random": _dealt(papers, np.random.default_rng(seed)),
        }
        for label, names in formed.items():
            for metric, rows in {"f1": divided, "f1_all": slice(None)}.items():
                f1 = pairwise_f1(papers["session"][rows], names[rows])
                yield "sessions", label, seed, metric, "", f1


def reliability(shares: np.ndarray, truth: np.ndarray) -> pd.DataFrame:
    """Mean confidence, accuracy and size of each bin of first choices that is not empty."""
    confidence = shares.max(axis=1).astype(float)
    choices = pd.DataFrame({"confidence": confidence, "accuracy": shares.argmax(axis=1) == truth})
    bins = choices.groupby(np.minimum(confidence * BINS, BINS - 1).astype(int))
    return bins.mean().assign(size=bins.size())


def pairwise_f1(true: pd.Series, found: np.ndarray) -> float:
    """F1 of the pairs of papers that share a session.

    >>> pairwise_f1(pd.Series(["a", "a", "a", "b"]), np.array([0, 0, 1, 1]))
    0.4
    """
    (_, wrong), (missed, right) = pair_confusion_matrix(true, found)
    return float(2 * right / (2 * right + wrong + missed))


def _quality(shares: np.ndarray, truth: np.ndarray) -> dict[str, float]:
    outcome, bins = Outcome(shares, truth), reliability(shares, truth)
    gaps = (bins["confidence"] - bins["accuracy"]).abs()
    return {
        "top1": outcome.hits(1).mean(),
        "top3": outcome.hits(3).mean(),
        "ece": np.average(gaps, weights=bins["size"]),
    }


def _dealt(papers: pd.DataFrame, rng: np.random.Generator) -> np.ndarray:
    dealt = np.zeros(len(papers), int)
    for rows in papers.groupby("stream").indices.values():
        sizes = session_sizes(np.zeros(0, int), len(rows), SESSION_SIZE)
        dealt[rows] = dealt.max() + 1 + rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    return dealt
