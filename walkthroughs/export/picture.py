"""One step as a figure at its own size, in SVG or PNG."""

import textwrap
from math import sqrt
from xml.sax.saxutils import escape

from ufpm_core import LimitError
from walkthroughs.export.arranging import natural
from walkthroughs.export.scene import Scene
from walkthroughs.export.svg import box, document, element, moved, text
from walkthroughs.export.typesetting import glyph_notes, template, typeset
from walkthroughs.steps.geometry import palette
from walkthroughs.steps.geometry.tree_layout import text_width

MAX_PIXELS = 30_000_000
MAX_SIDE = 16_000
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


class Picture:
    def __init__(self, scene: Scene) -> None:
        panels = natural(scene.panes, scene.data)
        drawn = panels[-1].x + panels[-1].width
        width, y = max(drawn, _LEAST_WIDTH), max(panel.height for panel in panels) + 4
        parts = [moved("\n".join(panel.svg() for panel in panels), (width - drawn) / 2, 0)]
        for words, colour, size in (
            (scene.caption, palette.INK, _FONT),
            (scene.note, palette.BAD, _FONT),
            (source_line(scene), palette.SOFT, _FONT - 3),
        ):
            for line in wrapped(words, width * _FONT / size):
                y += _LINE
                parts.append(text(line, 0, y, size, fill=colour))
        self.width, self.height = round(width + 2 * _MARGIN), round(y + _LINE / 2 + 2 * _MARGIN)
        content = element("title", escape(scene.caption)) + box(0, 0, self.width, self.height, palette.PAPER)
        self.svg = document(content + moved("\n".join(parts), _MARGIN, _MARGIN), self.width, self.height)

    def png_notes(self) -> list[str]:
        self._sharpness()
        return glyph_notes(self.svg)

    def png(self) -> bytes:
        data = {"svg": self.svg, "width": self.width}
        return typeset(template(__package__, "picture.typ"), data, "png", 72 * self._sharpness())[0]

    def _sharpness(self) -> float:
        most = min(sqrt(MAX_PIXELS / (self.width * self.height)), MAX_SIDE / max(self.width, self.height))
        if most < 1:
            raise LimitError(
                f"This picture needs {self.width:,} × {self.height:,} pixels, and a PNG may have "
                f"{MAX_SIDE:,} a side and {MAX_PIXELS:,} in all. Export it as SVG."
            )
        return min(most, _SHARPNESS)
