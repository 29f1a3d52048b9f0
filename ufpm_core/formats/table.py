"""The cells of a table, whatever held them."""

import string
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ufpm_core.formats.texts import Places, PlainTexts, Texts, numbered

BLANK = -1
SAMPLE_COLUMNS = 1000
_SAMPLE_ROWS, _SAMPLE_CELLS = 2000, 50_000

Row = list[str]


class Cells(NamedTuple):
    """Some filled cells of a table, in reading order."""

    texts: Texts  # those that the cells hold, in any order
    places: NDArray[np.int32]  # each cell's text
    rows: Places
    columns: Places

    def text(self, cell: int) -> str:
        return self.texts.at(self.places[cell : cell + 1]).listed()[0]


@dataclass(frozen=True)
class Table:
    """Row r is cells[starts[r]:starts[r + 1]]. A cell is a place in `texts`, or BLANK."""

    texts: Texts
    cells: NDArray[np.int32]
    starts: NDArray[np.int64]
    lines: NDArray[np.int64]  # from the start of this part
    lines_above: Callable[[], int] = int  # counted only for a message
    comments: int = 0  # rows that were left out
    broken_line: int | None = None  # of the first quoted cell that runs over lines

    @classmethod
    def of(cls, texts: Texts, cells: NDArray[np.int32], starts: Places, lines: Places) -> "Table":
        """From trimmed texts, of which some may be empty."""
        if (blank := texts.blank()).any():
            cells = np.where(blank, BLANK, np.arange(len(texts))).astype(np.int32)[cells]
        return cls(texts, cells, np.asarray(starts, np.int64), np.asarray(lines, np.int64))

    @classmethod
    def of_rows(cls, rows: Sequence[Sequence[str]], lines: Iterable[int]) -> "Table":
        distinct, cells = numbered(chain.from_iterable(rows))
        texts = PlainTexts([text.strip(string.whitespace) for text in distinct])
        starts = running_total(np.array(list(map(len, rows)), np.int64))
        return cls.of(texts, cells, starts, np.fromiter(lines, np.int64, len(rows)))

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def sizes(self) -> NDArray[np.int64]:
        return np.diff(self.starts)

    @cached_property
    def width(self) -> int:
        return int(self.sizes.max(initial=0))

    def row(self, row: int) -> Row:
        return self.rows(row, row + 1)[0]

    def rows(self, first: int, end: int) -> list[Row]:
        starts = self.starts[first : end + 1]
        cells = self.cells[starts[0] : starts[-1]]
        texts = np.full(len(cells), "", object)
        texts[cells != BLANK] = self.texts.at(cells[cells != BLANK]).listed()
        return [texts[start:stop].tolist() for start, stop in pairwise(starts - starts[0])]

    def only(self, kept: NDArray[np.bool_]) -> "Table":
        """Some of the rows."""
        if kept.all():
            return self
        cells, starts = self.cells[np.repeat(kept, self.sizes)], running_total(self.sizes[kept])
        return replace(self, cells=cells, starts=starts, lines=self.lines[kept])

    def without_last_cells(self) -> "Table":
        """Each row's last filled cell becomes blank."""
        cells, filled = self.cells.copy(), np.flatnonzero(self.cells != BLANK)
        ends = np.searchsorted(filled, self.starts[1:])
        cells[filled[ends[ends > 0] - 1]] = BLANK
        return replace(self, cells=cells)

    def column(self, column: int) -> NDArray[np.int32]:
        """A cell for each row."""
        if column < self.width and len(self.cells) == len(self) * self.width:
            return np.ascontiguousarray(self.cells[column :: self.width])
        cells = np.full(len(self), BLANK, np.int32)
        reaches = self.sizes > column
        cells[reaches] = self.cells[self.starts[:-1][reaches] + column]
        return cells

    def filled_in(self, column: int) -> Cells:
        cells = self.column(column)
        rows = np.flatnonzero(cells != BLANK)
        places = cells if len(rows) == len(cells) else cells[rows]
        return cells_of(self.texts, places, rows, np.broadcast_to(column, len(rows)))

    def filled(self, without: Sequence[int] = (), first_column: int = 0) -> Cells:
        places = np.flatnonzero(self.cells != BLANK)
        rows = np.repeat(np.arange(len(self), dtype=np.int32), self.sizes)[places]
        columns = places - self.starts[rows]
        if without or first_column:
            kept = ~np.isin(columns, without) & (columns >= first_column)
            places, rows, columns = places[kept], rows[kept], columns[kept]
        return cells_of(self.texts, self.cells[places], rows, columns)


def cells_of(texts: Texts, places: Places, rows: Places, columns: Places) -> Cells:
    """With only the texts that are in use."""
    places = places.astype(np.intp)
    used = np.zeros(len(texts), np.bool_)
    used[places] = True
    return Cells(texts.at(np.flatnonzero(used)), (np.cumsum(used, dtype=np.int32) - 1)[places], rows, columns)


@dataclass(frozen=True)
class Sheet:
    """A whole table. It is read a part at a time, which keeps the work in the processor's cache."""

    first: Table
    rest: Sequence[Callable[[], Table]] = ()
    header: Row | None = None  # if it is known, and so is no row of the table
    row_word: str = "Row"
    nominal: tuple[int, ...] = ()  # the columns that are declared to hold categories

    @cached_property
    def sample(self) -> list[Row]:
        """The first rows, under a known header."""
        sizes = np.minimum(self.first.sizes[:_SAMPLE_ROWS], SAMPLE_COLUMNS)
        areas = np.maximum.accumulate(sizes) * np.arange(1, len(sizes) + 1)
        rows = self.first.rows(0, int(np.searchsorted(areas, _SAMPLE_CELLS, side="right")))
        return rows if self.header is None else [self.header, *rows]

    def place(self, table: Table, row: int, column: int | None = None) -> str:
        return f"{self.row_word} {table.lines_above() + table.lines[row]}" + (
            "" if column is None else f", column {column + 1}"
        )


def running_total(counts: NDArray[Any]) -> NDArray[np.int64]:
    total = np.zeros(len(counts) + 1, np.int64)
    np.cumsum(counts, out=total[1:])
    return total


def trimmed(row: Row) -> Row:
    """Up to its last filled cell."""
    end = len(row)
    while end and not row[end - 1]:
        end -= 1
    return row[:end]
