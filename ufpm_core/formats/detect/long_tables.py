"""A long table is earned by columns that group the rows, and another that is new in each row of a group."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, pairwise, product

from ufpm_core.errors import InputError, Option
from ufpm_core.formats.detect.columns import ENOUGH_ROWS, Column, Kind
from ufpm_core.formats.detect.guesses import Evidence, Guess, Weight, indexes
from ufpm_core.formats.reading import Layout, cited

_MOST_KEYS = 10


class Grouping:
    """The rows as these columns would group them, were they the id."""

    def __init__(self, *columns: Column) -> None:
        self.columns = sorted(columns, key=lambda column: column.index)
        numbers: dict[tuple[str, ...], int] = {}
        keys = zip(*(column.cells for column in columns), strict=True)
        self.rows = tuple(numbers.setdefault(key, len(numbers)) for key in keys)
        self.groups, self.later_rows = len(numbers), len(self.rows) - len(numbers)
        self.returns = 1 + sum(a != b for a, b in pairwise(self.rows)) - self.groups  # to an earlier group
        self.together = self.later_rows > 0.15 * len(self.rows) and self.returns <= 0.05 * self.later_rows
        self.by_names = any(column.stem is None and not column.dates for column in columns)

    def novelty(self, column: Column) -> float:
        """How often a group's later rows bring a new value: 1 for items, and 0 for the group's own facts."""
        pairs = len(set(zip(self.rows, column.cells, strict=True)))
        return (pairs - self.groups) / self.later_rows if self.later_rows else 1

    def varying(self, columns: list[Column]) -> int:
        """How many columns change within the groups. An item brings few: a code, a price, a quantity."""
        return sum(self.novelty(column) > 0.3 for column in columns[:20])


Pairing = tuple[Weight, Grouping, Column]  # an id, with its column of items


def long_guesses(table: Evidence) -> Iterator[Guess]:
    body, values = table.body, table.called("probability")
    shares = [c for c in table.free if c.kind is not Kind.ID and (c.fractions or c.percentages)]
    ids = [column for column in table.called("id") if column not in shares]
    ids = ids if "id" in table.chosen else sorted(ids, key=lambda column: column.unique)[:1]
    repeats = bool(ids) and not ids[0].unique
    items = [column for column in table.called("item") if column not in ids]
    if not table.format and not (values and len(body.columns) == 3):
        items = [c for c in items if c.kind is not Kind.SHARES and (c.kind is not Kind.LIST or repeats)]
    is_regular = values or (not body.overflows if body.header else body.padded)
    if not table.format and not (is_regular and (len(table.of_kind(Kind.SHARES)) < 3 or (ids and items))):
        return
    if values and len(body.columns) == 2 and (items or repeats):
        missing = ("ids. Name it with ", Option("id_column"), ".") if items else ("items. Add one.",)
        raise InputError("This long table has probabilities, but no column of ", *missing)
    rest = [column for column in table.free if column not in (*values, *shares, *items[:1])]
    uncertain = bool(values or shares)
    if ids and items:
        pairings = _named(table, rest, Grouping(*ids), items[0], uncertain)
    else:
        pairings = _by_evidence(table, rest, ids, items[:1], uncertain) or _in_order(table, rest, ids, items)
    for weight, grouping, item in pairings:
        layout = Layout("long", ids=indexes(grouping.columns), item=item.index)
        spare = [c for c in table.free if c not in (*grouping.columns, item) and c.kind is not Kind.FACT]
        # Where the header names the id and the item in English, it would name a probability too.
        if values or "probability" in table.chosen or (spare == shares[:1] and not (ids and items)):
            columns = values if values or "probability" in table.chosen else spare
            yield from (Guess(weight, replace(layout, probability=c)) for c in indexes(columns) or [None])
            continue
        for column in spare:
            is_amount = (column.called("quantity") or len(spare) == 1) and "0" in column.counts
            if column in shares or (is_amount and column.numeric):
                name = cited(column.heading) if column.heading else column.index + 1
                valued = replace(layout, probability=column.index, certain=column not in shares)
                yield Guess(weight, valued, f"The column {name} may hold probabilities or quantities.")
        yield Guess(weight, layout)


def _groupings(columns: list[Column]) -> list[Grouping]:
    """Each way to part the rows by a column, by one and a date, or by two that run; the likeliest first."""
    keys = [column for column in columns if column.kind not in (Kind.ITEMS, Kind.SHARES, Kind.LIST)]
    keys = sorted((key for key in keys if not key.unique and _is_full(key)), key=lambda key: key.stem is None)
    singles = [Grouping(key) for key in keys[:_MOST_KEYS]]
    found = {single.rows: single for single in reversed(singles)}
    for a, b in combinations(singles, 2):
        pair = Grouping(*a.columns, *b.columns)
        running = pair.together and all(2 * one.returns < one.later_rows for one in (a, b))
        dated = a.columns[0].dates != b.columns[0].dates and not (a.together or b.together)
        if running or (dated and (pair.later_rows or len(pair.rows) > 50)):
            found.setdefault(pair.rows, pair)
    return sorted(
        found.values(),
        key=lambda g: (-g.groups * g.together, g.by_names, -len(g.columns), g.columns[0].index),
    )


def _is_full(column: Column) -> bool:
    return column.filled > 0.9 * len(column.cells) and column.share("decimal") < 0.1


def _may_be_item(column: Column) -> bool:
    stays = column.kind is Kind.ITEMS and not (column.numeric or column.shared or column.heading)
    is_name = stays or column.kind in (Kind.CATEGORY, Kind.NUMBERS)
    return is_name and _is_full(column) and not column.called("ignore")


def _named(
    table: Evidence, rest: list[Column], named: Grouping, item: Column, uncertain: bool
) -> list[Pairing]:
    """Both are named. But receipt numbers may start again each day, and ids that never repeat name rows."""
    if "id" in table.chosen or named.together:
        return [(Weight.NAMED, named, item)]
    if named.later_rows:
        finer = [g for g in _groupings(rest) if g.together and named.columns[0] in g.columns]
        return [(Weight.NAMED, grouping, item) for grouping in (*finer[:1], named)]
    found = _by_evidence(table, rest, [], [item], uncertain)
    rivals = [(Weight.WEAK, g, item) for _, g, _ in found if g.together and not g.by_names and g.groups > 1]
    has_names = not uncertain and any(column.kind is Kind.CATEGORY for column in rest)
    return [*rivals, (Weight.WEAK if rivals or has_names else Weight.NAMED, named, item)]


def _by_evidence(
    table: Evidence, rest: list[Column], ids: list[Column], items: list[Column], uncertain: bool
) -> list[Pairing]:
    body = table.body
    is_named = bool(ids) and (not ids[0].unique or "id" in table.chosen)
    groupings = [Grouping(*ids)] if is_named else _groupings(rest)
    # An id whose rows stand together is no item, though each item's rows would have a new one.
    taken = [g.columns[0] for g in groupings[:1] if g.together and not g.by_names and len(g.columns) == 1]
    names = [column for column in items or filter(_may_be_item, rest) if column not in taken]
    has_row_ids = any(c.kind is Kind.ID and c.unique and c.stem is not None for c in rest)
    found = []
    for grouping, item in product(groupings, sorted(names, key=lambda column: column.numeric)):
        key, novelty = grouping.columns[0], grouping.novelty(item)
        alike = not body.header and key.stem == item.stem
        if item in grouping.columns or novelty < 0.5 or (alike and _is_chance(grouping, item)):
            continue
        is_numbered = key.stem is not None and not alike and (bool(body.header) or len(body) > 15)
        is_finest = grouping is groupings[0] and grouping.together and len(grouping.columns) == 1
        # A table of measurements that is sorted by one of them has groups too.
        is_sure = is_finest and (ids or items or ((is_numbered or uncertain) and grouping.varying(rest) < 5))
        is_triple = uncertain and len(body.columns) == 3 and key.stem is not None and item.stem is None
        is_id = is_named or ((is_sure or (is_triple and not key.index)) and grouping.groups > 1)
        if is_id and novelty >= 0.7 and not has_row_ids and "0" not in item.counts:
            weight = Weight.STRONG
        elif has_row_ids and key.dates:
            weight = Weight.POSSIBLE
        else:
            has_evidence = is_named or grouping.together or _is_shuffled(grouping, item, uncertain)
            weight = Weight.WEAK if has_evidence else Weight.POSSIBLE
        found.append((weight, grouping, item))
    # Ids are likelier to be numbers, and items names.
    return sorted(found, key=lambda pairing: pairing[1].by_names and pairing[2].numeric)


def _is_shuffled(grouping: Grouping, item: Column, uncertain: bool) -> bool:
    """Rows in any order. Among many columns, a category beside a measure would pass by chance."""
    is_narrow = len(item.body.columns) < 4
    is_measure = grouping.by_names and item.numeric and not uncertain
    return grouping.novelty(item) > 0.85 and (
        is_narrow or (grouping.later_rows >= ENOUGH_ROWS and not is_measure)
    )


def _is_chance(grouping: Grouping, item: Column) -> bool:
    """A few small baskets often start with the same item."""
    body, repeated = item.body, sum(times > 1 for times in Counter(grouping.rows).values())
    if len(body) < 10 and not body.repeating and (item.shared or grouping.columns[0].shared):
        return True
    if not item.numeric:
        return repeated < 2
    if not grouping.together and len(body) < 30 and item.counts.keys() & grouping.columns[0].counts:
        return True
    return repeated < 4 and (len(body) < 4 or len(body.columns) < 3 or body.rising)


def _in_order(table: Evidence, rest: list[Column], ids: list[Column], items: list[Column]) -> list[Pairing]:
    """An id and then an item: if the user says that it is long, or if only probabilities follow them."""
    columns = table.body.columns
    rest = [column for column in rest if column not in ids and (column.heading or not table.body.header)]
    key, item = ids or rest[:1], next(iter(items or rest[0 if ids else 1 :]), None)
    if table.format and not (key and item):
        raise InputError("Name the columns with ", Option("id_column"), " and ", Option("item_column"), ".")
    if not (key and item):
        return []
    is_triple = len(columns) == 3 and columns[2].fractions and key[0].stem is not None and not item.numeric
    is_sure = not table.body.header or not key[0].unique or columns[-1].called("probability")
    weight = Weight.STRONG if is_sure else Weight.WEAK
    return [(weight, Grouping(*key), item)] if table.format or is_triple else []
