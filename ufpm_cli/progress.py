"""A progress bar on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ufpm_core.model.task import Progress, no_progress

QUIET_SECONDS = 0.4  # a run that ends sooner shows nothing
WIDTH = 30


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    """A callback that draws only on a terminal. The bar is wiped at the end, however the run ends."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    started, longest = time.monotonic(), 0

    def draw(phase: str, done: float) -> None:
        nonlocal longest
        seconds = time.monotonic() - started
        if seconds > QUIET_SECONDS:
            line = f"{phase:<7}[{'#' * int(done * WIDTH):<{WIDTH}}] {done:4.0%} {seconds:.0f} s"
            longest = max(longest, len(line))
            print(line.ljust(longest), end="\r", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        if longest:
            print("\r" + " " * longest, end="\r", file=sys.stderr, flush=True)
