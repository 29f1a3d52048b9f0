"""A large input is read a part at a time, on two cores, and the parts' entries are gathered."""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, AnyStr, Generic

import numpy as np
from numpy.typing import NDArray

from ufpm_core.formats.limits import Limits
from ufpm_core.formats.texts import Places
from ufpm_core.model.database import Database, natural_key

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


class Gathered(Generic[AnyStr]):
    """The entries of the parts so far, held to the limits."""

    def __init__(self, parts: int, limits: Limits) -> None:
        self.before = [0]  # the entries before each part
        self._total, self._limits, self._rows = parts, limits, 0
        self._spellings: set[AnyStr] = set()
        self._parts: list[tuple[Sequence[AnyStr], Places]] = []
        self._ends = [np.zeros(1, np.int32)]
        self._values = np.empty(0)

    def add(
        self, spellings: Sequence[AnyStr], codes: Places, values: NDArray[np.float64], ends: Places
    ) -> None:
        """The next part. Its codes point into its own `spellings`, and `ends` closes each row."""
        start, end = self.before[-1], self.before[-1] + len(codes)
        self._rows += len(ends)
        self._limits.check_counts(max(end, self._rows))
        if not self._spellings.issuperset(spellings):
            self._spellings.update(spellings)
            self._limits.check_names(self._spellings)
        self._parts.append((spellings, codes.astype(np.min_scalar_type(len(spellings)), copy=False)))
        self._ends.append(np.add(ends, start, dtype=np.int32))
        self.before.append(end)
        if end > len(self._values):
            # Room for the rest at this rate, and to spare. Memory that is never touched costs nothing.
            earlier = self._values[:start]
            self._values = np.empty(end + 5 * len(codes) * (self._total - len(self._parts)) // 4)
            self._values[:start] = earlier
        self._values[start:end] = values
        self._limits.report(len(self._parts) / self._total)

    def locate(self, entry: int) -> tuple[int, int]:
        """An entry's part, and its place in that."""
        index = bisect_right(self.before, entry) - 1
        return index, entry - self.before[index]

    def take(self, name_of: Callable[[AnyStr], str]) -> Database:
        """All the entries, with any repeats and zeros. They are no longer held here."""
        names = {spelling: name_of(spelling) for spelling in self._spellings}
        code_of = {name: code for code, name in enumerate(sorted(set(names.values()), key=natural_key))}
        spelt = {spelling: code_of[name] for spelling, name in names.items()}
        codes = np.empty(self.before[-1], np.int32)

        def recode(index: int) -> None:
            spellings, own = self._parts[index]
            common = np.fromiter(map(spelt.__getitem__, spellings), np.int32, len(spellings))
            np.take(common, own, out=codes[self.before[index] : self.before[index + 1]], mode="clip")

        list(in_parallel(recode, range(len(self._parts))))
        starts, values = np.concatenate(self._ends, dtype=np.int64), self._values[: len(codes)]
        self._parts, self._ends, self._values = [], [], np.empty(0)
        return Database(tuple(code_of), starts, codes, values)
