"""Which job runs when. Every job runs in a worker process, so that it can be measured and ended.

A job starts as a small one, in a slot that long jobs never use. Once it has used SMALL_SECONDS of CPU it is
long, and long jobs take turns, at a low priority. One that has had no turn yet goes before those that have.
"""

import itertools
import math
import threading
import time
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from ufpm_core import LimitError
from ufpm_ui.shell.worker import OUT_OF_MEMORY, Stopped, Work, Worker

T = TypeVar("T")

SMALL_SECONDS = 1.0
TURN_SECONDS = 5.0  # of CPU too, so that a busy machine does not leave many jobs half done
GRACE_SECONDS = 1.0  # for a job to notice that it was stopped, before its worker is killed
JOB_BYTES = 2**31
SMALL_SLOTS, SMALL_SLOTS_EACH = 3, 2  # in all, and for one browser
LONG_JOBS, LONG_JOBS_EACH = 6, 2  # begun and not finished, so holding a worker
IDLE_WORKERS, IDLE_BYTES = 3, 400_000_000
_TICK_SECONDS = 0.05


class TooLong(Stopped):
    """The job used up its `max_seconds`."""


class _State(Enum):
    NEW = auto()
    SMALL = auto()
    QUEUED = auto()  # known to be long, and without a worker
    PAUSED = auto()  # it waits at its next report
    ON_TURN = auto()


@dataclass(eq=False)
class Job(Generic[T]):
    """Pages read `future`, `phase`, `share` and `size`. The rest is the scheduler's."""

    work: Work[T] | None
    browser: str
    max_seconds: float  # of CPU, apart from loading the fast engine
    future: Future[T] = field(default_factory=Future)
    phase: str = ""
    share: float = 0.0
    size: int = 0  # of the value, in bytes
    state: _State = _State.NEW
    since: float = field(default_factory=time.monotonic)
    turns: int = 0
    seconds: float = 0.0  # that it has been busy
    turn_ends: float = 0.0  # at this many of them
    worker: Worker | None = None
    loading_seconds: float = 0.0
    stopped_at: float | None = None  # when its worker was told to stop
    verdict: Exception | None = None  # why; a job that is stopped without one starts again in its turn

    def enter(self, state: _State) -> None:
        self.state, self.since = state, time.monotonic()


class Scheduler:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._jobs: list[Job[Any]] = []
        self._idle: list[Worker] = []  # the last was used last, so its caches are the warmest
        self._watching = False

    def submit(self, work: Work[T], browser: str, max_seconds: float = math.inf) -> Job[T]:
        """Its future gives the value, or raises the work's error, a LimitError or Stopped."""
        job = Job(work, browser, max_seconds)
        job.future.set_running_or_notify_cancel()
        with self._changed:
            self._jobs.append(job)
            self._schedule()
            if not self._watching:
                self._watching = True
                threading.Thread(target=self._watch, name="ufpm-scheduler", daemon=True).start()
        return job

    def cancel(self, job: Job[Any]) -> None:
        with self._changed:
            if job in self._jobs:
                self._stop(job, Stopped())
                self._schedule()

    def ahead_of(self, job: Job[Any]) -> int | None:
        """How many long jobs go before this one. None unless it is waiting for a turn."""
        with self._changed:
            line = self._in(_State.ON_TURN) + self._line()
            return line.index(job) if job in line and job.state is not _State.ON_TURN else None

    def keep_a_spare(self) -> None:
        """A worker takes some tenths of a second to start."""
        with self._changed:
            if not self._idle:
                self._idle.append(Worker())

    def close(self) -> None:
        """End every job and every worker."""
        with self._changed:
            for job in list(self._jobs):
                self._stop(job, Stopped())
                if job.worker:
                    job.worker.kill()
            self._changed.wait_for(lambda: not self._jobs)
            while self._idle:
                self._idle.pop().close()

    def _in(self, *states: _State) -> list[Job[Any]]:
        return [job for job in self._jobs if job.state in states]

    def _line(self) -> list[Job[Any]]:
        waiting = (job for job in self._in(_State.QUEUED, _State.PAUSED) if job.stopped_at is None)
        return sorted(waiting, key=lambda job: (job.turns > 0, job.since))

    def _schedule(self) -> None:
        for job in self._in(_State.NEW):
            if _has_place(job, self._in(_State.SMALL), SMALL_SLOTS, SMALL_SLOTS_EACH):
                job.enter(_State.SMALL)
                self._start(job)
        self._pass_the_turn()
        for job in self._in(_State.PAUSED):
            if not job.turns:
                # Starting again loses a second, where waiting would hold its memory for long.
                self._stop(job, None)
        self._changed.notify_all()

    def _pass_the_turn(self) -> None:
        begun = [job for job in self._jobs if job.turns]
        paused_bytes = sum(job.worker.memory() for job in begun if job.worker and job.state is _State.PAUSED)

        def may_run(job: Job[Any]) -> bool:
            fits = paused_bytes < JOB_BYTES and _has_place(job, begun, LONG_JOBS, LONG_JOBS_EACH)
            return job.turns > 0 or fits

        for job in itertools.islice(filter(may_run, self._line()), 1):
            for holder in self._in(_State.ON_TURN):
                goes_first = job.turns == 0 and holder.turns > 1
                if holder.seconds < holder.turn_ends and not goes_first:
                    return
                holder.enter(_State.PAUSED)
            job.enter(_State.ON_TURN)
            job.turns, job.turn_ends = job.turns + 1, job.seconds + TURN_SECONDS
            if not job.worker:
                self._start(job)

    def _start(self, job: Job[Any]) -> None:
        while self._idle and not self._idle[-1].is_alive():
            self._idle.pop().close()
        job.worker = self._idle.pop() if self._idle else Worker()
        threading.Thread(target=self._attend, args=(job, job.worker), name="ufpm-job", daemon=True).start()

    def _attend(self, job: Job[Any], worker: Worker) -> None:
        def may_go_on(phase: str, share: float) -> bool:
            with self._changed:
                job.phase, job.share = phase, min(max(share, 0.0), 1.0)
                self._changed.wait_for(lambda: job.state is not _State.PAUSED or job.stopped_at is not None)
                return job.stopped_at is None

        assert job.work
        value, error = None, None
        try:
            value, job.size = worker.run(job.work, may_go_on)
        except Exception as raised:
            # Its traceback would keep the work's data alive.
            error = raised.with_traceback(None)
            error.__context__ = None
        is_fit = worker.is_free and not worker.is_loading and not worker.gives_way
        reusable = is_fit and worker.memory() < IDLE_BYTES
        with self._changed:
            job.worker = None
            if reusable := reusable and len(self._idle) < IDLE_WORKERS:
                self._idle.append(worker)
            if error and job.stopped_at is not None and not job.verdict:
                job.stopped_at, job.seconds, job.loading_seconds = None, 0.0, 0.0
                job.enter(_State.QUEUED)
            else:
                self._finish(job, value, job.verdict or error)
            self._schedule()
        if not reusable:
            worker.close()

    def _finish(self, job: Job[Any], value: Any, error: Exception | None) -> None:
        self._jobs.remove(job)
        job.work = None
        if error:
            job.future.set_exception(error)
        else:
            job.future.set_result(value)

    def _stop(self, job: Job[Any], verdict: Exception | None) -> None:
        job.verdict = job.verdict or verdict
        job.stopped_at = job.stopped_at or time.monotonic()
        if not job.worker:
            self._finish(job, None, job.verdict)
        self._changed.notify_all()

    def _watch(self) -> None:
        while True:
            time.sleep(_TICK_SECONDS)
            with self._changed:
                if not self._jobs:
                    self._watching = False
                    return
                for job in self._jobs:
                    if job.worker:
                        self._check(job, job.worker)
                self._schedule()

    def _check(self, job: Job[Any], worker: Worker) -> None:
        seconds = job.seconds = worker.busy_seconds()
        if job.state is _State.ON_TURN:
            worker.give_way()
        if worker.is_loading:
            job.loading_seconds = seconds
        if worker.memory() > JOB_BYTES:
            self._stop(job, LimitError(OUT_OF_MEMORY))
            worker.kill()
        elif job.stopped_at is not None:
            if time.monotonic() - job.stopped_at > GRACE_SECONDS:
                worker.kill()
        elif seconds - job.loading_seconds > job.max_seconds:
            self._stop(job, TooLong())
        elif job.state is _State.SMALL and seconds > SMALL_SECONDS:
            job.enter(_State.PAUSED)
        if seconds > SMALL_SECONDS / 4 and not self._in(_State.NEW):
            self.keep_a_spare()


def _has_place(job: Job[Any], others: list[Job[Any]], in_all: int, each: int) -> bool:
    return len(others) < in_all and sum(other.browser == job.browser for other in others) < each


SCHEDULER = Scheduler()
