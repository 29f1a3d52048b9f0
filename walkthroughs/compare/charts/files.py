"""A chart as a file for a paper: its title, legend, panels, settings and notes on one white sheet."""

import textwrap
from collections.abc import Callable
from math import ceil
from xml.sax.saxutils import escape

from walkthroughs.compare.charts.drawing import KEY_HEIGHT, KEY_WIDTH, key, panel_svg, width_of
from walkthroughs.compare.charts.model import Chart
from walkthroughs.export.svg import box, document, element, moved, text
from walkthroughs.export.typesetting import template, typeset
from walkthroughs.steps.geometry.palette import INK, PAPER, SOFT

_MARGIN = 12
_PRINTED_WIDTH = 480  # points: about the text of a page


def chart_svg(chart: Chart) -> bytes:
    (panel_width, panel_height), font = chart.panel_size, chart.font
    columns = min(len(chart.panels), chart.columns)
    width, y, parts = columns * panel_width, 0.0, []

    def paragraph(words: str, size: float, fill: str, bold: bool = False) -> None:
        nonlocal y
        for line in textwrap.wrap(words, int(1.08 * len(words) * width / width_of(words, size))):
            parts.append(text(line, 0, y + 0.65 * size, size, fill=fill, bold=bold))
            y += 1.3 * size

    paragraph(chart.title, 1.1 * font, INK, bold=True)
    x, size = float(width), 0.9 * font
    for name, style in chart.legend:
        needed = KEY_WIDTH + 4 + width_of(name, size)
        if x + needed > width:
            x, y = 0, y + 1.5 * size
        middle = y - 0.6 * size
        parts += [moved(key(style), x, middle - KEY_HEIGHT / 2), text(name, x + KEY_WIDTH + 4, middle, size)]
        x += needed + 0.6 * size
    y += 0.5 * font
    for position, panel in enumerate(chart.panels):
        row, column = divmod(position, columns)
        parts.append(moved(panel_svg(chart, panel), column * panel_width, y + row * panel_height))
    y += ceil(len(chart.panels) / columns) * panel_height + 0.4 * font
    for words in filter(None, (chart.settings, *chart.notes)):
        paragraph(words, 0.8 * font, SOFT)
    sheet = width + 2 * _MARGIN, y + 2 * _MARGIN
    content = moved(element("g", "\n".join(parts), color=INK), _MARGIN, _MARGIN)
    return document(
        element("title", escape(chart.title)) + box(0, 0, *sheet, PAPER) + content, *sheet
    ).encode()


def chart_pdf(chart: Chart) -> bytes:
    data = {"pictures": [{"svg": chart_svg(chart).decode(), "width": _PRINTED_WIDTH}]}
    return typeset(template("walkthroughs.export", "picture.typ"), data, "pdf")[0]


CHART_FORMATS: dict[str, Callable[[Chart], bytes]] = {"pdf": chart_pdf, "svg": chart_svg}
