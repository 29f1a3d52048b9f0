"""A reading with the weight of its evidence, and what the guessers of each layout share."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from ufpm_core.formats.detect.columns import Column, Kind
from ufpm_core.formats.detect.header import body_under
from ufpm_core.formats.headers import WORDS, header_word
from ufpm_core.formats.reading import Choices, Layout
from ufpm_core.formats.table import Sheet, trimmed


class Weight(IntEnum):
    POSSIBLE = 0  # offered, if there is a question anyway
    LAST_RESORT = 1  # taken if nothing else has evidence
    WEAK = 2  # never taken unasked
    STRONG = 3
    NAMED = 4  # by the header's words, or by the user


class Guess(NamedTuple):
    weight: Weight
    layout: Layout
    doubt: str = ""  # why it might be wrong


class Evidence:
    """A table's columns, and what the user has settled about them."""

    def __init__(self, sheet: Sheet, choices: Choices, top: int, headed: bool) -> None:
        self.sheet, self.choices, self.top = sheet, choices, top + headed
        header, rows = trimmed(sheet.sample[top]) if headed else [], sheet.sample[self.top :]
        self.without_last = choices.ignores_last_cells(header)
        self.body = body_under(header, [trimmed(row)[:-1] for row in rows] if self.without_last else rows)
        self.chosen = choices.indexes(self.body.header, len(self.body.columns))
        self.format = choices.table_format
        taken = {index for each in self.chosen.values() for index in each}
        self.free = [column for column in self.body.columns if column.index not in taken]
        ids = sorted(self.of_kind(Kind.ID), key=lambda column: (not column.called("id"), not column.heading))
        self.ids = tuple(self.chosen.get("id", indexes(ids[:1])))  # were each row a transaction

    def of_kind(self, *kinds: Kind) -> list[Column]:
        return [column for column in self.free if column.kind in kinds]

    def called(self, role: str) -> list[Column]:
        """The columns that the user chose for a role, or else those under a usual word for it."""
        if role in self.chosen:
            return [self.body.columns[index] for index in self.chosen[role]]
        found = [column for column in self.free if column.called(role) and column.kind is not Kind.FACT]
        return sorted(found, key=lambda column: WORDS[role].index(header_word(column.heading[:50])))

    def place(self, column: Column, cell: str) -> str:
        row = self.top - (self.sheet.header is not None) + column.cells.index(cell)
        return self.sheet.place(self.sheet.first, row, column.index)


def indexes(columns: Iterable[Column]) -> tuple[int, ...]:
    return tuple(column.index for column in columns)
