"""Read wide tables, long tables and baskets. Import this module late: it loads pyarrow."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from ufpm_core.database import Database
from ufpm_core.errors import InputError
from ufpm_core.formats import arrow
from ufpm_core.formats.assembly import NO_DATA, assemble, item_codes
from ufpm_core.formats.blocks import in_parallel
from ufpm_core.formats.headers import role_of
from ufpm_core.formats.layout import Layout, find_layout
from ufpm_core.formats.reading import Choices, Reading, cited
from ufpm_core.formats.spelling import unguard_formula
from ufpm_core.formats.table import Table, without_comments
from ufpm_core.formats.values import bad_probability, clean_name, name_fault, stray_probability

_ROWS_FOR_THREADS = 100_000

Entries = tuple[Database, Callable[[int], str]]  # with the place of each


def read_table(table: Table, choices: Choices, header: list[str] | None = None) -> Reading:
    """`header` is given when it is known and is not a row of the table."""
    if header is None:
        table = without_comments(table)
    if not len(table):
        raise InputError(NO_DATA)
    layout = find_layout(table.head if header is None else [header, *table.head], choices, header is not None)
    top = layout.top - (header is not None)
    titles = table.head[: max(0, top - bool(layout.header and layout.top))]
    notes = [*table.notes, *(f"Skipped the title {cited(' '.join(row))}." for row in titles)]
    body = table.below(top)
    if not len(body):
        raise InputError(
            f"There is a header, {cited(','.join(layout.header))}, but no row under it. Add one."
        )
    notes += _column_notes(layout, body, from_frame=header is not None)
    if layout.format == "baskets":
        entries, place_of = _baskets(body, layout, sure=choices.format is not None)
    else:
        _refuse_headless_cells(body, layout)
        entries, place_of = (_wide if layout.format == "wide" else _long)(body, layout)
    return assemble(entries, place_of, layout.format, notes)


def _column_notes(layout: Layout, body: Table, from_frame: bool) -> list[str]:
    def named(column: int) -> str:
        cell = layout.header[column] if column < len(layout.header) else ""
        return cited(cell) if cell else f"column {column + 1}"

    if layout.format != "long":
        ids = [c for c in layout.ids if not (from_frame and c == 0)]
        notes = [f"Dropped {named(column)} as an index or id: it is not an item." for column in ids]
        if layout.format == "baskets" and layout.header and not from_frame:
            notes.append(f"Skipped the header {cited(','.join(layout.header))}.")
        if layout.format == "wide" and not layout.top:
            notes.append("There is no header, so the items are named by their columns' numbers.")
        return notes
    notes = []
    width = len(layout.header) or int(body.columns.max()) + 1
    ignored = [named(column) for column in range(from_frame, width) if column not in layout.roles.values()]
    if ignored or not layout.header or any(role_of(layout.header[c]) != r for r, c in layout.roles.items()):
        notes.append("Took " + ", ".join(f"the {r} from {named(c)}" for r, c in layout.roles.items()) + ".")
    if ignored:
        notes.append(f"Ignored {', '.join(ignored[:10])}{' and more' * (len(ignored) > 10)}.")
    if "probability" not in layout.roles:
        notes.append("There is no probability column, so every item is certain.")
    return notes


def _refuse_headless_cells(body: Table, layout: Layout) -> None:
    if layout.format == "long":
        width = max(
            len(layout.header) or max(map(len, body.head[:1])), *(c + 1 for c in layout.roles.values())
        )
        headless = body.columns >= width
    else:
        named = np.array([bool(cell) or c in layout.ids for c, cell in enumerate(layout.header)] + [False])
        headless = ~named.take(body.columns, mode="clip")
    if headless.any():
        cell = int(headless.argmax())
        raise InputError(
            f"{body.place_of(cell)}: {cited(body.texts[cell].as_py())} has no header above it. Name the "
            "column or remove the cell; a decimal comma, or a name with a comma, needs quotes."
        )


def _names(cells: Sequence[str], place_of: Callable[[int], str]) -> list[str]:
    names = [unguard_formula(clean_name(cell)) for cell in cells]
    for index, name in enumerate(names):
        if fault := name_fault(name):
            raise InputError(f"{place_of(index)}: {fault}")
    return names


def _items(cells: Table, unsure: bool = False) -> tuple[tuple[str, ...], NDArray[np.int32]]:
    """The items that the cells name, and each cell's code."""
    distinct, places = arrow.numbered(cells.texts)

    def first_place(index: int) -> str:
        return cells.place_of(int((places == index).argmax()))

    names = _names(distinct.to_pylist(), first_place)
    for index, name in enumerate(names if unsure else ()):
        if fault := stray_probability(name, "baskets"):
            raise InputError(f"{first_place(index)}: {fault}")
    code_of = item_codes(names)
    return tuple(code_of), np.array([code_of[name] for name in names], dtype=np.int32)[places]


def _check_probabilities(cells: Table, values: NDArray[np.float64], item_at: Callable[[int], str]) -> None:
    bad = np.isnan(values)
    if bad.any():
        cell = int(bad.argmax())
        raise InputError(
            f"{cells.place_of(cell)}: {bad_probability(item_at(cell), cells.texts[cell].as_py())}"
        )


def _without_ids(body: Table, layout: Layout) -> Table:
    return body.only(~np.isin(body.columns, layout.ids)) if layout.ids else body


def _wide(body: Table, layout: Layout) -> Entries:
    last = body.row(len(body) - 1)
    if 0 in layout.ids and last[0].casefold().rstrip(":") in ("total", "totals", "sum", "mean", "average"):
        raise InputError(
            f"{body.row_place(len(body) - 1)}: {cited(last[0])} is not a transaction. Remove the row."
        )
    columns = [column for column, cell in enumerate(layout.header) if cell and column not in layout.ids]
    cells = [layout.header[column] for column in columns]
    # Our writer puts an apostrophe before an item that is named like a column of ids.
    cells = [cell[1:] if cell.startswith("'") and role_of(cell.lstrip("'")) else cell for cell in cells]
    names = _names(cells, lambda index: f"The header, column {columns[index] + 1}")
    first_column: dict[str, int] = {}
    for column, name in zip(columns, names, strict=True):
        if first_column.setdefault(name, column) != column:
            raise InputError(
                f"The header has {cited(name)} in columns {first_column[name] + 1} and {column + 1}. Rename one."
            )
    filled = _without_ids(body, layout)
    values = arrow.probabilities_of(filled.texts)
    _check_probabilities(filled, values, lambda cell: layout.header[filled.columns[cell]])
    used = np.zeros(len(layout.header), dtype=bool)
    used[filled.columns] = True
    code_of = item_codes(name for name, column in first_column.items() if used[column])
    codes = np.zeros(len(layout.header), dtype=np.int32)
    codes[columns] = [code_of.get(name, 0) for name in names]
    return Database(tuple(code_of), filled.starts, codes[filled.columns], values), filled.place_of


def _long(body: Table, layout: Layout) -> Entries:
    large = len(body) > _ROWS_FOR_THREADS
    found = in_parallel(lambda column: body.only(body.columns == column), list(layout.roles.values()), large)
    cells = dict(zip(layout.roles, found, strict=True))
    has = {role: np.diff(column.starts) > 0 for role, column in cells.items()}
    # A row with an id alone is an empty transaction. Any other gap is a fault.
    gaps = {"id": ~has["id"]}
    if "probability" in has:
        gaps |= {"item": has["probability"] & ~has["item"], "probability": has["item"] & ~has["probability"]}
    for role, missing in gaps.items():
        if missing.any():
            row = int(missing.argmax())
            what = "transaction id" if role == "id" else role
            raise InputError(
                f"{body.row_place(row)}: {cited(','.join(body.row(row)))} has no {what} in column "
                f"{layout.roles[role] + 1}. Fill it in, or remove the row."
            )

    def probabilities() -> NDArray[np.float64]:
        if "probability" not in cells:
            return np.ones(len(cells["item"].texts))
        column = layout.roles["probability"]
        percent = column < len(layout.header) and "%" in layout.header[column]
        return arrow.probabilities_of(cells["probability"].texts, percent)

    jobs = [lambda: arrow.numbered(cells["id"].texts), lambda: _items(cells["item"]), probabilities]
    (ids, rows), (items, codes), values = in_parallel(lambda job: job(), jobs, large)
    if "probability" in cells:
        _check_probabilities(cells["probability"], values, lambda cell: items[codes[cell]])
    rows = rows[has["item"]]
    starts = np.concatenate([[0], np.cumsum(np.bincount(rows, minlength=len(ids)))]).astype(np.int64)
    if (rows[1:] >= rows[:-1]).all():
        return Database(items, starts, codes, values), cells["item"].place_of
    order = np.argsort(rows, kind="stable")
    return Database(items, starts, codes[order], values[order]), lambda e: cells["item"].place_of(order[e])


def _baskets(body: Table, layout: Layout, sure: bool) -> Entries:
    cells = _without_ids(body, layout)
    if layout.lists:
        cells = _split_lists(cells)
    items, codes = _items(cells, unsure=not sure)
    return Database(items, cells.starts, codes, np.ones(len(codes))), cells.place_of


def _split_lists(cells: Table) -> Table:
    """Make a cell of each item in "a, b, c", or in "a b c" where no cell has a comma."""
    has_commas = pc.any(pc.match_substring_regex(cells.texts, "[,;]")).as_py()
    lists = pc.split_pattern_regex(cells.texts, "[,;]" if has_commas else " +")
    offsets = arrow.numbers(lists.offsets).astype(np.int64)
    texts = pc.ascii_trim_whitespace(lists.flatten())
    split = replace(
        cells, texts=texts, columns=np.repeat(cells.columns, np.diff(offsets)), starts=offsets[cells.starts]
    )
    return split.only(arrow.numbers(pc.binary_length(texts)) > 0)
