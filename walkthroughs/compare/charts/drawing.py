"""A chart's panels and keys as SVG. Ink is `currentColor`, so one drawing suits paper and a dark page."""

import re
import textwrap
from itertools import groupby, pairwise
from xml.sax.saxutils import escape, quoteattr

from walkthroughs.compare.charts.model import Bar, Chart, Dot, Label, Line, Mark, Marker, Panel, Style
from walkthroughs.export.svg import box, element, moved, text
from walkthroughs.steps.geometry.tree_layout import text_width

INK = "currentColor"
KEY_WIDTH, KEY_HEIGHT = 30, 16
_LETTER = 0.52  # its mean width, in font sizes
_SMALLEST = 0.62  # of the font, below which a tick's name wraps
_DASHES = {"solid": "none", "dashed": "7 4", "dotted": "2 3.5"}
_SHAPES: dict[Marker, str] = {
    "circle": "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z",
    "square": "M-3.6-3.6h7.2v7.2h-7.2z",
    "diamond": "M0-5l5 5l-5 5l-5-5z",
    "up": "M0-5l4.8 8.4h-9.6z",
    "down": "M0 5l4.8-8.4h-9.6z",
    "cross": "M0-2l3-3l2 2l-3 3l3 3l-2 2l-3-3l-3 3l-2-2l3-3l-3-3l2-2z",
}


def width_of(words: str, size: float) -> float:
    return text_width(words) * _LETTER * size


def key(style: Style) -> str:
    """The sample of a legend's entry, in a box of KEY_WIDTH by KEY_HEIGHT."""
    x, y = KEY_WIDTH / 2, KEY_HEIGHT / 2
    if not (style.line or style.marker):
        return _bar(x - 8, 1, 16, KEY_HEIGHT - 2, style)
    sample = style._replace(size=min(style.size, 1.5))
    return _line([[(1, y), (KEY_WIDTH - 1, y)]], sample) + _marker(x, y, sample)


def panel_svg(chart: Chart, panel: Panel) -> str:
    """In a box of the chart's `panel_size`."""
    plot = _Plot(chart, panel)
    return plot.axes() + "".join(map(plot.mark, panel.marks))


class _Plot:
    def __init__(self, chart: Chart, panel: Panel) -> None:
        self.panel, self.font, (width, self.height) = panel, chart.font, chart.panel_size
        x, y, font = panel.x, panel.y, chart.font
        widest = max((width_of(name, font) for _, name in y.ticks), default=0)
        self.y_size = font * min(1, 0.3 * width / (widest or 1))
        self.left = widest * self.y_size / font + 9 + 1.35 * font * bool(y.title)
        self.right, self.top = width - 0.8 * font, font * (1.8 if panel.title else 0.6)
        places = [self.x(value) for value, _ in x.ticks]
        slot = min((two - one for one, two in pairwise(places)), default=self.right - self.left) - 4
        longest = max((width_of(name, font) for _, name in x.ticks), default=1)
        self.x_size = font * min(1, max(slot / longest, _SMALLEST))
        fits = longest * self.x_size / font <= slot + 1
        letters = max(int(slot / (_LETTER * self.x_size)), 3)
        self.x_names = [[name] if fits else _wrapped(name, letters) for _, name in x.ticks]
        lines = max(map(len, self.x_names), default=0)
        self.bottom = self.height - 5 - 1.15 * self.x_size * lines - 1.35 * font * bool(x.title)

    def x(self, value: float) -> float:
        return self.left + self.panel.x.share(value) * (self.right - self.left)

    def y(self, value: float) -> float:
        return self.bottom - self.panel.y.share(value) * (self.bottom - self.top)

    def axes(self) -> str:
        x, y, font, middle = self.panel.x, self.panel.y, self.font, (self.left + self.right) / 2
        grid = [[(self.left, self.y(v)), (self.right, self.y(v))] for v, _ in y.ticks if y.grid]
        grid += [[(self.x(v), self.top), (self.x(v), self.bottom)] for v, _ in x.ticks if x.grid]
        base = [[(self.left, self.bottom), (self.right, self.bottom)]] * (x.grid or y.grid)
        title_size = font * min(1, (self.right - self.left) / (width_of(self.panel.title, font) or 1))
        y_title_size = font * min(1, (self.bottom - self.top + font) / (width_of(y.title, font) or 1) / 0.85)
        parts = [
            _line(grid, Style(INK, line="solid", size=0.5, opacity=0.16)),
            _line(base, Style(INK, line="solid", size=0.5, opacity=0.6)),
            text(self.panel.title, self.left, 0.7 * font, title_size, "start", INK, bold=True),
            text(x.title, middle, self.height - 0.7 * font, font, "middle", INK),
            _upright(
                text(y.title, 0, 0, y_title_size, "middle", INK), 0.6 * font, (self.top + self.bottom) / 2
            ),
            *(text(name, self.left - 6, self.y(value), self.y_size, "end", INK) for value, name in y.ticks),
        ]
        for (value, _), lines in zip(x.ticks, self.x_names, strict=True):
            for row, line in enumerate(lines):
                below = self.bottom + 4 + (0.6 + 1.15 * row) * self.x_size
                parts.append(text(line, self.x(value), below, self.x_size, "middle", INK))
        return "".join(parts)

    def mark(self, mark: Mark) -> str:
        match mark:
            case Bar():
                left, top = self.x(mark.left), self.y(mark.top)
                size = self.x(mark.right) - left, self.y(mark.bottom) - top
                return _tipped(_bar(left, top, *size, mark.style), mark.tip) if size[1] > 0 else ""
            case Dot():
                return _tipped(_marker(self.x(mark.x), self.y(mark.y), mark.style), mark.tip, mark.choice)
            case Label():
                return self._label(mark)
        return self._curve(mark)

    def _curve(self, line: Line) -> str:
        stretches = [
            [(self.x(x), self.y(y)) for x, y in points if y is not None]
            for _, points in groupby(line.points, key=lambda point: point[1] is None)
        ]
        markers = "".join(_marker(x, y, line.style) for points in stretches for x, y in points)
        return _tipped(_line(stretches, line.style) + markers, line.name)

    def _label(self, label: Label) -> str:
        x, y, size = self.x(label.x), self.y(label.y), self.font * label.size
        away = 4 + label.offset * self.font
        if label.side == "upward":
            return _upright(text(label.text, 0, 0, size, "start", INK, label.bold), x, y - away)
        x, y, anchor = {
            "above": (x, y - away - size / 2, "middle"),
            "below": (x, y + away + size / 2, "middle"),
            "left": (x - away, y, "end"),
            "right": (x + away, y, "start"),
        }[label.side]
        return text(label.text, x, y, size, anchor, INK, label.bold)


def _wrapped(name: str, letters: int) -> list[str]:
    """A word that is only a little too long stays whole."""
    is_long = any(len(word) > letters + 2 for word in re.split("[- ]", name))
    return textwrap.wrap(name, letters, max_lines=3, placeholder="…", break_long_words=is_long)


def _bar(x: float, y: float, width: float, height: float, style: Style) -> str:
    return box(
        x, y, width, height, style.colour, fill_opacity=0.3 if style.hollow else 1, stroke=style.colour
    )


def _line(stretches: list[list[tuple[float, float]]], style: Style) -> str:
    path = "".join("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points) for points in stretches if points)
    if not (path and style.line):
        return ""
    pen: dict[str, str | float] = {"stroke_width": 2 * style.size, "stroke_dasharray": _DASHES[style.line]}
    return element("path", "", d=path, fill="none", stroke=style.colour, opacity=style.opacity, **pen)


def _marker(x: float, y: float, style: Style) -> str:
    if not style.marker:
        return ""
    pen = {"fill_opacity": int(not style.hollow), "stroke_width": 1.7 / style.size * style.hollow}
    shape = element("path", "", d=_SHAPES[style.marker], fill=style.colour, stroke=style.colour, **pen)
    return moved(shape, x, y, style.size)


def _upright(content: str, x: float, y: float) -> str:
    return content and element("g", content, transform=f"translate({x:.1f} {y:.1f}) rotate(-90)")


def _tipped(content: str, tip: str, choice: str = "") -> str:
    chosen = f" data-choice={quoteattr(choice)}" if choice else ""
    return f"<g{chosen}><title>{escape(tip)}</title>{content}</g>" if tip else content
