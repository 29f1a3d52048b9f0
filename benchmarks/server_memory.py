"""The memory of a server and all its workers, as one number."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

_LOOK_SECONDS = 0.02


def megabytes(server: int) -> float:
    """Libraries that the processes share are counted for each, so this errs on the high side."""
    total, process = 0, psutil.Process(server)
    for member in (process, *process.children()):
        with suppress(psutil.NoSuchProcess):
            total += member.memory_info().rss
    return total / 1e6


@contextmanager
def watching(server: int, every: float = _LOOK_SECONDS) -> Iterator[list[float]]:
    """Yields the readings, which grow in number until the block ends."""
    readings, ended = [megabytes(server)], threading.Event()

    def watch() -> None:
        while not ended.wait(every):
            readings.append(megabytes(server))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield readings
    finally:
        ended.set()
        watcher.join()
