"""How every kernel is compiled."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba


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
        return compiled

    return decorate
