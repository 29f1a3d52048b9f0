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
    wordy: bool = False  # the last column is sentences, which a terminal shows under their row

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
        def align(column: int) -> str:
            return "text" if column < self.left else "number"

        def line(number: int, row: tuple[str, ...]) -> str:
            swatch = f'<i style="background:{self.colours[number]}"></i>' if self.colours else ""
            cells = [f'<td class="{align(c)}">{escape(text)}</td>' for c, text in enumerate(row) if c]
            if spare := len(self.columns) - len(row):
                cells[-1] = f'<td class="remark" colspan="{spare + 1}">{escape(row[-1])}</td>'
            total = ' class="total"' if self.has_total and number == len(self.rows) - 1 else ""
            return (
                f'<tr{total}><th scope="row" class="text">{swatch}{escape(row[0])}</th>{"".join(cells)}</tr>'
            )

        caption = f"<caption>{escape(self.title)}</caption>" if self.title else ""
        heads = "".join(
            f'<th scope="col" class="{align(c)}">{escape(n)}</th>' for c, n in enumerate(self.columns)
        )
        body = "".join(line(number, row) for number, row in enumerate(self.rows))
        note = f"<p>{escape(self.note)}</p>" if self.note else ""
        table = f"<table>{caption}<thead><tr>{heads}</tr></thead><tbody>{body}</tbody></table>"
        return f'<div class="ufpm-table {kind}">{table}{note}</div>'
