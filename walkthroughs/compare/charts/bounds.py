"""One itemset's bounds on one axis, with its expected support and minsup."""

import plotly.graph_objects as go

from ufpm_core.analysis import Explanation
from ufpm_core.model.numbers import show
from walkthroughs.compare.charts.frame import NEUTRAL, chart
from walkthroughs.compare.measures import colour_of
from walkthroughs.compare.why import LEVELS, levels, number

_MARKERS = (("circle-open", 11), ("square-open", 19), ("diamond", 14))


def bounds_axis(why: Explanation) -> go.Figure:
    accounts = [account for account in why.accounts if account.fate]
    names = [account.algorithm.name for account in accounts]
    colours = [colour_of(account.algorithm) for account in accounts]
    support, minsup = float(why.support.total), float(why.minsup)
    totals = [levels(account) for account in accounts]
    traces = []
    for name, colour, row in zip(names, colours, totals, strict=True):
        loosest = max((float(total) for total in row if total is not None), default=support)
        line = {"color": colour, "width": 2}
        traces.append(
            go.Scatter(
                x=[support, loosest],
                y=[name] * 2,
                mode="lines",
                line=line,
                showlegend=False,
                hoverinfo="skip",
            )
        )
    for level, (name, (symbol, size)) in enumerate(zip(LEVELS, _MARKERS, strict=True)):
        values = [row[level] for row in totals]
        marker = {"symbol": symbol, "size": size, "line": {"width": 2 * symbol.endswith("open")}}
        traces += [
            go.Scatter(
                x=[None if value is None else float(value) for value in values],
                y=names,
                mode="markers",
                marker={**marker, "color": colours},
                hovertext=[
                    "" if value is None else f"{name}: {number(value, why.minsup)}" for value in values
                ],
                hoverinfo="text",
                showlegend=False,
            ),
            go.Scatter(
                x=[None], y=[None], mode="markers", marker={**marker, "color": NEUTRAL}, name=name.lower()
            ),
        ]
    highest = max(minsup, support, *(float(total) for row in totals for total in row if total is not None))
    figure = chart(
        "",
        traces,
        110 + 30 * len(accounts),
        xaxis={"range": [0, 1.08 * highest], "showgrid": True},
        yaxis={"range": [len(accounts) - 0.4, -1.3], "type": "category", "showgrid": False},
        legend={"itemclick": False, "itemdoubleclick": False},
        margin={"t": 34},
    )
    marks = (
        (support, f"support {show(why.support.total, why.minsup)}", "solid", support < minsup),
        (minsup, f"minsup {show(why.minsup)}", "dash", support >= minsup),
    )
    for value, text, dash, is_lower in marks:
        figure.add_vline(value, line={"color": NEUTRAL, "dash": dash, "width": 2})
        # The labels face away from each other, unless the lower one has no room on its left.
        cramped = is_lower and value < 0.25 * highest
        anchor = "right" if (is_lower and not cramped) or value > 0.85 * highest else "left"
        height = -0.55 if is_lower else -1.0
        figure.add_annotation(x=value, y=height, text=f" {text} ", showarrow=False, xanchor=anchor)
    return figure
