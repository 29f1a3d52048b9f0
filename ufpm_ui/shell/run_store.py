"""Each tab's runs and their results. They outlive a rerun, a reload and a look at another page."""

import math
import secrets
import threading
import time
from dataclasses import dataclass, field
from typing import Any

from ufpm_ui.shell import visitors
from ufpm_ui.shell.scheduler import SCHEDULER, Job
from ufpm_ui.shell.visitors import Visitor
from ufpm_ui.shell.worker import Work

ABANDONED_SECONDS = 15  # long enough for a reload, or a short cut in the network
LARGE_BYTES = 25_000_000
LARGE_SECONDS = 60  # for a large result, after its tab has gone
MAX_BYTES = 1_100_000_000  # of all results: the largest one, and its file
_PRESENT_SECONDS = 1
CANCELLED = "Cancelled. There is no result."
ABANDONED = "The run was stopped, because this tab was closed or offline. There is no result."
EXPIRED = "This result has expired on the server."


@dataclass(eq=False)
class Run:
    label: str
    inputs: Any
    job: Job[Any] | None = None
    note: str = ""  # why there is no job
    refusal: str = ""  # of a later start, which has left this run as it was
    started: float = field(default_factory=time.monotonic)
    token: str = field(default_factory=secrets.token_urlsafe)

    @property
    def is_running(self) -> bool:
        return (job := self.job) is not None and not job.future.done()

    @property
    def size(self) -> int:
        return job.size if (job := self.job) else 0

    def end(self, note: str) -> None:
        """Stop the work, or free the result."""
        job, self.note, self.job = self.job, note, None
        if job:
            SCHEDULER.cancel(job)


_runs: dict[tuple[Visitor, str], Run] = {}  # the last was used last
_lock = threading.RLock()


def find(visitor: Visitor, key: str) -> Run | None:
    with _lock:
        if run := _runs.pop((visitor, key), None):
            _runs[visitor, key] = run
        return run


def put(visitor: Visitor, key: str, run: Run | None) -> None:
    """End whatever the tab had under this key."""
    visitors.seen(visitor)
    with _lock:
        if replaced := _runs.pop((visitor, key), None):
            replaced.end(CANCELLED)
        if run:
            _runs[visitor, key] = run


def start(
    visitor: Visitor, key: str, label: str, inputs: Any, work: Work[Any], max_seconds: float = math.inf
) -> Run:
    """The same inputs again, as from a double click, leave a running job as it is."""
    with _lock:
        run = find(visitor, key)
        if not (run and run.is_running and run.inputs == inputs):
            put(visitor, key, run := Run(label, inputs))
            run.job = SCHEDULER.submit(work, visitor.owner, max_seconds)
        run.refusal = ""
        return run


def take(token: str) -> Run | None:
    """Remove the run that has this token."""
    with _lock:
        return next((_runs.pop(key) for key, run in list(_runs.items()) if run.token == token), None)


def forget(owner: str) -> None:
    with _lock:
        for place in [place for place in _runs if place[0].owner == owner]:
            _runs.pop(place).end(CANCELLED)


def held_bytes() -> int:
    with _lock:
        return sum(run.size for run in _runs.values())


def sweep() -> None:
    """Stop the runs of tabs that have gone, and free their results."""
    with _lock:
        for (visitor, key), run in list(_runs.items()):
            away = visitors.seconds_away(visitor)
            if run.is_running and away > ABANDONED_SECONDS:
                run.end(ABANDONED)
            elif run.size > LARGE_BYTES and away > LARGE_SECONDS:
                run.end(EXPIRED)
            if away > visitors.REMEMBERED_SECONDS:
                del _runs[visitor, key]
        # Large results go first: those of tabs that have gone, and then the least recently used.
        excess = held_bytes() - MAX_BYTES
        for _, run in sorted(_runs.items(), key=lambda entry: _worth(entry[0][0], entry[1])):
            if run.size and excess > 0:
                excess -= run.size
                run.end(EXPIRED)


def _worth(visitor: Visitor, run: Run) -> tuple[bool, bool]:
    return run.size <= LARGE_BYTES, visitors.seconds_away(visitor) < _PRESENT_SECONDS
