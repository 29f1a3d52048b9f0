"""Read text with a transaction on each line.

    native   a:0.9 b:0.4           entries are parted by spaces, or by commas, semicolons or tabs
             t1: {a:0.9, b:0.4}    a label, which is the id, and braces are optional; {a, b} is certain
    spmf     1(0.9) 2(0.4)         @ITEM=1=tea names an item; 1 2 is certain
    pami     a b:0.9 0.4           also a b:1.3:0.9 0.4, whose total is ignored, and a(0.9) b(0.4)
    fimi     1 5 9                 certain items

A name may stand in double quotes, with "" for a quote in it. A line that starts with #, % or @ is a comment.
"""

import re
from bisect import bisect_right
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from ufpm_core.errors import InputError
from ufpm_core.formats.limits import SMALL_BYTES, Limits
from ufpm_core.formats.parallel import in_parallel
from ufpm_core.formats.readers import scanner
from ufpm_core.formats.readers.assembly import assemble, item_codes
from ufpm_core.formats.readers.blocks import Block, line_spans, scan_block
from ufpm_core.formats.readers.dialect import NAMED_LABEL, Dialect
from ufpm_core.formats.reading import Reading, cited
from ufpm_core.formats.values import (
    MAX_NAME_LENGTH,
    Message,
    bad_probability,
    clean_name,
    name_fault,
    unlikely_name,
)
from ufpm_core.model.database import MAX_IDS, Database
from ufpm_core.model.notation import counted

_QUOTED = re.compile(r'"((?:[^"]|"")*)"|“(.*)”|\'(.*)\'|\u2018(.*)’')
# A label, a bullet or an "and" is far likelier than a name that starts so.
_STRAY_WORD = re.compile(rf"(?:{NAMED_LABEL.pattern}|\(?(?:\d+|\w)[.)]|[^\w\s]+|and) ", re.IGNORECASE)
_LEGEND = re.compile(r"@ITEM=([^=\n]*)=(.*)")
_MENDS = {
    scanner.NO_PROBABILITY: "{token} has no probability. Write each entry as {sample}.",
    scanner.NO_NAME: "a probability has no item before it. Write each entry as {sample}.",
    scanner.BAD_BRACES: "put one transaction on each line, with one pair of braces round it or none.",
    scanner.BAD_QUOTE: "the quote that opens {token} is never closed. Close it, or remove it.",
    scanner.BAD_BRACKET: "the bracket is not closed after {token}. Write each entry as {sample}.",
    scanner.UNEQUAL_LISTS: "PAMI's format needs the items, a colon, and then one probability for each item.",
}


def read_lines(text: str, dialect: Dialect, certain: bool, limits: Limits) -> Reading:
    scanned, values = _scan(text, dialect, certain, limits)
    blocks = _Blocks(scanned, dialect, text.count("\n", 0, dialect.start))
    legend = _legend(text) if dialect.style in (scanner.BRACKETS, scanner.CERTAIN) else {}
    names = blocks.checked_names()
    if legend:
        names = _renamed(names, legend)
    notes = list(dialect.notes)
    if (comments := sum(block.comments for block in scanned) - len(legend)) > 0:
        notes.append(f"Skipped {counted(comments, 'comment line')}.")
    entries = blocks.entries(names, values)
    if len(entries) <= MAX_IDS:
        entries = entries.with_ids(dialect.ids(text[dialect.start :]))
    return assemble(entries, blocks.place_of, dialect.format, notes, certain)


def _scan(
    text: str, dialect: Dialect, certain: bool, limits: Limits
) -> tuple[list[Block], NDArray[np.float64]]:
    """The blocks up to the first that has a fault, and all their probabilities."""

    def scan(span: slice) -> tuple[Block, NDArray[np.float64]]:
        return scan_block(
            dialect.tidy(text[span]), dialect.kinds, dialect.style, len(text) > SMALL_BYTES, certain
        )

    spans = list(line_spans(text, dialect.start))
    blocks: list[Block] = []
    values, filled, rows = np.empty(0), 0, 0
    spellings: set[bytes] = set()
    for block, found in in_parallel(scan, spans):
        end, rows = filled + len(found), rows + len(block.row_ends)
        limits.check_counts(end, rows)
        if not spellings.issuperset(block.names):
            spellings.update(block.names)
            limits.check_names(spellings)
        limits.report(len(blocks) / len(spans))
        if end > len(values):
            # Room for the rest at this rate, and to spare. Memory that is never touched costs nothing.
            values, earlier = np.empty(end + 5 * len(found) * (len(spans) - len(blocks) - 1) // 4), values
            values[:filled] = earlier[:filled]
        values[filled:end] = 1 if dialect.style == scanner.CERTAIN else found
        filled = end
        blocks.append(block)
        if block.stopped_by != scanner.DONE or block.bad_value:
            break
    return blocks, values[:filled]


class _Blocks:
    """The scanned blocks of one text, taken together."""

    def __init__(self, blocks: list[Block], dialect: Dialect, lines_above: int) -> None:
        self.blocks, self.dialect = blocks, dialect
        self.lines_before = list(accumulate((block.lines for block in blocks), initial=lines_above))
        self.entries_before = [0, *accumulate(len(block.codes) for block in blocks)]
        gaps = np.bitwise_or.reduce([np.bitwise_or.reduce(block.row_gaps) for block in blocks] or [0])
        # Only where something else parts the entries can a space be part of a name.
        self.spaces_are_text = gaps == scanner.BY_SEPARATORS or (dialect.braced and not gaps)

    def place_of(self, entry: int) -> str:
        index = bisect_right(self.entries_before, entry) - 1
        block = self.blocks[index]
        row = block.row_of(entry - self.entries_before[index])
        return f"Line {self.lines_before[index] + block.row_lines[row]}"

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
                raise InputError(f"{self.place_of(self.entries_before[index] + entry)}: ", *fault)
            if block.stopped_by != scanner.DONE:
                mend = _MENDS[block.stopped_by].format(token=cited(block.token), sample=self.dialect.sample)
                raise InputError(f"Line {self.lines_before[index + 1]}: {mend}")
        return names

    def _name(self, spelling: bytes) -> tuple[str, Message, bool]:
        """The name, its fault if any, and whether it stood without quotes."""
        if spelling.isalnum() and len(spelling) <= MAX_NAME_LENGTH:
            return spelling.decode(), (), True
        name = clean_name(spelling.decode())
        if match := _QUOTED.fullmatch(name):
            name = clean_name(match[1].replace('""', '"') if match[1] else match[match.lastindex or 1])
            return name, _as_message(name_fault(name)), False
        if name.startswith('"'):
            fault = f"{cited(name)} goes on after its closing quote. Put the whole name in quotes."
            return name, (fault,), True
        if self.dialect.style != scanner.CERTAIN and name.endswith(self.dialect.sample[1]):
            fault = (
                f"{cited(name)} has a stray {name[-1]!r} after it. Write each entry as {self.dialect.sample}."
            )
            return name, (fault,), True
        if self.dialect.style in (scanner.COLONS, scanner.BRACKETS) and _STRAY_WORD.match(name):
            return name, self._word_apart(name), True
        unsure = self.dialect.style == scanner.CERTAIN and not self.dialect.chosen
        return name, _as_message(name_fault(name)) or (unlikely_name(name, "fimi") if unsure else ()), True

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
            f"{cited(name.split()[0])} has no probability. Remove it, write it as {self.dialect.sample}, "
            f"or put {cited(name)} in double quotes if that is one name.",
        )

    def entries(self, names: dict[bytes, str], values: NDArray[np.float64]) -> Database:
        code_of = item_codes(names.values())
        spelt = {spelling: code_of[name] for spelling, name in names.items()}
        codes = np.empty(len(values), np.int32)

        def copy(index: int) -> None:
            block, part = self.blocks[index], slice(*self.entries_before[index : index + 2])
            own = np.fromiter(map(spelt.__getitem__, block.names), np.int32, len(block.names))
            np.take(own, block.codes, out=codes[part], mode="clip")

        list(in_parallel(copy, range(len(self.blocks))))
        ends = [b.row_ends + np.int64(n) for b, n in zip(self.blocks, self.entries_before, strict=False)]
        return Database(tuple(code_of), np.concatenate([np.zeros(1, np.int64), *ends]), codes, values)


def _as_message(fault: str | None) -> Message:
    return (fault,) if fault else ()


def _legend(text: str) -> dict[str, str]:
    """SPMF's names for its numbers."""
    legend: dict[str, str] = {}
    for match in _LEGEND.finditer(text) if "@" in text else ():
        if text[text.rfind("\n", 0, match.start()) + 1 : match.start()].strip():
            continue
        number, name = match[1].strip(), clean_name(match[2])
        fault = name_fault(name)
        if legend.setdefault(number, name) != name:
            fault = f"item {cited(number)} is named both {cited(legend[number])} and {cited(name)}. Keep one."
        if fault:
            line = text.count("\n", 0, match.start()) + 1
            raise InputError(f"Line {line}: {fault}")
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
