"""Time every interface, small and large: python -m experiments.benchmark.scale [PART ...]"""

import os
import string
import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise, product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import normalized_mutual_info_score

import topicweave
from topicweave.corpus.euro import programme_table
from topicweave.corpus.networks import arnetminer_texts
from topicweave.corpus.planted import planted

from .page import write_table
from .peers import clock

Line = dict[str, Any]
_RAW = Path("data/raw")
_COMMAND = Path(sys.executable).with_name("topicweave")
# A process inherits its parent's peak memory, so a small one stands between.
_WATCH = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_FIT = """
import time, topicweave
from topicweave.corpus.planted import planted
corpus = planted({sizes})
model, began = topicweave.{model}({topics}, random_state=0), time.perf_counter()
model.fit(corpus.counts, links=corpus.links)
print(time.perf_counter() - began, corpus.counts.nnz, corpus.links.nnz)
"""


def run(*command: Any, **variables: str) -> tuple[float, float, list[str]]:
    """A process's seconds, its peak GB, and the words that it printed."""
    arguments = [sys.executable, "-c", _WATCH, *map(str, command)]
    output = subprocess.check_output(arguments, env=os.environ | variables, text=True)
    *words, seconds, kilobytes = output.split()
    return float(seconds), float(kilobytes) * 1024 / 1e9, words


def first_use(folder: Path) -> Iterator[Line]:
    """Starting up, and compiling into an empty cache."""
    yield {
        "Work": "`topicweave --help`",
        "Seconds": min(run(_COMMAND, "--help")[0] for _ in range(3)),
    }
    for model in ("WeaveTopic", "RankTopic", "RTM"):
        for when, topics in [("first fit after installing", 5), ("a new K, in a new process", 37)]:
            script = _FIT.format(sizes=200, model=model, topics=topics)
            output = run(sys.executable, "-c", script, NUMBA_CACHE_DIR=str(folder / model))[2]
            yield {"Work": f"{model}: {when}", "Seconds": float(output[0])}


def commands(folder: Path) -> Iterator[Line]:
    """Each command from start to exit, warm, on the real data and on planted text."""
    texts, pairs = arnetminer_texts(_RAW)
    pd.DataFrame({"id": list(texts), "text": list(texts.values())}).to_csv(
        folder / "docs.csv", index=False
    )
    pd.DataFrame(pairs, columns=["source", "target"]).to_csv(folder / "links.csv", index=False)
    past, new = programme_table(_RAW, 2012), programme_table(_RAW, 2013)
    _write_programme(past, new, folder)
    run(_COMMAND, *_arguments(folder)["fit"])  # compiles
    for command, arguments in _arguments(folder).items():
        data = "ArnetMiner (stand-in)" if command in ("fit", "apply") else "EURO 2013"
        seconds, memory, _ = min(run(_COMMAND, *arguments) for _ in range(2))
        yield {"Work": f"`{command}`, {data}", "Seconds": seconds, "GB": memory}
    small, large = (_planted_commands(folder, size) for size in (10_000, 100_000))
    for command in small:
        size = "100,000 documents" if command in ("fit", "apply") else "30,000 abstracts"
        yield _growth(f"`{command}`, {size}", small[command], large[command])


def _arguments(folder: Path) -> dict[str, list[Any]]:
    at = folder.joinpath
    programme = ["--past", at("past.csv"), "--streams", at("streams.csv")]
    return {
        "fit": ["fit", at("docs.csv"), "--links", at("links.csv"), "--out", at("fit")],
        "apply": ["apply", at("fit/model.npz"), at("docs.csv"), "--out", at("topics.csv")],
        "place": ["place", at("new.csv"), *programme, "--out", at("placed.csv")],
        "sessions": ["sessions", at("placed.csv"), "--out", at("sessions.csv")],
    }


def _write_programme(past: pd.DataFrame, new: pd.DataFrame, folder: Path) -> None:
    past.to_csv(folder / "past.csv", index=False)
    new[["stream"]].drop_duplicates().to_csv(folder / "streams.csv", index=False)
    new.drop(columns=["area", "stream", "session"], errors="ignore").to_csv(
        folder / "new.csv", index=False
    )


def _planted_commands(folder: Path, size: int) -> dict[str, tuple[float, ...]]:
    corpus = planted(size, n_topics=100, words_per_document=80)
    X, words = (
        corpus.counts,
        np.array(["".join(w) + "k" for w in product(string.ascii_lowercase, repeat=4)]),
    )
    tokens = np.repeat(words[X.indices], X.data.astype(int))
    texts = [" ".join(text) for text in np.split(tokens, X.sum(axis=1).astype(int).cumsum()[:-1])]
    table = pd.DataFrame(
        {"id": corpus.ids, "title": [text[:47] for text in texts], "abstract": texts}
    )
    table.to_csv(folder / "docs.csv", index=False)
    pd.DataFrame(np.c_[corpus.links.nonzero()], columns=["source", "target"]).to_csv(
        folder / "links.csv", index=False
    )
    assert corpus.labels is not None
    table["stream"], n_abstracts = corpus.labels[:, 0], size * 3 // 10
    _write_programme(table[:n_abstracts], table[-n_abstracts:], folder)
    return {name: run(_COMMAND, *arguments)[:2] for name, arguments in _arguments(folder).items()}


def models(_folder: Path) -> Iterator[Line]:
    """Each estimator's default fit on planted networks, which have hubs."""
    corpora: dict[int, Any] = {size: planted(size, 20) for size in (5_000, 50_000, 500_000)}
    more_links = planted(5_000, 20, links_per_document=50)
    for name in topicweave.__all__:
        model = getattr(topicweave, name)(random_state=0)
        model.set_params(**{"n_components": 20} if "n_components" in model.get_params() else {})

        def fit(corpus: Any, model: Any = model) -> None:
            model.fit(corpus.counts, corpus.labels, links=corpus.links)

        fit(planted(200))  # loads the kernels
        fits, transforms, iterations, nmi = {}, {}, {}, {}
        for size, corpus in corpora.items():
            fits[size], iterations[size] = _traced(partial(fit, corpus)), model.n_iter_
            found = model.doc_topics_.argmax(axis=1)
            nmi[size] = normalized_mutual_info_score(corpus.labels[:, 0], found)
            transforms[size] = _traced(partial(model.transform, corpus.counts))
        for tenth, size in pairwise(corpora):
            line = _growth(f"{name}, {size:,} documents", fits[tenth], fits[size])
            yield line | {
                "Iterations over a tenth's": iterations[size] / iterations[tenth],
                "NMI": nmi[size],
                "A tenth's NMI": nmi[tenth],
            }
            yield _growth("its `transform`", transforms[tenth], transforms[size])
        if name not in ("PLSA", "LDA", "HierarchicalTopics"):
            yield _growth(f"{name}, 250,000 links", fits[5_000], _traced(partial(fit, more_links)))


def _traced(work: Callable[[], Any]) -> tuple[float, float]:
    """Seconds and peak GB. Tracing slows a short run, so all but the longest are timed again."""
    tracemalloc.start()
    seconds, peak = clock(work), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(clock(work) for _ in range(3)) if seconds < 120 else seconds, peak / 1e9


def _growth(work: str, small: tuple[float, ...], large: tuple[float, ...]) -> Line:
    ratios = {
        "Time over a tenth's": large[0] / small[0],
        "Memory over a tenth's": large[1] / small[1],
    }
    return {"Work": work, "Seconds": large[0], "GB": large[1], **ratios}


def million(_folder: Path) -> Iterator[Line]:
    """The memory is the whole process's, with the corpus and its making."""
    for model in ("WeaveTopic", "RankTopic"):
        script = _FIT.format(sizes="10**6, 50, 52, 5.05", model=model, topics=50)
        _, memory, output = run(sys.executable, "-c", script)
        seconds, non_zeros, links = map(float, output)
        sizes = f"1,000,000 documents, {non_zeros / 1e6:.1f}M non-zeros, {links / 1e6:.1f}M links"
        yield {"Work": f"{model}, {sizes}, K=50", "Seconds": seconds, "GB": memory}


if __name__ == "__main__":
    parts: dict[str, Any] = {part.__name__: part for part in (first_use, commands, models, million)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            table = pd.DataFrame(parts[name](Path(scratch))).set_index("Work")
        table = table.map("{:.3g}".format, na_action="ignore").reset_index()
        title, note = name.replace("_", " ").capitalize(), parts[name].__doc__ or ""
        write_table(table, title, note, Path("results/benchmark", f"{name}.md"))
