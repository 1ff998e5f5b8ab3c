"""An expert's hierarchy, read from the documents' labels."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd


class Tree(NamedTuple):
    """Nodes are numbered level by level from the finest, so the first of them are the topics."""

    levels: np.ndarray  # each node's level; 0 is the finest
    parents: np.ndarray  # each node's parent, or -1
    labels: np.ndarray  # documents x levels, finest first: the document's node, or -1


def read_tree(y: Any, n_documents: int) -> tuple[np.ndarray, Tree]:
    """The finest classes and their tree. `y` is documents x levels, coarse to fine."""
    if y is None:
        raise ValueError("This model requires y to be passed, but the target y is None.")
    table = np.asarray(y, dtype=object)
    if table.ndim not in (1, 2) or len(table) != n_documents or not table.size:
        raise ValueError(
            f"y must hold labels for {n_documents} documents (documents x levels, coarse to "
            f"fine); got shape {table.shape}."
        )
    if table.ndim == 1 and any(isinstance(row, list | tuple | np.ndarray) for row in table):
        raise ValueError("y must give every document the same levels; use None for a missing one.")
    names: list[Any] = []
    levels, labels = [], []
    for level, column in enumerate(table.reshape(n_documents, -1).T[::-1]):
        codes, found = pd.factorize(column, sort=True)
        labels.append(np.where(codes < 0, -1, codes + len(names)))
        levels += [level] * len(found)
        names += list(found)
    if not (n_topics := levels.count(0)):
        raise ValueError(
            "y has no label at its finest level, the last column: there are no topics."
        )
    parents = np.full(len(names), -1)
    for children, above in pairwise(labels):
        pairs = np.c_[children, above][(children >= 0) & (above >= 0)]
        for child, parent in np.unique(pairs, axis=0):
            if parents[child] >= 0:
                raise ValueError(
                    f"{names[child]!r} has two parents, {names[parents[child]]!r} and "
                    f"{names[parent]!r}; the labels must form a tree."
                )
            parents[child] = parent
        above[:] = np.where((above < 0) & (children >= 0), parents[children], above)
    # A label with no topic below it says nothing about the topics, so it counts as missing.
    leads_to_topic = np.arange(len(names) + 1) < n_topics
    for node, parent in enumerate(parents):
        leads_to_topic[parent] |= leads_to_topic[node]
    parents[~leads_to_topic[:-1]] = -1
    nodes = np.column_stack(labels)
    tree = Tree(np.array(levels), parents, np.where(leads_to_topic[nodes], nodes, -1))
    classes = pd.Series(names[:n_topics]).to_numpy()
    return classes, tree
