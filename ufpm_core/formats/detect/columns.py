"""The evidence in a table's first rows: the kind of each column, judged by its values and by the others'."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise, zip_longest

from ufpm_core.formats.detect.cells import numbered_slots, shape_of, stem_of
from ufpm_core.formats.headers import SURE_ID_WORDS, WORDS, header_word
from ufpm_core.formats.readers.dialect import NAMED_LABEL
from ufpm_core.formats.readers.lists import BRACKETED, entry_of, list_separator, split_list
from ufpm_core.formats.table import SAMPLE_COLUMNS, Row, trimmed
from ufpm_core.formats.values import TICK_PAIRS, count_up, number_of, rise

ENOUGH_ROWS = 5  # in fewer, a pattern may well be chance
_LETTER_TICKS = [{"x"}, *({*pair, "?"} for pair in TICK_PAIRS)]
_INDEX = re.compile(r"|#|Unnamed: \d+(\.\d+)?")


class Kind(Enum):
    ID = auto()  # names the rows
    FACT = auto()  # surely no item: a date, an index, or the number of cells that follow
    SHARES = auto()  # probabilities or ticks
    LIST = auto()  # several items in a cell
    ITEMS = auto()  # one place in a basket
    NUMBERS = auto()
    CATEGORY = auto()  # names that keep to their column


def _shortened(cell: str) -> str:
    """Its start is evidence enough, but a list keeps its closing bracket."""
    return cell if len(cell) <= 200 else cell[:198] + cell[-2:]


def _are_ticks(cells: Iterable[str]) -> bool:
    letters = set(map(str.casefold, cells))
    return any(letters <= ticks for ticks in _LETTER_TICKS)


class Body:
    """The rows under a header, or under none."""

    def __init__(self, rows: Sequence[Row], header: Sequence[str] = ()) -> None:
        self.rows = [[_shortened(cell) for cell in trimmed(row[:SAMPLE_COLUMNS])] for row in rows]
        self.header, self.slots = tuple(header), numbered_slots(header[:SAMPLE_COLUMNS])
        by_column = zip_longest(header[:SAMPLE_COLUMNS], *self.rows, fillvalue="")
        self.columns = [Column(self, index, cells[0], cells[1:]) for index, cells in enumerate(by_column)]
        filled = [[cell for cell in row if cell] for row in self.rows]
        named = [[cell for cell in row if shape_of(cell) != "missing"] for row in filled]
        self.counts = Counter(cell for row in filled for cell in row)
        self.ragged = len(set(map(len, self.rows))) > 1
        self.padded = len(set(map(len, rows))) == 1
        self.overflows = len(self.columns) > len(header) > 0
        # Columns that are always filled may follow a basket's padding.
        self.last_blank = max((c.index for c in self.columns if c.filled < len(rows)), default=-1)
        self.gaps = any("" in trimmed(row[: self.last_blank + 1]) for row in self.rows)
        self.rising = all(map(rise, filled))
        self.repeating = sum(len(set(cells)) < len(cells) for cells in named) / (len(rows) or 1)
        self.like_sets = self.ragged or self.repeating <= 0.2  # a basket seldom holds a value twice

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def like_baskets(self) -> bool:
        """Whether the rows differ in length, or numbers rise as in FIMI, or names move between columns."""
        uneven = not self.gaps and (self.overflows or (self.last_blank >= 0 and not self.header))
        moving = self.like_sets and any(column.moves for column in self.columns)
        # Numbers that were in several columns by chance would also meet in one row.
        mixed = sum(column.shared > (0.4 if len(self) < 10 else 0.15) for column in self.columns)
        is_mixed = len(self) > 3 and mixed >= max(3, len(self.columns) - 2)
        are_sets = is_mixed and not (self.header or self.repeating)
        return uneven or moving or are_sets or (self.rising and len(self.columns) > 3)

    def ends_apart(self) -> bool:
        """Whether baskets of unequal length are each followed by something else, such as a total."""
        if self.header or self.padded or min(map(len, self.rows)) < 2:
            return False
        turned = Body([row[-1:] + row[:-1] for row in self.rows[:200]])
        turned.rising = self.rising
        last, *others = turned.columns
        items = [column for column in others if column.kind is Kind.ITEMS]
        if not items or last.kind is Kind.ITEMS:
            return False
        return len(self) >= 10 or last.shapes.keys().isdisjoint(items[0].shapes)


class Column:
    def __init__(self, body: Body, index: int, heading: str, cells: Sequence[str]) -> None:
        self.body, self.index, self.heading, self.cells = body, index, heading, cells
        self.counts = Counter(filter(None, cells))
        self.filled, self.unique = self.counts.total(), len(self.counts) == len(cells)
        self.shapes = Counter(map(shape_of, self.counts.elements()))
        self.present = self.filled - self.shapes["missing"]
        self.fractions = self.share("fraction") > 0 and self.share("fraction", "bit") >= 0.5
        self.percentages = "%" in heading and self.share("word") < 0.5
        self.bracketed = bool(self.counts) and all(map(BRACKETED.fullmatch, self.counts))
        self.dates = self.share("date") > 0.5
        stem, times = (Counter(map(stem_of, self.counts)).most_common(1) or [(None, 0)])[0]
        numbered = times >= 0.8 * len(self.counts) and self.share("date", "decimal", "fraction") < 0.5
        self.stem = stem if numbered and not self.fractions else None

    def share(self, *shapes: str) -> float:
        return sum(self.shapes[shape] for shape in shapes) / (self.present or 1)

    def called(self, role: str) -> bool:
        return header_word(self.heading[:50]) in WORDS[role]

    @property
    def others(self) -> list["Column"]:
        return [column for column in self.body.columns[:50] if column is not self and column.filled]

    @cached_property
    def ticks(self) -> bool:
        """Only yes and no, in any spelling. In a few rows, x and y are likelier to be items."""
        words = [cell for cell in self.counts if shape_of(cell) not in ("bit", "missing")]
        if not words or not _are_ticks(words):
            return not words
        body = self.body
        has_gaps = any("" in row for row in body.rows[:ENOUGH_ROWS])
        is_telling = len(self.heading) > 1 or (self.heading and len(body) > 1)
        is_full_table = is_telling and body.last_blank < 0 and _are_ticks(body.counts)
        return bool(is_full_table or body.repeating or has_gaps or (body.header and len(body) >= ENOUGH_ROWS))

    @cached_property
    def numeric(self) -> bool:
        """A comma between digits is a decimal comma, unless the column shows that it parts a list."""
        if any(cell.count(",") > (not self.called("items")) and cell[0].isdigit() for cell in self.counts):
            return False
        return self.ticks or self.share("bit", "fraction", "whole", "decimal") >= 0.5

    @cached_property
    def shared(self) -> float:
        """The share of its cells whose value is in another column too."""
        return sum(n for cell, n in self.counts.items() if self.body.counts[cell] > n) / (self.filled or 1)

    @property
    def moves(self) -> bool:
        """Numbers are in several columns by chance, so only names count."""
        return self.shared > 0.1 and not self.numeric and not self.dates

    @cached_property
    def lists(self) -> tuple[str, dict[str, list[str]]]:
        """The separator and each distinct cell's pieces, were they lists."""
        cells = list(self.counts)[:300]
        separator = list_separator(cells)
        return separator, {c: [entry_of(piece, True)[0] for piece in split_list(c, separator)] for c in cells}

    @cached_property
    def kind(self) -> Kind:
        body, probable = self.body, self.ticks or self.fractions
        if self.index in body.slots and body.like_sets and not (probable and self.present):
            return Kind.ITEMS
        if self._is_index():
            return Kind.FACT if self.numeric else Kind.ID
        if self._is_called_id():
            return Kind.ID
        if not self.numeric and not self.dates and self._holds_lists():
            return Kind.LIST
        if self.unique and self.others and self.share("word", "whole", "bit") > 0.8 and self._holds_ids():
            return Kind.ID
        if self.dates or self._counts_the_rest():
            return Kind.FACT
        if probable and (self.heading or self.fractions or not body.like_baskets):
            return Kind.SHARES
        if body.like_baskets and not self._stands_apart():
            return Kind.ITEMS
        return Kind.NUMBERS if self.numeric else Kind.CATEGORY

    def _is_index(self) -> bool:
        leading = self.body.header[: self.index + 1]
        return bool(leading) and all(map(_INDEX.fullmatch, leading)) and self.unique and not self.fractions

    def _is_called_id(self) -> bool:
        """An item may be called "order", and a list "basket"."""
        if not self.called("id") or len(self.body.header) < 2:
            return False
        if self.index == 0 and header_word(self.heading) in SURE_ID_WORDS:
            return True
        is_list = self.called("items") and not self.numeric and self._holds_lists()
        return not (self.shapes["fraction"] or is_list) and (not self.ticks or self.unique)

    def _holds_ids(self) -> bool:
        """Whether its distinct values are unlike whatever the other columns hold."""
        body, others = self.body, self.others
        many = bool(body.header) and len(body) >= ENOUGH_ROWS
        if not self.numeric:
            if self.moves or any(other.stem == self.stem and not other.numeric for other in others):
                return many and not body.like_baskets
            enough = len(body) > (1 if body.header and not body.like_baskets else 3)
            return enough or all(map(NAMED_LABEL.fullmatch, self.cells))
        if len(body) < 2 or self.ticks or self.percentages or self.index > 2:
            return False
        if count_up(self.cells):
            return many or all(not o.numeric or o.fractions or (o.ticks and len(body) > 2) for o in others)
        are_long = bool(body.header) and min(map(len, self.cells)) > 3
        return are_long or not any(other.numeric for other in others)

    def _counts_the_rest(self) -> bool:
        is_telling = len(self.body) >= ENOUGH_ROWS and len(self.counts) > 1
        if self.index > 4 or self.ticks or not (is_telling or self.body.slots):
            return False
        rows = zip(self.cells, self.body.rows, strict=True)
        uncounted = {sum(map(bool, row[self.index + 1 :])) - number_of(cell) for cell, row in rows}
        # Other columns may stand between the count and the items.
        return len(uncounted) == 1 and (uncounted == {0} or (len(self.counts) > 2 and len(self.body) >= 10))

    def _holds_lists(self) -> bool:
        """Cells in brackets; or that fall into pieces, which recur or stand beside nothing but ids."""
        (separator, by_cell), others = self.lists, self.others
        if self.bracketed:
            return True
        lists, several = list(by_cell.values()), [pieces for pieces in by_cell.values() if len(pieces) > 1]
        are_names = any(self.body.counts[c] > self.counts[c] for c in by_cell if not c.isdecimal())
        if (self.moves and are_names) or self.body.overflows:
            return False
        if not several:  # longer baskets may follow
            return self.called("items") and not self.called("id") and any(o.unique for o in others)
        times = Counter(piece for pieces in lists for piece in set(pieces))
        recurring = sum(times[piece] > 1 for pieces in several for piece in pieces) / sum(map(len, several))
        beside_ids = len(others) < 2 and all(o.unique and (o.stem is not None or o.heading) for o in others)
        if separator != " ":
            are_many = len(several) >= 0.2 * len(lists) and (beside_ids or recurring >= 0.3)
            return self.called("items") or recurring >= 0.8 or are_many
        # Names hold spaces too, but a few words do not make many names.
        if len(times) < len(lists) and max(map(len, lists)) > 2:
            return True
        likely = self.called("items") or (beside_ids and recurring >= 0.5 and not self.called("item"))
        return likely and any(other.unique for other in others)

    def _stands_apart(self) -> bool:
        """Among a basket's items: a column of another shape, or whose many values never leave it."""
        body, others = self.body, self.others
        if len(body) < 2 or (self.filled < len(body) and not body.header):
            return False
        if self.index > body.last_blank >= 0 and not body.header:
            return True
        if self.numeric != (2 * sum(other.numeric for other in others) > len(others)):
            return not self.moves and self.share("word") in (0, 1)
        if self.numeric and (self.share("decimal") > 0.5 or (len(body) >= ENOUGH_ROWS and rise(self.cells))):
            return True
        is_many = len(body) >= (4 if self.unique and not self.index else 10)
        is_alone = is_many and not self.shared and any(other.shared > 0.3 for other in others)
        return is_alone and not self._is_placed_by_sorting()

    def _is_placed_by_sorting(self) -> bool:
        """In sorted baskets, items keep to one place if they are in all, or are numbered by attribute."""
        if not self.body.rising:
            return len(self.counts) == 1 and not self.numeric and all(r == sorted(r) for r in self.body.rows)
        own, rest = (sorted(map(int, cells)) for cells in (self.counts, self.body.counts - self.counts))
        usual_gap = min(max((b - a for a, b in pairwise(rest)), default=1), 10)
        return max(rest[0] - own[-1], own[0] - rest[-1]) <= usual_gap
