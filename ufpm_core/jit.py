"""The one place that compiles. Importing this module does not load numba; calling `compiled` does.

numba's cache notices an edit only to a function's own file, so a compiled function takes no code or
constant from another file. Pass such things as arguments.
"""

import logging
from collections.abc import Callable
from functools import cache
from typing import Any

ANNOUNCEMENT = "Compiling the fast engine. This happens once and takes up to half a minute."

_functions: set[Callable[..., Any]] = set()


@cache
def compiled(function: Callable[..., Any], signature: Any = None) -> Callable[..., Any]:
    """Machine code for `function` that releases the GIL and is kept on disk. Works as a decorator.

    With a signature it is compiled or loaded now, and without one at the first call.
    """
    import numba

    _listen_for_compilation()
    _functions.add(function)
    kernel: Any = numba.njit(function, nogil=True, error_model="numpy")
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
            if started.data["dispatcher"].py_func in _functions:
                _announce()

        def on_end(self, ended: Any) -> None:
            pass

    event.register("numba:compile", Announcer())  # type: ignore[no-untyped-call]


@cache
def _announce() -> None:
    # With logging left unconfigured, a warning goes to standard error as plain text.
    logging.getLogger("ufpm").warning(ANNOUNCEMENT)
