"""From past programmes to each new paper's probability of each stream."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from topicweave.programme.names import ancestry, distinct, look_up
from topicweave.programme.rehearsal import FOLDS, Outcome, probabilities, rehearse
from topicweave.programme.scorers import SCORERS, membership
from topicweave.programme.texts import Texts


@dataclass(frozen=True)
class Suggestions:
    """What the text says about the new papers, before capacities."""

    probabilities: np.ndarray  # new papers x streams, calibrated
    terms: sparse.csr_array  # new papers x terms
    term_weights: np.ndarray  # terms x streams
    words: list[str]  # the terms, as people spell them
    continues: np.ndarray  # past streams x streams, as `ancestry` gives it
    unknown: np.ndarray  # for each stream: no example, and no paper uses the words of its name
    cross_validation: Outcome  # on the past, as it was
    rehearsal: Outcome  # on the past, with as large a share of new streams as this year has

    def reasons(self, paper: int, stream: int, most: int = 5) -> list[str]:
        """The paper's words that speak most for the stream."""
        row = slice(*self.terms.indptr[paper : paper + 2])
        terms = self.terms.indices[row]
        support = self.terms.data[row] * self.term_weights[terms, stream]
        return [self.words[terms[i]] for i in np.argsort(-support)[:most] if support[i] > 0]


def streams_of(papers: pd.DataFrame) -> pd.DataFrame:
    """The stream list that some placed papers imply, with each stream's last given area."""
    names = distinct(papers["stream"])
    areas = papers["area"].where(papers["area"] != "")
    areas = areas.groupby(look_up(list(papers["stream"]), names)).last().reindex(range(len(names)))
    return pd.DataFrame(
        {"stream": names, "description": "", "area": areas.fillna(""), "capacity": np.inf}
    )


def suggest(
    new: pd.DataFrame,
    past: pd.DataFrame,
    streams: pd.DataFrame,
    method: str = "prototypes",
    seed: int = 0,
) -> Suggestions:
    """Score `new` against `streams`. A new paper whose `stream` is filled in is an example too.

    Papers have the text columns title, abstract, keywords, area, stream and session. `streams` is
    as `streams_of` gives it.
    """
    former = streams_of(past)
    texts = Texts(
        pd.concat([past, new]),
        distinct([*former["stream"], *streams["stream"], *streams["description"]]),
    )
    placed = look_up(list(past["stream"]), list(former["stream"]))
    continues = ancestry(list(former["stream"]), list(streams["stream"]))
    inherited = membership(placed, len(former)) @ sparse.csr_array(continues, dtype=np.float32)
    decided = look_up(list(new["stream"]), list(streams["stream"]))

    is_new = ~continues.any(axis=0)
    former_areas = np.where(is_new, "", former["area"].to_numpy()[continues.argmax(axis=0)])
    areas = streams["area"].where(streams["area"] != "", former_areas)
    scorer = SCORERS[method](texts, streams.assign(area=areas))

    def score(papers: np.ndarray, known: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        examples = sparse.vstack([inherited, membership(known, len(streams))], "csr")
        return scorer.score(len(past) + papers, examples, inherited.sum(axis=0))

    scores, term_weights = score(np.arange(len(new)), decided)
    # A second opinion on the chair's choices must not have seen them.
    for papers in filter(len, (np.flatnonzero(decided >= 0)[i::FOLDS] for i in range(FOLDS))):
        others = decided.copy()
        others[papers] = -1
        scores[papers] = score(papers, others)[0]

    unplaced = (0, len(new))
    history = (
        SCORERS[method](texts, former),
        np.pad(placed, unplaced, constant_values=-1),
        np.pad(past["session"].to_numpy(object), unplaced, constant_values=""),
    )
    plain = rehearse(*history, 0, seed)
    rehearsal = rehearse(*history, is_new.mean(), seed) if is_new.any() else plain

    mentions = (scorer.names + scorer.descriptions) @ texts.counts.sum(axis=0)
    return Suggestions(
        probabilities(scores, rehearsal.temperature()),
        texts.weigh(texts.counts[len(past) :]),
        term_weights,
        texts.vocabulary.words,
        continues,
        is_new & (mentions == 0) & ~np.isin(np.arange(len(streams)), decided),
        plain,
        rehearsal,
    )
