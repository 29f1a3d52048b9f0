"""A table's filled cells, from CSV or a DataFrame. Import this module late: it loads pyarrow."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pyarrow import csv

from ufpm_core.errors import InputError
from ufpm_core.formats import arrow
from ufpm_core.formats.reading import cited
from ufpm_core.formats.unpacking import refuse_control_characters

if TYPE_CHECKING:
    import pandas as pd

PART_SIZE = 2_000_000  # characters
_HEAD_ROWS = 60
_ROW_END, _UNUSED = "\x1e", "\x1f"  # control characters, which the text may not hold


@dataclass(frozen=True)
class Table:
    """Row r's filled cells are texts[starts[r]:starts[r + 1]]. Wholly blank rows are left out."""

    texts: arrow.Texts
    columns: NDArray[np.int32]
    starts: NDArray[np.int64]
    lines: NDArray[np.int64]
    row_word: str = "Row"
    comments: int = 0  # rows that were left out
    broken_line: int | None = None  # of the first quoted cell that runs over lines

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def head(self) -> list[list[str]]:
        """The first rows, each up to its last filled cell."""
        return [self.row(row) for row in range(min(len(self), _HEAD_ROWS))]

    def row(self, row: int) -> list[str]:
        span = slice(*self.starts[row : row + 2])
        cells = dict(zip(self.columns[span].tolist(), self.texts[span].to_pylist(), strict=True))
        return [cells.get(column, "") for column in range(max(cells, default=-1) + 1)]

    def below(self, rows: int) -> "Table":
        """Without the first rows."""
        first = self.starts[rows]
        starts, lines = self.starts[rows:] - first, self.lines[rows:]
        return replace(
            self, texts=self.texts[first:], columns=self.columns[first:], starts=starts, lines=lines
        )

    def only(self, kept: NDArray[np.bool_]) -> "Table":
        """The same rows with some of their cells."""
        starts = running_total(kept)[self.starts]
        return replace(self, texts=arrow.chosen(self.texts, kept), columns=self.columns[kept], starts=starts)

    def column(self, column: int) -> "Table":
        kept = self.columns == column
        if np.count_nonzero(kept) < len(self):
            return self.only(kept)
        texts, columns = arrow.chosen(self.texts, kept), np.full(len(self), column, np.int32)
        return replace(self, texts=texts, columns=columns, starts=np.arange(len(self) + 1, dtype=np.int64))

    def row_place(self, row: int) -> str:
        return f"{self.row_word} {self.lines[row]}"

    def place_of(self, cell: int) -> str:
        row = int(np.searchsorted(self.starts, cell, side="right")) - 1
        return f"{self.row_place(row)}, column {self.columns[cell] + 1}"


# A large table is read some rows at a time, which keeps the work in the processor's cache.
Parts = Sequence[Callable[[], Table]]


def running_total(counts: NDArray[Any]) -> NDArray[np.int64]:
    total = np.zeros(len(counts) + 1, np.int64)
    np.cumsum(counts, out=total[1:])
    return total


def parts_of_text(text: str, separator: str | None, row_word: str) -> Parts:
    """Parse CSV, whose rows may differ in length. Without a separator, runs of spaces part the cells."""
    refuse_control_characters(text, "\0" + _ROW_END + _UNUSED)
    if separator is None:
        text, separator = re.sub(r'(?m)("[^"\n]*")|^[ \t]+|([ \t]+)', _tab_between, text), "\t"

    def part(span: slice, first_line: int) -> Table:
        rows = text[span]
        table = _parse(rows, separator, first_line, row_word)
        return _without_comments(table) if "#" in rows else table

    spans = list(_row_spans(text))
    first_lines = accumulate((text.count("\n", span.start, span.stop) for span in spans), initial=1)
    return [partial(part, span, line) for span, line in zip(spans, first_lines, strict=False)]


def _row_spans(text: str) -> Iterator[slice]:
    """Some lines at a time, never ending inside a quoted cell."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + PART_SIZE) + 1 or len(text)
        inside = text.find('"', start, end) >= 0 and text.count('"', start, end) % 2
        while inside and end < len(text):
            quote = text.find('"', end)
            further = (quote >= 0 and text.find("\n", quote) + 1) or len(text)
            inside, end = text.count('"', end, further) % 2 == 0, further
        yield slice(start, end)
        start = end


def _tab_between(match: re.Match[str]) -> str:
    return match[1] or ("\t" if match[2] else "")


def _parse(text: str, separator: str, first_line: int, row_word: str) -> Table:
    """Split rows into cells.

    pyarrow refuses rows of unequal length, as titles and baskets are. So it is given a single column:
    each cell on a line of its own, with a mark after each row.
    """
    data = (text if text.endswith("\n") else text + "\n").encode()
    data = data.replace(b"\n", f"\n{_ROW_END}\n".encode()).replace(separator.encode(), b"\n")
    has_quotes = b'"' in data
    cells = _single_column(data)
    if has_quotes and pc.any(pc.starts_with(cells, ' "')).as_py():
        cells = _single_column(re.sub(rb'\n +"', b'\n"', b"\n" + data)[1:])
    ends = np.flatnonzero(arrow.flags(pc.starts_with(cells, _ROW_END)))
    lines, broken_line = np.arange(len(ends)) + first_line, None
    if has_quotes and pc.any(pc.match_substring(cells, "\n")).as_py():
        breaks = arrow.numbers(pc.count_substring(cells, f"\n{_ROW_END}"))
        if breaks.any():
            above = running_total(breaks)
            lines[1:] += above[ends[:-1]]
            if not len(ends) or ends[-1] != len(cells) - 1:
                line = first_line + len(ends) + above[-2]
                raise InputError(f"Line {line}: a quote is opened and never closed. Close it, or remove it.")
            broken_line = first_line + int(np.searchsorted(ends, breaks.astype(bool).argmax()))
        cells = pc.replace_substring(pc.replace_substring(cells, f"\n{_ROW_END}\n", "\r"), "\n", separator)
    return replace(_table(cells, ends, lines), row_word=row_word, broken_line=broken_line)


def _single_column(data: bytes) -> arrow.Texts:
    table = csv.read_csv(
        pa.py_buffer(data),
        csv.ReadOptions(column_names=["cell"], use_threads=False, block_size=min(len(data) + 1, 2**30)),
        csv.ParseOptions(delimiter=_UNUSED, newlines_in_values=True, ignore_empty_lines=False),
        csv.ConvertOptions(column_types={"cell": pa.large_string()}, check_utf8=False),
    )
    return pa.concat_arrays(table.column(0).chunks)


def _table(cells: arrow.Texts, ends: NDArray[np.intp], lines: NDArray[np.int64]) -> Table:
    """From all cells in reading order, with a spare one at each row's end."""
    cells = pc.ascii_trim_whitespace(cells)
    filled = arrow.numbers(pc.binary_length(cells)) > 0
    filled[ends] = False
    places = np.flatnonzero(filled)
    totals = np.cumsum(filled, dtype=np.int32)[ends]
    sizes = np.diff(totals, prepend=0)
    columns = (places - np.repeat(np.concatenate([[0], ends[:-1] + 1]), sizes)).astype(np.int32)
    starts = np.concatenate([np.zeros(1, np.int64), totals[sizes > 0]])
    return Table(arrow.chosen(cells, filled), columns, starts, lines[sizes > 0])


def _without_comments(table: Table) -> Table:
    """A row that starts with "# " is a comment; "#" alone heads a column of ids."""
    comments = arrow.flags(pc.starts_with(table.texts, "# "))[table.starts[:-1]]
    if not comments.any():
        return table
    table = table.only(np.repeat(~comments, np.diff(table.starts)))
    starts = table.starts[np.concatenate([[True], ~comments])]
    return replace(table, starts=starts, lines=table.lines[~comments], comments=int(comments.sum()))


def parts_of_frame(frame: "pd.DataFrame") -> tuple[list[str], Parts]:
    """The header and the body. The index is the first column, so that a row of NaN still counts."""
    if not len(frame):
        raise InputError("The DataFrame has no rows. Give it one for each transaction.")
    if frame.index.names == [None]:
        frame = frame.reset_index(drop=True).rename_axis("")
    frame = frame.reset_index(allow_duplicates=True)
    columns = [_column_of_frame(name, column) for name, column in frame.items()]
    width = len(columns) + 1
    step = max(_HEAD_ROWS, PART_SIZE // width // 2)

    def part(first: int) -> Table:
        texts = [column[first : first + step].cast(pa.large_string()).fill_null("") for column in columns]
        rows = np.arange(1, len(texts[0]) + 1)
        stacked = pa.concat_arrays([chunk for column in [*texts, texts[0]] for chunk in column.chunks])
        cells = stacked.take(np.arange(len(stacked)).reshape(width, -1).T.ravel())
        return _table(cells, rows * width - 1, rows + first)

    header = [str(name).strip() for name in frame.columns]
    return header, [partial(part, first) for first in range(0, len(frame), step)]


def _column_of_frame(name: object, column: Any) -> Any:
    if hasattr(column, "sparse"):
        column = column.sparse.to_dense()
    try:
        array = pa.chunked_array(
            pa.array(column.map(str, na_action="ignore") if column.dtype == object else column)
        )
        array[:1].cast(pa.large_string())
    except (pa.ArrowException, UnicodeError) as error:
        raise InputError(f"The column {cited(name)} holds neither text nor numbers. Drop it.") from error
    return array
