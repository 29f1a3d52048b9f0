"""A table in SVG, as the player draws it. A long one runs on in blocks, side by side."""

from collections.abc import Sequence
from itertools import accumulate

from walkthroughs.export.scene import Row, Table
from walkthroughs.export.svg import box, moved, stroke, text
from walkthroughs.steps.geometry import palette

ROW = 20
GUTTER = 18
_FONT, _LETTER, _PADDING = 14, 7.4, 5
_SIGN, _BAR, _LEAST_WIDTH = 20, 150, 130

Blocks = Sequence[Sequence[Row]]


def block_width(table: Table) -> float:
    return _edges(table)[-1] + _extras(table)


def size(table: Table, blocks: Blocks) -> tuple[float, float]:
    lines = bool(table.columns) + len(blocks[0])
    return len(blocks) * (block_width(table) + GUTTER) - GUTTER, lines * ROW + 1


def draw(table: Table, blocks: Blocks) -> str:
    step = block_width(table) + GUTTER
    return "\n".join(moved(_block(table, rows), position * step, 0) for position, rows in enumerate(blocks))


def _extras(table: Table) -> float:
    return _SIGN * table.shape.signed + _BAR * bool(table.shape.longest_bar)


def _edges(table: Table) -> list[float]:
    widths = [2 * _PADDING + _LETTER * letters for letters in table.shape.letters or (0,)]
    widths[0] += max(0, _LEAST_WIDTH - _extras(table) - sum(widths))
    return [0, *accumulate(widths)]


def _block(table: Table, rows: Sequence[Row]) -> str:
    edges, width, top = _edges(table), block_width(table), ROW * bool(table.columns)
    bottom = top + ROW * len(rows)
    parts = [moved(_row(table, row, edges, width), 0, top + line * ROW) for line, row in enumerate(rows)]
    parts += (
        _cell(table, name, column, edges, palette.SOFT, True) for column, name in enumerate(table.columns)
    )
    parts.append(stroke(f"M0 {top}H{width:.1f}M0 {bottom}H{width:.1f}", palette.LINE))
    parts.append(stroke(f"M0 0H{width:.1f}", palette.INK, 1.5))
    if table.shape.longest_bar:
        x = width - _BAR + _BAR / table.shape.longest_bar
        parts.append(stroke(f"M{x:.1f} {top}V{bottom}", palette.INK, 1.5, "4 3"))
        parts.append(text("minsup", max(x, width - _BAR + 16), ROW / 2, _FONT, "middle", palette.SOFT, True))
    return "\n".join(parts)


def _row(table: Table, row: Row, edges: Sequence[float], width: float) -> str:
    if row.gap:
        return text(row.texts[0], _PADDING, ROW / 2, _FONT - 1, fill=palette.SOFT)
    parts = []
    if row.mark and (row.mark == "changed" or not any(row.cells)):
        parts.append(box(0, 0, width, ROW, palette.FILLS[row.mark]))
    if row.mark:
        parts.append(box(0, 0, 3, ROW, palette.NODES[row.mark][0]))
    if row.state == "total":
        parts.append(stroke(f"M0 0H{width:.1f}", palette.LINE))
    for column, (words, mark) in enumerate(zip(row.texts, row.cells, strict=True)):
        left, right = edges[column : column + 2]
        if mark == "changed":
            parts.append(
                box(left + 1, 1, right - left - 2, ROW - 2, palette.CHANGE_FILL, rx=3, stroke=palette.CHANGE)
            )
        elif mark:
            parts.append(box(left, 0, right - left, ROW, palette.PATH_FILL))
            parts.append(
                stroke(f"M{left + _PADDING:.1f} {ROW - 2.5}H{right - _PADDING:.1f}", palette.PATH, 0.8)
            )
        bold = not column or "changed" in (mark, row.mark) or row.state == "total"
        parts.append(_cell(table, words, column, edges, palette.INK, bold))
    colour = palette.STATES.get(row.state, palette.PATH)
    parts.append(text(row.sign, edges[-1] + _SIGN / 2, ROW / 2, _FONT, "middle", colour, True))
    if row.bar:
        parts.append(box(width - _BAR, 4, _BAR * row.bar / table.shape.longest_bar, ROW - 8, colour))
    return "".join(parts)


def _cell(table: Table, words: str, column: int, edges: Sequence[float], fill: str, bold: bool) -> str:
    if column and table.columns:
        return text(words, edges[column + 1] - _PADDING, ROW / 2, _FONT, "end", fill, bold)
    return text(words, edges[column] + _PADDING + 1, ROW / 2, _FONT, "start", fill, bold)
