"""What all the charts share."""

from html import escape
from typing import Any

import plotly.graph_objects as go

NEUTRAL = "#808a99"  # readable on light and dark
GOOD, BAD = "#1f9d63", "#e0483e"
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "x", "star", "triangle-down", "pentagon")
_MOST_IN_A_ROW = 6  # of a legend; a second row would run into the title
_LOG_FROM = 200  # the ratio of the largest value to the smallest


def chart(title: str, traces: list[Any], height: int, size: int = 15, **layout: Any) -> go.Figure:
    """`size` is that of the type. The page's theme gives the text and the grid their colours."""
    axis = {
        "tickfont": {"size": size},
        "title": {"font": {"size": size}},
        "automargin": True,
        "fixedrange": True,
    }
    figure = go.Figure(traces)
    figure.update_layout(
        title={
            "text": plain(title),
            "font": {"size": size + 2},
            "x": 0,
            "y": 1,
            "yanchor": "top",
            "pad": {"t": 6},
        },
        height=height,
        margin={"l": 4, "r": 4, "t": 2 * size + 30, "b": 4},
        font={"size": size},
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": size}},
        xaxis=axis,
        yaxis=axis,
    )
    if len({trace.name for trace in traces if trace.showlegend is not False}) > _MOST_IN_A_ROW:
        figure.update_layout(legend={"orientation": "v", "x": 1.02, "yanchor": "top"})
    figure.update_layout(**layout)
    return figure


def plain(text: str) -> str:
    """Plotly reads labels as HTML, and %{...} in a template as a field."""
    return escape(text, quote=False).replace("%{", "%\u2060{")


def value_axis(values: list[float | None]) -> dict[str, Any]:
    """Logarithmic if the values span too much for the small ones to show."""
    positive = [value for value in values if value]
    if positive and max(positive) > _LOG_FROM * min(positive):
        return {"type": "log", "dtick": 1, "title": {"text": "log scale"}}
    return {"rangemode": "tozero"}
