"""A tree or a table under its heading, with a place and a scale."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil, isqrt

from walkthroughs.export import table_svg, tree_svg
from walkthroughs.export.panes import Pane, Row, Table, Tree
from walkthroughs.export.svg import moved, text
from walkthroughs.export.table_svg import Blocks
from walkthroughs.steps.geometry import palette
from walkthroughs.steps.geometry.tree_layout import text_width

HEADING, LEGEND, GAP = 26, 16, 26
_MOST_TRANSACTIONS = 24  # beside a picture; they are there for context, and may be thousands
_TITLE, _TITLE_LETTER, _LEGEND_LETTER, _TALLY = 15, 7.4, 6.2, 42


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
        return _TITLE * min(1, self.width / heading_width(self.pane))

    @property
    def taken(self) -> float:
        """Of its room. A table starts where its heading does."""
        drawn = self.body[0] * self.scale
        return drawn if isinstance(self.pane, Tree) else min(self.width, max(drawn, heading_width(self.pane)))

    @property
    def indent(self) -> float:
        return (self.width - self.taken) / 2

    def texts(self) -> Iterator[str]:
        pane = self.pane
        yield pane.title
        if isinstance(pane, Tree):
            yield from (text for node in pane.nodes.values() for text in (node.item, *node.texts))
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
    return in_a_row([replace(p, width=max(p.body[0], heading_width(p.pane))) for p in panels])


def _blocks(table: Table, shorten: bool) -> Blocks:
    if shorten:
        return [table.rows(_MOST_TRANSACTIONS)]
    if table.wordy:
        return [table.rows(len(table))]
    # This keeps a long table about as wide as it is high.
    lines = max(_MOST_TRANSACTIONS, isqrt(8 * len(table)))
    return split(table.rows(len(table)), ceil(len(table) / lines))


def split(rows: Sequence[Row], parts: int) -> Blocks:
    if not rows:
        return [rows]
    each = ceil(len(rows) / parts)
    return [rows[start : start + each] for start in range(0, len(rows), each)]


def in_a_row(panels: Sequence[Panel]) -> list[Panel]:
    placed: list[Panel] = []
    for panel in panels:
        placed.append(replace(panel, x=placed[-1].x + placed[-1].width + GAP if placed else 0))
    return placed


def heading_width(pane: Pane) -> float:
    title = _TITLE_LETTER * text_width(pane.title)
    if isinstance(pane, Tree):
        return max(title, _LEGEND_LETTER * text_width(pane.legend))
    return title + _TALLY * len(pane.tally)


def extent(panels: Sequence[Panel]) -> tuple[float, float]:
    """The width and the height of a row."""
    return panels[-1].x + panels[-1].width, max(panel.height for panel in panels)
