"""Refuse the rows of a table that would pass for transactions: headers, units, totals and small print."""

import re

import numpy as np

from ufpm_core.errors import InputError
from ufpm_core.formats.headers import TITLE_WORD, header_word
from ufpm_core.formats.reading import Layout, cited
from ufpm_core.formats.table import Sheet, Table

_SUMMARY_ROWS = {"total", "totals", "sum", "mean", "average", "support", "expectedsupport", "expsup", "esup"}
_NUMBERED_ID = re.compile(r"(?:[^\W\d]++ )?[^\s\d]*+\d\S*+(?: \d\S*+)?")  # 7, P-07b, Patient 7, 1.2. 9:30
_ROWS_COMPARED = 6


def refuse_stray_rows(sheet: Sheet, layout: Layout, table: Table, first: bool, last: bool) -> None:
    """In one part of the table, which may be the first or the last."""
    if not len(table):
        return
    faults = [(0, first and _units(layout, table)), (len(table) - 1, last and _footer(layout, table))]
    again = "repeats the header. Remove it, and check that no id is reused."
    faults += [(row, again) for row in _headers(layout, table)]
    for row, fault in faults:
        if fault:
            raise InputError(f"{sheet.place(table, row)}: {cited(','.join(table.row(row)))} {fault}")


def _units(layout: Layout, table: Table) -> str:
    row, *below = table.rows(0, min(len(table), _ROWS_COMPARED))
    cells = {column: cell for column, cell in enumerate(row) if cell.strip("-–—")}
    roles, has_digit = set(map(layout.role, cells)), re.compile(r"\d").search
    if layout.ids and roles <= {"ignore"}:
        return f"has no transaction id in column {layout.ids[0] + 1}. Fill it in, or remove the row."
    is_bare = layout.format == "baskets" and layout.header and below and cells and roles <= {"id", "ignore"}
    if is_bare and all(
        not has_digit(cell) and all(has_digit("".join(other[column : column + 1])) for other in below)
        for column, cell in cells.items()
    ):
        return "has no items, and looks like a second row of the header. Remove it."
    return ""


def _footer(layout: Layout, table: Table) -> str:
    *above, last = table.rows(max(len(table) - _ROWS_COMPARED, 0), len(table))
    if layout.role(0) not in ("id", "ignore") or not last:
        return ""
    label, is_numbered = last[0], _NUMBERED_ID.fullmatch
    is_ours = layout.heading(0) == "tid"
    unlike = len(above) > 1 and all(is_numbered(row[0]) for row in above) and label and not is_ours
    small_print = not any(last[1:]) and " " in label and (":" in label or TITLE_WORD.search(label))
    summary = {header_word(label), header_word(label.partition(" ")[0])} & _SUMMARY_ROWS
    is_odd = small_print or (unlike and 0 in layout.ids)
    if (summary and label not in (row[0] for row in above)) or (is_odd and not is_numbered(label)):
        return f"is no transaction, to judge by {cited(label)}. Remove it, or give it an id like the rest."
    return ""


def _headers(layout: Layout, table: Table) -> list[int]:
    """Files that were joined keep their headers, and their ids may start again."""
    header = layout.header
    if len(header) < 2 or not header[-1] or all(map(str.isdecimal, header)):
        return []
    alike = table.texts.starting(header[-1])
    rows = np.flatnonzero(alike[table.column(len(header) - 1)])[:100].tolist() if alike.any() else []
    return [row for row in rows if tuple(table.row(row)[: len(header)]) == header]
