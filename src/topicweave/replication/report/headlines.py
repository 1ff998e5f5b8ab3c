"""What `dvc metrics` and `dvc plots` show."""

import json
from pathlib import Path

from topicweave.replication.report.build import write_csv
from topicweave.replication.report.tidy import pick, read

_METRICS = [
    "ncut",
    "modularity",
    "nmi",
    "accuracy",
    "perplexity",
    "na",
    "ns",
    "top1",
    "top3",
    "ece",
    "f1",
]
_KEYS = {
    "features": ["dataset", "model"],
    "perplexity": ["dataset", "model", "topics"],
    "matching": ["variant"],
    "unseen": ["model"],
    "programme": ["experiment", "method"],
}
_PLOTS = {  # experiment, metric, x, and what tells the curves apart
    "nmi_by_xi": ("features_xi", "nmi", "xi", "dataset"),
    "perplexity_by_xi": ("perplexity_xi", "perplexity", "xi", "dataset"),
    "nmi_by_noise": ("noise", "nmi", "noise", "model"),
}


def write_headlines(results: Path) -> None:
    """Write metrics.json and plots/*.csv from the folder's measurements."""
    metrics = {}
    for experiment, keys in _KEYS.items():
        rows = pick(read(results / "measurements" / f"{experiment}.csv"), metric=_METRICS)
        for key, mean in rows.groupby([*keys, "metric"])["value"].mean().items():
            metrics["/".join(map(str, [experiment, *key]))] = round(mean, 4)
    (results / "metrics.json").write_text(json.dumps(metrics, indent=0) + "\n", encoding="utf-8")
    for plot, (experiment, metric, x, by) in _PLOTS.items():
        rows = pick(read(results / "measurements" / f"{experiment}.csv"), metric=metric)
        rows = rows.replace(
            {"twitter": "twitter (stand-in)", "arnetminer": "arnetminer (stand-in)"}
        )
        write_csv(
            rows.pivot_table("value", x, by).round(4).reset_index(),
            results / "plots" / f"{plot}.csv",
        )
