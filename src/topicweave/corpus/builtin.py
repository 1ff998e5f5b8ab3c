"""A corpus that needs no download: the docstrings of the installed SciPy and scikit-learn."""

import inspect
import re
from importlib import import_module

import numpy as np

from topicweave.corpus.corpus import Corpus, link_matrix
from topicweave.corpus.english import count_english

_SUBPACKAGES = {
    "scipy": "integrate interpolate linalg ndimage optimize signal sparse spatial special stats",
    "sklearn": "cluster covariance datasets decomposition ensemble feature_selection linear_model "
    "manifold metrics model_selection neighbors preprocessing svm",
}
_SEE_ALSO = re.compile(r"^See Also\n-+\n(.*?)(?=^\w[\w ]*\n-+\n|\Z)", re.M | re.S | re.I)
_ENTRY = re.compile(r"^(\S.*?)(?: ?: .*)?$", re.M)


def docstrings() -> Corpus:
    """Public objects as documents, "See Also" as links, library > subpackage as labels."""
    texts, pairs = {}, []
    for library, subpackages in _SUBPACKAGES.items():
        for subpackage in subpackages.split():
            module = import_module(f"{library}.{subpackage}")
            for name in sorted(module.__all__):
                member = vars(module).get(name)
                if callable(member) and len(text := inspect.getdoc(member) or "") > 200:
                    texts[f"{module.__name__}.{name}"] = text
    for name, text in texts.items():
        entries = " ".join(_ENTRY.findall("".join(_SEE_ALSO.findall(text))))
        for target in re.findall(r"\w[\w.]*", entries):
            pairs += [(name, target), (name, f"{name.rpartition('.')[0]}.{target}")]
    # The links' own section would give the links away, and examples are code.
    prose = (_SEE_ALSO.sub("", text).split("\nExamples\n")[0] for text in texts.values())
    counts, vocabulary = count_english(prose, min_documents=3)
    labels = np.array([(name.split(".")[0], name.rpartition(".")[0]) for name in texts])
    return Corpus(list(texts), counts, link_matrix(list(texts), pairs), vocabulary, labels)
