"""Beside the table: the result by size, or the distribution of one itemset's support."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from ufpm_core import Result
from ufpm_core.model.notation import braces
from ufpm_core.model.numbers import show as shown
from ufpm_ui.large.work import RULES, Distribution, Listing, View
from ufpm_ui.shell.messages import literal

_HEIGHT = 300
# These read well on both themes, which Plotly's colours cannot follow.
_BLUE, _GREY, _AMBER = "#3d86e0", "#8a8f98", "#d99a00"


def show(result: Result, view: View, listing: Listing) -> None:
    if listing.distribution:
        _show_distribution(result, view, listing.distribution)
        return
    if view.kind == RULES:
        charts = [[_by_size("Rules", listing.by_size, _BLUE)]]
    else:
        charts = [[_by_size("Frequent itemsets", np.bincount(result.itemsets.sizes)[1:].tolist(), _BLUE)]]
        if listing.total < len(result.itemsets):
            charts[0].append(_by_size("In the table", listing.by_size, _AMBER, "/"))
        if result.false_positives_by_size and result.false_positives:
            # On an axis of their own, since there can be a thousand times as many.
            charts.append([_by_size("False positives", list(result.false_positives_by_size.values()), _GREY)])
    for series in charts:
        axis = {"title": "Items on both sides" if view.kind == RULES else "Itemset size", "dtick": 1}
        _plot(series, axis, _HEIGHT // len(charts), f"{series[0].name} by size")
    if result.minprob and view.kind != RULES:
        st.caption("Choose some items under With, to see the distribution of their support.")


def _show_distribution(result: Result, view: View, distribution: Distribution) -> None:
    first, chances, needed, chance = distribution
    supports = np.arange(first, first + len(chances))
    parts = (("Below minsup", supports < needed, _GREY), ("Reaches minsup", supports >= needed, _BLUE))
    series = [
        go.Bar(name=name, x=supports[part], y=chances[part], marker={"color": colour, "line": {"width": 0}})
        for name, part, colour in parts
        if part.any()
    ]
    axis = {"title": "Support", **({"dtick": 1} if len(chances) < 12 else {})}
    _plot(
        series,
        axis,
        _HEIGHT,
        "The chance of each support",
        barmode="overlay",
        bargap=0.1 * (len(chances) < 60),
    )
    verdict = f"reaches a support of {needed:,} with probability {shown(chance, result.minprob)}."
    st.caption(literal(f"{braces(view.with_items)} {verdict}"))


def _plot(series: list[go.Bar], axis: dict[str, Any], height: int, alt: str, **layout: object) -> None:
    figure = go.Figure(series).update_layout(
        height=height,
        margin={"l": 0, "r": 0, "t": 38, "b": 0},
        xaxis={"title_standoff": 12, "fixedrange": True, **axis},
        yaxis={"fixedrange": True},
        legend={"orientation": "h", "yref": "container", "y": 1, "yanchor": "top", "itemclick": False},
        showlegend=True,
        uniformtext={"minsize": 11, "mode": "hide"},
        **layout,
    )
    st.plotly_chart(figure, config={"displayModeBar": False}, alt=alt)


def _by_size(name: str, counts: list[int], colour: str, pattern: str = "") -> go.Bar:
    return go.Bar(
        name=name,
        x=list(range(1, len(counts) + 1)),
        y=counts,
        text=[f"{count:,}" if count else "" for count in counts],
        textposition="outside",
        cliponaxis=False,
        marker={"color": colour, "pattern": {"shape": pattern, "fillmode": "overlay"}},
        hovertemplate="%{y:,} of size %{x}",
    )
