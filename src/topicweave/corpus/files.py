"""Reading a user's file as text, and writing files whole or not at all."""

import io
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import webencodings

from topicweave.errors import InputError

MAX_BYTES = 50 * 10**9


def read_text(path: Path) -> str:
    """The text of a UTF-8 file, or of any file with a byte order mark."""
    if (size := path.stat().st_size) > MAX_BYTES:
        raise InputError(
            f"{path}: {size / 1e9:,.0f} GB is above the limit of {MAX_BYTES / 1e9:.0f} GB."
        )
    try:
        return webencodings.decode(path.read_bytes(), "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{path}, line {line}: this is not text in the encoding UTF-8 "
            f'(byte {error.object[error.start]:#x}). Save it as "CSV UTF-8", as UTF-8 text or '
            "as .xlsx; if it is compressed, unpack it."
        ) from None


def lines(text: str) -> Iterator[str]:
    """The lines of `text`, with their ends, one at a time."""
    # str.splitlines also cuts at U+2028 and form feeds, and StringIO takes 4 bytes a character.
    return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")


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
