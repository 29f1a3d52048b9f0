"""One step as a figure at its own size, or its tree alone, in SVG, PNG or PDF."""

import textwrap
from collections.abc import Iterable
from math import sqrt
from typing import Literal

from ufpm_core import LimitError
from walkthroughs.export import tree_svg
from walkthroughs.export.arranging import Panel, natural
from walkthroughs.export.scene import Scene, Tree
from walkthroughs.export.svg import box, document, element, moved, text, xml_text
from walkthroughs.export.typesetting import effort, glyph_notes, template, typeset
from walkthroughs.steps.geometry import palette
from walkthroughs.steps.geometry.tree_layout import text_width

MAX_PIXELS = 30_000_000
MAX_SIDE = 16_000
MAX_TEXTS = 30_000
_SHARPNESS = 2  # pixels for each unit, where the limits allow
_MARGIN, _LEAST_WIDTH, _LONGEST_LINE = 16, 420, 120
_FONT, _LETTER, _LINE = 15, 7.3, 20


def wrapped(words: str, width: float) -> list[str]:
    if not words:
        return []
    letters = min(width / _LETTER, _LONGEST_LINE) * len(words) / text_width(words)
    return textwrap.wrap(words, int(letters), break_on_hyphens=False)


def source_line(scene: Scene) -> str:
    return ". ".join(filter(None, [f"{scene.title}, {scene.subtitle}, {scene.counter}", scene.signs]))


def captioned(scene: Scene) -> "Picture":
    panels = natural(scene.panes, scene.data)
    drawn = panels[-1].x + panels[-1].width
    width, y = max(drawn, _LEAST_WIDTH), max(panel.height for panel in panels) + 4
    parts = [moved("\n".join(panel.svg() for panel in panels), (width - drawn) / 2, 0)]
    for words, colour, size in (
        *((line, palette.INK, _FONT) for line in scene.lines),
        (scene.note, palette.BAD, _FONT),
        (source_line(scene), palette.SOFT, _FONT - 3),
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

    def pdf_notes(self) -> list[str]:
        if self._effort > MAX_TEXTS:
            raise LimitError(
                f"This picture has more than {MAX_TEXTS:,} names and numbers, where a long name counts for "
                "many. Export it as SVG."
            )
        return glyph_notes(self.svg)

    def pdf(self) -> bytes:
        return typeset_pictures([self], "pdf")[0]

    def png_notes(self) -> list[str]:
        self._sharpness()
        return self.pdf_notes()

    def png(self) -> bytes:
        return typeset_pictures([self], "png", self._sharpness())[0]

    def _sharpness(self) -> float:
        most = min(sqrt(MAX_PIXELS / (self.width * self.height)), MAX_SIDE / max(self.width, self.height))
        if most < 1:
            raise LimitError(
                f"This picture needs {self.width:,} × {self.height:,} pixels, and a PNG may have "
                f"{MAX_SIDE:,} a side and {MAX_PIXELS:,} in all. Export it as SVG."
            )
        return min(most, _SHARPNESS)


def typeset_pictures(
    pictures: Iterable[Picture], to: Literal["pdf", "png"], sharpness: float = 1
) -> list[bytes]:
    pages = [{"svg": picture.svg, "width": picture.width} for picture in pictures]
    return typeset(template(__package__, "picture.typ"), {"pictures": pages}, to, 72 * sharpness)
