"""One step, frozen: the nodes and rows that exist at that moment, with their marks."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ufpm_core.model.notation import counted
from walkthroughs.steps.geometry.marks import SIGNS, Mark, cell_marks, extras
from walkthroughs.steps.geometry.tree_layout import Layout, lay_out, text_width
from walkthroughs.steps.model import Look, State, TableView, TreeView, Walkthrough, at
from walkthroughs.steps.places import Places

_NO_MARK: Mark = ""


class Node(NamedTuple):
    parent: int
    item: str
    texts: tuple[str, ...]
    mark: Mark
    on_path: bool
    dropped: bool


@dataclass(frozen=True)
class Tree:
    title: str
    legend: str
    layout: Layout
    nodes: dict[int, Node]  # without the root
    links: tuple[int, ...]  # the active item's nodes, in the order of its node-links
    window: tuple[float, float] | None = None  # the left and right of the part on show, if not all is

    @property
    def shown(self) -> dict[int, Node]:
        if not self.window:
            return self.nodes
        left, right = self.window
        centres, half = self.layout.centres, self.layout.node_width / 2
        return {
            number: node
            for number, node in self.nodes.items()
            if left + half <= centres[number][0] <= right - half
        }


class Row(NamedTuple):
    texts: tuple[str, ...]
    cells: tuple[Mark, ...] = ()
    mark: Mark = ""
    state: State = ""
    bar: float | None = None
    gap: bool = False  # stands for rows that are left out, and says how many

    @property
    def sign(self) -> str:
        return SIGNS[self.state].symbol if self.state in SIGNS else ""

    def filled_cells(self, signed: bool) -> list[tuple[str, Mark]]:
        """Each text with its fill, for formats that colour cell by cell."""
        cells = [*zip(self.texts, self.cells, strict=True), *[(self.sign, _NO_MARK)] * signed]
        return [
            (text, own or ("" if column and any(self.cells) else self.mark))
            for column, (text, own) in enumerate(cells)
        ]


class Shape(NamedTuple):
    """What holds for a table at all times, so that its columns stay put."""

    letters: tuple[float, ...]  # the widest text of each column
    signed: bool
    longest_bar: float


class Table:
    def __init__(self, view: TableView, look: Look) -> None:
        self._view, self._look = view, look
        self._present = [row for row, history in enumerate(view.histories) if history[0].time <= look.time]
        self.title = view.title + f" ({len(self)})" * view.tally
        self.columns = view.columns
        self.shape = _shape(view)
        self._cells = cell_marks(look)

    def __len__(self) -> int:
        return len(self._present)

    @property
    def states(self) -> list[State]:
        """Of the rows that have a sign."""
        entries = (at(self._view.histories[row], self._look.time) for row in self._present)
        return [entry.state for entry in entries if entry and entry.state in SIGNS]

    @property
    def tally(self) -> dict[str, int]:
        """How many rows have each sign, where they differ."""
        if not self._view.tally:
            return {}
        counts = Counter(self.states)
        present = {sign.symbol: counts[state] for state, sign in SIGNS.items() if counts[state]}
        return present if len(present) > 1 else {}

    def rows(self, most: int) -> list[Row]:
        """At most this many lines, around the rows in use or the newest. A line counts those left out."""
        if len(self) <= most:
            return [self._row(row) for row in self._present]
        newest = max(self._present, key=lambda row: self._view.histories[row][0].time)
        wanted = (*self._look.changed[-1:], *self._look.lit[:1], newest)[0]
        first = max(0, min(self._present.index(wanted) - most // 2 + 1, len(self) - most + 1))
        first = first if first > 1 else 0
        end = first + most - bool(first)
        end -= end < len(self)
        rows = [self._row(row) for row in self._present[first:end]]
        return [*_gap(first, "above"), *rows, *_gap(len(self) - end, "below")]

    def _row(self, row: int) -> Row:
        look, entry = self._look, at(self._view.histories[row], self._look.time)
        assert entry
        cells = self._cells.get(row) or [_NO_MARK] * len(entry.texts)
        mark: Mark = "changed" if row in look.changed else "lit" if row in look.lit else ""
        return Row(entry.texts, tuple(cells), mark, entry.state, entry.bar)


Pane = Tree | Table


@dataclass(frozen=True)
class Scene:
    """What an audience sees of a step."""

    title: str
    subtitle: str
    where: str  # the chapter and the place in the recursion
    counter: str
    caption: str
    note: str
    data: Table | None
    stage: tuple[Pane, ...]
    side: Pane | None
    sums_up: bool

    @property
    def panes(self) -> list[Pane]:
        return [pane for pane in (self.data, *self.stage, self.side) if pane is not None]

    @property
    def signs(self) -> str:
        """What the signs in the tables mean, since paper cannot be asked."""
        used = {state for pane in self.panes if isinstance(pane, Table) for state in pane.states}
        return " · ".join(f"{sign.symbol} {sign.meaning}" for state, sign in SIGNS.items() if state in used)


def scene_of(walkthrough: Walkthrough, number: int) -> Scene:
    step = walkthrough.steps[number - 1]
    stage = tuple(map(pane_of, step.stage))
    # The stage needs the room. Only the two scans read the transactions without repeating their values,
    # and the list of itemsets adds nothing to scan 1 or to the result.
    data = pane_of(step.data) if step.data and step.chapter in ("Scan", "Build") else None
    listed = step.chapter == "Scan" or step.place == Places.end
    side = pane_of(step.tables[0]) if step.tables and not listed else None
    return Scene(
        walkthrough.title,
        walkthrough.subtitle,
        ": ".join(filter(None, [step.chapter, " › ".join(step.trail)])),
        f"step {number:,} of {len(walkthrough.steps):,}",
        step.caption,
        step.note,
        data if isinstance(data, Table) else None,
        stage,
        side,
        step.stop,
    )


def pane_of(look: Look) -> Pane:
    return tree_of(look.view, look) if isinstance(look.view, TreeView) else Table(look.view, look)


def tree_of(view: TreeView, look: Look) -> Tree:
    nodes = {}
    for node, history in enumerate(view.histories):
        if node and (entry := at(history, look.time)):
            lit = node in look.lit
            mark: Mark = "changed" if node in look.changed else "lit" if lit else ""
            item = view.items[node]
            nodes[node] = Node(view.parents[node], item, entry.texts, mark, lit, entry.state == "dropped")
    if view not in _LAYOUTS:
        _LAYOUTS[view] = lay_out(view)
    links = tuple(node for node in nodes if view.items[node] == look.item)
    return Tree(view.title, view.legend, _LAYOUTS[view], nodes, links)


_LAYOUTS: WeakKeyDictionary[TreeView, Layout] = WeakKeyDictionary()
_SHAPES: WeakKeyDictionary[TableView, Shape] = WeakKeyDictionary()


def _shape(view: TableView) -> Shape:
    if view not in _SHAPES:
        entries = [entry for history in view.histories for entry in history]
        letters: dict[int, float] = {}
        for texts in (view.columns, *(entry.texts for entry in entries)):
            for column, text in enumerate(texts):
                letters[column] = max(letters.get(column, 0), text_width(text))
        _SHAPES[view] = Shape(tuple(letters.values()), *extras(view))
    return _SHAPES[view]


def _gap(hidden: int, where: str) -> list[Row]:
    return [Row((f"… {counted(hidden, 'row')} {where}",), gap=True)] if hidden else []
