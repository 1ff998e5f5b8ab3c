"""The six documents of RankTopic's Figure 1, rebuilt from the paper's text."""

from scipy import sparse

from topicweave.corpus.corpus import Corpus, link_matrix


def six_documents() -> Corpus:
    """Documents 3, 4 and 6 are red, 2 is blue, and 1 and 5 are empty."""
    ids = list("123456")
    red, blue, empty = [2, 2, 0, 0], [0, 0, 2, 2], [0, 0, 0, 0]
    counts = sparse.csr_array([empty, blue, red, red, empty, red], dtype="f4")
    links = link_matrix(ids, zip("2342634", "1115566", strict=True))
    return Corpus(ids, counts, links, ["image", "segmentation", "community", "detection"])
