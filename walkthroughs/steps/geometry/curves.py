"""A tree's edges and node-links, as SVG paths between the centres of its nodes."""

from math import cos, radians, sin
from typing import NamedTuple

Point = tuple[float, float]

_HEAD_LENGTH, _HEAD_HALF_WIDTH = 6, 3.5
_FAR = 2  # node widths


class Arrow(NamedTuple):
    curve: str
    head: str


def edge(parent: Point, child: Point, node_height: int, from_root: bool) -> str:
    (x1, y1), (x2, y2), half = parent, child, node_height / 2
    if from_root:
        return f"M{x1:g} {y1:g}Q{x2:g} {y1:g} {x2:g} {y2 - half:g}"
    return f"M{x1:g} {y1 + half:g}L{x2:g} {y2 - half:g}"


def node_link(source: Point, target: Point, node_width: int, node_height: int) -> Arrow:
    (x1, y1), (x2, y2) = source, target
    way = 1 if x2 >= x1 else -1
    if y1 == y2:
        # Within a level a link hops over its neighbours: above them going right, below them going left.
        start, end = x1 + way * round(node_width * 0.28), x2 - way * round(node_width * 0.28)
        y = y1 - way * node_height / 2
        peak, turn, angle = y - way * 11, way * 12, 70
        curve = (
            f"M{start:g} {y:g}Q{start:g} {peak:g} {start + turn:g} {peak:g}H{end - turn:g}Q{end:g} {peak:g}"
        )
    elif abs(x2 - x1) > _FAR * node_width:
        # A straight course would pass behind other nodes, so it keeps to the gaps between them.
        down = 1 if y2 > y1 else -1
        start, end = x1 + way * round(node_width * 0.28), x2 - way * node_width / 2
        leaving, side, y, angle = y1 + down * node_height / 2, end - way * 9, y2, 0
        gap = leaving + down * 9
        curve = (
            f"M{start:g} {leaving:g}Q{start:g} {gap:g} {start + way * 12:g} {gap:g}H{side - way * 8:g}"
            f"Q{side:g} {gap:g} {side:g} {gap + down * 8:g}L{side:g} {y - down * 6:g}Q{side:g} {y:g}"
        )
    else:
        start, end = x1 + way * node_width / 2, x2 - way * node_width / 2
        y, bend, angle = y2, way * max(14, abs(end - start) / 2), 0
        curve = f"M{start:g} {y1:g}C{start + bend:g} {y1:g} {end - bend:g} {y:g}"
    return Arrow(f"{curve} {end:g} {y:g}", f"M{end:g} {y:g}{_head(angle + 180 * (way < 0))}")


def _head(degrees: int) -> str:
    """From the tip, in relative moves."""
    across, down = cos(radians(degrees)), sin(radians(degrees))
    back_x, back_y = -_HEAD_LENGTH * across, -_HEAD_LENGTH * down
    side_x, side_y = -_HEAD_HALF_WIDTH * down, _HEAD_HALF_WIDTH * across
    return f"l{back_x - side_x:.1f} {back_y - side_y:.1f} {2 * side_x:.1f} {2 * side_y:.1f}z"
