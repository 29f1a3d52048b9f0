"""Ctrl-C, at any moment: `finally` blocks run, one line is printed, and the status is 130."""

import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any

INTERRUPTED = 130
_RETRY_SECONDS = 0.02


class _Interrupt(BaseException):
    """Not a KeyboardInterrupt, which the libraries under Streamlit would report in their own words."""


def stopped_by_ctrl_c(command: Callable[[], int]) -> int:
    """For the main thread of a process that ends with this command."""
    pressed = False

    def interrupt(number: int, frame: FrameType | None) -> None:
        nonlocal pressed
        pressed = True
        if _is_inside_llvm(frame):
            _press_again()
        elif not isinstance(sys.exception(), _Interrupt):  # a second press must not cut the clean-up short
            raise _Interrupt

    def on_unraisable(lost: Any) -> None:
        # Python drops an exception that is raised in a finalizer or a callback.
        if isinstance(lost.exc_value, _Interrupt):
            _press_again()
        else:
            sys.__unraisablehook__(lost)

    sys.unraisablehook = on_unraisable
    signal.signal(signal.SIGINT, interrupt)
    try:
        status = command()
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    except BaseException:
        # An import that is interrupted can raise an error of another kind.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        if not pressed:
            raise
        print("\nufpm: stopped.", file=sys.stderr, flush=True)
        # At once, since a thread may be in the middle of a compilation or of a large read.
        os._exit(INTERRUPTED)
    return status


def _is_inside_llvm(frame: FrameType | None) -> bool:
    """LLVM calls back into Python, and crashes if such a call is cut short."""
    modules = (caller.f_globals.get("__name__", "") for caller, _ in traceback.walk_stack(frame))
    return any(module.startswith("llvmlite.binding") for module in modules)


def _press_again() -> None:
    timer = threading.Timer(_RETRY_SECONDS, signal.raise_signal, [signal.SIGINT])
    timer.daemon = True
    timer.start()
