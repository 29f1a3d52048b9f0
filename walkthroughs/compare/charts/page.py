"""A chart on a page. Its title, legend and notes are HTML, so that they wrap and its panels can stack."""

from html import escape

from walkthroughs.compare.charts.drawing import KEY_HEIGHT, KEY_WIDTH, key, panel_svg
from walkthroughs.compare.charts.model import Chart

_SMALLEST_TEXT = 9.5  # pixels; a panel scrolls sideways before its text shrinks further


def chart_html(chart: Chart, narrow: Chart | None = None) -> str:
    """`narrow` is another layout of the same chart, for a phone. The styles are in browser/compare/."""
    keys = "".join(
        f'<li><svg viewBox="0 0 {KEY_WIDTH} {KEY_HEIGHT}" aria-hidden="true">{key(style)}</svg>'
        f"{escape(name)}</li>"
        for name, style in chart.legend
    )
    panels = _panels(chart, "wide") + _panels(narrow, "narrow") if narrow else _panels(chart)
    notes = "".join(f"<p>{escape(note)}</p>" for note in chart.notes)
    caption = f"<figcaption>{escape(chart.title)}</figcaption>"
    return f'<figure class="ufpm-chart">{caption}<ul>{keys}</ul>{panels}{notes}</figure>'


def _panels(chart: Chart, kind: str = "") -> str:
    width, height = chart.panel_size
    drawn = "".join(
        f'<svg viewBox="0 0 {width} {height}" role="img" '
        f'aria-label="{escape(": ".join(filter(None, (chart.title, panel.title))))}">'
        f"{panel_svg(chart, panel)}</svg>"
        for panel in chart.panels
    )
    sizes = f"--panel-width:{width}px;--least-width:{width * _SMALLEST_TEXT / chart.font:.0f}px"
    return f'<div class="panels {kind}" style="{sizes}">{drawn}</div>'
