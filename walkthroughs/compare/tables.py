"""A small table that reads the same on a page, in a terminal and as CSV."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import chain

from ufpm_core.formats import csv_row, text_table

NOTHING = "–"
TEXT_WIDTH = 110
_MOST_LETTERS = 1000  # of a cell on a page
_SIGNS = {"✓ ": " good", "✗ ": " bad"}
_GROUPED = re.compile(r"\d{1,3}(,\d{3})+")


@dataclass(frozen=True)
class Table:
    title: str
    columns: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]  # in a short row, the last cell spans the rest
    left: int = 1  # how many columns are text, not numbers
    note: str = ""
    colours: Sequence[str] = ()  # a swatch for each row
    has_total: bool = False
    wordy: bool = False  # the last column is sentences, which stand under their row
    choices: Sequence[str] = ()  # what a click on each row reports

    @property
    def _full_rows(self) -> list[tuple[str, ...]]:
        return [(*row, *[""] * (len(self.columns) - len(row))) for row in self.rows]

    def as_csv(self) -> str:
        """Numbers lose their thousands separators, and what is not there is blank."""

        def plain(text: str) -> str:
            return "" if text == NOTHING else text.replace(",", "") if _GROUPED.fullmatch(text) else text

        rows = ((*row[: self.left], *map(plain, row[self.left :])) for row in self._full_rows)
        return "".join(map(csv_row, (self.columns, *rows)))

    def as_text(self) -> str:
        shown = len(self.columns) - self.wordy
        table = text_table(self.columns[:shown], [row[:shown] for row in self._full_rows], self.left)
        head, *lines = table.splitlines()
        if self.wordy:
            below = (textwrap.indent(textwrap.fill(row[-1], TEXT_WIDTH - 4), "    ") for row in self.rows)
            lines = list(chain.from_iterable(zip(lines, below, strict=True)))
        note = textwrap.fill(self.note, TEXT_WIDTH)
        return "".join(f"{line}\n" for line in (self.title, head, *lines, note) if line)

    def as_html(self, kind: str = "") -> str:
        """`kind` is a class of browser/compare/style.css."""
        caption = f"<caption>{escape(self.title)}</caption>" if self.title else ""
        heads = "".join(
            f'<th scope="col" class="{self._align(column)}">{escape(name)}</th>'
            for column, name in enumerate(self.columns)
        )
        body = "".join(self._row_html(number, row) for number, row in enumerate(self.rows))
        note = f"<p>{escape(self.note)}</p>" if self.note else ""
        table = f"<table>{caption}<thead><tr>{heads}</tr></thead><tbody>{body}</tbody></table>"
        return f'<div class="ufpm-table {kind}"><div tabindex="0">{table}</div>{note}</div>'

    def _align(self, column: int) -> str:
        return "text" if column < self.left else "number"

    def _row_html(self, number: int, row: tuple[str, ...]) -> str:
        name, attributes = _cell_html(row[0]), ""
        if self.colours:
            name = f'<i style="background:{self.colours[number]}"></i>{name}'
        if self.choices:
            name, attributes = f"<button>{name}</button>", f' data-choice="{escape(self.choices[number])}"'
        if self.has_total and number == len(self.rows) - 1:
            attributes = ' class="total"'
        cells = [
            f'<td class="{self._align(column)}{_SIGNS.get(text[:2], "")}">{_cell_html(text)}</td>'
            for column, text in enumerate(row[1:], 1)
        ]
        if spare := len(self.columns) - len(row):
            cells[-1] = f'<td class="remark" colspan="{spare + 1}">{escape(row[-1])}</td>'
        return f'<tr{attributes}><th scope="row" class="text">{name}</th>{"".join(cells)}</tr>'


def _cell_html(text: str) -> str:
    """An itemset wraps between its items, before any name is broken."""
    text = escape(text[:_MOST_LETTERS]) + "…" * (len(text) > _MOST_LETTERS)
    return f"<span>{text.replace(',', ',</span><span>')}</span>" if text.startswith("{") else text
