"""Signs of life on standard error, for work that lasts more than a moment."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from tqdm import tqdm

_PATIENCE = 1.0  # seconds


def counted(texts: Sequence[str], description: str) -> Iterable[str]:
    """The texts, with a bar that shows how many have been taken."""
    return tqdm(
        texts, description, unit=" documents", delay=_PATIENCE, mininterval=0.5, leave=False
    )


@contextmanager
def working(description: str) -> Iterator[None]:
    """A running clock, for work whose length is not known beforehand."""
    done = threading.Event()
    clock = tqdm(
        desc=description, bar_format="{desc} [{elapsed}]", delay=_PATIENCE, leave=False, miniters=0
    )

    def tick() -> None:
        while not done.wait(_PATIENCE):
            clock.update()

    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
        clock.close()
