"""Keeps Python's cycle collector away from work that makes very many lasting objects."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MANY_OBJECTS = 50_000


@contextmanager
def collector_paused() -> Iterator[None]:
    """It would search them again and again for nothing: a third of a long walkthrough's time.

    Of several threads, the one that paused it starts it again, so it is never left off.
    """
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
        if len(gc.get_objects(0)) > _MANY_OBJECTS and not gc.get_freeze_count():
            # The pair moves them to the oldest generation unsearched. Full collections still see them.
            gc.freeze()
            gc.unfreeze()
    finally:
        gc.enable()
