"""Where a scene's trees and tables stand: at their own size in a picture, or fitted to a slide."""

from collections.abc import Iterator, Sequence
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
_SOURCE_SHARE = 0.3  # the least that a projection leaves to the tree that it comes from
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

    @property
    def title_size(self) -> float:
        return _TITLE * min(1, self.width / _heading_width(self.pane))

    @property
    def taken(self) -> float:
        """Of its room. A table starts where its heading does."""
        drawn = self.body[0] * self.scale
        return (
            drawn if isinstance(self.pane, Tree) else min(self.width, max(drawn, _heading_width(self.pane)))
        )

    @property
    def indent(self) -> float:
        return (self.width - self.taken) / 2

    def texts(self) -> Iterator[str]:
        pane = self.pane
        yield pane.title
        if isinstance(pane, Tree):
            yield from (text for node in pane.shown.values() for text in (node.item, *node.texts))
        else:
            yield from pane.columns
            yield from (text for block in self.blocks for row in block for text in row.texts if text)

    def svg(self) -> str:
        pane, size = self.pane, self.title_size
        if isinstance(pane, Tree):
            middle = self.width / 2
            heading = text(pane.title, middle, 10, size, "middle", bold=True)
            heading += text(pane.legend, middle, 29, size * 0.85, "middle", palette.SOFT)
            body = moved(tree_svg.draw(pane), self.indent, self.top, self.scale)
            return moved(heading + body, self.x, self.y)
        heading = text(pane.title, 0, 10, size, bold=True)
        for position, (sign, number) in enumerate(reversed(pane.tally.items())):
            # Apart, or a viewer that takes the sign from another font takes the digits from it too.
            x = self.taken - 13 - position * _TALLY * size / _TITLE
            heading += text(str(number), x, 10, size * 0.85, "end", palette.SOFT)
            heading += text(sign, x + 2, 10, size * 0.85, "start", palette.SOFT)
        body = moved(table_svg.draw(pane, self.blocks), 0, self.top, self.scale)
        return moved(heading + body, self.x + self.indent, self.y)


def natural(panes: Sequence[Pane], data: Table | None = None) -> list[Panel]:
    """Side by side and unscaled. Of all the tables, only `data` may be shortened."""
    panels = [Panel(pane, () if isinstance(pane, Tree) else _blocks(pane, pane is data)) for pane in panes]
    return _in_a_row([replace(p, width=max(p.body[0], _heading_width(p.pane))) for p in panels])


def _blocks(table: Table, shorten: bool) -> Blocks:
    if shorten:
        return [table.rows(MOST_TRANSACTIONS)]
    if table.wordy:
        return [table.rows(len(table))]
    # This keeps a long table about as wide as it is high.
    lines = max(MOST_TRANSACTIONS, isqrt(8 * len(table)))
    return _split(table.rows(len(table)), ceil(len(table) / lines))


def fitted(scene: Scene, width: float, height: float) -> list[Panel]:
    """Sizes follow from each view's whole history, so a tree keeps its place from slide to slide."""
    if scene.projects and scene.side is not None:
        return _projection(scene, _aside(scene.side, width, height), width, height)
    if scene.data is not None and scene.side is None:
        each = (width + _GAP) / len(scene.panes) - _GAP
        return _in_a_row([_fit(pane, each, height, _STAGE_SCALE) for pane in scene.panes])
    left, right = ([_aside(p, width, height)] if p is not None else [] for p in (scene.data, scene.side))
    # Transactions that are too long to read give their room to the tree.
    left = [panel for panel in left if panel.scale >= _WORTH_ITS_ROOM]
    room = width - sum(panel.width + _GAP for panel in left + right)
    stage = _stage(scene.stage, room, height)
    if (
        all(isinstance(pane, Table) and not pane.wordy for pane in scene.stage)
        and len(stage) == 2
        and not left
    ):
        column = _stacked([_fit(pane, room, height, _STAGE_SCALE) for pane in scene.stage], height)
        if min((panel.scale for panel in column), default=0) > stage[0].scale:
            return [*column, *(replace(panel, x=room + _GAP) for panel in right)]
    cramped = all(isinstance(panel.pane, Tree) and panel.scale < _ROOMY for panel in stage)
    if cramped and left and right and (column := _stacked(left + right, height)):
        upper, *stage = _in_a_row([column[0], *_stage(scene.stage, width - column[0].width - _GAP, height)])
        return [upper, column[1], *(_zoomed(panel, height) for panel in stage)]
    return _in_a_row([*left, *(_zoomed(panel, height) for panel in stage), *right])


def _projection(scene: Scene, header: Panel, width: float, height: float) -> list[Panel]:
    """The source is always there. If it must, it keeps fewer paths, and last of all is drawn smaller."""
    source, *made = (pane for pane in scene.stage if isinstance(pane, Tree))
    # Of the trees before and after pruning, the second matters more, unless nothing is left of it.
    made = [tree for tree in made if tree.nodes] or made[:1]

    def beside(trees: Sequence[Tree], column: Sequence[Panel]) -> list[Panel]:
        room = width - column[0].width - _GAP
        return [*_in_a_row(_stage(trees, room, height)), *(replace(p, x=room + _GAP) for p in column)]

    with_base = [] if scene.base is None else _stacked([header, _aside(scene.base, width, height)], height)
    for trees in ([source, *made], [source, made[-1]]):
        for column in filter(None, [with_base, [header]]):
            if (panels := beside(trees, column))[0].scale >= _ROOMY:
                return panels
    on_path = [number for number, node in source.nodes.items() if node.on_path]
    for ends in (source.nodes, source.links, on_path):
        part = source if len(ends) == len(source.nodes) else _counted(source.down_to(ends))
        panels = beside([part, made[-1]], [header])
        others = (arrange([part, made[-1]], header, width, height) for arrange in (_header_below, _one_above))
        best = max(filter(None, [panels, *others]), key=lambda arranged: arranged[0].scale)
        if best[0].scale >= LEGIBLE:
            return best
    if uneven := _header_below([part, made[-1]], header, width, height, source_gives_way=True):
        return uneven
    return _in_a_row([*_uneven([part, made[-1]], width - header.width - _GAP, height), header])


def _uneven(trees: Sequence[Tree], width: float, height: float) -> list[Panel]:
    """The source gives way until the projected tree can be read."""
    source, made = trees
    spare = width - _GAP - tree_svg.size(made)[0] * LEGIBLE - 1
    first = _fit(source, min(max(spare, _SOURCE_SHARE * width), width / 2), height, _ROOMY)
    return [
        _zoomed(panel, height) for panel in (first, _fit(made, width - _GAP - first.width, height, _ROOMY))
    ]


def _header_below(
    trees: Sequence[Tree], header: Panel, width: float, height: float, source_gives_way: bool = False
) -> list[Panel]:
    """A wide tree is seldom high, and leaves room below it. Empty if it does not."""
    widths = [max(tree_svg.size(tree)[0], _LEAST_TREE) for tree in trees]
    fits = [
        _fit(tree, (width - _GAP) * own / sum(widths), height, _ROOMY)
        for tree, own in zip(trees, widths, strict=True)
    ]
    even = [replace(panel, scale=min(other.scale for other in fits)) for panel in fits]
    source, made = _in_a_row(_uneven(trees, width, height) if source_gives_way else even)
    top = made.height + _GAP / 2
    scale = min(header.scale, (height - top - header.top) / header.body[1])
    if scale < LEGIBLE or header.width > made.width:
        return []
    return [source, made, replace(header, scale=scale, x=made.x, y=top, width=made.width)]


def _one_above(trees: Sequence[Tree], header: Panel, width: float, height: float) -> list[Panel]:
    room = width - header.width - _GAP
    upper, lower = (_fit(tree, room, height, 1) for tree in trees)
    scale = min(upper.scale, lower.scale, (height - 2 * upper.top) / (upper.body[1] + lower.body[1]))
    upper = replace(upper, scale=scale)
    return [upper, replace(lower, scale=scale, y=upper.height), replace(header, x=room + _GAP)]


def _counted(tree: Tree) -> Tree:
    legend = f"showing {len(tree.shown)} of {len(tree.nodes) + tree.left_out} nodes"
    return replace(tree, legend=legend) if tree.is_part else tree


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
            tree = _counted(replace(tree, window=(left, left + span)))
    return _fit(tree, panel.width, height, _ROOMY, panel.x)


def _stage(panes: Sequence[Pane], width: float, height: float) -> list[Panel]:
    """Trees share one scale, and so do tables of numbers."""
    mixed = len(set(map(type, panes))) > 1
    wordy = any(isinstance(pane, Table) and pane.wordy for pane in panes)
    wants = [
        _SHARES[type(pane)] if mixed else _wanted(pane, height / _ROOMY if wordy else height)
        for pane in panes
    ]
    room = width - _GAP * (len(panes) - 1)
    panels = [
        _fit(pane, room * want / sum(wants), height, _SIDE_SCALE if mixed else _STAGE_SCALE)
        for pane, want in zip(panes, wants, strict=True)
    ]
    if wordy:
        return panels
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
    if pane.wordy:
        return table_svg.block_width(pane)
    return table_svg.block_width(pane) * min(2, max(1, ceil(len(pane) / _lines(height))))


def _lines(height: float) -> int:
    return int((height - HEADING) // ROW) - 1


def _fit(pane: Pane, width: float, height: float, largest: float, x: float = 0) -> Panel:
    panel = Panel(pane, width=width, x=x)
    if isinstance(pane, Table) and pane.wordy:
        most = min(len(pane), int(_lines(height) / LEGIBLE))
        while most > 3 and sum(row.lines for row in pane.rows(most)) > _lines(height) / LEGIBLE:
            most -= 1
        panel = replace(panel, blocks=[pane.rows(most)])
    elif isinstance(pane, Table):
        across = max(1, int((width + GUTTER) // (table_svg.block_width(pane) + GUTTER)))
        most = across * _lines(height)
        # A table that is only a little too long is drawn smaller, and whole.
        rows = pane.rows(len(pane) if len(pane) * _ROOMY < most else most)
        panel = replace(panel, blocks=_split(rows, min(across, ceil(len(rows) / _lines(height)))))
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
