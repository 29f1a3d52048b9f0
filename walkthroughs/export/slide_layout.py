"""Fits a scene's trees and tables to a slide."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, inf
from statistics import fmean

from walkthroughs.export import table_svg, tree_svg
from walkthroughs.export.panels import GAP, HEADING, Panel, heading_width, in_a_row, split
from walkthroughs.export.panes import Pane, Table, Tree
from walkthroughs.export.scene import Scene
from walkthroughs.export.table_svg import GUTTER, ROW

WIDTH, HEIGHT = 904, 376  # of the room for trees and tables, in points
LEGIBLE = 0.55  # a scale at which a node's values are about 7 points high
_ROOMY = 0.75  # below this scale, room is found for a tree
_WORTH_ITS_ROOM = 0.65
_UNREADABLE = 0.4  # even from nearby
_SIDE, _SIDE_SCALE, _STAGE_SCALE = 0.28 * WIDTH, 1.1, 1.5
_LEAST_TREE = 190
_ROW_GAP = 6
_LEAF = 1.3  # the room that a tree takes for each leaf, in node widths
_SOURCE_SHARE = 0.3  # the least that a projection leaves to the tree that it comes from
_SHARES = {Tree: 0.56, Table: 0.44}  # fixed, since the table beside a tree differs at each step
_LINES = (HEIGHT - HEADING) // ROW - 1  # of a table at its own size


def fitted(scene: Scene) -> list[Panel]:
    """Sizes follow from each view's whole history, so a tree keeps its place from slide to slide."""
    if scene.projects and scene.side is not None:
        return _projection(scene, _aside(scene.side))
    panels = _usual(scene)
    return panels if _smallest(panels) >= LEGIBLE else _rearranged(panels)


def _usual(scene: Scene) -> list[Panel]:
    if scene.side is None:
        if scene.data is None:
            return in_a_row(list(map(_readable, _stage(scene.stage, WIDTH))))
        each = (WIDTH + GAP) / len(scene.panes) - GAP
        return in_a_row([_fit(pane, each, _STAGE_SCALE) for pane in scene.panes])
    side = _aside(scene.side)
    room = WIDTH - side.width - GAP
    stage = _stage(scene.stage, room)
    if scene.data is not None:
        spare = room - max(stage[0].taken, _LEAST_TREE) - GAP if len(stage) == 1 else 0
        # Transactions that are too long to read give their room to the tree.
        if (data := _aside(scene.data, max(spare, _SIDE))).scale >= _WORTH_ITS_ROOM:
            return _between(data, scene.stage, side)
    if len(stage) == 2 and all(isinstance(pane, Table) for pane in scene.stage):
        column = _stacked([_fit(pane, room, _STAGE_SCALE) for pane in scene.stage])
        if min((panel.scale for panel in column), default=0) > stage[0].scale:
            return [*column, replace(side, x=room + GAP)]
    return in_a_row([*map(_readable, stage), side])


def _between(data: Panel, panes: Sequence[Pane], side: Panel) -> list[Panel]:
    """A wide tree gets more room if the two tables can share a column."""
    stage = _stage(panes, WIDTH - data.width - side.width - 2 * GAP)
    cramped = all(isinstance(panel.pane, Tree) and panel.scale < _ROOMY for panel in stage)
    if cramped and (column := _stacked([data, side])):
        stage = _stage(panes, WIDTH - column[0].width - GAP)
        return [*in_a_row([column[0], *map(_readable, stage)]), column[1]]
    return in_a_row([data, *map(_readable, stage), side])


def _projection(scene: Scene, header: Panel) -> list[Panel]:
    """The source is always there. If it must, it keeps fewer paths, and last of all is drawn smaller."""
    source, *stages = (pane for pane in scene.stage if isinstance(pane, Tree))
    # Of the trees before and after pruning, the second matters more.
    made, with_base = stages[-1], [] if scene.base is None else _stacked([header, _aside(scene.base)])
    for trees in ([source, *stages], [source, made]):
        for column in filter(None, [with_base, [header]]):
            if (panels := _beside(trees, column))[0].scale >= _ROOMY:
                return panels
    room = WIDTH - header.width - 2 * GAP
    for width in (inf, room / 2):
        best = _rearranged(_beside([part := _part(source, width), made], [header]))
        # Paths that are not in use are not worth a small header table.
        if _smallest(best) >= LEGIBLE and best[-1].scale >= _ROOMY:
            break
    if _smallest(best) >= _UNREADABLE:
        return best
    spare = room - max(tree_svg.size(made)[0] * LEGIBLE + 1, _LEAST_TREE)
    first = _fit(part, max(spare, _SOURCE_SHARE * room), _ROOMY)
    return in_a_row([first, _readable(_fit(made, room - first.width, _ROOMY)), header])


def _part(tree: Tree, width: float) -> Tree:
    """The paths to the marked nodes, and as many of their neighbours as can be read in this width."""
    layout, marked = tree.layout, [number for number, node in tree.nodes.items() if node.mark]
    if not marked or tree_svg.size(tree)[0] * LEGIBLE <= width:
        return tree

    def leaves(kept: set[int]) -> int:
        return len(kept - {tree.nodes[number].parent for number in kept if number})

    kept, middle = tree.paths_to(marked), fmean(layout.centres[number][0] for number in marked)
    most = max(leaves(kept), width / (_ROOMY * _LEAF * layout.node_width))
    for number in sorted(tree.nodes, key=lambda n: (n not in tree.links, abs(layout.centres[n][0] - middle))):
        if leaves(more := kept | tree.paths_to([number])) > most:
            break
        kept = more
    return part if (part := tree.down_to(kept)).layout.width < layout.width else tree


def _readable(panel: Panel) -> Panel:
    if isinstance(panel.pane, Tree) and panel.scale < LEGIBLE:
        return _fit(_part(panel.pane, panel.width), panel.width, _ROOMY)
    return panel


def _beside(trees: Sequence[Tree], column: Sequence[Panel]) -> list[Panel]:
    room = WIDTH - column[0].width - GAP
    return [*in_a_row(_stage(trees, room)), *(replace(panel, x=room + GAP) for panel in column)]


def _smallest(panels: Sequence[Panel]) -> float:
    return min(panel.scale for panel in panels)


def _rearranged(panels: list[Panel]) -> list[Panel]:
    """As they are, in a row, or with two neighbours stacked: whichever has the largest smallest text."""
    row = [[panel] for panel in panels]
    ways = [row, *([*row[:n], panels[n : n + 2], *row[n + 2 :]] for n in range(len(row) - 1))]
    return max(panels, *map(_in_columns, ways), key=lambda way: sorted(round(p.scale, 3) for p in way))


def _in_columns(columns: Sequence[Sequence[Panel]]) -> list[Panel]:
    """All at the largest scale that fits. Tables then grow into the room that is left."""

    def spare_height(column: Sequence[Panel], scale: float) -> float:
        return HEIGHT + _ROW_GAP - sum(panel.top + panel.body[1] * scale + _ROW_GAP for panel in column)

    room = WIDTH - GAP * (len(columns) - 1)
    wants = [max(max(panel.body[0], heading_width(panel.pane)) for panel in column) for column in columns]
    down = (spare_height(column, 0) / sum(panel.body[1] for panel in column) for column in columns)
    scale = min(_SIDE_SCALE, room / sum(wants), *down)
    widths = [want * scale for want in wants]
    for number, column in enumerate(columns):
        if all(isinstance(panel.pane, Table) for panel in column):
            widths[number] = min(wants[number] * _SIDE_SCALE, widths[number] + room - sum(widths))
    placed, x = [], 0.0
    for column, least in zip(columns, widths, strict=True):
        width, y, spare = least * room / sum(widths), 0.0, spare_height(column, scale)
        for panel in column:
            largest = _SIDE_SCALE if isinstance(panel.pane, Table) else scale
            own = min(largest, width / panel.body[0], scale + spare / panel.body[1])
            placed.append(replace(panel, width=width, scale=own, x=x, y=y))
            y, spare = y + placed[-1].height + _ROW_GAP, spare - (own - scale) * panel.body[1]
        x += width + GAP
    return placed


def _stage(panes: Sequence[Pane], width: float) -> list[Panel]:
    """Trees share one scale, and so do tables of numbers."""
    mixed = len(set(map(type, panes))) > 1
    wordy = any(isinstance(pane, Table) and pane.wordy for pane in panes)
    wants = [
        _SHARES[type(pane)] if mixed else _wanted(pane, _LINES / _ROOMY if wordy else _LINES)
        for pane in panes
    ]
    room = width - GAP * (len(panes) - 1)
    panels = [
        _fit(pane, room * want / sum(wants), _SIDE_SCALE if mixed else _STAGE_SCALE)
        for pane, want in zip(panes, wants, strict=True)
    ]
    if wordy:
        return panels
    return [
        replace(panel, scale=min(other.scale for other in panels if type(other.pane) is type(panel.pane)))
        for panel in panels
    ]


def _aside(pane: Pane, widest: float = _SIDE) -> Panel:
    wanted = tree_svg.size(pane)[0] if isinstance(pane, Tree) else table_svg.block_width(pane)
    return _fit(pane, min(max(wanted * _SIDE_SCALE, heading_width(pane)), widest), _SIDE_SCALE)


def _stacked(tables: Sequence[Panel]) -> list[Panel]:
    """Two tables in one column. Empty if they are too long for that."""
    upper, lower = tables
    scale = (HEIGHT - 2 * HEADING - GAP / 2) / (upper.body[1] + lower.body[1])
    if scale < _ROOMY:
        return []
    upper, lower = (replace(panel, scale=min(panel.scale, scale)) for panel in (upper, lower))
    width = max(panel.body[0] * panel.scale for panel in (upper, lower))
    return [replace(upper, width=width), replace(lower, width=width, y=upper.height + GAP / 2)]


def _wanted(pane: Pane, lines: float) -> float:
    if isinstance(pane, Tree):
        return min(max(tree_svg.size(pane)[0], _LEAST_TREE), 4 * _LEAST_TREE)
    if pane.wordy:
        return table_svg.block_width(pane)
    return table_svg.block_width(pane) * min(2, max(1, ceil(len(pane) / lines)))


def _fit(pane: Pane, width: float, largest: float) -> Panel:
    panel = Panel(pane, width=width)
    if isinstance(pane, Table) and pane.wordy:
        most = min(len(pane), int(_LINES / LEGIBLE))
        while most > 3 and sum(row.lines for row in pane.rows(most)) > _LINES / LEGIBLE:
            most -= 1
        panel = replace(panel, blocks=[pane.rows(most)])
    elif isinstance(pane, Table):
        across = max(1, int((width + GUTTER) // (table_svg.block_width(pane) + GUTTER)))
        most = across * _LINES
        # A table that is only a little too long is drawn smaller, and whole.
        rows = pane.rows(len(pane) if len(pane) * _ROOMY < most else most)
        panel = replace(panel, blocks=split(rows, min(across, ceil(len(rows) / _LINES))))
    body_width, body_height = panel.body
    return replace(panel, scale=min(largest, width / body_width, (HEIGHT - panel.top) / body_height))
