"""How well clusters follow the links, on the undirected, unweighted graph without self-links."""

import numpy as np
from scipy import sparse


def block_links(links: sparse.csr_array, groups: np.ndarray) -> np.ndarray:
    """Groups x groups: the ends of edges that join each pair. An inner edge counts twice."""
    rows, columns = (links + links.T).nonzero()
    rows, columns = rows[rows != columns], columns[rows != columns]
    blocks = np.zeros((groups.max() + 1,) * 2)
    np.add.at(blocks, (groups[rows], groups[columns]), 1)
    return blocks


def ncut(links: sparse.csr_array, clusters: np.ndarray) -> float:
    """Σ cut / volume over the clusters that have a link (Shi and Malik 2000). Lower is better."""
    blocks = block_links(links, clusters)
    volumes = blocks.sum(axis=1)
    return float(((volumes - blocks.diagonal())[volumes > 0] / volumes[volumes > 0]).sum())


def modularity(links: sparse.csr_array, clusters: np.ndarray) -> float:
    """The share of edges inside clusters, less its expectation (Newman and Girvan 2004)."""
    blocks = block_links(links, clusters)
    blocks /= max(blocks.sum(), 1)
    return float(blocks.trace() - (blocks.sum(axis=1) ** 2).sum())
