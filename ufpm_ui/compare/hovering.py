"""A chart of curves as a Plotly figure, for when there are too many points to label: pointing shows them."""

from dataclasses import replace
from html import escape
from math import log10
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from ufpm_ui.widgets import exhibits
from walkthroughs.compare.charts.model import Axis, Chart, Line
from walkthroughs.compare.charts.page import chart_html

_SYMBOLS = {"up": "triangle-up", "down": "triangle-down", "cross": "x"}
_DASHES = {"solid": "solid", "dashed": "dash", "dotted": "dot", None: None}


def hover_chart(chart: Chart) -> None:
    [panel] = chart.panels
    figure = go.Figure([_trace(mark, panel.y) for mark in panel.marks if isinstance(mark, Line)])
    figure.update_layout(
        height=chart.panel_size[1] + 30,
        margin={"l": 4, "r": 4, "t": 8, "b": 4},
        showlegend=False,
        hovermode="x unified",
        xaxis=_axis(panel.x, chart.font),
        yaxis=_axis(panel.y, chart.font),
    )
    with exhibits.chart_frame(chart):
        exhibits.drawing(f"heading-{chart.name}", chart_html(replace(chart, panels=(), notes=())))
        alt = f"{chart.title}. The CSV has the numbers."
        st.plotly_chart(figure, key=f"plot-{chart.name}", config={"displayModeBar": False}, alt=alt)
        for note in chart.notes:
            exhibits.aside(note)


def _trace(line: Line, y: Axis) -> go.Scatter:
    xs, ys = zip(*line.points, strict=True)
    style = line.style
    return go.Scatter(
        x=xs,
        y=[None if value is None else max(value, y.low) for value in ys],
        customdata=ys,
        name=escape(line.name),
        mode="lines+markers" if style.marker else "lines",
        line={"color": style.colour, "width": 2.5 * style.size, "dash": _DASHES[style.line]},
        marker={"symbol": _SYMBOLS.get(style.marker or "", style.marker), "size": 9},
        **({"hovertemplate": "%{customdata:,.9~g}"} if line.name else {"hoverinfo": "skip"}),
    )


def _axis(axis: Axis, size: float) -> dict[str, Any]:
    values, names = zip(*axis.ticks, strict=True)
    return {
        "type": "log" if axis.log else "linear",
        "range": [log10(end) if axis.log else end for end in (axis.low, axis.high)],
        "tickvals": values,
        "ticktext": names,
        "tickfont": {"size": size},
        "title": {"text": axis.title, "font": {"size": size}},
        "showgrid": axis.grid,
        "automargin": True,
        "fixedrange": True,
    }
