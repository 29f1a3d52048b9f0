"""Where a scene's trees and tables stand: at their own size in a picture, or fitted to a slide."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, isqrt

from walkthroughs.export import table_svg, tree_svg
from walkthroughs.export.scene import Pane, Row, Scene, Table, Tree
from walkthroughs.export.svg import moved, text
from walkthroughs.export.table_svg import GUTTER, ROW, Blocks
from walkthroughs.steps.geometry import palette
from walkthroughs.steps.geometry.tree_layout import text_width

HEADING = 26
LEGEND = 16
LEGIBLE = 0.55  # a scale at which a node's values are about 7 points high
MOST_TRANSACTIONS = 24  # beside a picture; they are there for context, and may be thousands
_GAP = 26
_TITLE, _TITLE_LETTER, _LEGEND_LETTER = 15, 7.4, 6.2
_SIDE_SHARE, _SIDE_SCALE, _STAGE_SCALE = 0.28, 1.1, 1.5
_LEAST_TREE, _TALLY = 190, 42
_ROOMY = 0.75  # below this scale, room is found for a tree
_WORTH_ITS_ROOM = 0.65
_SHARES = {Tree: 0.56, Table: 0.44}  # fixed, since the table beside a tree differs at each step


@dataclass(frozen=True)
class Panel:
    """A pane with its heading. `width` is the room that it has, and only the body is scaled."""

    pane: Pane
    blocks: Blocks = ()
    width: float = 0
    scale: float = 1
    x: float = 0
    y: float = 0

    @property
    def body(self) -> tuple[float, float]:
        pane = self.pane
        return tree_svg.size(pane) if isinstance(pane, Tree) else table_svg.size(pane, self.blocks)

    @property
    def top(self) -> float:
        return HEADING + LEGEND * isinstance(self.pane, Tree)

    @property
    def height(self) -> float:
        return self.top + self.body[1] * self.scale

    @property
    def shortened(self) -> bool:
        return any(row.gap for block in self.blocks for row in block)

    def svg(self) -> str:
        pane, drawn = self.pane, self.body[0] * self.scale
        size = _TITLE * min(1, self.width / _heading_width(pane))
        if isinstance(pane, Tree):
            middle = self.width / 2
            heading = text(pane.title, middle, 10, size, "middle", bold=True)
            heading += text(pane.legend, middle, 29, size * 0.85, "middle", palette.SOFT)
            body = moved(tree_svg.draw(pane), middle - drawn / 2, self.top, self.scale)
            return moved(heading + body, self.x, self.y)
        taken = min(self.width, max(drawn, _heading_width(pane)))
        heading = text(pane.title, 0, 10, size, bold=True)
        for position, (sign, number) in enumerate(reversed(pane.tally.items())):
            # Apart, or a viewer that takes the sign from another font takes the digits from it too.
            x = taken - 13 - position * _TALLY * size / _TITLE
            heading += text(str(number), x, 10, size * 0.85, "end", palette.SOFT)
            heading += text(sign, x + 2, 10, size * 0.85, "start", palette.SOFT)
        body = moved(table_svg.draw(pane, self.blocks), 0, self.top, self.scale)
        return moved(heading + body, self.x + (self.width - taken) / 2, self.y)


def natural(panes: Sequence[Pane], data: Table | None = None) -> list[Panel]:
    """Side by side and unscaled. Of all the tables, only `data` may be shortened."""
    panels = [Panel(pane, () if isinstance(pane, Tree) else _blocks(pane, pane is data)) for pane in panes]
    return _in_a_row([replace(p, width=max(p.body[0], _heading_width(p.pane))) for p in panels])


def _blocks(table: Table, shorten: bool) -> Blocks:
    if shorten:
        return [table.rows(MOST_TRANSACTIONS)]
    # This keeps a long table about as wide as it is high.
    lines = max(MOST_TRANSACTIONS, isqrt(8 * len(table)))
    return _split(table.rows(len(table)), ceil(len(table) / lines))


def fitted(scene: Scene, width: float, height: float) -> list[Panel]:
    """Sizes follow from each view's whole history, so a tree keeps its place from slide to slide."""
    if scene.data is not None and scene.side is None:
        each = (width + _GAP) / len(scene.panes) - _GAP
        return _in_a_row([_fit(pane, each, height, _STAGE_SCALE) for pane in scene.panes])
    left, right = ([_aside(p, width, height)] if p is not None else [] for p in (scene.data, scene.side))
    # Transactions that are too long to read give their room to the tree.
    left = [panel for panel in left if panel.scale >= _WORTH_ITS_ROOM]
    room = width - sum(panel.width + _GAP for panel in left + right)
    stage = _stage(scene.stage, room, height)
    if all(isinstance(pane, Table) for pane in scene.stage) and len(stage) == 2 and not left:
        column = _stacked([_fit(pane, room, height, _STAGE_SCALE) for pane in scene.stage], height)
        if min((panel.scale for panel in column), default=0) > stage[0].scale:
            return [*column, *(replace(panel, x=room + _GAP) for panel in right)]
    cramped = all(isinstance(panel.pane, Tree) and panel.scale < _ROOMY for panel in stage)
    if cramped and len(stage) > 1 and scene.sums_up:
        # The end of a projection is about the tree that it made, unless nothing is left of that.
        made = [pane for pane in scene.stage if isinstance(pane, Tree) and pane.nodes]
        stage = _stage(made[-1:], room, height)
    elif cramped and len(stage) > 1 and stage[0].scale < LEGIBLE:
        stage = _stage([pane for pane in scene.stage if _changes(pane)] or scene.stage, room, height)
    if cramped and left and right and (column := _stacked(left + right, height)):
        upper, *stage = _in_a_row([column[0], *_stage(scene.stage, width - column[0].width - _GAP, height)])
        return [upper, column[1], *(_zoomed(panel, height) for panel in stage)]
    return _in_a_row([*left, *(_zoomed(panel, height) for panel in stage), *right])


def _changes(pane: Pane) -> bool:
    return isinstance(pane, Tree) and any(node.mark == "changed" for node in pane.nodes.values())


def _zoomed(panel: Panel, height: float) -> Panel:
    """Like the player, close in on the marked nodes of a tree that is too wide to read, and say so."""
    tree = panel.pane
    if not isinstance(tree, Tree) or panel.scale >= LEGIBLE:
        return panel
    layout = tree.layout
    marked = [layout.centres[number][0] for number, node in tree.nodes.items() if node.mark == "changed"]
    if marked:
        first, last = min(marked) - layout.node_width, max(marked) + layout.node_width
        scale = min(_ROOMY, (height - panel.top) / panel.body[1])
        span = max(panel.width / scale - 2 * tree_svg.MARGIN, last - first)
        if span < layout.width:
            # The window moves in strides, so that it stays put for as long as it can.
            stride = span / 3
            left = min(max(round((first + last - span) / 2 / stride) * stride, last - span), first)
            left = min(max(left, -1), layout.width + 1 - span)
            tree = replace(tree, window=(left, left + span))
            if len(tree.shown) < len(tree.nodes):
                tree = replace(tree, legend=f"showing {len(tree.shown)} of {len(tree.nodes)} nodes")
    return _fit(tree, panel.width, height, _ROOMY, panel.x)


def _stage(panes: Sequence[Pane], width: float, height: float) -> list[Panel]:
    """Trees share one scale, and so do tables."""
    mixed = len(set(map(type, panes))) > 1
    wants = [_SHARES[type(pane)] if mixed else _wanted(pane, height) for pane in panes]
    room = width - _GAP * (len(panes) - 1)
    panels = [
        _fit(pane, room * want / sum(wants), height, _SIDE_SCALE if mixed else _STAGE_SCALE)
        for pane, want in zip(panes, wants, strict=True)
    ]
    return [
        replace(panel, scale=min(other.scale for other in panels if type(other.pane) is type(panel.pane)))
        for panel in panels
    ]


def _aside(pane: Pane, width: float, height: float) -> Panel:
    wanted = tree_svg.size(pane)[0] if isinstance(pane, Tree) else table_svg.block_width(pane)
    return _fit(
        pane, min(max(wanted * _SIDE_SCALE, _heading_width(pane)), width * _SIDE_SHARE), height, _SIDE_SCALE
    )


def _stacked(tables: Sequence[Panel], height: float) -> list[Panel]:
    """Two tables in one column. Empty if they are too long for that."""
    upper, lower = tables
    scale = (height - 2 * HEADING - _GAP / 2) / (upper.body[1] + lower.body[1])
    if scale < _ROOMY:
        return []
    upper, lower = (replace(panel, scale=min(panel.scale, scale)) for panel in (upper, lower))
    width = max(panel.body[0] * panel.scale for panel in (upper, lower))
    return [replace(upper, width=width), replace(lower, width=width, y=upper.height + _GAP / 2)]


def _wanted(pane: Pane, height: float) -> float:
    if isinstance(pane, Tree):
        return min(max(tree_svg.size(pane)[0], _LEAST_TREE), 4 * _LEAST_TREE)
    return table_svg.block_width(pane) * min(2, max(1, ceil(len(pane) / _lines(height))))


def _lines(height: float) -> int:
    return int((height - HEADING) // ROW) - 1


def _fit(pane: Pane, width: float, height: float, largest: float, x: float = 0) -> Panel:
    panel = Panel(pane, width=width, x=x)
    if isinstance(pane, Table):
        across = max(1, int((width + GUTTER) // (table_svg.block_width(pane) + GUTTER)))
        rows = pane.rows(across * _lines(height))
        panel = replace(panel, blocks=_split(rows, ceil(len(rows) / _lines(height))))
    body_width, body_height = panel.body
    return replace(panel, scale=min(largest, width / body_width, (height - panel.top) / body_height))


def _split(rows: Sequence[Row], parts: int) -> Blocks:
    if not rows:
        return [rows]
    each = ceil(len(rows) / parts)
    return [rows[start : start + each] for start in range(0, len(rows), each)]


def _in_a_row(panels: Sequence[Panel]) -> list[Panel]:
    placed: list[Panel] = []
    for panel in panels:
        placed.append(replace(panel, x=placed[-1].x + placed[-1].width + _GAP if placed else 0))
    return placed


def _heading_width(pane: Pane) -> float:
    title = _TITLE_LETTER * text_width(pane.title)
    if isinstance(pane, Tree):
        return max(title, _LEGEND_LETTER * text_width(pane.legend))
    return title + _TALLY * len(pane.tally)
