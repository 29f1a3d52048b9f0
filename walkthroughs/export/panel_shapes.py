"""A slide's trees and tables as PowerPoint shapes, where the other exports draw them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from walkthroughs.export import table_svg, tree_svg
from walkthroughs.export.drawingml import (
    NO_LINE,
    Box,
    Shapes,
    Site,
    body,
    cell,
    fill,
    line,
    paragraph,
    run,
    segments_of,
)
from walkthroughs.export.panels import HEADING, LEGEND, Panel
from walkthroughs.export.panes import Node, Row, Table, Tree
from walkthroughs.export.table_svg import BAR, GUTTER, ROW, SIGN
from walkthroughs.steps.geometry import palette
from walkthroughs.steps.geometry.curves import Point

_NARROWER = 0.88  # the layout is made for a narrower font than Arial
# PowerPoint numbers a shape's connection sites from its top, against the clock.
_TOP, _BOTTOM, _BOTTOM_OF_ELLIPSE = 0, 2, 4


@dataclass(frozen=True)
class _Pen:
    """Turns a drawing's own units into a place on the slide."""

    shapes: Shapes
    x: float
    y: float
    scale: float

    def point(self, x: float, y: float) -> Point:
        return self.x + x * self.scale, self.y + y * self.scale

    def box(self, x: float, y: float, width: float, height: float) -> Box:
        return Box(*self.point(x, y), width * self.scale, height * self.scale)

    def lines(self, texts: Sequence[str], size: float, colour: str, bold: bool, align: str = "ctr") -> str:
        size *= self.scale * _NARROWER
        return "".join(paragraph(run(text, size, colour, bold), size, align) for text in texts or [""])


def draw(panel: Panel, shapes: Shapes, left: float, top: float) -> Iterator[str]:
    pane, x, y, size = panel.pane, left + panel.x, top + panel.y, panel.title_size * _NARROWER
    title = run(pane.title, size, bold=True)
    if isinstance(pane, Tree):
        legend = run(pane.legend, size * 0.85, palette.SOFT)
        words = paragraph(title, size, "ctr") + paragraph(legend, size * 0.85, "ctr")
        yield shapes.text("Heading", Box(x, y, panel.width, HEADING + LEGEND - 4), words)
        inset = tree_svg.MARGIN * panel.scale
        yield from _tree(pane, _Pen(shapes, x + panel.indent + inset, y + panel.top + inset, panel.scale))
        return
    tally = "".join(f"   {number} {sign}" for sign, number in pane.tally.items())
    words = paragraph(title + run(tally, size * 0.85, palette.SOFT), size)
    yield shapes.text("Heading", Box(x + panel.indent, y, panel.width - panel.indent, HEADING - 6), words)
    for position, rows in enumerate(panel.blocks):
        along = position * (table_svg.block_width(pane) + GUTTER) * panel.scale
        yield from _table(pane, rows, _Pen(shapes, x + panel.indent + along, y + panel.top, panel.scale))


def _tree(tree: Tree, pen: _Pen) -> Iterator[str]:
    layout, shapes = tree.layout, pen.shapes
    half, (x, y), ids = layout.node_height / 2, layout.centres[0], {0: shapes.last_id + 1}
    nodes = [
        shapes.shape("Root", pen.box(x - 7, y - 7, 14, 14), "ellipse", fill(palette.SOFT) + NO_LINE),
        shapes.text(
            "Root’s name", pen.box(x - 25, y - 22, 50, 14), pen.lines(["root"], 11, palette.SOFT, False)
        ),
    ]

    def site(number: int, index: int, down: float) -> Site:
        across, level = layout.centres[number]
        return Site(ids[number], index, pen.point(across, level + down))

    for number, node in tree.nodes.items():
        ids[number] = shapes.last_id + 1
        nodes.append(_node(tree, node, layout.centres[number], pen))
        start = site(node.parent, _BOTTOM, half) if node.parent else site(0, _BOTTOM_OF_ELLIPSE, 7)
        colour, width = (palette.PATH, 3) if node.on_path else (palette.LINE, 1.2)
        yield shapes.connector("Edge", start, site(number, _TOP, -half), line(colour, width * pen.scale))
    for arrow in filter(None, (layout.links[number] for number in tree.links)):
        segments = [[pen.point(*point) for point in segment] for segment in segments_of(arrow.curve)]
        yield shapes.curve("Node-link", segments, line(palette.LINK, 1.6 * pen.scale, True, True))
    # Last, so that they cover the ends of the lines.
    yield from nodes


def _node(tree: Tree, node: Node, centre: Point, pen: _Pen) -> str:
    """A group, so that it moves as one. Its first shape is the one that edges are glued to."""
    layout, face, shapes = tree.layout, tree.layout.face, pen.shapes
    width, height = layout.node_width, layout.node_height
    left, top = centre[0] - width / 2, centre[1] - height / 2
    across, down = 2 * face.values_at[0], 2 * face.values_at[1]  # what the name's cell takes
    tab, inside, frame, ink = palette.NODES[node.mark]
    thickness = tree_svg.FRAMES[node.mark]
    outline = line(palette.BAD if node.dropped else frame, thickness * pen.scale, node.dropped)
    values = body(
        pen.lines(node.texts, 13, palette.INK, node.mark == "changed"), across * pen.scale, down * pen.scale
    )
    whole, radius = pen.box(left, top, width, height), 6 * pen.scale
    members = shapes.shape("Values", whole, "roundRect", fill(inside) + outline, values, radius)
    name = body(pen.lines(face.lines(node.item), face.name_size, ink, True))
    name_cell = pen.box(left + 1, top + 1, (across or width) - 2, (down or height) - 2)
    members += shapes.shape("Item", name_cell, "roundRect", fill(tab) + NO_LINE, name, radius * 0.8)
    if node.dropped:
        members += shapes.shape(
            "Pruned", pen.box(left - 9, top - 9, 20, 20), "mathMultiply", fill(palette.BAD) + NO_LINE
        )
        whole = pen.box(left - 9, top - 9, width + 9, height + 9)
    return shapes.group(f"Node {node.item}", whole, members)


def _table(table: Table, rows: Sequence[Row], pen: _Pen) -> Iterator[str]:
    widths = [right - left for left, right in pairwise(table_svg.edges(table))] + [SIGN] * table.shape.signed
    lines: list[tuple[float, str]] = []

    def one(
        rules: tuple[str, str], text: str, column: int, ink: str, bold: bool, mark: str = "", span: str = ""
    ) -> str:
        words = pen.lines(text.split("\n"), 14, ink, bold, "r" if table.aligns_right(column) else "l")
        return cell(words, 3 * pen.scale, palette.FILLS.get(mark), rules, span)

    if table.columns:
        rules = palette.INK, palette.LINE
        heads = enumerate([*table.columns, *[""] * table.shape.signed])
        lines.append((ROW, "".join(one(rules, head, column, palette.SOFT, True) for column, head in heads)))
    between = palette.NAMED["rule"] * table.wordy
    above = [palette.LINE if row is rows[0] or row.state == "total" else between for row in rows]
    for row, rules in zip(rows, pairwise([*above, palette.LINE]), strict=True):
        if row.gap:
            cells = one(rules, row.texts[0], 0, palette.SOFT, False, span=f'gridSpan="{len(widths)}"')
            cells += one(rules, "", 0, palette.SOFT, False, span='hMerge="1"') * (len(widths) - 1)
        else:
            filled, cells = row.filled_cells(table.shape.signed), ""
            filled[len(row.texts) : len(row.texts)] = [("", row.mark)] * (len(widths) - len(filled))
            for column, (text, mark) in enumerate(filled):
                is_sign = table.shape.signed and column == len(widths) - 1
                ink = palette.STATES.get(row.state, palette.INK) if is_sign else palette.INK
                bold = not column or mark == "changed" or row.state == "total"
                cells += one(rules, text, column, ink, bold, mark)
        lines.append((ROW * row.lines, cells))
    if lines:
        box = pen.box(0, 0, sum(widths), sum(height for height, _ in lines))
        scaled = ((height * pen.scale, cells) for height, cells in lines)
        yield pen.shapes.table(table.title, box, (width * pen.scale for width in widths), scaled)
    if table.shape.longest_bar:
        yield from _bars(table, rows, sum(widths), pen)


def _bars(table: Table, rows: Sequence[Row], left: float, pen: _Pen) -> Iterator[str]:
    unit = BAR / table.shape.longest_bar
    for number, row in enumerate(rows, 1):
        if row.bar:
            style = fill(palette.STATES.get(row.state, palette.PATH)) + NO_LINE
            yield pen.shapes.shape(
                "Bar", pen.box(left, number * ROW + 4, unit * row.bar, ROW - 8), "rect", style
            )
    ends = (Site(0, 0, pen.point(left + unit, y * ROW)) for y in (1, len(rows) + 1))
    yield pen.shapes.connector("Minsup", next(ends), next(ends), line(palette.INK, 1.5 * pen.scale, True))
    label = pen.box(left + max(unit, 16) - 30, 0, 60, ROW)
    yield pen.shapes.text("Minsup’s name", label, pen.lines(["minsup"], 14, palette.SOFT, True))
