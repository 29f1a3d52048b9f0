"""The grammar of each layout of a table."""

import re
from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ufpm_core.errors import InputError, Option
from ufpm_core.formats.headers import role_of
from ufpm_core.formats.readers.lists import entry_of, list_separator, split_list
from ufpm_core.formats.readers.stray_rows import refuse_stray_rows
from ufpm_core.formats.reading import Layout, cited
from ufpm_core.formats.spelling import unguard_formula
from ufpm_core.formats.table import BLANK, Cells, Row, Sheet, Table, cells_of, trimmed
from ufpm_core.formats.texts import Places, PlainTexts, Texts, numbered, probabilities
from ufpm_core.formats.values import (
    MISSING_WORDS,
    bad_probability,
    clean_name,
    is_fraction,
    name_fault,
    number_of,
    percentage_of,
    unlikely_name,
    wide_value,
)


class Entries(NamedTuple):
    """What one part of a table holds. A group is a transaction, or in a long table a run of one id."""

    names: list[str]
    codes: NDArray[np.int32]  # into `names`
    values: NDArray[np.float64]
    rows: Places  # of the table
    ends: Places  # the entries up to the end of each group
    ids: tuple[Texts, ...]  # of the groups, from each id column


class LayoutReader:
    """Reads the parts of one sheet, on any thread."""

    def __init__(self, sheet: Sheet, layout: Layout, doubting: bool) -> None:
        self.sheet, self.layout, self.doubting = sheet, layout, doubting and layout.format == "baskets"
        self.dropped = (*layout.ids, *layout.ignored)
        self.known: dict[str, str] = {}  # the names of spellings that have been checked
        body = sheet.sample[layout.top :]
        self.width = len(layout.header) or max(map(len, body), default=0)
        by_cells = layout.format == "baskets" and layout.items is None
        self.padding = _padding(body, bool(layout.header)) if by_cells else ""
        self.headings = self._headings() if layout.format in ("wide", "attributes") else {}
        lists = [row[layout.items] for row in body if layout.items is not None and layout.items < len(row)]
        self.separator = list_separator(lists)
        pieces = [piece for cell in lists for piece in split_list(cell, self.separator)]
        values = [entry_of(piece, uncertain=True)[1] for piece in pieces]
        self.uncertain = any(map(is_fraction, values)) or all(value in ("0", "1") for value in values)

    def read(self, table: Table, first: bool, last: bool) -> Entries:
        layout = self.layout
        table = table.without_last_cells() if layout.without_last else table
        refuse_stray_rows(self.sheet, layout, table, first, last)
        is_ragged = layout.format == "counted" or (layout.format == "baskets" and layout.items is None)
        if table.width > self.width and not is_ragged:
            self._refuse_headless(table, table.filled(first_column=self.width))
        if layout.items is not None:
            return self._lists(table, layout.items)
        if layout.item is not None:
            return self._long(table, layout.item)
        readers = {"wide": self._wide, "attributes": self._attributes, "counted": self._counted}
        return readers.get(layout.format, self._baskets)(table)

    def _wide(self, table: Table) -> Entries:
        """A row for each transaction and a column for each item.

        tid,tea,milk
        t1,0.9,yes       a probability, or a word or tick for 1 or 0
        t2,,0            blank and 0 mean absent
        """
        cells = self._under_headings(table)
        values = self._values(table, cells, wide_value, lambda cell: self.headings[int(cells.columns[cell])])
        used = np.bincount(cells.columns) > 0
        codes = (np.cumsum(used, dtype=np.int32) - 1)[cells.columns]
        names = [self.headings[column] for column in np.flatnonzero(used).tolist()]
        return self._by_rows(table, cells._replace(places=codes), names, values)

    def _attributes(self, table: Table) -> Entries:
        """A row for each transaction. Each cell is the certain item "header=value".

        outlook,windy
        sunny,no         outlook=sunny and windy=no
        rain,?           blank and ? give no item
        """
        cells = _without(self._under_headings(table), "?")
        pairs, places = np.unique(cells.columns * len(cells.texts) + cells.places, return_inverse=True)
        columns, values = np.divmod(pairs, len(cells.texts) or 1)
        spelt = zip(columns.tolist(), cells.texts.at(values).listed(), strict=True)
        texts = PlainTexts([f"{self.headings[column]}={value}" for column, value in spelt])
        return self._certain(table, cells._replace(texts=texts, places=places.astype(np.int32)))

    def _baskets(self, table: Table) -> Entries:
        """A row for each transaction, with a certain item in each filled cell.

        tea,milk,,
        jam
        tea,NA,NA,NA     as R fills short rows
        """
        cells = _without(table.filled(self.dropped), self.padding)
        if self.layout.header:
            # pandas writes the item 7 as 7.0 in a column that has gaps.
            whole = [re.sub(r"^(\d+)\.0$", r"\1", text) for text in cells.texts.listed()]
            cells = cells._replace(texts=PlainTexts(whole))
        return self._certain(table, cells)

    def _lists(self, table: Table, column: int) -> Entries:
        """A row for each transaction, with all its items in one cell. `lists` has that cell's grammar."""
        cells = table.filled_in(column)
        texts = cells.texts.listed()
        lists = [split_list(texts[place], self.separator) for place in cells.places.tolist()]
        pieces, places = numbered(chain.from_iterable(lists))
        rows = np.repeat(cells.rows, np.fromiter(map(len, lists), np.intp, len(lists)))
        entries = [entry_of(piece, self.uncertain) for piece in pieces]
        spelt = Cells(PlainTexts([name for name, _ in entries]), places, rows, np.full_like(rows, column))
        names = self._names(table, spelt)
        given = spelt._replace(texts=PlainTexts([value for _, value in entries]))
        values = self._values(table, given, number_of, lambda cell: names[places[cell]])
        return self._by_rows(table, spelt, names, values)

    def _long(self, table: Table, item: int) -> Entries:
        """A row for each entry. Rows with one id are one transaction, wherever they stand.

        tid,item,probability
        t1,tea,0.9       without a column of probabilities, every item is certain
        t2,,             an id alone is an empty transaction
        """
        layout = self.layout
        items, ids = table.filled_in(item), [table.column(column) for column in layout.ids]
        for column, cells in zip(layout.ids, ids, strict=True):
            self._refuse_gap(table, np.flatnonzero(cells == BLANK), "transaction id", column)
        names, values = self._names(table, items), np.broadcast_to(1.0, len(items.rows))
        if layout.probability is not None:
            given = table.filled_in(layout.probability)
            if not len(items.rows) == len(given.rows) == len(table):
                self._refuse_gap(table, np.setdiff1d(given.rows, items.rows, True), "item", item)
                self._refuse_gap(
                    table, np.setdiff1d(items.rows, given.rows, True), "probability", layout.probability
                )
            value_of = percentage_of if "%" in layout.heading(layout.probability) else number_of
            values = self._values(table, given, value_of, lambda cell: names[items.places[cell]])
        is_last = np.ones(len(table), np.bool_)
        is_last[:-1] = np.logical_or.reduce([cells[1:] != cells[:-1] for cells in ids])
        lasts = np.flatnonzero(is_last)
        ends = lasts + 1 if len(items.rows) == len(table) else np.searchsorted(items.rows, lasts, "right")
        return Entries(
            names, items.places, values, items.rows, ends, tuple(table.texts.at(c[lasts]) for c in ids)
        )

    def _counted(self, table: Table) -> Entries:
        """The files of the UF-growth research code, parted by spaces or tabs.

        2                        how many transactions follow, if it is given
        1  2  7 0.9 8 0.5        the id, the number of items, and each item with its probability
        2  1  7 0.8              without the probabilities on any line, the items are certain
        """
        step = 1 if self.layout.probability is None else 2
        cells, sizes = table.filled(first_column=2), table.filled_in(1)
        stated = np.full(len(table), np.nan)
        stated[sizes.rows] = sizes.texts.numbers(number_of)[sizes.places]
        found = np.bincount(cells.rows, minlength=len(table))
        for row in np.flatnonzero(stated * step != found)[:1].tolist():
            raise InputError(
                f"{self.sheet.place(table, row)}: {cited(' '.join(table.row(row)))} is not an id, a number, "
                f"and that many items{' with their probabilities' * (step - 1)}. Mend it."
            )
        if step == 1:
            return self._certain(table, cells)
        items, given = (cells_of(cells.texts, *(array[start::2] for array in cells[1:])) for start in (0, 1))
        names = self._names(table, items)
        values = self._values(table, given, number_of, lambda cell: names[items.places[cell]])
        return self._by_rows(table, items, names, values)

    def _certain(self, table: Table, cells: Cells) -> Entries:
        return self._by_rows(table, cells, self._names(table, cells), np.broadcast_to(1.0, len(cells.rows)))

    def _by_rows(self, table: Table, items: Cells, names: list[str], values: NDArray[np.float64]) -> Entries:
        ids = (table.column(column) for column in self.layout.ids)
        labels = tuple(table.texts.at(cells[cells != BLANK]) for cells in ids)
        ends = np.bincount(items.rows, minlength=len(table)).cumsum()
        return Entries(names, items.places, values, items.rows, ends, labels)

    def _names(self, table: Table, cells: Cells) -> list[str]:
        """The item that each of the cells' texts names."""
        spellings, faults = cells.texts.listed(), {}
        for place, spelling in enumerate(spellings):
            if spelling not in self.known:
                name = unguard_formula(clean_name(spelling))
                if fault := name_fault(name) or (self.doubting and unlikely_name(name, "baskets")):
                    faults[place] = fault
                else:
                    self.known[spelling] = name
        if faults:
            cell = int(np.isin(cells.places, list(faults)).argmax())
            raise InputError(f"{self._place(table, cells, cell)}: ", *faults[int(cells.places[cell])])
        return list(map(self.known.__getitem__, spellings))

    def _values(
        self, table: Table, cells: Cells, value_of: Callable[[str], float], item_at: Callable[[int], str]
    ) -> NDArray[np.float64]:
        values = probabilities(cells.texts.numbers(value_of), self.layout.certain)
        if (bad := np.isnan(values)).any():
            cell = int(bad[cells.places].argmax())
            fault = bad_probability(item_at(cell), cells.text(cell))
            if self.layout.format == "wide":
                fault += (" If the column is no item, use ", Option("ignore_column"), ".")
            raise InputError(f"{self._place(table, cells, cell)}: ", *fault)
        return values[cells.places]

    def _place(self, table: Table, cells: Cells, cell: int) -> str:
        return self.sheet.place(table, int(cells.rows[cell]), int(cells.columns[cell]))

    def _headings(self) -> dict[int, str]:
        """The name that each column of items has in the header, or else its number."""
        columns: dict[str, int] = {}
        for column, cell in enumerate(self.layout.header or map(str, range(1, self.width + 1))):
            if not cell or column in self.dropped:
                continue
            # Our writer puts an apostrophe before an item that is named like a column of ids.
            guarded = cell.startswith("'") and role_of(cell.lstrip("'"))
            name = unguard_formula(clean_name(cell[1:] if guarded else cell))
            if fault := name_fault(name):
                raise InputError(f"The header, column {column + 1}: ", *fault)
            if (first := columns.setdefault(name, column)) != column:
                raise InputError(
                    f"The header has {cited(name)} in columns {first + 1} and {column + 1}. Rename one."
                )
        return {column: name for name, column in columns.items()}

    def _under_headings(self, table: Table) -> Cells:
        cells = table.filled(self.dropped)
        if len(self.headings) + len(self.dropped) < self.width:
            self._refuse_headless(table, table.filled([*self.dropped, *self.headings]))
        return cells

    def _refuse_headless(self, table: Table, cells: Cells) -> None:
        if len(cells.rows):
            raise InputError(
                f"{self._place(table, cells, 0)}: {cited(cells.text(0))} has no header above it. Name the "
                "column or remove the cell; a decimal comma, or a name with a comma, needs quotes."
            )

    def _refuse_gap(self, table: Table, rows: Places, what: str, column: int) -> None:
        for row in rows[:1].tolist():
            raise InputError(
                f"{self.sheet.place(table, row)}: {cited(','.join(table.row(row)))} has no {what} in column "
                f"{column + 1}. Fill it in, or remove the row."
            )


def _padding(rows: list[Row], headed: bool) -> str:
    """A word such as NA that only ever fills rows up to one length."""
    rows = list(map(trimmed, rows))
    word = next((row[-1] for row in rows if row and row[-1].casefold() in MISSING_WORDS), "")
    tails = [row[row.index(word) :] for row in rows if word and word in row]
    at_ends = tails and len(set(map(len, rows))) == 1 and all(set(tail) == {word} for tail in tails)
    return word if at_ends and (headed or max(map(len, tails)) > 1) else ""


def _without(cells: Cells, word: str) -> Cells:
    """All but the cells that hold this word."""
    kept = np.array([text != word for text in cells.texts.listed()] if word else [True], np.bool_)
    if kept.all():
        return cells
    return cells_of(cells.texts, *(array[kept[cells.places]] for array in cells[1:]))
