"""Tell from its first lines whether text is a table or has a transaction on each line, and which kind."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, islice

from ufpm_core.errors import InputError
from ufpm_core.formats.headers import role_of, starts_with_id
from ufpm_core.formats.values import is_fraction, is_number, is_probability, number_of

SAMPLE_LINES = 60
_LONGEST_LINE = 50_000
_DATA_LINE = re.compile(r"^[ \t]*+(?!#|%[ %]|%[^:\n]*$|@[A-Z_]+(?:=|\s|$))[,;\t ]*+\S.*", re.MULTILINE)
# Quotes count only at the start of a cell or name, so 5" nail has none.
QUOTED = re.compile(r'(?<![^\s,;|{])"((?:[^"\n]|"")*+)"')
_VALUE = r"[-+]?(?:\d?\.\d++|[01],\d++|\d{1,3}(?:[.,]\d++)? ?%|\d(?=[eE]-)|[01])(?:[eE][-+]?\d+)?"
COLON_ENTRY = re.compile(rf":\s*+{_VALUE}(?![\w:]|\.\d)")
BRACKET_ENTRY = re.compile(rf"\(\s*+{_VALUE}\s*\)")
BRACED = re.compile(r"^[^{}]{0,40}\{[^{}]*\}[\s,;\"]*$")
LABEL_WORD, LABEL_NUMBER = "(?:t|tid|trans|transaction|\U0001d461|\U0001d447)", r"[ _#]?[\d₀-₉]++"
NAMED_LABEL = re.compile(rf"\s*{LABEL_WORD}{LABEL_NUMBER}\b", re.IGNORECASE)
# A label and then a space, where a table would have a separator: "T1 a, b" or "2. a, b".
_LABEL_THEN_LIST = re.compile(rf" *\(?({LABEL_WORD})?({LABEL_NUMBER})([:.)])? +[^\s,;|]", re.IGNORECASE)
# Entries as textbooks print them: (a, 0.9) and a=0.9.
_NUMBER = r"(-?(?:\d++(?:[.,]\d++)?|[.,]\d++)(?:[eE]-?\d++)?%?)(?![\w.])"
_PAIRS = (
    re.compile(rf"\( *+([^\s(),;:][^\n\t(),;:]{{0,99}}+)[,;] *+{_NUMBER} *\)"),
    re.compile(rf"(?<=\w)() ?= ?{_NUMBER}"),
)
_LISTS = re.compile(r"([^:]+):(?:([\d.e-]+):)?([\d.,e+\s-]+)", re.IGNORECASE)


@dataclass(frozen=True)
class Sample:
    """The first lines that are not blank or comments."""

    lines: tuple[str, ...]
    offsets: tuple[int, ...]

    @classmethod
    def of(cls, text: str) -> "Sample":
        found = list(islice(_DATA_LINE.finditer(text), SAMPLE_LINES))
        return cls(tuple(m[0][:_LONGEST_LINE] for m in found), tuple(m.start() for m in found))

    @cached_property
    def bare(self) -> tuple[str, ...]:
        """The lines with each quoted name reduced to a letter."""
        return tuple(QUOTED.sub(_reduced, line) for line in self.lines)

    def count(self, test: Callable[[str], object]) -> int:
        return sum(bool(test(line)) for line in self.bare)

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * self.count(test) >= len(self.lines)

    def holds(self, test: Callable[[str], object]) -> bool:
        """Whether the data passes, allowing for headings above a very short list."""
        return self.mostly(test) or (len(self.lines) < 8 and bool(test(self.bare[-1])))

    def throughout(self, test: Callable[[str], object]) -> bool:
        """Whether every line passes, from the first that does to the last, and those are the most."""
        below = list(dropwhile(lambda line: not test(line), self.bare))
        return self.mostly(test) and all(map(test, below))

    @cached_property
    def separator(self) -> str | None:
        """What parts the cells of a table. Commas come last, since they may be decimal commas."""
        lines = [QUOTED.sub("q", line) for line in self.lines]
        counts = {mark: sum(mark in line.strip(" ") for line in lines) for mark in "\t;|,"}
        if not any("\t" in line.strip() for line in lines):
            counts["\t"] = 0
        if _commas_are_decimal(lines):
            counts[","] = 0
        most = max(counts.values())
        return next((mark for mark, count in counts.items() if count and 2 * count > most), None)


def _commas_are_decimal(lines: Sequence[str]) -> bool:
    """As in 0,5 0,4 under a header that has no comma."""
    headed = "," not in lines[0] and not is_number(lines[0].strip())
    return headed and all(is_fraction(word) for line in lines for word in line.split() if "," in word)


def holds_entries(quoted: re.Match[str]) -> bool:
    """Whether these quotes are a spreadsheet's, round a cell such as "a:0.5, b:0.4", and not a name's."""
    if quoted.string[quoted.end() : quoted.end() + 20].lstrip(" ").startswith((":", "(")):
        return False
    return bool(COLON_ENTRY.search(quoted[1]) or BRACKET_ENTRY.search(quoted[1]) or BRACED.match(quoted[1]))


def _reduced(quoted: re.Match[str]) -> str:
    return quoted[1] if holds_entries(quoted) else "q"


def pair_spelling(sample: Sample) -> re.Pattern[str] | None:
    """The pattern of an entry whose probability follows no colon. Without fractions, a=1 is an item."""
    for pair in _PAIRS:
        values = [match[2] for line in sample.lines for match in pair.finditer(line)]
        others = sample.count(COLON_ENTRY.search) or sample.count(BRACKET_ENTRY.search)
        if (
            sample.mostly(pair.search)
            and any(map(is_fraction, values))
            and not others
            and not _has_table_header(sample)
        ):
            return pair
    return None


def sniff(sample: Sample) -> str:
    """One of native, spmf, pami and fimi, or else "table"."""
    if _has_table_header(sample):
        return "table"
    if is_pami_lists(sample):
        return "pami"
    if sample.holds(BRACKET_ENTRY.search) and sample.count(BRACKET_ENTRY.search) > sample.count(
        COLON_ENTRY.search
    ):
        return "pami" if sample.count(re.compile(r"\)\t\S").search) else "spmf"
    if (
        sample.holds(COLON_ENTRY.search)
        or sample.holds(BRACED.match)
        or sample.mostly(_all_cells_have_colons)
    ):
        return "native"
    if sample.mostly(lambda line: (label := NAMED_LABEL.match(line)) and line[label.end() :].startswith(":")):
        return "native"
    if _has_labelled_lists(sample):
        return "native"
    if sample.separator or _is_spaced_table(sample):
        return "table"
    return "fimi"


def _has_labelled_lists(sample: Sample) -> bool:
    """Certain items after a label, as in textbooks. "2 eggs" is a name, unless the numbers count up."""
    if sample.separator not in (None, ",", ";") or not sample.throughout(_LABEL_THEN_LIST.match):
        return False
    labels = [match for line in sample.bare if (match := _LABEL_THEN_LIST.match(line))]
    if len({label[2] for label in labels}) < len(labels):
        return False
    if all(label[3] for label in labels):
        return True
    under_id = len(labels) < len(sample.lines) and starts_with_id(sample.lines[-len(labels) - 1])
    marked = all(label[1] for label in labels) or under_id or count_up([label[2] for label in labels])
    # A comma between digits may be the decimal comma of a table parted by spaces.
    return marked and bool(sample.count(re.compile(r"[,;](?!\d)|\D[,;]").search))


def count_up(labels: Sequence[str]) -> bool:
    numbers = [int(label) for label in labels if label.isdecimal() and len(label) < 19]
    return len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(labels)))


def is_pami_lists(sample: Sample) -> bool:
    """Whether some line can only be `a b:0.9 0.4` or `a:0.9:0.9`, and most lines agree."""
    matches = [match for line in sample.bare if (match := _LISTS.fullmatch(line.strip()))]
    if 2 * len(matches) < len(sample.lines):
        return False
    several = any(len(match[1].split()) > 1 and len(match[3].split()) > 1 for match in matches)
    return several or all(
        match[2] and number_of(match[2]) == number_of(match[3].strip()) for match in matches
    )


def _cells(line: str) -> list[str]:
    return [cell.strip(' "') for cell in re.split(r"[,;\t|]", line.strip(",;\t| "))]


def _has_table_header(sample: Sample) -> bool:
    """A table's item names may hold colons, brackets and braces."""
    for index, line in enumerate(sample.lines[:5]):
        roles = [role_of(cell) for cell in _cells(line)]
        if {"id", "item", "probability"} <= set(roles):
            return True
        below = sample.bare[index + 1 :]
        if roles[0] == "id" and len(roles) > 1 and below and all(map(_is_id_and_numbers, below)):
            return True
    return False


def _is_id_and_numbers(line: str) -> bool:
    label, *cells = _cells(line)
    has_entry = COLON_ENTRY.search(label) or BRACKET_ENTRY.search(label)
    return not has_entry and all(not cell or is_number(cell) for cell in cells)


def _all_cells_have_colons(line: str) -> bool:
    return all(":" in cell for cell in _cells(line))


def _is_spaced_table(sample: Sample) -> bool:
    rows = [line.split() for line in sample.bare]
    if any({"id", "item"} <= set(map(role_of, row)) for row in rows[:5]):
        return len({len(row) for row in rows[-max(1, len(rows) // 2) :]}) == 1 and _same_width(rows)
    if all(set(row) <= {"0", "1"} for row in rows) and any(len(row) > len(set(row)) for row in rows):
        raise ambiguous_bits(sample.lines[0], "fimi")
    if len(rows) < 2 or any(map(is_fraction, rows[0])) or not _same_width(rows):
        return False
    if any(is_fraction(cell) for row in rows for cell in row):
        return True
    body = [cell for row in rows[1:] for cell in row[role_of(rows[0][0]) == "id" :]]
    return not all(map(is_number, rows[0])) and all(is_probability(cell) and cell != "x" for cell in body)


def _same_width(rows: Sequence[Sequence[str]]) -> bool:
    """Whether some row near the top is as wide as all those under it."""
    return any(len({len(row) for row in rows[top:]}) == 1 for top in range(min(3, len(rows) - 1)))


def ambiguous_bits(line: str, certain_format: str) -> InputError:
    return InputError(
        f"Rows such as {line.strip()[:30]} can be read two ways: as a table of 0 and 1 "
        f"(--input-format wide), or as the items 0 and 1 (--input-format {certain_format}). "
        "Choose one, or add a header of item names."
    )
