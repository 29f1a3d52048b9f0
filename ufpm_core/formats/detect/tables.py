"""Weigh a table's readings. One is taken only if its evidence is strong, and no other's is as strong."""

from dataclasses import replace
from typing import NamedTuple

from ufpm_core.errors import InputError
from ufpm_core.formats.detect.columns import Kind
from ufpm_core.formats.detect.guesses import Evidence, Guess, Weight
from ufpm_core.formats.detect.header import find_header
from ufpm_core.formats.detect.long_tables import long_guesses
from ufpm_core.formats.detect.row_tables import attribute_guesses, basket_guesses, list_guesses, wide_guesses
from ufpm_core.formats.readers.assembly import NO_DATA
from ufpm_core.formats.reading import LAST_CELL, NO_COLUMN, Choices, Layout, cited
from ufpm_core.formats.table import Sheet, trimmed


class Verdict(NamedTuple):
    layouts: list[Layout]  # the likeliest first
    doubt: str = ""  # empty if the first is to be taken


def detect_table(sheet: Sheet, choices: Choices) -> Verdict:
    rows = sheet.sample
    if not rows:
        raise InputError(NO_DATA)
    top, headed = (0, True) if sheet.header is not None else find_header(rows, choices)
    example = cited(",".join(trimmed(rows[min(top + bool(headed), len(rows) - 1)])))
    if headed is None:
        under, without = (_guesses(Evidence(sheet, choices, top, way)) for way in (True, False))
        layouts = [guess.layout for guess in (under[0], without[0], *under[1:3])]
        return Verdict(layouts, f"The first row, {example}, may be a header or a transaction.")
    table = Evidence(sheet, choices, top, headed)
    best, *others = _guesses(table)
    if not (choices.format or choices.columns) and table.body.ends_apart():
        shorter = _guesses(Evidence(sheet, replace(choices, ignore_column=LAST_CELL), top, headed))
        layouts = [guess.layout for guess in (*shorter[:2], best, *others[:1])]
        return Verdict(layouts, f"Rows such as {example} end with a cell that is unlike their items.")
    layouts = [best.layout, *(g.layout for n, g in enumerate(others) if g.weight >= Weight.WEAK or n < 3)]
    has_all_roles = "id" in choices.columns and NO_COLUMN in choices.columns.get("ignore", ())
    is_sure = choices.table_format or has_all_roles or not (best.doubt or best.weight == Weight.WEAK)
    if is_sure and all(g.weight < best.weight for g in others):
        return Verdict(layouts)
    ways = "two ways, or more" if len(others) > 1 else "two ways"
    return Verdict(layouts, best.doubt or f"Rows such as {example} can be read {ways}.")


def _guesses(table: Evidence) -> list[Guess]:
    """The likeliest first, but with no more than three of one format before the other formats."""
    long = list(long_guesses(table)) if table.format in (None, "long") else []
    may_be_long = any(guess.weight >= Weight.WEAK for guess in long)
    is_by_cells = table.format and "ignore" in table.chosen and "items" not in table.chosen
    lists = [] if is_by_cells else list(list_guesses(table))
    wide, attributes = list(wide_guesses(table, may_be_long)), list(attribute_guesses(table, may_be_long))
    # Among many categories, some two pass for an id and an item by chance.
    is_survey = table.sheet.nominal or len(table.of_kind(Kind.CATEGORY)) > 3
    found = [*lists, *attributes, *wide, *long] if is_survey else [*lists, *long, *wide, *attributes]
    found += [] if lists and table.format else basket_guesses(table)
    early: dict[Layout, Guess] = {}
    late: dict[Layout, Guess] = {}
    for weight, layout, doubt in sorted(found, key=lambda guess: -guess.weight):
        certain = layout.certain or table.choices.certain
        layout = replace(layout, top=table.top, header=table.body.header, certain=certain)
        layout = replace(layout, without_last=table.without_last)
        if table.format in (None, layout.format) and layout not in early:
            is_late = sum(other.format == layout.format for other in early) > 2
            (late if is_late else early).setdefault(layout, Guess(weight, layout, doubt))
    return [*early.values(), *late.values()]
