"""CSV and its relatives, as the standard library's `csv` reads them.

Rows may differ in length. A wholly blank row is none, and a row that starts with "# " is a comment.
"""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from ufpm_core.errors import InputError
from ufpm_core.formats.limits import SMALL_BYTES, line_end
from ufpm_core.formats.table import BLANK, Sheet, Table, running_total
from ufpm_core.formats.values import refuse_control_characters

SPACES = " "  # as a separator, any run of spaces and tabs
PART_SIZE = 2_000_000  # characters
FIRST_PART_SIZE = 100_000  # which the detector sees
_FIRST_LINES = 30
_COMMENT = re.compile(r"^[ \t]*# .*", re.MULTILINE)  # "#" alone heads a column of ids
_END = "\x1e"  # a control character, which the text may not hold


def sheet_of_text(text: str, separator: str, row_word: str = "Line") -> Sheet:
    def part(start: int, end: int) -> Table:
        refuse_control_characters(text, "\0\x1e\x1f", start, end)
        lines_above = partial(text.count, "\n", 0, start)
        rows = text[start:end] if text.endswith("\n", 0, end) else text[start:end] + "\n"
        rows, comments = _COMMENT.subn("", rows) if "#" in rows else (rows, 0)
        if separator == SPACES:
            rows = _single_spaced(rows)
        table = None
        if start:
            from ufpm_core.formats.containers.large_csv import parse_clean

            table = parse_clean(rows, separator)
        table = _without_blank_rows(table or _parse(rows, separator, lines_above))
        return replace(table, lines_above=lines_above, comments=comments)

    first, *rest = (partial(part, *span) for span in _spans(text))
    return Sheet(first(), rest, row_word=row_word)


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """Some lines at a time. Small text is one part, and so needs neither threads nor pyarrow."""
    start, end = 0, len(text) if len(text) <= SMALL_BYTES else 0
    for _ in range(_FIRST_LINES):
        end = line_end(text, end) if end < PART_SIZE else end
    end = max(end, FIRST_PART_SIZE) - 1
    while start < len(text):
        end = _outside_quotes(text, start, line_end(text, end))
        yield start, end
        start, end = end, end + PART_SIZE


def _outside_quotes(text: str, start: int, end: int) -> int:
    """The first line end from `end` that is in no quoted cell. A quote with no partner is an inch mark."""
    if text.find('"', start, end) < 0 or text.count('"', start, end) % 2 == 0:
        return end
    further = end
    while (quote := text.find('"', further, end + csv.field_size_limit())) >= 0:
        further = line_end(text, quote)
        if text.count('"', quote, further) % 2:
            return further
    return end


def _single_spaced(rows: str) -> str:
    if "\t" in rows and '"' not in rows:
        rows = rows.replace("\t", " ")
    if "\t" in rows or "  " in rows or "\n " in rows or rows.startswith(" "):
        return re.sub(r'(?m)("[^"\n]*")|^[ \t]+|([ \t]+)', lambda m: m[1] or (" " if m[2] else ""), rows)
    return rows


def _parse(text: str, separator: str, lines_above: Callable[[], int]) -> Table:
    reader = csv.reader(io.StringIO(text + _END), delimiter=separator, skipinitialspace=separator != SPACES)
    rows, lines = [], [1]
    try:
        for row in reader:
            rows.append(row)
            lines.append(reader.line_num + 1)
    except csv.Error as error:
        raise InputError(
            f"Line {lines_above() + lines[-1]}: a cell has over {csv.field_size_limit():,} characters. "
            "Check the separators, and close any quote that is never closed."
        ) from error
    if rows.pop() != [_END]:
        line = lines_above() + lines[-2]
        raise InputError(f"Line {line}: a quote is opened and never closed. Close it, or remove it.")
    broken = np.flatnonzero(np.diff(lines) > 1)
    return replace(Table.of_rows(rows, lines), broken_line=lines[broken[0]] if len(broken) else None)


def _without_blank_rows(table: Table) -> Table:
    if table.cells.min(initial=0) != BLANK and table.sizes.all():
        return table
    return table.only(np.diff(running_total(table.cells != BLANK)[table.starts]) > 0)
