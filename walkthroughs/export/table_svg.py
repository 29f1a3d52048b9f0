"""A table in SVG, as the player draws it. A long one runs on in blocks, side by side."""

from collections.abc import Sequence
from itertools import accumulate

from walkthroughs.export.panes import Row, Table
from walkthroughs.export.svg import box, moved, stroke, text
from walkthroughs.steps.geometry import palette

ROW = 20
GUTTER = 18
_FONT, _LETTER, _PADDING = 14, 7.4, 5
SIGN, BAR, _LEAST_WIDTH = 20, 150, 130

Blocks = Sequence[Sequence[Row]]


def block_width(table: Table) -> float:
    return edges(table)[-1] + _extras(table)


def size(table: Table, blocks: Blocks) -> tuple[float, float]:
    lines = bool(table.columns) + max(sum(row.lines for row in block) for block in blocks)
    return len(blocks) * (block_width(table) + GUTTER) - GUTTER, lines * ROW + 1


def draw(table: Table, blocks: Blocks) -> str:
    step = block_width(table) + GUTTER
    return "\n".join(moved(_block(table, rows), position * step, 0) for position, rows in enumerate(blocks))


def _extras(table: Table) -> float:
    return SIGN * table.shape.signed + BAR * bool(table.shape.longest_bar)


def edges(table: Table) -> list[float]:
    widths = [2 * _PADDING + _LETTER * letters for letters in table.shape.letters or (0,)]
    widths[0] += max(0, _LEAST_WIDTH - _extras(table) - sum(widths))
    return [0, *accumulate(widths)]


def _block(table: Table, rows: Sequence[Row]) -> str:
    sides, width, top = edges(table), block_width(table), ROW * bool(table.columns)
    *tops, bottom = accumulate((ROW * row.lines for row in rows), initial=top)
    parts = [moved(_row(table, row, sides, width), 0, y) for y, row in zip(tops, rows, strict=True)]
    parts += (
        _cell(table, name, column, sides, palette.SOFT, True) for column, name in enumerate(table.columns)
    )
    parts.append(stroke(f"M0 {top}H{width:.1f}M0 {bottom}H{width:.1f}", palette.LINE))
    parts.append(stroke(f"M0 0H{width:.1f}", palette.INK, 1.5))
    if table.shape.longest_bar:
        x = width - BAR + BAR / table.shape.longest_bar
        parts.append(stroke(f"M{x:.1f} {top}V{bottom}", palette.INK, 1.5, "4 3"))
        parts.append(text("minsup", max(x, width - BAR + 16), ROW / 2, _FONT, "middle", palette.SOFT, True))
    return "\n".join(parts)


def _row(table: Table, row: Row, sides: Sequence[float], width: float) -> str:
    if row.gap:
        return text(row.texts[0], _PADDING, ROW / 2, _FONT - 1, fill=palette.SOFT)
    parts = []
    if row.mark and (row.mark == "changed" or not any(row.cells)):
        parts.append(box(0, 0, width, ROW * row.lines, palette.FILLS[row.mark]))
    if row.mark:
        parts.append(box(0, 0, 3, ROW * row.lines, palette.NODES[row.mark][0]))
    if row.state == "total" or table.wordy:
        parts.append(stroke(f"M0 0H{width:.1f}", palette.NAMED["rule"] if table.wordy else palette.LINE))
    for column, (words, mark) in enumerate(zip(row.texts, row.cells, strict=True)):
        left, right = sides[column : column + 2]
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
        parts.append(_cell(table, words, column, sides, palette.INK, bold))
    colour = palette.STATES.get(row.state, palette.PATH)
    parts.append(text(row.sign, sides[-1] + SIGN / 2, ROW / 2, _FONT, "middle", colour, True))
    if row.bar:
        parts.append(box(width - BAR, 4, BAR * row.bar / table.shape.longest_bar, ROW - 8, colour))
    return "".join(parts)


def _cell(table: Table, words: str, column: int, sides: Sequence[float], fill: str, bold: bool) -> str:
    right = table.aligns_right(column)
    x, anchor = (sides[column + 1] - _PADDING, "end") if right else (sides[column] + _PADDING + 1, "start")
    return "".join(
        text(line, x, (number + 0.5) * ROW, _FONT, anchor, fill, bold)
        for number, line in enumerate(words.split("\n"))
    )
