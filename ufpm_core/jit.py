"""The one place that compiles. Importing this module does not load numba; calling `compiled` does.

numba's cache notices an edit only to a function's own file. So a compiled function takes no code or
constant from another file, unless that file is named as `depends_on`.
"""

import logging
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

ANNOUNCEMENT = "Compiling the fast engine. This happens once and takes up to half a minute."

_cached_functions: set[Callable[..., Any]] = set()


@cache
def compiled(
    function: Callable[..., Any],
    signature: Any = None,
    *,
    depends_on: str | None = None,
    reorder_sums: bool = False,
) -> Callable[..., Any]:
    """Machine code for `function` that releases the GIL. Works as a decorator.

    With a signature it is compiled or loaded now, and without one at the first call. This package's
    functions are kept on disk; a user's are not, since they may read globals that change.
    `reorder_sums` lets a sum of floats use vector instructions.
    """
    import numba

    _listen_for_compilation()
    fastmath: Any = {"reassoc", "contract"} if reorder_sums else False
    kernel: Any = numba.njit(function, nogil=True, error_model="numpy", fastmath=fastmath)
    if depends_on:
        # The cache's files are named after the function.
        function.__qualname__ += f"_{zlib.crc32(Path(depends_on).read_bytes()):x}"
    if function.__module__.startswith("ufpm_core."):
        _cached_functions.add(function)
        try:
            kernel.enable_caching()
        except RuntimeError:
            logging.getLogger("ufpm").info("No folder is writable, so %s is not cached.", function.__name__)
    if signature is not None:
        kernel.compile(signature)
        kernel.disable_compile()
    return kernel  # type: ignore[no-any-return]


@cache
def _listen_for_compilation() -> None:
    from numba.core import event

    class Announcer(event.Listener):
        def on_start(self, started: Any) -> None:
            if started.data["dispatcher"].py_func in _cached_functions:
                _announce()

        def on_end(self, ended: Any) -> None:
            pass

    event.register("numba:compile", Announcer())  # type: ignore[no-untyped-call]


@cache
def _announce() -> None:
    # With logging left unconfigured, a warning goes to standard error as plain text.
    logging.getLogger("ufpm").warning(ANNOUNCEMENT)
