"""The benchmark's arithmetic, on made-up timings."""

import importlib
from pathlib import Path

import pandas as pd


def test_the_race_ends_at_the_first_checkpoint_in_reach_not_the_luckiest(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "experiments")
    points = pd.DataFrame(
        [
            (10, "WeaveTopic", 0.3, 1200),
            (10, "WeaveTopic", 0.4, 1005),
            (10, "WeaveTopic", 0.2, 900),
            (10, "tomotopy", 8.0, 1000),
            (10, "BigARTM", 4.0, 990),
            (10, "gensim", 1.0, 1100),
        ],
        columns=["topics", "contender", "seconds", "perplexity"],
    )
    line = importlib.import_module("benchmark.__main__").finish(points)
    assert line["Speed-up"] == 10
    assert (line["gensim"], line["scikit-learn"]) == ("not reached", "not installed")
