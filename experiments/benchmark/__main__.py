"""Time us beside the peers: python -m experiments.benchmark [FOLDER, or results/benchmark]"""

import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from sklearn.base import clone

from topicweave import PLSA, RTM, HierarchicalTopics, WeaveTopic
from topicweave.corpus import euro, networks
from topicweave.corpus.corpus import Corpus
from topicweave.metrics.perplexity import perplexity, split_tokens
from topicweave.models.base import distributions
from topicweave.replication.report.drawing import STYLE, logarithmic, look, panels, save

from . import peers
from .page import write_table

_RAW = Path("data/raw")
_READERS = {
    "Cora": lambda: networks.citations(_RAW, "cora"),
    "Citeseer": lambda: networks.citations(_RAW, "citeseer"),
    "Twitter": lambda: networks.twitter(_RAW),
    "ArnetMiner": lambda: networks.arnetminer(_RAW),
    "EURO": lambda: euro.conference(_RAW, 7, ["area", "stream"]),
}
_PLSA_CASES = [
    ("Cora", 7),
    ("Citeseer", 7),
    ("ArnetMiner", 10),
    ("Twitter", 20),
    ("ArnetMiner", 50),
    ("ArnetMiner", 150),
    ("EURO", 150),
]
_EM_PEERS = {
    "enstop": peers.enstop_iteration,
    "scikit-learn": peers.nmf_iteration,
    "BigARTM": peers.bigartm_iteration,
}
_LDA_PEERS = {
    "tomotopy": peers.tomotopy_lda,
    "BigARTM": peers.bigartm_lda,
    "scikit-learn": peers.sklearn_lda,
    "gensim": peers.gensim_lda,
}
_NEAR = 1.01  # a perplexity within 1% of the target has reached it
Line = dict[str, Any]


@cache
def corpus_of(name: str) -> Corpus:
    return _READERS[name]()


def iteration(work: str, name: str, model: Any, rivals: dict[str, Any]) -> Line:
    """Our whole fit, set-up included, over its iterations; and each rival's one iteration."""
    corpus = corpus_of(name)
    fits = (
        peers.clock(model.fit, corpus.counts, corpus.labels, links=corpus.links) for _ in range(3)
    )
    ours = min(fits) / model.max_iter
    n_topics, times = len(model.components_), dict.fromkeys(rivals, "not installed")
    for rival, measure in rivals.items():
        with suppress(ImportError):
            times[rival] = measure(corpus, n_topics)
    return _line(work, name, n_topics, ours, times)


def race(n_topics: int) -> pd.DataFrame:
    """Each contender's held-out perplexity on ArnetMiner against its seconds of fitting."""
    training, held_out = split_tokens(corpus_of("ArnetMiner").counts, 0, 10)
    points = []
    for contender, run in {"WeaveTopic": _weave, **_LDA_PEERS}.items():
        with suppress(ImportError):
            for seconds, *factors in run(training, n_topics):
                shares = (distributions(factor, axis=1) for factor in factors)
                score = perplexity(held_out, next(shares), next(shares), training.sum(axis=0))
                points.append((n_topics, contender, float(seconds), score))
    return pd.DataFrame(points, columns=["topics", "contender", "seconds", "perplexity"])


def _weave(X: Any, n_topics: int) -> peers.Checkpoints:
    """Every point is a whole fit, start included; the last has the default settings."""
    whole = WeaveTopic(n_topics, random_state=0).fit(X)
    cuts = [n for n in (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48) if n < whole.n_iter_]
    for model in [*(clone(whole).set_params(max_iter=n, tol=0) for n in cuts), whole]:
        yield min(peers.clock(model.fit, X) for _ in range(3)), model.doc_topics_, model.components_


def finish(points: pd.DataFrame) -> Line:
    """Who first reaches the perplexity of tomotopy's last sweep, or of the best other peer."""
    ends = points.groupby("contender")["perplexity"].last().drop("WeaveTopic")
    target = ends.get("tomotopy", ends.min())
    first = points[points["perplexity"] <= _NEAR * target].groupby("contender")["seconds"].first()
    times = {
        peer: first.get(peer, "not reached" if peer in ends else "not installed")
        for peer in _LDA_PEERS
    }
    work = f"WeaveTopic to LDA's perplexity of {target:,.0f}"
    return _line(
        work, "ArnetMiner", points["topics"].iloc[0], first.get("WeaveTopic", np.inf), times
    )


def _line(work: str, name: str, n_topics: int, ours: float, times: dict[str, Any]) -> Line:
    fastest = min((time for time in times.values() if not isinstance(time, str)), default=np.nan)
    milliseconds = {
        who: time if isinstance(time, str) else f"{1000 * time:,.{2 if time < 0.01 else 0}f}"
        for who, time in {"topicweave": ours, **times}.items()
    }
    line = {"Work": work, "Data": name, "K": n_topics, "Speed-up": fastest / ours, **milliseconds}
    print(line, file=sys.stderr)
    return line


def iterations() -> Iterator[Line]:
    speed_ups = []
    for name, n_topics in _PLSA_CASES:
        line = iteration("PLSA iteration", name, PLSA(n_topics, max_iter=100, tol=0), _EM_PEERS)
        speed_ups.append(line["Speed-up"])
        yield line
    yield {
        "Work": "PLSA iteration",
        "Data": "geometric mean",
        "Speed-up": np.exp(np.log(speed_ups).mean()),
    }
    for name, n_topics in [("Cora", 7), ("ArnetMiner", 10), ("ArnetMiner", 50)]:
        yield iteration("RTM sweep", name, RTM(n_topics), {"R's lda": peers.r_rtm_sweep})
    rivals = {"BigARTM": peers.bigartm_iteration}
    yield iteration("Hierarchical EM iteration", "EURO", HierarchicalTopics(), rivals)


def draw(races: list[pd.DataFrame], stem: Path) -> None:
    with matplotlib.rc_context(STYLE):
        figure, axes = panels(len(races))
        for ax, points in zip(axes, races, strict=True):
            for index, (contender, curve) in enumerate(points.groupby("contender", sort=False)):
                colour, marker = look(str(contender).lower(), index, 1 + len(_LDA_PEERS))
                ax.plot(
                    curve["seconds"],
                    curve["perplexity"],
                    color=colour,
                    marker=marker,
                    label=contender,
                )
            logarithmic(ax, "x")
            ax.set(xlabel="Seconds of fitting", ylabel="Held-out perplexity")
            ax.set(title=f"ArnetMiner (stand-in), no links, K={points['topics'].iloc[0]}")
        figure.legend(*ax.get_legend_handles_labels(), loc="outside right center")
        save(figure, stem)


if __name__ == "__main__":
    folder = Path(sys.argv[1] if sys.argv[1:] else "results/benchmark")
    lines = list(iterations())
    races = [race(n_topics) for n_topics in (10, 50)]
    draw(races, folder / "perplexity-by-time")
    table = pd.DataFrame([*lines, *map(finish, races)], dtype=object)
    table["Speed-up"] = table["Speed-up"].map("{:.1f}x".format, na_action="ignore")
    note = (
        "Milliseconds. The speed-up is over the fastest peer. ArnetMiner and Twitter are stand-ins."
    )
    write_table(table, "Beside the peers", note, folder / "peers.md")
