"""Read a table in a given layout: each part by that layout's reader, and then the parts as one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ufpm_core.errors import InputError
from ufpm_core.formats.headers import role_of
from ufpm_core.formats.limits import Limits
from ufpm_core.formats.readers.assembly import assemble
from ufpm_core.formats.readers.layouts import Entries, LayoutReader
from ufpm_core.formats.readers.parts import Gathered, in_parallel
from ufpm_core.formats.reading import Layout, Reading, cited
from ufpm_core.formats.spelling import unguard_formula
from ufpm_core.formats.table import Sheet, Table, running_total
from ufpm_core.formats.texts import Texts
from ufpm_core.model.database import MAX_IDS, Database
from ufpm_core.model.notation import counted


def read_table(sheet: Sheet, layout: Layout, limits: Limits, doubting: bool = False) -> Reading:
    """With `doubting`, a basket may not hold what looks like a probability or a date."""
    top = layout.top - (sheet.header is not None)
    if top >= len(sheet.first) and not sheet.rest:
        raise InputError(
            f"There is a header, {cited(','.join(layout.header))}, but no row under it. Add one."
        )
    reader = LayoutReader(sheet, layout, doubting)

    def read_part(index: int) -> tuple[Table, Entries]:
        table = sheet.rest[index - 1]() if index else sheet.first.only(np.arange(len(sheet.first)) >= top)
        return table, reader.read(table, index == 0, index == len(sheet.rest))

    gathered = Gathered[str](len(sheet.rest) + 1, limits)
    ids: list[list[Texts]] = [[] for _ in layout.ids]
    comments, broken_line = 0, None
    for table, part in in_parallel(read_part, range(len(sheet.rest) + 1)):
        gathered.add(part.names, part.codes, part.values, part.ends)
        for column, texts in zip(ids, part.ids, strict=True):
            column.append(texts)
        comments += table.comments
        if table.broken_line and not broken_line:
            broken_line = table.lines_above() + table.broken_line
    order = None
    if layout.format == "long":
        database, order = _by_id(gathered, ids)
    elif len(database := gathered.take(str)) <= MAX_IDS:
        database = database.with_ids(_labels([[t for texts in c for t in texts.listed()] for c in ids]))
    limits.check_counts(0, len(database))
    if layout.format == "counted" and layout.top and (stated := sheet.sample[0][0]) != str(len(database)):
        raise InputError(
            f"The first line counts {stated} transactions, but {len(database):,} follow. "
            "Copy the file again if it was cut short, or remove that line."
        )

    def place_of(entry: int) -> str:
        """Its part is read again, which costs less than keeping the line of every entry."""
        index, place = gathered.locate(entry if order is None else int(order[entry]))
        table, part = read_part(index)
        return sheet.place(table, int(part.rows[place]))

    notes = _notes(sheet, layout, reader.padding, comments, broken_line)
    reading = assemble(database, place_of, layout.format, notes, layout.certain)
    uncertain_lists = layout.items is not None and not reading.database.is_certain
    return replace(reading, format="native") if uncertain_lists else reading


def _by_id(runs: Gathered[str], ids: list[list[Texts]]) -> tuple[Database, NDArray[np.int32] | None]:
    """The runs of each id as one transaction; and if the entries had to move, where each stood."""
    transactions, labels = _transactions(ids)
    if len(ids[0]) > 1:
        from ufpm_core.formats.arrow import release_memory

        ids.clear()
        release_memory()
    entries, order = runs.take(str), None
    sizes = np.diff(entries.starts).astype(np.int32)
    totals = np.zeros(transactions.max(initial=-1) + 1, np.int32)
    np.add.at(totals, transactions, sizes)
    entries = replace(entries, starts=running_total(totals))
    if (transactions[1:] < transactions[:-1]).any():
        order = np.argsort(np.repeat(transactions, sizes), kind="stable").astype(np.int32)
        entries = replace(entries, codes=entries.codes[order], probabilities=entries.probabilities[order])
    return entries.with_ids(labels), order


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


def _notes(sheet: Sheet, layout: Layout, padding: str, comments: int, broken_line: int | None) -> list[str]:
    """Whatever was passed over, and which column was taken for what."""
    titles = sheet.sample[: layout.top - bool(layout.header)] if layout.format != "counted" else []
    notes = [f"Skipped the title {cited(' '.join(row))}." for row in titles]
    if comments:
        notes.append(f"Skipped {counted(comments, 'comment line')}.")
    if broken_line:
        notes.append(f"A quoted cell on line {broken_line} runs over more than one line.")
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
        "Ignored the last cell of each row.": layout.without_last,
        f"Took {cited(padding)} at the ends of rows for a blank.": padding,
    }
    return notes + [note for note, applies in said.items() if applies]
