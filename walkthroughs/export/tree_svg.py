"""A tree in SVG, as the player draws it."""

from collections.abc import Sequence

from walkthroughs.export.panes import Node, Tree
from walkthroughs.export.svg import box, element, moved, stroke, text
from walkthroughs.steps.geometry import palette
from walkthroughs.steps.geometry.curves import Arrow
from walkthroughs.steps.geometry.tree_layout import LINE, Layout

MARGIN = 14  # for thick frames, the node-links and the root's name
FRAMES = {"": 1.1, "lit": 1.6, "changed": 3}  # by a node's mark


def size(tree: Tree) -> tuple[float, float]:
    return tree.layout.width + 2 * MARGIN, tree.layout.height + MARGIN + 3


def draw(tree: Tree) -> str:
    layout, (x, y) = tree.layout, tree.layout.centres[0]
    parts = [
        *(_edge(layout.edges[number], node) for number, node in tree.nodes.items()),
        *(_link(arrow) for node in tree.links if (arrow := layout.links[node])),
        element("circle", cx=x, cy=y, r=7, fill=palette.SOFT),
        text("root", x, y - 15, 11, "middle", palette.SOFT),
        *(moved(_node(layout, node), *layout.centres[number]) for number, node in tree.nodes.items()),
    ]
    return moved("\n".join(parts), MARGIN, MARGIN)


def _edge(path: str, node: Node) -> str:
    return stroke(path, palette.PATH, 3) if node.on_path else stroke(path, palette.LINE, 1.2)


def _link(arrow: Arrow) -> str:
    return stroke(arrow.curve, palette.LINK, 1.6, "4 3") + element("path", d=arrow.head, fill=palette.LINK)


def _node(layout: Layout, node: Node) -> str:
    width, height, face = layout.node_width, layout.node_height, layout.face
    left, top = -width / 2, -height / 2
    tab, body, frame, ink = palette.NODES[node.mark]
    outline: dict[str, str | float] = {
        "stroke": palette.BAD if node.dropped else frame,
        "stroke_width": FRAMES[node.mark],
        "stroke_dasharray": "4 3" if node.dropped else "none",
    }
    parts = [
        box(left, top, width, height, body, rx=6),
        element("path", d=face.tab, fill=tab),
        box(left, top, width, height, "none", rx=6, **outline),
        _lines(face.lines(node.item), face.name_at, face.name_size, ink, bold=True),
    ]
    if node.dropped:
        # A cross on the corner leaves the name, and the value that fell short, legible.
        parts.append(element("circle", cx=left + 1, cy=top + 1, r=6.5, fill=palette.BAD))
        parts.append(stroke(f"M{left - 2} {top - 2}l6 6m0-6l-6 6", palette.PAPER, 1.6))
    return "".join(parts) + _lines(node.texts, face.values_at, 13, palette.INK, bold=node.mark == "changed")


def _lines(lines: Sequence[str], middle: tuple[float, float], size: int, ink: str, bold: bool) -> str:
    x, first = middle[0], middle[1] - (len(lines) - 1) / 2 * LINE
    return "".join(
        text(line, x, first + row * LINE, size, "middle", ink, bold) for row, line in enumerate(lines)
    )
