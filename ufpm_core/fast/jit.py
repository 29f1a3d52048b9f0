"""The one place that compiles. Importing this module does not load numba; calling `compiled` does.

numba's cache notices an edit only to a function's own file. So a compiled function takes no code or
constant from another file, unless that file is named as `depends_on`.
"""

import gc
import logging
import threading
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

ANNOUNCEMENT = "Compiling the fast engine. This happens once and takes up to half a minute."

_cached_functions: set[Callable[..., Any]] = set()
_starting = threading.Lock()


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
    load_numba()
    import numba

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


def load_numba() -> None:
    """Quicker than a plain import: the collector would walk numba's many new objects again and again."""
    with _starting:
        _load_numba()


@cache
def _load_numba() -> None:
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        from numba.core.compiler_lock import global_compiler_lock
        from numba.core.registry import cpu_target

        with global_compiler_lock:
            cpu_target.target_context.refresh()
        _listen_for_compilation()
        if not gc.get_freeze_count():
            # Together these move everything to the oldest generation, unvisited.
            gc.freeze()
            gc.unfreeze()
    finally:
        if was_enabled:
            gc.enable()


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
