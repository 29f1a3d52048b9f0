"""Where a tree's nodes stand. Graphviz lays out the finished tree once, so no node ever moves."""

import textwrap
import threading
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from unicodedata import east_asian_width

import graphviz

from ufpm_core.errors import UfpmError
from walkthroughs.steps.geometry.curves import Arrow, edge, node_link
from walkthroughs.steps.model import TreeView

# In pixels, for 13-pixel values. An item's name has 16 beside them and 13 above them.
_VALUE_CHARACTER, _ITEM_CHARACTER, _NAME_CHARACTER, _PADDING, LINE = 6.9, 9.5, 7.3, 10, 14
_SHORT_NAME, _NAME_LINE = 4, 20  # in letters
_LEVEL_GAP = 17
_SIBLING_GAP = 0.16  # of a node's width
_SMALL_TREE, _LEAST_SPREAD = 21, 64  # its narrow nodes stand apart, which leaves room for node-links

# Graphviz keeps global state: two threads in it at once end the process.
_GRAPHVIZ = threading.Lock()


class Face(NamedTuple):
    """The inside of a node, measured from its centre. A long name goes above the values, to save width."""

    name_above: bool
    tab: str  # the outline of the name's cell, as an SVG path
    name_size: int
    name_at: tuple[float, float]
    values_at: tuple[float, float]
    names: dict[str, list[str]]  # the lines of each name that needs several

    def lines(self, item: str) -> list[str]:
        return self.names.get(item, [item])


@dataclass(frozen=True)
class Layout:
    """All nodes have one size."""

    face: Face
    node_width: int
    node_height: int
    centres: tuple[tuple[int, int], ...]
    width: int
    height: int
    edges: tuple[str, ...]  # into each node from its parent; the root's is empty
    links: tuple[Arrow | None, ...]  # into each node from the one before it with the same item


def run_graphviz(dot: str, output: str, program: str = "dot") -> bytes:
    try:
        import pygraphviz
    except ImportError as error:
        raise UfpmError(
            f"Trees cannot be drawn, because the bundled Graphviz did not load ({error}). On Debian or "
            "Ubuntu, install libglib2.0-0 libx11-6 libxext6 libxrender1 libexpat1. Mining works without them."
        ) from error
    with _GRAPHVIZ:
        graph = pygraphviz.AGraph(string=dot)
        try:
            return bytes(graph.draw(format=output, prog=program))
        finally:
            graph.close()


def lay_out(tree: TreeView) -> Layout:
    entries = [entry for history in tree.histories for entry in history]
    longest = max((len(text) for entry in entries for text in entry.texts), default=2)
    values = (
        round(_PADDING + _VALUE_CHARACTER * max(longest, 2)),
        6 + LINE * max(len(entry.texts) for entry in entries),
    )
    letters = max(1, *map(text_width, tree.items))
    face, width, height = (
        _name_above(tree.items, *values) if letters > _SHORT_NAME else _name_beside(letters, *values)
    )
    spread = max(width, _LEAST_SPREAD) if len(tree.parents) <= _SMALL_TREE else width
    centres = tuple(
        (round((x - 0.5) * spread + width / 2), round(level * (height + _LEVEL_GAP) + height / 2))
        for x, level in _shape(tuple(tree.parents))
    )
    right, bottom = map(max, zip(*centres, strict=True))
    edges = tuple(
        edge(centres[parent], centres[node], height, from_root=not parent) if node else ""
        for node, parent in enumerate(tree.parents)
    )
    links, latest = [], dict[str, tuple[int, int]]()
    for item, centre in zip(tree.items, centres, strict=True):
        links.append(node_link(latest[item], centre, width, height) if item in latest else None)
        latest[item] = centre
    return Layout(face, width, height, centres, right + width // 2, bottom + height // 2, edges, tuple(links))


def _name_beside(letters: float, values_width: int, values_height: int) -> tuple[Face, int, int]:
    cell = round(_PADDING + _ITEM_CHARACTER * letters)
    width, height = cell + values_width, max(26, values_height)
    left, top = -width / 2, -height / 2
    tab = f"M{left + cell} {top}H{left + 6}q-6 0-6 6V{-top - 6}q0 6 6 6H{left + cell}z"
    return Face(False, tab, 16, (left + cell / 2, 0), (cell / 2, 0), {}), width, height


def _name_above(items: list[str], values_width: int, values_height: int) -> tuple[Face, int, int]:
    names = {item: textwrap.wrap(item, _NAME_LINE, break_long_words=False) for item in items}
    letters = max(text_width(line) for lines in names.values() for line in lines)
    cell = 4 + LINE * max(map(len, names.values()))
    width, height = max(values_width, round(_PADDING + _NAME_CHARACTER * letters)), cell + values_height
    left, top = -width / 2, -height / 2
    tab = f"M{left} {top + cell}V{top + 6}q0-6 6-6H{-left - 6}q6 0 6 6V{top + cell}z"
    wrapped = {item: lines for item, lines in names.items() if len(lines) > 1}
    return Face(True, tab, 13, (0, top + cell / 2), (0, cell / 2), wrapped), width, height


def text_width(text: str) -> float:
    """In ordinary letters."""
    return sum(1.8 if east_asian_width(letter) in "WF" or letter in "MWmw@%&" else 1 for letter in text)


@lru_cache(maxsize=1024)
def _shape(parents: tuple[int, ...]) -> tuple[tuple[float, int], ...]:
    """Each node's centre in node widths, and its level. Many projected trees share a shape."""
    graph = graphviz.Digraph(
        graph_attr={"ordering": "out", "nodesep": str(_SIBLING_GAP), "splines": "false"},
        node_attr={"shape": "box", "width": "1", "fixedsize": "true", "label": ""},
    )
    graph.node("0")
    graph.edges((str(parent), str(node)) for node, parent in enumerate(parents) if node)
    lines = (line.split() for line in run_graphviz(graph.source, "plain").decode().splitlines())
    across = {int(words[1]): float(words[2]) for words in lines if words[0] == "node"}
    levels = [0]
    for parent in parents[1:]:
        levels.append(levels[parent] + 1)
    return tuple((across[node], level) for node, level in enumerate(levels))
