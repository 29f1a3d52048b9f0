"""How one text spells its transactions, and what stands round them: headings, labels, LaTeX."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ufpm_core.formats import scanner
from ufpm_core.formats.headers import has_title_words, starts_with_id
from ufpm_core.formats.reading import cited
from ufpm_core.formats.sniffing import (
    BRACED,
    BRACKET_ENTRY,
    COLON_ENTRY,
    LABEL_NUMBER,
    LABEL_WORD,
    NAMED_LABEL,
    QUOTED,
    Sample,
    count_up,
    holds_entries,
    is_pami_lists,
)

_MOST_HEADINGS = 8
_MINSUP = re.compile(r"\s*min(?:imum)?[ _-]?sup(?:port)?\s*[:=]\s*[\d.,]+ ?%?\s*$", re.IGNORECASE)
# A label such as "t1:" or "3", in the line's first cell. Each pattern starts at the newline before it.
_BRACE_LABEL = re.compile(r'\n(?!#)[ \t]*+(\(\d+\) *|[^{}\n:("]{0,30}+|"\w+"[,;\t])(?::[ \t]*)?(?=\{)')
_NUMBERED = rf"\(?({LABEL_WORD}?{LABEL_NUMBER})"
_DASH = r"[ \t]*+(?:[-–—=→]|[-=]>)[ \t]++"
_BARE_LABEL = re.compile(
    rf'\n[ \t]*+(?:"(?=\w+"[,;\t]))?{_NUMBERED}"?(?:{_DASH}| *:[\t,; ]*+|[.)]?[\t,; ]++|[.)](?=[^\W\d]))'
    r"(?![-+]?[\d.]++(?:e[-+]?\d+)?%?(?:[\s,;]|$)|[:(])",
    re.IGNORECASE,
)
# "Ann: flu:0.9", where the colon can only end a label.
_WORDED_LABEL = re.compile(r"\n[ \t]*+(\w[\w ]{1,30}+):[ \t]++(?=[^\W\d][\w ]*+[:(])")
_LIST_NUMBER = re.compile(r"\s*\(?\d+(?:[.)]?\s+[^\s:]|:\s+[^\W\d])")  # not 1:44, which is a bad entry
_CERTAIN_LABEL = re.compile(rf"\n[ \t]*+{_NUMBERED}(?:{_DASH}|:|[.)]?(?=\s|$))", re.IGNORECASE)


@dataclass(frozen=True)
class Dialect:
    format: str
    style: int
    chosen: bool  # by the user
    separators: str = ",;\t"
    braced: bool = False
    quoted_cells: bool = False
    label: re.Pattern[str] | None = None
    start: int = 0  # where the headings end
    notes: tuple[str, ...] = ()

    @property
    def sample(self) -> str:
        return "a(0.5)" if self.style == scanner.BRACKETS else "a:0.5"

    @cached_property
    def kinds(self) -> NDArray[np.uint8]:
        marks = {scanner.CERTAIN: "", scanner.BRACKETS: "("}.get(self.style, ":")
        kinds = np.full(256, scanner.TEXT, np.uint8)
        for characters, kind in (
            (" ", scanner.BLANK),
            (self.separators, scanner.SEPARATOR),
            (marks, scanner.MARK),
            (")" if self.style == scanner.BRACKETS else "", scanner.CLOSER),
            ("{", scanner.OPEN),
            ("}", scanner.CLOSE),
            ("\n", scanner.END),
        ):
            kinds[list(characters.encode())] = kind
        return kinds

    def tidy(self, lines: str) -> str:
        """Take away what is not data, and keep every line in its place."""
        if self.quoted_cells:
            lines = QUOTED.sub(_unquoted_cell, lines)
        if self.label is None:
            return lines
        lines = "\n" + lines
        if not self.braced:  # a label alone is an empty transaction
            lines = re.sub(self.label.pattern + r"[ \t,;]*(?=\n|$)", "\n{}", lines, flags=self.label.flags)
        return self.label.sub("\n", lines)[1:]


def _unquoted_cell(cell: re.Match[str]) -> str:
    return cell[1].replace('""', '"') if not cell[1] or holds_entries(cell) else cell[0]


def find_dialect(sample: Sample, format: str, chosen: bool) -> Dialect:
    dialect = Dialect(
        format,
        _style(sample, format),
        chosen,
        braced=sample.holds(BRACED.match)
        or 0 < sample.count(COLON_ENTRY.search) <= sample.count(BRACED.match),
        quoted_cells=any(holds_entries(cell) for line in sample.lines for cell in QUOTED.finditer(line)),
    )
    headings = _count_headings(sample, dialect)
    notes = [f"Skipped the heading {cited(line)}." for line in sample.lines[:headings]]
    lines = [dialect.tidy(line) for line in sample.lines[headings:]]
    labels = _labels(lines, dialect, under_id=headings > 0 and starts_with_id(sample.lines[headings - 1]))
    if labels:
        dialect = replace(dialect, label=labels[0])
        notes.append(f"Dropped the label, such as {cited(labels[1])}, from the start of each line.")
    return replace(
        dialect,
        separators=_separators([QUOTED.sub("q", dialect.tidy(line)) for line in lines], dialect.style),
        start=sample.offsets[headings] if headings else 0,
        notes=tuple(notes),
    )


def _style(sample: Sample, format: str) -> int:
    colons, brackets = sample.count(COLON_ENTRY.search), sample.count(BRACKET_ENTRY.search)
    if format == "pami":
        return scanner.BRACKETS if brackets > colons and not is_pami_lists(sample) else scanner.LISTS
    if format == "spmf":
        return scanner.BRACKETS if sample.count(lambda line: "(" in line) else scanner.CERTAIN
    if format == "fimi":
        return scanner.CERTAIN
    # {a, b} and "t1: a b" are certain.
    labelled = sample.mostly(lambda line: _LIST_NUMBER.match(line) or NAMED_LABEL.match(line))
    listed = labelled or sample.count(re.compile(r"\{[^:{}]+\}").search)
    inner = [line.rpartition("{")[2] if "{" in line else line.partition(":")[2] for line in sample.bare]
    return scanner.CERTAIN if listed and not colons and not any(":" in s for s in inner) else scanner.COLONS


def _separators(lines: list[str], style: int) -> str:
    """Spaces part the items of a list unless something else does."""
    if style == scanner.LISTS:
        tabbed = any("\t" in line.strip() for line in lines)
        return "\t" if tabbed or not any(" " in line.rpartition(":")[2].strip() for line in lines) else "\t "
    if style == scanner.CERTAIN and not any(re.search("[,;]", line.strip(",; \t")) for line in lines):
        return ",;\t "
    return ",;\t"


def _count_headings(sample: Sample, dialect: Dialect) -> int:
    """How many lines of the sample stand above the data. A bad first line is not one of them."""

    def is_setting(line: str) -> bool:
        return dialect.style != scanner.LISTS and bool(_MINSUP.match(line))

    is_data = _data_test(sample, dialect)
    above = next(
        (index for index, line in enumerate(sample.bare) if is_data(line) and not is_setting(line)), 0
    )
    if above > _MOST_HEADINGS:
        return 0
    items = set(re.findall(r"\w+", " ".join(sample.lines[above:]))) if above else set()
    for index, line in enumerate(sample.bare[:above]):
        words = re.findall(r"\w+" if dialect.style == scanner.CERTAIN else r"[^\W\d]+", line)
        titled = has_title_words(line) or starts_with_id(line) or is_setting(line)
        prose = any(len(word) > 2 for word in words) and items.isdisjoint(words)
        if not titled and (not prose or re.search(r":|\w\(|\b0[.,]\d", line)):
            return index
    return above


def _data_test(sample: Sample, dialect: Dialect) -> Callable[[str], object]:
    if dialect.style != scanner.CERTAIN:
        entry = BRACKET_ENTRY if dialect.style == scanner.BRACKETS else COLON_ENTRY
        return lambda line: entry.search(line) or re.search(r"\{\s*\\?\}|:[\d.]+:[01]?\.\d", line)
    if dialect.braced:
        return lambda line: "{" in line
    for pattern in (re.compile(r"[\d\s,;]+$"), NAMED_LABEL):
        if sample.mostly(pattern.match) and pattern.match(sample.bare[-1]):
            return pattern.match
    return lambda line: not (re.match(r"\s*(?i:tid\b)|[A-Z]\w* ", line) and has_title_words(line))


def _labels(lines: list[str], dialect: Dialect, under_id: bool) -> tuple[re.Pattern[str], str] | None:
    """The pattern of the lines' labels, and the first of them."""
    if dialect.braced:
        found = [match[1] for line in lines if (match := _BRACE_LABEL.match("\n" + line))]
        label = next((label.strip(' "\t,;') for label in found if label.strip()), None)
        return (_BRACE_LABEL, label) if label else None
    if dialect.style == scanner.LISTS:
        return None
    certain = dialect.style == scanner.CERTAIN
    for pattern in (_CERTAIN_LABEL,) if certain else (_BARE_LABEL, _WORDED_LABEL):
        labels = [match[1].strip() for line in lines if (match := pattern.match("\n" + line))]
        if len(set(labels)) < max(len(lines), 2 if pattern is _WORDED_LABEL else 1):
            continue
        # A bare number might be an item, unless the numbers count up. In FIMI's format it always is.
        bare_numbers = any(map(str.isdecimal, labels))
        if not bare_numbers or under_id or (dialect.format == "native" if certain else count_up(labels)):
            return pattern, labels[0]
    return None
