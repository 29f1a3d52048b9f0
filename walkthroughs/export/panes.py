"""A tree or a table, frozen: the nodes and rows that exist at one moment, with their marks."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ufpm_core.model.notation import counted
from walkthroughs.steps.geometry.marks import SIGNS, Mark, cell_marks, extras
from walkthroughs.steps.geometry.tree_layout import Layout, lay_out, text_width
from walkthroughs.steps.model import Entry, Look, State, TableView, TreeView, at

_NO_MARK: Mark = ""
_PHRASE = 34  # letters in a line of a wordy cell
_IN_OUR_FONT = str.maketrans("\u27e8\u27e9", "‹›")  # which lacks angle brackets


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
    values: str  # what a node holds
    layout: Layout
    nodes: dict[int, Node]  # without the root
    links: tuple[int, ...]  # the active item's nodes, in the order of its node-links
    left_out: int = 0  # nodes that `down_to` has taken away

    @property
    def legend(self) -> str:
        part = f"only the part in use: {len(self.nodes)} of {len(self.nodes) + self.left_out} nodes"
        return part if self.left_out else self.values

    def paths_to(self, ends: Iterable[int]) -> set[int]:
        """With the root."""
        kept = {0}
        for end in ends:
            while end not in kept:
                kept.add(end)
                end = self.nodes[end].parent
        return kept

    def down_to(self, ends: Iterable[int]) -> "Tree":
        """The paths to these nodes alone, laid out afresh."""
        kept = self.paths_to(ends)
        number = {old: new for new, old in enumerate(sorted(kept))}
        nodes = {
            number[old]: node._replace(parent=number[node.parent])
            for old, node in self.nodes.items()
            if old in kept
        }
        view = TreeView(self.title, self.values)
        for node in nodes.values():
            view.parents.append(node.parent)
            view.items.append(node.item)
            view.histories.append([Entry(0, node.texts)])
        links = tuple(number[node] for node in self.links if node in kept)
        return Tree(self.title, self.values, lay_out(view), nodes, links, len(self.nodes) - len(nodes))

    def unmarked(self) -> "Tree":
        """With no highlights, and no room left for the nodes of later steps."""
        nodes = {number: node._replace(mark="", on_path=False) for number, node in self.nodes.items()}
        return replace(self, nodes=nodes, links=()).down_to(nodes)


class Row(NamedTuple):
    texts: tuple[str, ...]
    cells: tuple[Mark, ...] = ()
    mark: Mark = ""
    state: State = ""
    bar: float | None = None
    gap: bool = False  # stands for rows that are left out, and says how many

    @property
    def lines(self) -> int:
        return 1 + max(text.count("\n") for text in self.texts)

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
        self.wordy = view.wordy
        self.shape = _shape(view)
        self._cells = cell_marks(look)

    def __len__(self) -> int:
        return len(self._present)

    def aligns_right(self, column: int) -> bool:
        return bool(column and self.columns) and not self.wordy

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
        return Row(_cell_texts(self._view, entry), tuple(cells), mark, entry.state, entry.bar)


Pane = Tree | Table


def pane_of(look: Look) -> Pane:
    view, nodes = look.view, {}
    if isinstance(view, TableView):
        return Table(view, look)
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


def _cell_texts(view: TableView, entry: Entry) -> tuple[str, ...]:
    return tuple(map(_wrapped, entry.texts)) if view.wordy else entry.texts


def _wrapped(phrases: str) -> str:
    """Lines break between phrases, and within one only if it is longer than a line.

    >>> _wrapped("(a b c d e):0.7727; (a b c e):0.3672").splitlines()
    ['(a b c d e):0.7727;', '(a b c e):0.3672']
    """
    lines: list[str] = []
    for phrase in re.split(r"(?<=;) ", phrases.translate(_IN_OUR_FONT)):
        if lines and len(lines[-1]) + len(phrase) < _PHRASE:
            lines[-1] += f" {phrase}"
        else:
            lines += textwrap.wrap(phrase, _PHRASE, break_long_words=False, break_on_hyphens=False)
    return "\n".join(lines)


def _shape(view: TableView) -> Shape:
    if view not in _SHAPES:
        entries = [entry for history in view.histories for entry in history]
        letters: dict[int, float] = {}
        for texts in (view.columns, *(_cell_texts(view, entry) for entry in entries)):
            for column, text in enumerate(texts):
                letters[column] = max(letters.get(column, 0), *map(text_width, text.split("\n")))
        _SHAPES[view] = Shape(tuple(letters.values()), *extras(view))
    return _SHAPES[view]


def _gap(hidden: int, where: str) -> list[Row]:
    return [Row((f"… {counted(hidden, 'row')} {where}",), gap=True)] if hidden else []
