"""A table's filled cells, from CSV or a DataFrame. Import this module late: it loads pyarrow."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pyarrow import csv

from ufpm_core.errors import InputError
from ufpm_core.formats import arrow
from ufpm_core.formats.blocks import in_parallel, line_spans
from ufpm_core.formats.reading import cited, counted
from ufpm_core.formats.unpacking import refuse_control_characters

if TYPE_CHECKING:
    import pandas as pd

_HEAD_ROWS = 60
_ROW_END, _UNUSED = "\x1e", "\x1f"  # control characters, which the text may not hold
_RULE = re.compile(r"^[ |:]*+-[ |:+-]*$", re.MULTILINE)


@dataclass(frozen=True)
class Table:
    """Row r's filled cells are texts[starts[r]:starts[r + 1]]. Wholly blank rows are left out."""

    texts: arrow.Texts
    columns: NDArray[np.int32]
    starts: NDArray[np.int64]
    lines: NDArray[np.int64]
    row_word: str = "Line"
    notes: tuple[str, ...] = ()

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
        places = np.flatnonzero(kept)
        starts = np.searchsorted(places, self.starts).astype(np.int64)
        return replace(
            self, texts=arrow.chosen(self.texts, kept), columns=self.columns[places], starts=starts
        )

    def row_place(self, row: int) -> str:
        return f"{self.row_word} {self.lines[row]}"

    def place_of(self, cell: int) -> str:
        row = int(np.searchsorted(self.starts, cell, side="right")) - 1
        return f"{self.row_place(row)}, column {self.columns[cell] + 1}"


def table_of_text(text: str, separator: str | None) -> Table:
    """Parse CSV, whose rows may differ in length. Without a separator, runs of spaces part the cells."""
    refuse_control_characters(text, "\0" + _ROW_END + _UNUSED)
    if separator is None:
        text, separator = re.sub(r'(?m)("[^"\n]*")|^[ \t]+|([ \t]+)', _tab_between, text), "\t"
    if separator == "|":
        text = re.sub(r"(?m)^ *\|", "", _RULE.sub("", text))
    # A quoted cell may run over lines, and so over the end of a block.
    spans = [slice(None)] if '"' in text else list(line_spans(text))
    parts = list(in_parallel(lambda span: _parse(text[span], separator), spans))
    cells_before = np.cumsum([0, *(len(table.texts) for table, _ in parts)])
    lines_before = np.cumsum([0, *(lines for _, lines in parts)])
    tables = [table for table, _ in parts]
    return Table(
        pa.concat_arrays([table.texts for table in tables]),
        np.concatenate([table.columns for table in tables]),
        np.concatenate([[0], *(t.starts[1:] + n for t, n in zip(tables, cells_before, strict=False))]),
        np.concatenate([t.lines + n for t, n in zip(tables, lines_before, strict=False)]),
        notes=tuple(dict.fromkeys(note for table in tables for note in table.notes)),
    )


def _tab_between(match: re.Match[str]) -> str:
    return match[1] or ("\t" if match[2] else "")


def _parse(text: str, separator: str) -> tuple[Table, int]:
    """The table and its number of lines.

    pyarrow refuses rows of unequal length, as titles and baskets are. So it is given a single column:
    each cell on a line of its own, with a mark after each row.
    """
    data = text.encode().removesuffix(b"\n") + b"\n"
    data = data.replace(b"\n", f"\n{_ROW_END}\n".encode()).replace(separator.encode(), b"\n")
    has_quotes = b'"' in data
    cells = _single_column(data)
    if has_quotes and pc.any(pc.starts_with(cells, ' "')).as_py():
        cells = _single_column(re.sub(rb'\n +"', b'\n"', b"\n" + data)[1:])
    ends = np.flatnonzero(arrow.flags(pc.starts_with(cells, _ROW_END)))
    lines, notes = np.arange(1, len(ends) + 1), []
    if has_quotes:
        breaks = arrow.numbers(pc.count_substring(cells, f"\n{_ROW_END}"))
        if breaks.any():
            before = np.cumsum(breaks)[ends]
            lines[1:] += before[:-1]
            line = np.searchsorted(ends, breaks.astype(bool).argmax()) + 1
            if not len(ends) or ends[-1] != len(cells) - 1:
                raise InputError(f"Line {line}: a quote is opened and never closed. Close it, or remove it.")
            notes.append(f"A quoted cell on line {line} runs over more than one line.")
        cells = pc.replace_substring(pc.replace_substring(cells, f"\n{_ROW_END}\n", "\r"), "\n", separator)
    return replace(_table(cells, ends, lines), notes=tuple(notes)), len(ends)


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
    counted_up = np.searchsorted(places, ends)
    sizes = np.diff(counted_up, prepend=0)
    columns = (places - np.repeat(np.concatenate([[0], ends[:-1] + 1]), sizes)).astype(np.int32)
    starts = np.concatenate([[0], counted_up[sizes > 0]]).astype(np.int64)
    return Table(arrow.chosen(cells, filled), columns, starts, lines[sizes > 0])


def without_comments(table: Table) -> Table:
    """A row that starts with "# " is a comment; "#" alone heads a column of ids."""
    comments = arrow.flags(pc.starts_with(table.texts, "# "))[table.starts[:-1]]
    if not comments.any():
        return table
    table = table.only(np.repeat(~comments, np.diff(table.starts)))
    first = f"{table.row_word.lower()} {table.lines[comments.argmax()]}"
    note = f"Skipped {counted(int(comments.sum()), 'comment line')}, starting at {first}."
    starts = table.starts[np.concatenate([[True], ~comments])]
    return replace(table, starts=starts, lines=table.lines[~comments], notes=(*table.notes, note))


def table_of_frame(frame: "pd.DataFrame") -> tuple[list[str], Table]:
    """The header and the body. The index is the first column, so that a row of NaN still counts."""
    import pandas as pd

    if frame.index.names == [None]:
        frame = frame.reset_index(drop=True).rename_axis("")
    frame = frame.reset_index(allow_duplicates=True)
    columns = []
    for name, column in frame.items():
        if isinstance(column.dtype, pd.SparseDtype):
            column = column.sparse.to_dense()
        try:
            if column.dtype == object:
                column = column.map(str, na_action="ignore")
            columns.append(pa.chunked_array(pa.array(column)).cast(pa.large_string()).fill_null(""))
        except (pa.ArrowException, UnicodeError) as error:
            raise InputError(f"The column {cited(name)} holds neither text nor numbers. Drop it.") from error
    rows, width = len(frame), len(columns) + 1
    stacked = pa.chunked_array(
        [c for column in [*columns, columns[0]] for c in column.chunks], pa.large_string()
    )
    cells = stacked.combine_chunks().take(np.arange(rows * width).reshape(width, rows).T.ravel())
    table = _table(cells, np.arange(1, rows + 1) * width - 1, np.arange(1, rows + 1)) if rows else None
    if table is None:
        raise InputError("The DataFrame has no rows. Give it one for each transaction.")
    return [str(name).strip() for name in frame.columns], replace(table, row_word="Row")
