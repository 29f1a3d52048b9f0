"""The threads of one run. Kernels work on them while the calling thread reports progress.

numba's own threading layer is left alone: it is not safe when several visitors mine at once.
"""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np

from ufpm_core.fast import kernel_base
from ufpm_core.model.task import DEFAULT_BUDGET, POLL_SECONDS, Progress, Task

MAX_THREADS = 8
# The budget counts candidates. These turn it into a limit on time, and on one thread's projections.
STEPS_PER_CANDIDATE = 10_000
BYTES_PER_CANDIDATE = 200
_SHARES = 64  # each takes every 64th item, so that all take about equally long


def thread_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_THREADS)


class Workers:
    def __init__(self, task: Task, progress: Progress) -> None:
        self.task = task
        self.progress = progress
        self.seconds: dict[str, float] = {}
        self._phase = ""
        self._idle = 0.0  # seconds in which nothing worked, because the progress callback had not returned
        allowance = max(task.budget, DEFAULT_BUDGET)
        self.room = allowance * BYTES_PER_CANDIDATE
        self.control = np.zeros(3, np.int64)
        self.control[kernel_base.STEPS_LEFT] = allowance * STEPS_PER_CANDIDATE

    @contextmanager
    def phase(self, name: str) -> Iterator[None]:
        self._phase, started = name, time.perf_counter() - self._idle
        self.report(0.0)
        yield
        self.seconds[name] = self.seconds.get(name, 0.0) + time.perf_counter() - self._idle - started

    def report(self, done: float = 1.0) -> None:
        """The caller may cancel the run by raising from here, or pause it by not returning."""
        asked = time.perf_counter()
        self.progress(self._phase, done)
        self._idle += time.perf_counter() - asked

    def run(self, jobs: Sequence[Callable[[], Any]]) -> list[Any]:
        """What the jobs return. No kernel is still running when this returns or raises."""
        pool, ends = ThreadPoolExecutor(thread_count(), "ufpm-kernel"), [time.perf_counter()]

        def timed(job: Callable[[], Any]) -> Any:
            try:
                return job()
            finally:
                ends.append(time.perf_counter())

        try:
            futures = [pool.submit(timed, job) for job in jobs]
            while waiting := wait(futures, POLL_SECONDS).not_done:
                self.progress(self._phase, 1 - len(waiting) / len(futures))
            self._idle += time.perf_counter() - max(ends)
        except BaseException:
            self.control[kernel_base.HALT] = kernel_base.CANCELLED
            raise
        finally:
            pool.shutdown(cancel_futures=True)
        match self.control[kernel_base.HALT]:
            case kernel_base.TOO_MANY:
                raise self.task.over_budget()
            case kernel_base.TOO_SLOW:
                raise self.task.over_budget("take longer than the budget allows")
            case kernel_base.TOO_LARGE:
                raise self.task.over_budget("need more memory than the budget allows")
        return [future.result() for future in futures]

    def run_on_items(self, kernel: Callable[[int, int], Any], items: int) -> list[Any]:
        """Call kernel(last, stride) for each share of the items. Item 0 has no prefix, and is left out."""
        lasts = range(items - 1, 0, -1)[:_SHARES]
        return self.run([partial(kernel, last, _SHARES) for last in lasts])
