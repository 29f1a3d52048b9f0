"""The first lines of a text, which decide how the whole is read."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, islice

from ufpm_core.formats.limits import MAX_LINE_LENGTH
from ufpm_core.formats.readers.dialect import QUOTED, holds_entries
from ufpm_core.formats.table import Row

_LINES, _LONGEST_LINE = 60, 50_000
_DATA_LINE = re.compile(
    rf"^[ \t]*+(?!#|%[ %]|%[^:\n]*$|@[A-Z_]+(?:=|\s|$))[,;\t ]*+\S.{{0,{_LONGEST_LINE}}}", re.MULTILINE
)
_EMPTY_LINES = re.compile(r"\s*\n")
_DECIMAL_COMMA = re.compile(r"(?<![^\s;|])0,\d++(?![^\s;|])")


@dataclass(frozen=True)
class Sample:
    """The first lines that are not blank or comments."""

    lines: tuple[str, ...]
    offsets: tuple[int, ...]

    @classmethod
    def of(cls, text: str, start: int = 0) -> "Sample":
        end = start + 2 * MAX_LINE_LENGTH
        start = blank.end() if (blank := _EMPTY_LINES.match(text, start, end)) else start
        found = list(islice(_DATA_LINE.finditer(text, start, end), _LINES))
        return cls(tuple(line[0][:_LONGEST_LINE] for line in found), tuple(line.start() for line in found))

    @cached_property
    def bare(self) -> tuple[str, ...]:
        """The lines with each quoted name reduced to a letter."""
        return tuple(QUOTED.sub(lambda q: q[1] if holds_entries(q) else "q", line) for line in self.lines)

    def count(self, test: Callable[[str], object]) -> int:
        return sum(bool(test(line)) for line in self.bare)

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * self.count(test) >= len(self.lines)

    def holds(self, test: Callable[[str], object]) -> bool:
        """Whether the data passes, allowing for headings above a very short list."""
        return self.mostly(test) or (len(self.lines) < 8 and bool(test(self.bare[-1])))

    def throughout(self, test: Callable[[str], object]) -> bool:
        """Whether every line passes, from the first that does to the last, and those are the most."""
        return self.mostly(test) and all(map(test, dropwhile(lambda line: not test(line), self.bare)))

    @cached_property
    def separator(self) -> str | None:
        """What parts the cells: the mark that is on the most lines, as often on each, and first on them."""
        lines = [QUOTED.sub("q", line).strip(" ") for line in self.lines]
        if any(re.search(r"[^\d,]", line) for line in lines):
            lines = [_DECIMAL_COMMA.sub("0", line) for line in lines]

        def merit(mark: str) -> tuple[int, bool, int]:
            times = Counter(line.count(mark) for line in lines if mark in line)
            # Names hold no tabs, but tabs may trail a line. A comma before a space is more like prose.
            weight = 1 if mark != "\t" else 2 * any("\t" in line.strip() for line in lines)
            score = weight * (times.total() + max(times.values(), default=0))
            return score, mark != "," or ", " not in lines[-1], -lines[-1].find(mark)

        best = max("\t;|,", key=merit)
        return best if merit(best)[0] else None

    def rows(self, separator: str) -> list[Row]:
        split = (line.replace("\t", " ").strip() if separator == " " else line for line in self.lines)
        return [
            [c.strip() for c in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
            for line in split
        ]
