"""Work that is done once: kept under a digest of the code, settings and data that it came from."""

import ast
import hashlib
import pickle
import platform
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from topicweave.writing import written_whole

T = TypeVar("T")
_LIBRARIES = ("numba", "numpy", "pandas", "pystemmer", "scikit-learn", "scipy", "simplemma")


def digest(*parts: Any) -> str:
    """A name for these values that depends on their content alone."""
    state = hashlib.sha1(usedforsecurity=False)
    for part in parts:
        if sparse.issparse(part):
            part = digest(
                part.shape, part.indptr.astype("i8"), part.indices.astype("i4"), part.data
            )
        if isinstance(part, np.ndarray):
            state.update(np.ascontiguousarray(part).tobytes())
            part = part.shape, part.dtype
        state.update(part if isinstance(part, bytes) else repr(part).encode())
        state.update(b"\0")
    return state.hexdigest()


def source_files(module: str) -> list[Path]:
    """A module's file, and those of all it imports from topicweave or from its own folder tree."""
    found: dict[str, Path] = {}
    home = _file(module.partition(".")[0])
    roots = [Path(__file__).parents[2], *([home.parent] if home else [])]
    waiting = [module]
    while waiting:
        name = waiting.pop()
        path = None if name in found else _file(name)
        if path and any(path.is_relative_to(root) for root in roots):
            found[name] = path
            package = name if path.stem == "__init__" else name.rpartition(".")[0]
            waiting += _imports(ast.parse(path.read_bytes()), package)
    return [found[name] for name in sorted(found)]


@cache
def code_digest(module: str) -> str:
    """Changes with the code of `source_files(module)` or a library, not with prose or layout."""
    trees = [ast.parse(path.read_bytes()) for path in source_files(module)]
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = None
    return digest(platform.python_version(), *map(version, _LIBRARIES), *map(ast.dump, trees))


def _file(module: str) -> Path | None:
    with suppress(ImportError, ValueError):  # `from a import b` may name a function, not a module
        spec = find_spec(module)
        if spec and spec.origin and spec.origin.endswith(".py"):
            return Path(spec.origin)
    return None


def _imports(tree: ast.AST, package: str) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield base
            yield from (f"{base}.{alias.name}" for alias in node.names)


def remember(folder: Path, key: str, compute: Callable[[], T]) -> T:
    """What `compute` gave the last time under this key, or else what it gives now."""
    path = folder / key
    if path.exists():
        return pickle.loads(path.read_bytes())
    value = compute()
    with written_whole(path) as draft:
        draft.write_bytes(pickle.dumps(value))
    return value
