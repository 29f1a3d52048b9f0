"""The one place that compiles. Importing this module does not load numba; calling `compiled` does.

numba's cache notices an edit only to a function's own file. So a compiled function takes code and
constants only from that file and from those in `_SHARED`.
"""

import atexit
import inspect
import logging
import threading
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from ufpm_core.model.collector import collector_paused

ANNOUNCEMENT = "Compiling the fast engine. This happens once and takes up to half a minute."
_SHARED = ("fast/*kernel*.py", "fast/numba_internals.py", "rules.py")

_cached_functions: set[Callable[..., Any]] = set()
_starting = threading.Lock()
_exiting = threading.Event()


@cache
def compiled(
    function: Callable[..., Any], signature: Any = None, *, reorder_sums: bool = False
) -> Callable[..., Any]:
    """Machine code for `function` that releases the GIL.

    With a signature it is compiled or loaded now, and without one at the first call. This package's
    functions are kept on disk; a user's are not, since they may read globals that change.
    `reorder_sums` lets a sum of floats use vector instructions.
    """
    load_numba()
    import numba

    from ufpm_core.fast import numba_internals

    fastmath: Any = {"reassoc", "contract"} if reorder_sums else False
    kernel: Any = numba.njit(function, nogil=True, error_model="numpy", fastmath=fastmath)
    if function.__module__.startswith("ufpm_core."):
        _cached_functions.add(function)
        if not numba_internals.cache_on_disk(kernel, _checksum()):
            logging.getLogger("ufpm").info("No folder is writable, so %s is not cached.", function.__name__)
    if signature is not None:
        numba_internals.compile_only(kernel, signature)
    return kernel  # type: ignore[no-any-return]


def compiled_with(
    inner: Callable[..., Any], closure: Callable[..., Any], signature: Any
) -> Callable[..., Any]:
    """Machine code for a closure that calls the plain function `inner`, and is cached as that would be."""
    from numba.extending import register_jitable

    if not inspect.isfunction(inner):
        raise TypeError(f"{inner!r} is not a plain function")
    register_jitable(error_model="numpy")(inner)
    closure.__module__, closure.__qualname__ = inner.__module__, f"{closure.__name__}_{inner.__name__}"
    return compiled(closure, signature)


@cache
def _checksum() -> int:
    package = Path(__file__).parent.parent
    return zlib.crc32(
        b"".join(path.read_bytes() for pattern in _SHARED for path in sorted(package.glob(pattern)))
    )


def in_background(compile: Callable[[], None]) -> None:
    """On a thread that is stopped and awaited at exit. LLVM crashes if it is torn down while in use."""
    thread = threading.Thread(target=compile, name="ufpm-compiler", daemon=True)

    def stop() -> None:
        _exiting.set()
        thread.join()

    thread.start()
    atexit.register(stop)


def _stop_if_exiting() -> None:
    if _exiting.is_set() and threading.current_thread().daemon:
        raise SystemExit


def load_numba() -> None:
    """Import numba with the garbage collector off, which would walk its many new objects again and again."""
    with _starting:
        _load_numba()


@cache
def _load_numba() -> None:
    with collector_paused():
        from ufpm_core.fast import numba_internals

        numba_internals.on_compilation(_before_compiling)
        numba_internals.before_each_pass(_stop_if_exiting)


def _before_compiling(function: Callable[..., Any]) -> None:
    if function in _cached_functions:
        _announce()


@cache
def _announce() -> None:
    # With logging left unconfigured, a warning goes to standard error as plain text.
    logging.getLogger("ufpm").warning(ANNOUNCEMENT)
