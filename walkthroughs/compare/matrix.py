"""The candidate matrix in words and signs."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice
from math import isclose
from typing import get_args

from ufpm_core.analysis import Matrix, Score
from ufpm_core.analysis.itemsets import spell_itemset
from ufpm_core.analysis.matrix import Cell, Row, Selection, Standing
from ufpm_core.fast.ties import CLOSE
from ufpm_core.formats import csv_row
from ufpm_core.model.notation import braces
from ufpm_core.model.numbers import show
from walkthroughs.compare.tables import NOTHING, Table

MOST_ROWS = 1_000


@dataclass(frozen=True)
class Excerpt:
    """As much of a matrix as a page shows."""

    minsup: Fraction
    columns: tuple[Score, ...]
    left_out: tuple[Score, ...]
    rows: dict[Selection, list[Row]]
    counts: dict[Selection, int]

    @classmethod
    def of(cls, matrix: Matrix) -> "Excerpt":
        selections = get_args(Selection)
        rows = {selection: list(islice(matrix.rows(selection), MOST_ROWS)) for selection in selections}
        counts = {selection: matrix.count(selection) for selection in selections}
        return cls(matrix.minsup, matrix.columns, matrix.left_out, rows, counts)

    @property
    def key(self) -> str:
        fast = any(score.engine == "fast" for score in self.columns)
        blank = "not a candidate" if fast else "never generated"
        return f"A cell is the algorithm’s bound: ✓ frequent, ✗ false positive. A dash means {blank}."

    def table(self, selection: Selection) -> Table:
        def texts(row: Row) -> tuple[str, ...]:
            support = f"{'✓ ' * row.frequent}{value_text(row.support, self.minsup, row.frequent)}"
            return braces(row.itemset), support, *(cell_text(cell, self.minsup) for cell in row.cells)

        heads = "Itemset", "Expected support", *(score.algorithm.name for score in self.columns)
        rows = self.rows[selection]
        return Table("", heads, list(map(texts, rows)), choices=[spell_itemset(row.itemset) for row in rows])


def matrix_csv(matrix: Matrix, selection: Selection) -> Iterator[str]:
    """Every row, where a page shows only the first."""
    heads = (f"{score.algorithm.name} {part}" for score in matrix.columns for part in Cell._fields)
    yield csv_row(("itemset", "size", "expected support", "frequent", *heads))
    for itemset, support, frequent, cells in matrix.rows(selection):
        about = (braces(itemset), len(itemset), support, "yes" if frequent else "no")
        yield csv_row((*about, *chain.from_iterable(cells)))


def value_text(value: float, minsup: Fraction, reaches: bool) -> str:
    """A float can lie a hair on the wrong side of a minsup that its exact value reaches."""
    on_the_line = reaches and value <= minsup and isclose(value, minsup, rel_tol=2 * CLOSE)
    return show(minsup if on_the_line else value, minsup)


def cell_text(cell: Cell, minsup: Fraction) -> str:
    """
    >>> cell_text(Cell("false positive", 1.5), Fraction(1)), cell_text(Cell("pruned", 1.5), Fraction(2))
    ('✗ 1.5', 'pruned at 1.5')
    """
    if cell.bound is None:
        return "pruned" if cell.standing == "pruned" else NOTHING
    signs: dict[Standing, str] = {"frequent": "✓", "false positive": "✗", "pruned": "pruned at"}
    return f"{signs[cell.standing]} {value_text(cell.bound, minsup, cell.standing != 'pruned')}"
