"""Read wide tables, long tables and baskets. Import this module late: it loads pyarrow."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ufpm_core.errors import InputError
from ufpm_core.formats import arrow
from ufpm_core.formats.assembly import NO_DATA, assemble, item_codes
from ufpm_core.formats.blocks import in_parallel
from ufpm_core.formats.headers import has_title_words, header_word, role_of
from ufpm_core.formats.layout import Layout, find_layout
from ufpm_core.formats.reading import Choices, Reading, cited
from ufpm_core.formats.spelling import unguard_formula
from ufpm_core.formats.table import Parts, Table, running_total
from ufpm_core.formats.values import (
    bad_probability,
    clean_name,
    name_fault,
    number_of,
    percentage_of,
    unlikely_name,
    wide_value,
)
from ufpm_core.model.database import Database
from ufpm_core.model.notation import counted

_SUMMARY_ROWS = {"total", "totals", "sum", "mean", "average", "support", "expectedsupport", "expsup", "esup"}
_NUMBERED_ID = re.compile(r"(?:[^\W\d]++ )?[^\s\d]*+\d\S*+(?: \d\S*+)?")  # 7, P-07b, Patient 7, 1.2. 9:30
_ROWS_COMPARED = 6


@dataclass(frozen=True)
class _Entries:
    """What one part of a table holds. A group is a transaction, or in a long table a run of one id."""

    names: list[str]
    codes: NDArray[np.int32]  # into `names`
    values: NDArray[np.float64]
    sizes: NDArray[np.int64]  # of the groups
    lines: NDArray[np.int32]  # of the entries
    ids: arrow.Texts = None  # of a long table's groups


def read_table(parts: Parts, choices: Choices, header: list[str] | None = None) -> Reading:
    """`header` is given when it is known and is not a row of the table."""
    first = parts[0]()
    if not len(first):
        raise InputError(NO_DATA)
    known = header is not None
    layout = find_layout(first.head if header is None else [header, *first.head], choices, known)
    top = layout.top - known
    if top == len(first) and len(parts) == 1:
        raise InputError(
            f"There is a header, {cited(','.join(layout.header))}, but no row under it. Add one."
        )
    if layout.format == "baskets":
        read = partial(_baskets, layout=layout, known={}, sure=choices.format is not None)
    elif layout.format == "wide":
        read = partial(_wide, layout=layout, names=_header_names(layout))
    else:
        width = len(layout.header) or len(first.head[top])
        read = partial(_long, layout=layout, known={}, width=max(width, max(layout.roles.values()) + 1))

    def read_part(index: int) -> tuple[_Entries, int, int | None]:
        table = parts[index]() if index else first.below(top)
        return read(table), table.comments, table.broken_line

    found, comments, broken_lines = zip(*in_parallel(read_part, range(len(parts))), strict=True)
    titles = first.head[: max(0, top - bool(layout.header and layout.top))]
    notes = [f"Skipped the title {cited(' '.join(row))}." for row in titles]
    if any(comments):
        notes.append(f"Skipped {counted(sum(comments), 'comment line')}.")
    if line := next(filter(None, broken_lines), None):
        notes.append(f"A quoted cell on line {line} runs over more than one line.")
    entries, lines = _joined(found)
    notes += _column_notes(layout, first, from_frame=known)
    return assemble(entries, lambda entry: f"{first.row_word} {lines[entry]}", layout.format, notes)


def _joined(parts: Sequence[_Entries]) -> tuple[Database, NDArray[np.int32]]:
    """All the entries, by transaction, and the line of each."""
    code_of = item_codes(chain.from_iterable(part.names for part in parts))
    codes = np.concatenate(
        [np.array(list(map(code_of.get, part.names)), np.int32)[part.codes] for part in parts]
    )
    values, lines = (
        np.concatenate([part.values for part in parts]),
        np.concatenate([part.lines for part in parts]),
    )
    sizes = np.concatenate([part.sizes for part in parts])
    if parts[0].ids is not None:
        _, transactions = arrow.numbered(pa.concat_arrays([part.ids for part in parts]))
        if (transactions[1:] < transactions[:-1]).any():
            order = np.argsort(np.repeat(transactions, sizes), kind="stable")
            codes, values, lines = codes[order], values[order], lines[order]
        sizes = np.bincount(transactions, sizes).astype(np.int64)
    return Database(tuple(code_of), running_total(sizes), codes, values), lines


def _column_notes(layout: Layout, body: Table, from_frame: bool) -> list[str]:
    def named(column: int) -> str:
        cell = layout.heading(column)
        return cited(cell) if cell else f"column {column + 1}"

    if layout.format != "long":
        ids = [c for c in layout.ids if not (from_frame and c == 0)]
        notes = [f"Dropped {named(column)} as an index, id or remark: it is not an item." for column in ids]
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


def _refuse_headless_cells(body: Table, headless: NDArray[np.bool_]) -> None:
    if headless.any():
        cell = int(headless.argmax())
        raise InputError(
            f"{body.place_of(cell)}: {cited(body.texts[cell].as_py())} has no header above it. Name the "
            "column or remove the cell; a decimal comma, or a name with a comma, needs quotes."
        )


def _name(cell: str) -> str:
    return unguard_formula(clean_name(cell))


def _items(cells: Table, known: dict[str, str], unsure: bool = False) -> tuple[list[str], NDArray[np.int32]]:
    """The items that the cells name, and each cell's place among them. `known` holds names checked before."""
    distinct, places = arrow.numbered(cells.texts)
    spellings = distinct.to_pylist()
    for spelling in [spelling for spelling in spellings if spelling not in known]:
        name = _name(spelling)
        if fault := name_fault(name) or (unsure and unlikely_name(name, "baskets")):
            raise InputError(
                f"{cells.place_of(int((places == spellings.index(spelling)).argmax()))}: {fault}"
            )
        known[spelling] = name
    return list(map(known.__getitem__, spellings)), places


def _check_probabilities(cells: Table, values: NDArray[np.float64], item_at: Callable[[int], str]) -> None:
    bad = np.isnan(values)
    if bad.any():
        cell = int(bad.argmax())
        raise InputError(
            f"{cells.place_of(cell)}: {bad_probability(item_at(cell), cells.texts[cell].as_py())}"
        )


def _without_ids(body: Table, layout: Layout) -> Table:
    return body.only(~np.isin(body.columns, layout.ids)) if layout.ids else body


def _by_rows(
    cells: Table, names: list[str], codes: NDArray[np.int32], values: NDArray[np.float64]
) -> _Entries:
    sizes = np.diff(cells.starts)
    return _Entries(names, codes, values, sizes, np.repeat(cells.lines.astype(np.int32), sizes))


def _header_names(layout: Layout) -> dict[int, str]:
    """A wide table's items, by column."""
    columns: dict[str, int] = {}
    for column, cell in enumerate(layout.header):
        if not cell or column in layout.ids:
            continue
        # Our writer puts an apostrophe before an item that is named like a column of ids.
        name = _name(cell[1:] if cell.startswith("'") and role_of(cell.lstrip("'")) else cell)
        if fault := name_fault(name):
            raise InputError(f"The header, column {column + 1}: {fault}")
        if (first := columns.setdefault(name, column)) != column:
            raise InputError(
                f"The header has {cited(name)} in columns {first + 1} and {column + 1}. Rename one."
            )
    return {column: name for name, column in columns.items()}


def _refuse_footer(body: Table) -> None:
    """A row of means or a line of small print would pass for one more transaction."""
    *above, last = (body.row(row) for row in range(max(len(body) - _ROWS_COMPARED, 0), len(body)))
    label = last[0]
    numbered = len(above) > 1 and all(_NUMBERED_ID.fullmatch(row[0]) for row in above)
    unlike = numbered and label and not _NUMBERED_ID.fullmatch(label)
    small_print = len(last) == 1 and " " in label and (":" in label or has_title_words(label))
    summary = {header_word(label), header_word(label.partition(" ")[0])} & _SUMMARY_ROWS
    if summary or unlike or (small_print and not _NUMBERED_ID.fullmatch(label)):
        raise InputError(
            f"{body.row_place(len(body) - 1)}: {cited(label)} is not a transaction, to judge by its name. "
            "Remove the row, or give it an id like the others."
        )


def _wide(body: Table, layout: Layout, names: dict[int, str]) -> _Entries:
    if len(body) and 0 in layout.ids:
        _refuse_footer(body)
    cells = _without_ids(body, layout)
    _refuse_headless_cells(cells, ~np.isin(cells.columns, list(names)))
    values = arrow.probabilities_of(cells.texts, wide_value)
    _check_probabilities(cells, values, lambda cell: names[cells.columns[cell]])
    used = np.bincount(cells.columns) > 0
    codes = (np.cumsum(used, dtype=np.int32) - 1)[cells.columns]
    return _by_rows(cells, [names[column] for column in np.flatnonzero(used).tolist()], codes, values)


def _long(body: Table, layout: Layout, known: dict[str, str], width: int) -> _Entries:
    _refuse_headless_cells(body, body.columns >= width)
    cells = {role: body.column(column) for role, column in layout.roles.items()}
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

    names, codes = _items(cells["item"], known)
    if (heading := layout.heading(layout.roles["item"])) in names:
        _refuse_second_header(body, np.flatnonzero(has["item"])[codes == names.index(heading)], layout)
    values = np.ones(len(codes))
    if "probability" in cells:
        percent = "%" in layout.heading(layout.roles["probability"])
        values = arrow.probabilities_of(cells["probability"].texts, percentage_of if percent else number_of)
        _check_probabilities(cells["probability"], values, lambda cell: names[codes[cell]])
    runs = pc.run_end_encode(cells["id"].texts)
    sizes = np.diff(cells["item"].starts[arrow.numbers(runs.run_ends)], prepend=0)
    return _Entries(names, codes, values, sizes, body.lines[has["item"]].astype(np.int32), runs.values)


def _refuse_second_header(body: Table, rows: NDArray[np.intp], layout: Layout) -> None:
    """Files that were joined keep their headers, and their ids may start again."""
    for row in rows.tolist():
        if body.row(row) == list(layout.header):
            raise InputError(
                f"{body.row_place(row)} repeats the header. Remove it, and check that no id is reused."
            )


def _baskets(body: Table, layout: Layout, known: dict[str, str], sure: bool) -> _Entries:
    cells = _without_ids(body, layout)
    if layout.lists:
        cells = _split_lists(cells)
    names, codes = _items(cells, known, unsure=not sure)
    return _by_rows(cells, names, codes, np.ones(len(codes)))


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
