"""Work on the parts of a large input on two cores."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any

_THREADS = 2


def in_parallel(work: Callable[[Any], Any], jobs: Sequence[Any]) -> Iterator[Any]:
    """The results in order. Few are held at a time, so their memory is used again."""
    if len(jobs) < 2:
        yield from map(work, jobs)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(_THREADS) as pool:
        running = deque(pool.submit(work, job) for job in jobs[: 2 * _THREADS])
        for job in jobs[2 * _THREADS :]:
            yield running.popleft().result()
            running.append(pool.submit(work, job))
        yield from (future.result() for future in running)
