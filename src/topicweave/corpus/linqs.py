"""The LINQS format: `id counts... label` lines, and `cited citing` lines."""

import numpy as np
from scipy import sparse

from topicweave.corpus.corpus import Corpus, link_matrix


def parse_linqs(content: str, cites: str, name: str) -> Corpus:
    """A corpus from the text of NAME.content and NAME.cites."""
    rows = [line.split() for line in content.splitlines() if line.strip()]
    ids = [row[0] for row in rows]
    counts = sparse.csr_array(np.array([row[1:-1] for row in rows], np.float32))
    ends = (line.split() for line in cites.splitlines() if line.strip())
    links = link_matrix(ids, ((citing, cited) for cited, citing in ends))
    return Corpus(ids, counts, links, labels=np.array([row[-1:] for row in rows]))
