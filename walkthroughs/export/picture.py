"""One step as a figure at its own size, or its tree alone, in SVG, PNG or PDF."""

import textwrap
from collections.abc import Iterable
from math import sqrt
from typing import Literal

from ufpm_core import LimitError
from walkthroughs.export import tree_svg
from walkthroughs.export.panels import Panel, extent, natural
from walkthroughs.export.panes import Tree
from walkthroughs.export.scene import Scene
from walkthroughs.export.svg import box, document, element, moved, text, xml_text
from walkthroughs.export.typesetting import effort, glyph_notes, template, typeset
from walkthroughs.steps.geometry import palette
from walkthroughs.steps.geometry.tree_layout import text_width

MAX_PIXELS = 30_000_000
MAX_SIDE = 16_000
MAX_TEXTS = 30_000
_SHARPNESS = 2  # pixels for each unit, where the limits allow
LEAST_WIDTH = 420  # for the caption
_MARGIN, _LONGEST_LINE = 16, 120
_FONT, _LETTER, _LINE = 15, 7.3, 20


def wrapped(words: str, width: float) -> list[str]:
    if not words:
        return []
    letters = min(width / _LETTER, _LONGEST_LINE) * len(words) / text_width(words)
    return textwrap.wrap(words, int(letters), break_on_hyphens=False)


def captioned(scene: Scene) -> "Picture":
    panels = natural(scene.panes, scene.data)
    drawn, height = extent(panels)
    width, y = max(drawn, LEAST_WIDTH), height + 4
    parts = [moved("\n".join(panel.svg() for panel in panels), (width - drawn) / 2, 0)]
    for words, colour, size in (
        *((line, palette.INK, _FONT) for line in scene.lines),
        (scene.note, palette.BAD, _FONT),
        (scene.footer, palette.SOFT, _FONT - 3),
    ):
        for line in wrapped(words, width * _FONT / size):
            y += _LINE
            parts.append(text(line, 0, y, size, fill=colour))
    texts = [text for panel in panels for text in panel.texts()]
    content = moved("\n".join(parts), _MARGIN, _MARGIN)
    return Picture(
        content, width + 2 * _MARGIN, y + _LINE / 2 + 2 * _MARGIN, scene.caption, [*texts, *scene.lines]
    )


def alone(tree: Tree) -> "Picture":
    width, height = tree_svg.size(tree)
    return Picture(moved(tree_svg.draw(tree), 0, 2), width, height + 4, tree.title, Panel(tree).texts())


class Picture:
    def __init__(self, content: str, width: float, height: float, title: str, texts: Iterable[str]) -> None:
        self.width, self.height, self._effort = round(width), round(height), effort(texts)
        paper = element("title", xml_text(title)) + box(0, 0, self.width, self.height, palette.PAPER)
        self.svg = document(paper + content, self.width, self.height)

    def notes(self, to: str) -> list[str]:
        """Raises LimitError if it is too large for this format."""
        if to == "svg":
            return []
        if to == "png" and self._sharpness < 1:
            raise LimitError(
                f"This picture needs {self.width:,} × {self.height:,} pixels, and a PNG may have "
                f"{MAX_SIDE:,} a side and {MAX_PIXELS:,} in all. Export it as SVG."
            )
        if self._effort > MAX_TEXTS:
            raise LimitError(
                f"This picture has more than {MAX_TEXTS:,} names and numbers, where a long name counts for "
                "many. Export it as SVG."
            )
        return glyph_notes(self.svg)

    def content(self, to: str) -> bytes:
        if to == "svg":
            return self.svg.encode()
        return typeset_pictures([self], "png" if to == "png" else "pdf", self._sharpness)[0]

    @property
    def _sharpness(self) -> float:
        return min(
            _SHARPNESS, sqrt(MAX_PIXELS / (self.width * self.height)), MAX_SIDE / max(self.width, self.height)
        )


def typeset_pictures(pictures: Iterable[Picture], to: Literal["pdf", "png"], sharpness: float) -> list[bytes]:
    pages = [{"svg": picture.svg, "width": picture.width} for picture in pictures]
    return typeset(template(__package__, "picture.typ"), {"pictures": pages}, to, 72 * sharpness)
