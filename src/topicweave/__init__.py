"""Topic models that use what surrounds a text: its links, or an expert's hierarchy."""

from importlib import import_module
from typing import Any

# Loaded on first use, so that the command line starts without NumPy, Numba and scikit-learn.
_MODULES = {
    "PLSA": "plsa",
    "LDA": "lda",
    "ITopic": "itopic",
    "RTM": "rtm",
    "TopicalRank": "topicalrank",
    "RankTopic": "ranktopic",
    "WeaveTopic": "weavetopic",
    "HierarchicalTopics": "hierarchical",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'topicweave' has no attribute {name!r}")
    return getattr(import_module(f"topicweave.models.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
