"""How every kernel is compiled."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cache, wraps
from typing import Any

import numba

_LOCK = threading.Lock()


def kernel(*, parallel: bool = False, inline: bool = False) -> Callable[[Callable[..., Any]], Any]:
    """Compile on first call, and keep the machine code wherever Numba finds a writable folder."""

    def decorate(function: Callable[..., Any]) -> Any:
        compiled = numba.njit(
            function,
            parallel=parallel,
            inline="always" if inline else "never",
            nogil=True,
            error_model="numpy",
            fastmath={"reassoc", "contract", "nsz", "nnan"},
        )
        with suppress(RuntimeError):  # a read-only install, and a read-only home too
            compiled.enable_caching()
        if not parallel:
            return compiled

        @wraps(function)
        def guarded(*args: Any) -> Any:
            with _turn():
                return compiled(*args)

        return guarded

    return decorate


@cache
def _turn() -> AbstractContextManager[Any]:
    """Without OpenMP or TBB, Numba aborts the process if two threads enter parallel code."""
    numba.get_num_threads()  # makes Numba choose its threading layer
    return _LOCK if numba.threading_layer() == "workqueue" else nullcontext()
