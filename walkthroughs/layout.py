"""Where a tree's nodes stand. Graphviz lays out the finished tree once, so no node ever moves."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from unicodedata import east_asian_width

import graphviz

from ufpm_core.errors import UfpmError
from walkthroughs.model import TreeView

# In pixels, for 13-pixel values and a 16-pixel item name.
_VALUE_CHARACTER, _ITEM_CHARACTER, _PADDING, _LINE = 6.9, 9.5, 10, 14
_LEVEL_GAP = 17
_SIBLING_GAP = 0.16  # of a node's width

# Graphviz keeps global state: two threads in it at once end the process.
_GRAPHVIZ = threading.Lock()


@dataclass(frozen=True)
class Layout:
    """All nodes have one size: an item cell and, to its right, the lines of values."""

    item_width: int
    node_width: int
    node_height: int
    centres: tuple[tuple[int, int], ...]
    width: int
    height: int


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
    item_width = round(_PADDING + _ITEM_CHARACTER * max(1, *map(text_width, tree.items)))
    longest = max((len(text) for entry in entries for text in entry.texts), default=2)
    width = item_width + round(_PADDING + _VALUE_CHARACTER * max(longest, 2))
    height = max(26, 6 + _LINE * max(len(entry.texts) for entry in entries))
    centres = tuple(
        (round(x * width), round(level * (height + _LEVEL_GAP) + height / 2))
        for x, level in _shape(tuple(tree.parents))
    )
    right, bottom = map(max, zip(*centres, strict=True))
    return Layout(item_width, width, height, centres, right + width // 2, bottom + height // 2)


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
