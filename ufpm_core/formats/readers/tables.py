"""Read a table in a given layout: each part by that layout's reader, and then the parts as one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ufpm_core.errors import InputError
from ufpm_core.formats.headers import role_of
from ufpm_core.formats.limits import Limits
from ufpm_core.formats.parallel import in_parallel
from ufpm_core.formats.readers.assembly import assemble, item_codes
from ufpm_core.formats.readers.layouts import Entries, LayoutReader
from ufpm_core.formats.reading import Layout, Reading, cited
from ufpm_core.formats.spelling import unguard_formula
from ufpm_core.formats.table import Sheet, running_total
from ufpm_core.formats.texts import Texts
from ufpm_core.model.database import MAX_IDS, Database
from ufpm_core.model.notation import counted


class _Part(NamedTuple):
    entries: Entries
    comments: int
    broken_line: int | None


def read_table(sheet: Sheet, layout: Layout, limits: Limits, doubting: bool = False) -> Reading:
    """With `doubting`, a basket may not hold what looks like a probability or a date."""
    top = layout.top - (sheet.header is not None)
    if top >= len(sheet.first) and not sheet.rest:
        raise InputError(
            f"There is a header, {cited(','.join(layout.header))}, but no row under it. Add one."
        )
    reader = LayoutReader(sheet, layout, doubting)

    def read_part(index: int) -> _Part:
        table = sheet.rest[index - 1]() if index else sheet.first.only(np.arange(len(sheet.first)) >= top)
        return _Part(
            reader.read(table, index == 0, index == len(sheet.rest)), table.comments, table.broken_line
        )

    parts: list[_Part] = []
    names: set[str] = set()
    entries = rows = 0
    for part in in_parallel(read_part, range(len(sheet.rest) + 1)):
        parts.append(part)
        entries, rows = entries + len(part.entries.codes), rows + len(part.entries.sizes)
        limits.check_counts(max(entries, rows), 0 if layout.format == "long" else rows)
        if not names.issuperset(part.entries.names):
            names.update(part.entries.names)
            limits.check_names(names)
        limits.report(len(parts) / (len(sheet.rest) + 1))
    notes = _notes(sheet, layout, reader.padding, parts)
    found = [part.entries for part in parts]
    parts.clear()
    database, line_of = _joined(found, item_codes(names), layout.format == "long")
    limits.check_counts(0, len(database))
    if layout.format == "counted" and layout.top and (stated := sheet.sample[0][0]) != str(len(database)):
        raise InputError(
            f"The first line counts {stated} transactions, but {len(database):,} follow. "
            "Copy the file again if it was cut short, or remove that line."
        )
    reading = assemble(
        database, lambda e: f"{sheet.row_word} {line_of(e)}", layout.format, notes, layout.certain
    )
    uncertain_lists = layout.items is not None and not reading.database.is_certain
    return replace(reading, format="native") if uncertain_lists else reading


def _joined(
    parts: list[Entries], code_of: dict[str, int], by_id: bool
) -> tuple[Database, Callable[[int], int]]:
    """All the entries, by transaction, and a way to find the line of each. It empties `parts` as it goes."""
    sizes = np.concatenate([part.sizes for part in parts])
    ids = list(zip(*(part.ids for part in parts), strict=False))
    lines = [part.lines for part in parts]
    before = running_total(np.array(list(map(len, lines))))
    codes, values = np.empty(before[-1], np.int32), np.empty(before[-1])
    waiting = dict(enumerate(parts))
    parts.clear()

    def copy(index: int) -> None:
        part, span = waiting.pop(index), slice(*before[index : index + 2])
        own = np.fromiter(map(code_of.__getitem__, part.names), np.int32, len(part.names))
        np.take(own, part.codes, out=codes[span], mode="clip")
        values[span] = part.values

    list(in_parallel(copy, range(len(lines))))
    labels, order = None, None
    if by_id:
        transactions, labels = _transactions(ids)
        ids.clear()
        if len(lines) > 1:
            from ufpm_core.formats.arrow import release_memory

            release_memory()
        totals = np.zeros(transactions.max(initial=-1) + 1, np.int32)
        np.add.at(totals, transactions, sizes)
        if (transactions[1:] < transactions[:-1]).any():
            order = np.argsort(np.repeat(transactions, sizes), kind="stable").astype(np.int32)
            codes = codes[order]
            values = values[order]
        sizes = totals
    elif ids and len(sizes) <= MAX_IDS:
        labels = _labels([[text for texts in column for text in texts.listed()] for column in ids])

    def line_of(entry: int) -> int:
        return int(np.concatenate(lines)[entry if order is None else order[entry]])

    return Database(tuple(code_of), running_total(sizes), codes, values).with_ids(labels), line_of


def _transactions(ids: Sequence[Sequence[Texts]]) -> tuple[NDArray[np.int32], list[str] | None]:
    """Number the ids, of one column or several, as they first appear. Small data keeps their texts."""
    columns = [column[-1].numbered_after(column[:-1]) for column in ids]
    numbers = columns[0][1]
    for distinct, places in columns[1:]:
        _, firsts, found = np.unique(numbers.astype(np.int64) * len(distinct) + places, True, True)
        numbers = np.argsort(np.argsort(firsts)).astype(np.int32)[found]
    if numbers.max(initial=0) >= MAX_IDS:
        return numbers, None
    firsts = np.unique(numbers, return_index=True)[1]
    return numbers, _labels([distinct.at(places[firsts]).listed() for distinct, places in columns])


def _labels(columns: list[list[str]]) -> list[str]:
    return [" ".join(map(unguard_formula, cells)) for cells in zip(*columns, strict=False)]


def _notes(sheet: Sheet, layout: Layout, padding: str, parts: Sequence[_Part]) -> list[str]:
    """Whatever was passed over, and which column was taken for what."""
    titles = sheet.sample[: layout.top - bool(layout.header)] if layout.format != "counted" else []
    notes = [f"Skipped the title {cited(' '.join(row))}." for row in titles]
    if comments := sum(part.comments for part in parts):
        notes.append(f"Skipped {counted(comments, 'comment line')}.")
    if line := next((part.broken_line for part in parts if part.broken_line), None):
        notes.append(f"A quoted cell on line {line} runs over more than one line.")
    if layout.format == "counted":
        return notes
    width = len(layout.header) or max(map(len, sheet.sample))
    roles = {column: layout.role(column) for column in range(width)}
    ignored = [
        layout.named(column) + ", an index" * bool(layout.header and not layout.heading(column))
        for column, role in roles.items()
        if role == "ignore"
    ]
    if layout.format == "long" or layout.items is not None:
        taken = {column: role for column, role in roles.items() if role != "ignore"}
        names = {r: " and ".join(layout.named(c) for c in taken if taken[c] == r) for r in taken.values()}
        if ignored or any(role_of(layout.heading(column)) != role for column, role in taken.items()):
            notes.append("Took " + ", ".join(f"the {role} from {name}" for role, name in names.items()) + ".")
    else:
        notes += [f"Took {layout.named(c)} as the id: it is not an item." for c in layout.ids]
    if ignored:
        notes.append(f"Ignored {', '.join(ignored[:10])}{' and more' * (len(ignored) > 10)}.")
    said = {
        f"Skipped the header {cited(','.join(layout.header))}.": (
            layout.format == "baskets" and layout.items is None and layout.header and sheet.header is None
        ),
        "There is no header, so the items are named by their columns' numbers.": (
            layout.format in ("wide", "attributes") and not layout.header
        ),
        "There is no probability column, so every item is certain.": (
            layout.format == "long" and layout.probability is None
        ),
        f"Took {cited(padding)} at the ends of rows for a blank.": padding,
    }
    return notes + [note for note, applies in said.items() if applies]
