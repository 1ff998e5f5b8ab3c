"""Writing files whole or not at all, and never over an input."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from topicweave.errors import InputError


def refuse_overwrite(outputs: Iterable[Path], inputs: Iterable[Path | None]) -> None:
    """Stop if an output is an input, under any of its names, or cannot be written."""
    sources = [path for path in inputs if path and path.exists()]
    for output in outputs:
        real = output.resolve()  # new/../a.csv does not exist until writing has made new/
        if real.is_dir():
            raise InputError(f"{output} is a folder, so no file can be written there.")
        folder = next(parent for parent in real.parents if parent.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise InputError(
                f"{folder} is not a folder that can be written to. Choose another --out."
            )
        if real.exists() and any(real.samefile(source) for source in sources):
            raise InputError(
                f"{output} is an input and would be overwritten. Choose another --out."
            )


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """A scratch path that takes the place of `path` once the block has ended without error."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
        yield Path(scratch, path.name)
        Path(scratch, path.name).replace(path)
