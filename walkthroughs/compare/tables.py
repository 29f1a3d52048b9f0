"""A small table that reads the same on a page and in a terminal."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from ufpm_core.formats import text_table

NOTHING = "–"


@dataclass(frozen=True)
class Table:
    title: str
    columns: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]  # in a short row, the last cell spans the rest
    left: int = 1  # how many columns are text, not numbers
    note: str = ""
    colours: Sequence[str] = ()  # a swatch for each row
    has_total: bool = False

    def as_text(self) -> str:
        rows = [(*row, *[""] * (len(self.columns) - len(row))) for row in self.rows]
        lines = (self.title, text_table(self.columns, rows, self.left).rstrip("\n"), self.note)
        return "".join(f"{line}\n" for line in lines if line)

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
