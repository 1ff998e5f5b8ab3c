"""Reading a user's file as text."""

import io
from collections.abc import Iterator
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
