"""Find where a table's data starts. A header is a row unlike those under it."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from ufpm_core.formats.detect.cells import numbered_slots, shape_of, stem_of
from ufpm_core.formats.detect.columns import Body, Column, Kind
from ufpm_core.formats.headers import ROLE_WORDS, SURE_ID_WORDS, TITLE_WORD, WORDS, header_word
from ufpm_core.formats.readers.lists import BRACKETED, entry_of, split_list
from ufpm_core.formats.reading import LAST_CELL, NO_COLUMN, Choices, column_at
from ufpm_core.formats.table import Row, trimmed

_MOST_TITLES = 12


def find_header(rows: Sequence[Row], choices: Choices) -> tuple[int, bool | None]:
    """The first row below any titles, and whether it is a header. None means that it may be."""
    counts = Counter(cell for row in rows for cell in set(row) if cell)
    names = [n for n in chain(*choices.columns.values()) if not str(n).isdecimal()]
    names = [name for name in names if name not in (NO_COLUMN, LAST_CELL)]
    heads = list(map(trimmed, rows[:50]))
    width, top = max(map(len, heads)), 0

    def is_data(row: Row) -> bool:
        return any(counts[cell] > 1 or shape_of(cell) == "fraction" for cell in row)

    for index, row in enumerate(heads[:_MOST_TITLES]):
        is_named = len(_roles(row)) > 1 or (names and all(column_at(row, n) is not None for n in names))
        is_title = any(len(below) > len(row) and _roles(below) for below in heads[index + 1 : index + 3])
        is_wide = len(row) >= max(width - 1, 2)
        if is_named or (is_wide and not is_title and _is_header(row, rows[index + 1 :])):
            return index, choices.header is not False
        if is_data(row):
            break
        if top == index < len(rows) - 1 and _is_prose(row, width):
            top += 1
    if choices.header is not None:
        return top, choices.header
    if choices.format in ("wide", "attributes") and "word" in map(shape_of, heads[top]):
        return top, not is_data(heads[top])
    return top, _is_header(heads[top], rows[top + 1 :])


def body_under(header: Row, rows: Sequence[Row]) -> Body:
    """R leaves out the header's corner cell, and so does a selection with the mouse."""
    body = Body(rows, header)
    if header and header[0] and len(header) == len(body.columns) - 1 and body.padded:
        first = body.columns[0]
        if first.unique and not (first.called("id") or first.fractions or first.moves):
            return Body(rows, ["", *header])
    return body


def _is_prose(row: Row, width: int) -> bool:
    """A title in one cell, or one that was parted at its spaces."""
    if len(row) == 1:
        return " " in row[0] and ((width > 1 and row[0].count(" ") > 3) or bool(TITLE_WORD.search(row[0])))
    return row[0].istitle() and " " not in "".join(row) and bool(TITLE_WORD.search(" ".join(row)))


def _roles(row: Row) -> set[str]:
    """The roles that the row's usual words name. Single letters are as likely to be items."""
    words = [header_word(cell[:50]) for cell in row[:100]]
    if len(words) > 1 and words[0] in SURE_ID_WORDS:
        return {"id", "item"}
    return {role for role in ROLE_WORDS for word in words if len(word) > 1 and word in WORDS[role]}


def _is_header(row: Row, below: Sequence[Row]) -> bool | None:
    body, slots = body_under(row, below), numbered_slots(row)
    headed = [column for column in body.columns if column.heading and column.filled]
    value_shapes = {*map(shape_of, row)} & {"fraction", "decimal", "date"}
    has_values = any(column.shapes[shape] for shape in value_shapes for column in body.columns)
    if not headed or has_values or {*row, *body.counts} <= {"0", "1", ""}:
        return False
    if all(stem_of(c.heading) == c.stem is not None for c in headed) and not all(c.ticks for c in headed):
        # Numbered like the rows below. Only pandas's 0, 1, 2 over padded rows may yet be a header.
        from_pandas = row[0] in ("", "0") and len(slots) >= max(len(body.columns) - 1, 2)
        return None if from_pandas and body.padded and body.ragged else False
    recurring = {column.heading for column in headed if _recurs(column)} | ({*row} & {*body.counts})
    names = [cell for index, cell in enumerate(row) if cell and index not in slots]
    if 2 * sum(name in recurring for name in names) >= len(names) > 0:
        return False
    if any(map(_stands_out, headed)) or (not row[0] and body.columns[0].unique):
        return True
    recurring -= {cell for cell in row if cell.isdecimal() and slots}
    if recurring or slots or (len(row) == 1 and header_word(row[0]) in WORDS["item"] + WORDS["items"]):
        return not recurring
    if max(map(len, row)) == 1:  # single letters are the items of textbooks
        return False
    # The chance that a row of data would hold nothing but values that come once.
    known = list(map(_values, headed))
    once = [sum(n == 1 and body.counts[value] < 2 for value, n in values.items()) for values in known]
    chance = math.prod((n + 1) / (values.total() + 2) for n, values in zip(once, known, strict=True))
    in_columns = len(row) == len(body.columns) > 1 and not body.like_baskets
    if in_columns and (chance < 0.01 or (_roles(row) and len(body) > 2)):
        return True
    return None if chance < (0.2 if in_columns else 0.05) else False


def _values(column: Column) -> Counter[str]:
    """The column's cells, or their pieces if they are lists."""
    if column.kind is not Kind.LIST:
        return column.counts
    return Counter(piece for pieces in column.lists[1].values() for piece in pieces)


def _recurs(column: Column) -> bool:
    """Whether the heading of a column of lists holds one of their items."""
    pieces = split_list(column.heading, column.lists[0]) if column.kind is Kind.LIST else []
    return not _values(column).keys().isdisjoint(entry_of(piece, True)[0] for piece in pieces)


def _stands_out(column: Column) -> bool:
    """A name above numbers, ticks, dates, ids or lists; or a larger number above probabilities."""
    cell = column.heading
    if shape_of(cell) == "whole":
        return column.fractions or (column.share("bit") == 1 and column.body.repeating > 0)
    numbered = column.stem is not None and stem_of(cell) is None and column.filled > 1
    valued = column.dates or column.bracketed or (column.numeric and column.present > 0)
    is_name = shape_of(cell) == "word" and cell not in column.counts and not BRACKETED.fullmatch(cell)
    return is_name and (numbered or valued)
