"""Pauses Python's cycle collector while a long walkthrough is made."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Steps are many small objects with no cycles, which it would search again and again for nothing.

    Of several threads, the one that paused it starts it again, so it is never left off.
    """
    was_running = gc.isenabled()
    if was_running:
        gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
