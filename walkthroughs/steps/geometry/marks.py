"""What the signs in a table mean, and which of its cells a step marks."""

from itertools import repeat
from typing import Literal, NamedTuple

from walkthroughs.steps.model import Look, State, TableView, at

Mark = Literal["", "lit", "changed"]

_UNMARKED: "repeat[Mark]" = repeat("")
_LEAST_BAR = 1.25  # times minsup, so that the line of minsup never stands at the very end


class Sign(NamedTuple):
    symbol: str
    meaning: str


SIGNS: dict[State, Sign] = {
    "frequent": Sign("✓", "frequent"),
    "candidate": Sign("?", "candidate"),
    "false": Sign("✗", "not frequent"),
    "dropped": Sign("✗", "pruned"),
}


class Extras(NamedTuple):
    """The columns that a table has beside its texts. They hold at all times, so that it stays put."""

    signed: bool
    longest_bar: float  # 0 without bars


def extras(view: TableView) -> Extras:
    entries = [entry for history in view.histories for entry in history]
    bars = [max(entry.bar, _LEAST_BAR) for entry in entries if entry.bar is not None]
    return Extras(any(entry.state in SIGNS for entry in entries), max(bars, default=0))


def cell_marks(look: Look) -> dict[int, tuple[Mark, ...]]:
    """By row, a mark for each cell. In the rows in use, the active item's cell counts as changed."""
    view, time, _, lit, item, keys = look
    if not isinstance(view, TableView) or not (item or keys):
        return {}
    by_item: dict[str, Mark] = {**dict.fromkeys(keys, "lit"), item: "changed", "": ""}
    marks: dict[int, tuple[Mark, ...]] = {}
    for row in lit:
        if entry := at(view.histories[row], time):
            # A blank cell, like the row's name, is about no item.
            items = entry.keys or [
                text and name for name, text in zip(view.columns, entry.texts, strict=True)
            ]
            marks[row] = tuple(map(by_item.get, items, _UNMARKED))
    return marks
