"""How one text spells a transaction on each line."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ufpm_core.formats.readers import scanner

# Quotes count only at the start of a cell or name, so 5" nail has none.
QUOTED = re.compile(r'(?<![^\s,;|{])"((?:[^"\n]|"")*+)"')
_VALUE = r"[-+]?(?:\d?\.\d++|[01],\d++|\d{1,3}(?:[.,]\d++)? ?%|\d(?=[eE]-)|[01])(?:[eE][-+]?\d+)?"
COLON_ENTRY = re.compile(rf":\s*+{_VALUE}(?![\w:]|\.\d)")
BRACKET_ENTRY = re.compile(rf"\(\s*+{_VALUE}\s*\)")
BRACED = re.compile(r"^[^{}]{0,50}\{[^{}]*\}[\s,;\"]*$")
LABEL_WORD, LABEL_NUMBER = "(?:t|tid|trans|transaction|\U0001d461|\U0001d447)", r"[ _#]?[\d₀-₉]++"
NAMED_LABEL = re.compile(rf"\s*{LABEL_WORD}{LABEL_NUMBER}\b", re.IGNORECASE)
# A label and then a space, where a table would have a separator: "T1 a, b" or "2. a, b".
LABEL_THEN_LIST = re.compile(rf"(?i) *\(?({LABEL_WORD})?({LABEL_NUMBER})([:.)]| )? +[^\s,;|]")

# A label, such as "t1:" or "3", is group 1. Each pattern starts at the newline before it.
BRACE_LABEL = re.compile(
    r'\n(?!#)[ \t]*+(\(\d+\) *|"(?:[^"\n]|"")*+"[,;\t]?|[^{}\n:("]{0,45}+)(?::[ \t]*)?(?=\{)'
)
_NUMBERED = rf"\(?({LABEL_WORD}?{LABEL_NUMBER})"
_DASH = r"[ \t]*+(?:[-–—=→]|[-=]>)[ \t]++"
ENTRY_LABEL = re.compile(
    rf'\n[ \t]*+(?:"(?=\w+"[,;\t]))?{_NUMBERED}"?(?:{_DASH}| *:[\t,; ]*+|[.)]?[\t,; ]++|[.)](?=[^\W\d]))'
    r"(?![-+]?[\d.]++(?:e[-+]?\d+)?%?(?:[\s,;]|$)|[:(])",
    re.IGNORECASE,
)
CERTAIN_LABEL = re.compile(rf"\n[ \t]*+{_NUMBERED}(?:{_DASH}|:|[.)]?(?=\s|$))", re.IGNORECASE)
# "Ann: flu:0.9" or "Ann: tea, milk", where the colon can only end a label.
WORDED_LABEL = re.compile(r"\n[ \t]*+(\w[\w ]{1,30}+)(?::[ \t]|\t)[ \t]*+(?=[^\W\d][\w ]*+[:(])")
CERTAIN_WORDED_LABEL = re.compile(r"\n[ \t]*+(\w[\w -]{0,30}+):[ \t]++(?=[^\W\d][^:\n]*+(?:\n|$))")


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
    def example(self) -> str:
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

    def ids(self, lines: str) -> list[str]:
        return list(map(id_of, self.label.findall("\n" + lines))) if self.label else []


def _unquoted_cell(cell: re.Match[str]) -> str:
    return cell[1].replace('""', '"') if not cell[1] or holds_entries(cell) else cell[0]


def holds_entries(quoted: re.Match[str]) -> bool:
    """Whether these quotes are a spreadsheet's, round a cell such as "a:0.5, b:0.4", and not a name's."""
    if quoted.string[quoted.end() : quoted.end() + 20].lstrip(" ").startswith((":", "(")):
        return False
    return bool(COLON_ENTRY.search(quoted[1]) or BRACKET_ENTRY.search(quoted[1]) or BRACED.match(quoted[1]))


def id_of(label: str) -> str:
    """
    >>> [id_of(label) for label in ("(3) ", '"P 1, x",', "t1 = ")]
    ['3', 'P 1, x', 't1']
    """
    if quoted := QUOTED.match(label):
        return quoted[1].replace('""', '"')
    return re.sub(r"\s+[-–—=→>]+$", "", label.strip(" \t,;()"))
