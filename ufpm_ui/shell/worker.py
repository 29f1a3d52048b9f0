"""A process that does one job after another, and the server's end of its pipes.

The two sides take turns to send one pickle. The server sends the user's bounds once, and then each job's
work. The worker sends reports and requests, each of which is answered, and last the outcome. A report's
answer may be long in coming: that is how a job is paused.
"""

import gc
import io
import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import IO, Any, Protocol, TypeVar, cast

import psutil

from ufpm_core import LimitError, UfpmError
from ufpm_core.algorithms import Algorithm, find_algorithm
from ufpm_core.bounds.loading import LOADED_FILES
from ufpm_core.fast.loading import is_loading
from ufpm_core.model.task import Progress

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

OUT_OF_MEMORY = (
    "This needs more memory than the app gives to one job. Use less data or a higher minsup, "
    "or the ufpm command, which has no such limit."
)
_REPORT_SECONDS = 0.05
_LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 15)
# Ctrl-C in a terminal reaches every process, and only the server should act on it.
_START = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    f"from {__name__} import serve; serve()"
)


class Work(Protocol[T_co]):
    """Picklable, such as a partial of a module's function. It may be run more than once."""

    def __call__(self, *, progress: Progress) -> T_co: ...


class Stopped(Exception):
    """The job was ended before it had an outcome."""


class WorkerLostError(LimitError):
    """The process died, so the same work may succeed another time."""


class _CountingReader(io.BufferedReader):
    """Pickle reads large arrays with `readinto` and the rest with `read`."""

    count = 0

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self.count += len(data)
        return data

    def readinto(self, buffer: Any, /) -> int:
        size = super().readinto(buffer)
        self.count += size
        return size


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """An algorithm goes by its key, since a user's rule may hold a lambda."""
        return (find_algorithm, (value.key,)) if isinstance(value, Algorithm) else NotImplemented


def _send(pipe: IO[bytes], message: Any) -> None:
    # Protocol 5 writes an array straight from its memory.
    _Pickler(pipe, protocol=5).dump(message)
    pipe.flush()


class Worker:
    """The server's end. One thread at a time calls `run`; any thread may look at it or kill it."""

    def __init__(self) -> None:
        command = [sys.executable, "-P", "-c", _START, *sys.path]
        # A group of its own keeps Ctrl-C away. In a session of its own, Linux would ignore its priority.
        self._child = subprocess.Popen(
            command, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0
        )
        self._requests = io.BufferedWriter(cast("io.RawIOBase", self._child.stdin))
        self._replies = _CountingReader(cast("io.RawIOBase", self._child.stdout))
        self._process: psutil.Process | None = None
        self._started: tuple[float, float] | None = None  # the job in hand, by the CPU and by the clock
        self.is_free = True  # False from the start of a job until its outcome has been read
        self.gives_way = False  # for good, since only an administrator can raise a priority again
        self.is_loading = False  # the fast engine, on a thread that outlives a stopped job
        _send(self._requests, LOADED_FILES)

    def run(self, work: Work[T], may_go_on: Callable[[str, float], bool]) -> tuple[T, int]:
        """The work's value, and about how many bytes that takes. `may_go_on` hears each report."""
        self.is_free = False
        try:
            # On Windows the child is only a launcher, so the worker gives its own id.
            self._process = self._process or psutil.Process(pickle.load(self._replies))
            self._started = self._cpu(), time.monotonic()
            _send(self._requests, work)
            while True:
                before = self._replies.count
                kind, content, self.is_loading = pickle.load(self._replies)
                if kind not in ("report", "request"):
                    break
                _send(self._requests, may_go_on(*content) if kind == "report" else _attempt(content))
        except (EOFError, OSError, pickle.UnpicklingError, psutil.Error):
            raise WorkerLostError(
                "The work ended without a result. The server may be short of memory."
            ) from None
        finally:
            self._started = None
        self.is_free = True
        return _unwrap(kind, content), self._replies.count - before

    def busy_seconds(self) -> float:
        """Of the job in hand. Neither a busy machine nor many cores make a job count as longer."""
        started = self._started
        return min(self._cpu() - started[0], time.monotonic() - started[1]) if started else 0.0

    def give_way(self) -> None:
        """From now on it gets only the CPU that the server and small jobs leave."""
        if self.gives_way or not self._process:
            return
        self.gives_way = True
        with suppress(psutil.Error):
            # On Linux each thread has a priority of its own.
            ids = [thread.id for thread in self._process.threads()] if psutil.LINUX else [self._process.pid]
            for each in ids:
                psutil.Process(each).nice(_LOW_PRIORITY)

    def memory(self) -> int:
        with suppress(psutil.Error):
            return self._process.memory_info().rss if self._process else 0
        return 0

    def is_alive(self) -> bool:
        return self._child.poll() is None

    def kill(self) -> None:
        self._child.kill()

    def close(self) -> None:
        self.kill()
        self._child.wait()
        self._replies.close()
        with suppress(OSError):
            self._requests.close()

    def _cpu(self) -> float:
        with suppress(psutil.Error):
            return sum(self._process.cpu_times()[:2]) if self._process else 0.0
        return 0.0


class _Stop(BaseException):
    """Raised through the work, which must not take it for an error of its own."""


def _attempt(function: Callable[[], Any]) -> tuple[str, Any]:
    try:
        return "value", function()
    except _Stop:
        return "stopped", None
    except UfpmError as error:
        return "error", error.with_traceback(None)
    except MemoryError:
        return "error", LimitError(OUT_OF_MEMORY)
    except Exception:
        return "error", RuntimeError(traceback.format_exc())


def _unwrap(kind: str, content: Any) -> Any:
    if kind == "value":
        return content
    raise Stopped if kind == "stopped" else content


class _Server:
    """The worker's end."""

    def __init__(self) -> None:
        self._requests = sys.stdin.buffer
        self._replies = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # or a stray print would corrupt the replies
        self._asking = threading.Lock()
        self._reported = 0.0

    def do_jobs(self) -> None:
        _send(self._replies, os.getpid())
        while True:
            self._do(pickle.load(self._requests))

    def ask(self, kind: str, content: Any) -> Any:
        with self._asking:
            _send(self._replies, (kind, content, is_loading()))
            return pickle.load(self._requests)

    def _do(self, work: Work[Any]) -> None:
        outcome = _attempt(partial(work, progress=self._report))
        del work
        _send(self._replies, (*outcome, is_loading()))

    def _report(self, phase: str, share: float) -> None:
        if time.monotonic() - self._reported > _REPORT_SECONDS:
            if not self.ask("report", (phase, float(share))):
                raise _Stop
            self._reported = time.monotonic()


_server: _Server | None = None


def in_server(function: Callable[[], T]) -> T:
    """Call a picklable function in the server's process, from there or from a worker."""
    return function() if _server is None else cast("T", _unwrap(*_server.ask("request", function)))


def serve() -> None:
    """A worker's whole life. It ends when the server's end of the pipes closes."""
    global _server
    _server = _Server()
    gc.set_threshold(50_000)  # jobs make many objects and few cycles
    for bounds in pickle.load(sys.stdin.buffer):
        bounds.load()
    for module in ("walkthroughs.calls.steps", "walkthroughs.compare.views"):
        import_module(module)  # now, so that no visitor waits for it
    with suppress(EOFError, OSError):
        _server.do_jobs()
    os._exit(0)
