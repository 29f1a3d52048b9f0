"""The layouts with a row for each transaction. Each is earned by the kinds of column that it explains."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from ufpm_core.formats.detect.cells import shape_of
from ufpm_core.formats.detect.columns import ENOUGH_ROWS, Column, Kind
from ufpm_core.formats.detect.guesses import Evidence, Guess, Weight, indexes
from ufpm_core.formats.readers.dialect import NAMED_LABEL
from ufpm_core.formats.reading import NO_COLUMN, Layout, cited
from ufpm_core.formats.values import number_of


def list_guesses(table: Evidence) -> Iterator[Guess]:
    for column in table.called("items") if "items" in table.chosen else table.of_kind(Kind.LIST):
        weight = Weight.NAMED if "items" in table.chosen or column.called("items") else Weight.STRONG
        yield Guess(weight, Layout("baskets", ids=table.ids, items=column.index))


def wide_guesses(table: Evidence, may_be_long: bool) -> Iterator[Guess]:
    """Columns of probabilities or ticks; or of quantities, though not of such measures as an age."""
    body, certain = table.body, table.choices.certain
    shares = [c for c in table.free if c.kind is Kind.SHARES or (c.kind is Kind.ID and c.ticks)]
    numbers = [c for c in table.of_kind(Kind.NUMBERS) if body.header and not c.called("ignore")]
    amounts = [c for c in numbers if c.filled < len(body) or any(number_of(cell) < 10 for cell in c.counts)]
    amounts = amounts if amounts or shares else numbers
    fractions = sum(column.fractions for column in shares)
    if len(amounts) > may_be_long and not (certain or fractions or table.format):
        weight, layout, _ = _by_rows(table, "wide", shares + amounts, Weight.WEAK)
        yield Guess(weight, replace(layout, certain=True), _misfit(table, amounts[0], "wide"))
    fitting = shares + amounts * certain
    # Without a header, most of a row must be probabilities, or the same tick must stand in it twice.
    has_values = 2 * fractions > len(table.free) or (body.repeating and 2 * len(shares) + 2 > len(table.free))
    if table.format or (fitting and (body.header or has_values)):
        guess = _by_rows(table, "wide", fitting, Weight.STRONG)
        doubt = "" if table.format else _doubt_of_wide(table, guess.layout, fractions > 0)
        yield Guess(min(guess.weight, Weight.WEAK), guess.layout, doubt) if doubt else guess


def _doubt_of_wide(table: Evidence, layout: Layout, has_fractions: bool) -> str:
    body = table.body
    if not body.header:
        what = "hold probabilities" if has_fractions else "can be read two ways: they may be ticks"
        return f"Rows such as {cited(','.join(body.rows[0]))} {what}, but no header names the items."
    labels = body.header[1:]
    is_ours = body.header[0] == "tid"
    if len(labels) > 1 and all(map(NAMED_LABEL.fullmatch, labels)) and not is_ours:
        return f"The columns, such as {cited(labels[0])}, look like transactions. Transpose the table if so."
    twice = [cell for index in layout.ids for cell, times in body.columns[index].counts.items() if times > 1]
    if twice and "id" not in table.chosen:
        return f"The id {cited(twice[0])} stands in two rows, which would be two transactions."
    return ""


def attribute_guesses(table: Evidence, may_be_long: bool) -> Iterator[Guess]:
    """Columns of a few values each. A long table looks so too, and small numbers may be measures."""
    body = table.body
    names = [c for c in table.of_kind(Kind.CATEGORY) if len(c.counts) <= max(5, c.filled / 2)]
    codes = [c for c in table.of_kind(Kind.NUMBERS) if len(c.counts) <= min(8, c.filled / 2)]
    may_be_coded = body.header or (len(body) >= 10 and not body.like_sets)
    codes = codes if may_be_coded or names else []
    ticks = [column for column in table.of_kind(Kind.SHARES) if column.ticks and column.filled]
    everything = [column for column in table.free if column.kind not in (Kind.ID, Kind.FACT)]
    is_varied = len(body) >= 10 and len(set(map(tuple, body.rows))) >= ENOUGH_ROWS
    has_evidence = body.header or is_varied or (body.repeating > 0.5 and len(body.columns) > 4)
    declared = [column for column in everything if column.index in table.sheet.nominal]
    if any(column in names + codes for column in declared):
        yield _by_rows(table, "attributes", declared, Weight.NAMED)
    elif table.format or (has_evidence and (names or codes) and len(names + codes + ticks) > 1):
        # No basket holds a value twice in most rows, while two of its places have no value in common.
        apart = any(a.counts.keys().isdisjoint(b.counts) for a, b in combinations(names[:50], 2))
        is_coded = apart and body.repeating > 0.5 and len(body) >= 50
        is_plain = (body.header or is_coded) and not may_be_long and not codes and len(names) >= len(ticks)
        yield _by_rows(table, "attributes", names + codes + ticks, Weight.STRONG if is_plain else Weight.WEAK)
    if may_be_coded and len(everything) > 1 and not table.format and not any(c.fractions for c in everything):
        yield _by_rows(table, "attributes", everything, Weight.POSSIBLE)


def basket_guesses(table: Evidence) -> Iterator[Guess]:
    """Items that move between columns, in rows of any length; or else, for want of better, any names."""
    body, items = table.body, [c for c in table.of_kind(Kind.ITEMS) if not _is_beside_slots(c)]
    if items:
        yield _by_rows(table, "baskets", items, Weight.STRONG)
    if not (items and table.format):
        anything = [c for c in table.free if c.kind is not Kind.FACT and not _is_beside_slots(c)]
        guess = _by_rows(table, "baskets", anything, Weight.LAST_RESORT)
        places = [column for column in anything if column.index not in table.ids and column.filled]
        if body.header:
            are_unlike = len(places) > 1 or any(column.numeric for column in places)
        else:
            are_unlike = len({(c.numeric, c.share("decimal") > 0.5) for c in places}) > 1 and len(body) > 1
        if are_unlike and not table.format:
            guess = guess._replace(doubt="The columns hold different things, so these may be no baskets.")
        elif len(places) == 1 and table.ids and not table.format:
            # The same, unless an id comes again below the first rows.
            guess = guess._replace(layout=Layout("long", ids=table.ids, item=places[0].index))
        yield guess


def _by_rows(table: Evidence, format: str, fitting: list[Column], most: Weight) -> Guess:
    """A reading from the columns that fit it. Any other, unless it surely holds no items, is a doubt."""
    ids, first = table.ids, next(iter(table.free), None)
    if format == "wide" and not ids and "id" not in table.chosen and first and first.stem:
        ids = (first.index,)  # labels, though some stand twice
    fit = [column for column in fitting if column.index not in ids]
    spare = [column for column in table.free if column not in fit and column.index not in ids]
    guessing = NO_COLUMN not in table.choices.columns.get("ignore", ())
    sure = [column for column in spare if guessing and _holds_no_items(table, column)]
    odd = [column for column in spare if column not in sure and column.filled and not table.format]
    ignored = tuple(sorted({*table.chosen.get("ignore", ()), *indexes(sure + odd)}))
    layout = Layout(format, ids=ids, ignored=ignored)
    if not odd:
        return Guess(most if fit or table.format else Weight.POSSIBLE, layout)
    weight = Weight.WEAK if len(fit) >= len(odd) or (fit and format == "baskets") else Weight.POSSIBLE
    return Guess(min(most, weight), layout, _misfit(table, odd[0], format))


def _holds_no_items(table: Evidence, column: Column) -> bool:
    is_another_id = column.called("id") and "id" not in table.chosen
    return column.kind is Kind.FACT or column.called("ignore") or is_another_id or _is_beside_slots(column)


def _is_beside_slots(column: Column) -> bool:
    body = column.body
    in_header = column.index < len(body.header) and column.index not in body.slots
    return bool(body.slots) and in_header and body.columns[body.slots[0]].kind is Kind.ITEMS


def _misfit(table: Evidence, column: Column, format: str) -> str:
    cell = min(column.counts, key=lambda cell: shape_of(cell) in ("bit", "fraction", "missing"))
    under = f", under {cited(column.heading)}," if column.heading else ""
    opening = f"{table.place(column, cell)}: {cited(cell)}{under}"
    if format != "wide":
        return f"{opening} is unlike the items, so its column may hold none."
    if not column.numeric:
        return f"{opening} is no probability. Remove the column, or give its probabilities."
    hint = f" A percentage is written {cell}%." if 10 <= number_of(cell) <= 100 else ""
    return f"{opening} is no probability.{hint}"
