"""Reading and slicing tidy measurements, and the names under which things are shown."""

from pathlib import Path
from typing import Any

import pandas as pd

Measurements = dict[str, pd.DataFrame]  # under the names of their experiments
NAMES = {
    "plsa": "PLSA",
    "lda": "LDA",
    "itopic": "iTopic",
    "topicalrank": "TR",
    "rtm": "RTM",
    "ranktopic": "RankTopic",
    "weavetopic": "WeaveTopic",
    "tomotopy": "LDA (tomotopy)",
    "hierarchical": "HierarchicalTopics",
    "centroid": "TF-IDF centroid",
    "svm": "Linear SVM",
    "bayes": "Naive Bayes",
    "citeseer": "Citeseer",
    "cora": "Cora",
    "arnetminer": "ArnetMiner",
    "twitter": "Twitter",
    "cornell": "Cornell",
    "texas": "Texas",
    "euro": "EURO 2012",
    "builtin": "Docstrings",
    "planted": "Planted networks",
    "ncut": "Ncut",
    "modularity": "Modularity",
    "nmi": "NMI",
    "accuracy": "Accuracy",
    "perplexity": "Perplexity",
    "pmi_mean": "Mean PMI",
    "pmi_median": "Median PMI",
    "top1": "Top-1",
    "top3": "Top-3",
    "area": "Area",
    "ece": "Calibration error",
    "xi": "ξ",
    "topics": "Topics",
    "f1": "Pairwise F1",
    "f1_all": "With the streams of one session",
    "own": "Your documents",
}
PAPER_MODELS = ["plsa", "lda", "itopic", "topicalrank", "rtm", "ranktopic"]
CLUSTERING = ["ncut", "modularity", "nmi"]
LOWER_IS_BETTER = {"ncut", "perplexity", "perplexity_unmixed", "seconds", "ece"}
NOT_IN_PAPER = ["cornell", "texas"]


class NothingToShow(LookupError):
    """A figure or table has no rows: accuracy without labels, say, or Ncut without links."""


def read(path: Path) -> pd.DataFrame:
    """One file of measurements. `at` stays text."""
    table = pd.read_csv(path, dtype={"at": str}, keep_default_na=False, na_values=[""])
    return table.fillna({"at": ""})


def pick(table: pd.DataFrame, **wanted: Any) -> pd.DataFrame:
    """The rows whose columns have these values; a list allows any of its items."""
    for column, value in wanted.items():
        table = table[table[column].isin(value if isinstance(value, list) else [value])]
    return table


def some(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows, if there are any."""
    if rows.empty:
        raise NothingToShow
    return rows


def by_seed(table: pd.DataFrame, **wanted: Any) -> pd.Series:
    """One value a seed or fold: the mean of the picked rows."""
    return pick(table, **wanted).groupby("seed")["value"].mean()


def replicated(table: pd.DataFrame) -> pd.DataFrame:
    """The rows that belong to the replication, without what goes beyond the paper."""
    return table[(table["model"] != "weavetopic") & ~table["dataset"].isin(NOT_IN_PAPER)]


def at_xi(models: pd.DataFrame, by_xi: pd.DataFrame | None, values: list[float]) -> pd.DataFrame:
    """A comparison of models, with RankTopic at the ξ that the paper shows there."""
    if by_xi is None:
        return models
    chosen = pick(by_xi, xi=values, dataset=list(models["dataset"].unique()))
    chosen = chosen.assign(model="ranktopic ξ=" + chosen["xi"].astype(str))
    return pd.concat([models[models["model"] != "ranktopic"], chosen])


def in_order(values: Any) -> list[Any]:
    """The distinct values: known names in their usual order, and the rest as they come."""
    ranks = {key: rank for rank, key in enumerate(NAMES)}
    return sorted(pd.unique(pd.Series(values)), key=lambda v: ranks.get(_head(v), len(ranks)))


def name(key: Any) -> str:
    """The name that readers see."""
    head = _head(key)
    return NAMES.get(head, head.replace("_", " ")) + str(key)[len(head) :]


def dataset_name(rows: pd.DataFrame) -> str:
    """The name of these rows' data set, which says so if it is a stand-in."""
    dataset, data = some(rows).iloc[0][["dataset", "data"]]
    return name(dataset) + " (stand-in)" * (data == "stand-in")


def _head(key: Any) -> str:
    return str(key).partition(" ")[0]
