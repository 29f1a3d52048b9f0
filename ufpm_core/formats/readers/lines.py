"""Read text with a transaction on each line.

    native   a:0.9 b:0.4           entries are parted by spaces, or by commas, semicolons or tabs
             t1: {a:0.9, b:0.4}    a label, which is the id, and braces are optional; {a, b} is certain
    spmf     1(0.9) 2(0.4)         @ITEM=1=tea names an item; 1 2 is certain
    pami     a b:0.9 0.4           also a b:1.3:0.9 0.4, whose total is ignored, and a(0.9) b(0.4)
    fimi     1 5 9                 certain items

A name may stand in double quotes, with "" for a quote in it. A line that starts with #, % or @ is a comment.
"""

import re
from itertools import accumulate

import numpy as np

from ufpm_core.errors import InputError
from ufpm_core.formats.limits import SMALL_BYTES, Limits
from ufpm_core.formats.readers import scanner
from ufpm_core.formats.readers.assembly import assemble
from ufpm_core.formats.readers.blocks import Block, line_spans, scan_block
from ufpm_core.formats.readers.dialect import NAMED_LABEL, Dialect
from ufpm_core.formats.readers.parts import Gathered, in_parallel
from ufpm_core.formats.reading import Reading, cited
from ufpm_core.formats.values import (
    MAX_NAME_LENGTH,
    Message,
    bad_probability,
    clean_name,
    name_fault,
    unlikely_name,
)
from ufpm_core.model.database import MAX_IDS
from ufpm_core.model.notation import counted

_QUOTED = re.compile(r'"((?:[^"]|"")*)"|“(.*)”|\'(.*)\'|\u2018(.*)’')
# A label, a bullet or an "and" is far likelier than a name that starts so.
_STRAY_WORD = re.compile(rf"(?:{NAMED_LABEL.pattern}|\(?(?:\d+|\w)[.)]|[^\w\s]+|and) ", re.IGNORECASE)
_LEGEND = re.compile(r"@ITEM=([^=\n]*)=(.*)")
_MENDS = {
    scanner.NO_PROBABILITY: "{token} has no probability. Write each entry as {example}.",
    scanner.NO_NAME: "a probability has no item before it. Write each entry as {example}.",
    scanner.BAD_BRACES: "put one transaction on each line, with one pair of braces round it or none.",
    scanner.BAD_QUOTE: "the quote that opens {token} is never closed. Close it, or remove it.",
    scanner.BAD_BRACKET: "the bracket is not closed after {token}. Write each entry as {example}.",
    scanner.UNEQUAL_LISTS: "PAMI's format needs the items, a colon, and then one probability for each item.",
}


def read_lines(text: str, dialect: Dialect, certain: bool, limits: Limits) -> Reading:
    spans, large = list(line_spans(text, dialect.start)), len(text) > SMALL_BYTES
    gathered, scanned = Gathered[bytes](len(spans), limits), []
    for block, values in in_parallel(
        lambda span: scan_block(dialect.tidy(text[span]), dialect.kinds, dialect.style, large, certain), spans
    ):
        gathered.add(block.names, block.codes, values, block.row_ends)
        scanned.append(block)
        if block.stopped_by != scanner.DONE or block.bad_value:
            break
    blocks = _Blocks(scanned, dialect, text.count("\n", 0, dialect.start))
    legend = _legend(text) if dialect.style in (scanner.BRACKETS, scanner.CERTAIN) else {}
    names = blocks.checked_names()
    entries = gathered.take((_renamed(names, legend) if legend else names).__getitem__)
    limits.check_counts(0, len(entries))
    if len(entries) <= MAX_IDS:
        entries = entries.with_ids(dialect.ids(text[dialect.start :]))
    notes = list(dialect.notes)
    if (comments := sum(block.comments for block in scanned) - len(legend)) > 0:
        notes.append(f"Skipped {counted(comments, 'comment line')}.")
    return assemble(entries, lambda e: blocks.place(*gathered.locate(e)), dialect.format, notes, certain)


class _Blocks:
    """The scanned blocks of one text, up to the first that has a fault."""

    def __init__(self, blocks: list[Block], dialect: Dialect, lines_above: int) -> None:
        self.blocks, self.dialect = blocks, dialect
        self.lines_before = list(accumulate((block.lines for block in blocks), initial=lines_above))
        gaps = np.bitwise_or.reduce([np.bitwise_or.reduce(block.row_gaps) for block in blocks] or [0])
        # Only where something else parts the entries can a space be part of a name.
        self.spaces_are_text = gaps == scanner.BY_SEPARATORS or (dialect.braced and not gaps)

    def place(self, index: int, entry: int) -> str:
        return f"Line {self.lines_before[index] + self.blocks[index].line_of(entry)}"

    def checked_names(self) -> dict[bytes, str]:
        """The item that each spelling stands for. Raises the first fault in the text."""
        names: dict[bytes, str] = {}
        spaced: set[bytes] = set()
        for index, block in enumerate(self.blocks):
            faults: list[tuple[int, Message]] = []
            for spelling in [spelling for spelling in block.names if spelling not in names]:
                names[spelling], fault, bare = self._name(spelling)
                if bare and " " in names[spelling]:
                    spaced.add(spelling)
                if fault and not faults:
                    found = np.flatnonzero(block.codes == block.names.index(spelling))
                    faults += [(entry, fault) for entry in found[:1].tolist()]
            if block.bad_value:
                entry, text = block.bad_value
                faults.append((entry, bad_probability(names[block.names[block.codes[entry]]], text)))
            if spaced and self.dialect.style in (scanner.COLONS, scanner.BRACKETS):
                faults += self._run_together(block, spaced, names)
            if faults:
                entry, fault = min(faults, key=lambda found: found[0])
                raise InputError(f"{self.place(index, entry)}: ", *fault)
            if block.stopped_by != scanner.DONE:
                mend = _MENDS[block.stopped_by].format(token=cited(block.token), example=self.dialect.example)
                raise InputError(f"Line {self.lines_before[index + 1]}: {mend}")
        return names

    def _name(self, spelling: bytes) -> tuple[str, Message, bool]:
        """The name, its fault if any, and whether it stood without quotes."""
        if spelling.isalnum() and len(spelling) <= MAX_NAME_LENGTH:
            return spelling.decode(), (), True
        name = clean_name(spelling.decode())
        if match := _QUOTED.fullmatch(name):
            name = clean_name(match[1].replace('""', '"') if match[1] else match[match.lastindex or 1])
            return name, name_fault(name), False
        if name.startswith('"'):
            fault = f"{cited(name)} goes on after its closing quote. Put the whole name in quotes."
            return name, (fault,), True
        if self.dialect.style != scanner.CERTAIN and name.endswith(self.dialect.example[1]):
            mend = f"Write each entry as {self.dialect.example}."
            return name, (f"{cited(name)} has a stray {name[-1]!r} after it. {mend}",), True
        if self.dialect.style in (scanner.COLONS, scanner.BRACKETS) and _STRAY_WORD.match(name):
            return name, self._word_apart(name), True
        unsure = self.dialect.style == scanner.CERTAIN and not self.dialect.chosen
        return name, name_fault(name) or (unlikely_name(name, "fimi") if unsure else ()), True

    def _run_together(
        self, block: Block, spaced: set[bytes], names: dict[bytes, str]
    ) -> list[tuple[int, Message]]:
        """In `a:0.5 b c:0.4`, b lacks a probability; there is no item "b c"."""
        has_space = np.array([spelling in spaced for spelling in block.names], dtype=bool)
        doubtful = (block.row_gaps != scanner.BY_SEPARATORS) & (
            (block.row_gaps > 0) | (not self.spaces_are_text)
        )
        suspects = has_space[block.codes] & np.repeat(doubtful, np.diff(block.row_ends, prepend=0))
        if not suspects.any():
            return []
        entry = int(suspects.argmax())
        return [(entry, self._word_apart(names[block.names[block.codes[entry]]]))]

    def _word_apart(self, name: str) -> Message:
        return (
            f"{cited(name.split()[0])} has no probability. Remove it, write it as {self.dialect.example}, "
            f"or put {cited(name)} in double quotes if that is one name.",
        )


def _legend(text: str) -> dict[str, str]:
    """SPMF's names for its numbers."""
    legend: dict[str, str] = {}
    for match in _LEGEND.finditer(text) if "@" in text else ():
        if text[text.rfind("\n", 0, match.start()) + 1 : match.start()].strip():
            continue
        number, name = match[1].strip(), clean_name(match[2])
        fault = name_fault(name)
        if (first := legend.setdefault(number, name)) != name:
            fault = (f"item {cited(number)} is named both {cited(first)} and {cited(name)}. Keep one.",)
        if fault:
            line = text.count("\n", 0, match.start()) + 1
            raise InputError(f"Line {line}: ", *fault)
    return legend


def _renamed(names: dict[bytes, str], legend: dict[str, str]) -> dict[bytes, str]:
    numbers: dict[str, str] = {}
    for number in names.values():
        name = legend.get(number, number)
        if numbers.setdefault(name, number) != number:
            raise InputError(
                f"Items {cited(numbers[name])} and {cited(number)} are both named {cited(name)}. "
                "Give each its own name in its @ITEM line."
            )
    return {spelling: legend.get(number, number) for spelling, number in names.items()}
