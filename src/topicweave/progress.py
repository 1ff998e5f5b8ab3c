"""Signs of life on standard error, for work that lasts more than a moment."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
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
    clock = tqdm(
        desc=description, bar_format="{desc} [{elapsed}]", delay=_PATIENCE, leave=False, miniters=0
    )
    with clock, repeating(clock.update):
        yield


@contextmanager
def repeating(update: Callable[[], object]) -> Iterator[None]:
    """Call `update` now and then while the block runs, and once at its end."""
    done = threading.Event()

    def tick() -> None:
        while not done.wait(_PATIENCE):
            update()
        update()

    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
