"""Charts of the scoreboard, the sweeps and the experiments."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import cycle
from typing import Any

import plotly.graph_objects as go

from ufpm_core.analysis import Score
from ufpm_core.analysis.experiments import CONTENDERS, Trial
from ufpm_core.analysis.scores import Measure
from walkthroughs.compare.charts.frame import NEUTRAL, SYMBOLS, chart, value_axis
from walkthroughs.compare.claims import distribution_name
from walkthroughs.compare.measures import MEASURE_NAMES, colour_of, shown
from walkthroughs.compare.scoreboard import false_sizes

_HATCH = {"shape": "/", "fillmode": "replace", "solidity": 0.35, "size": 9}
_MOST_LABELS = 24  # more bars than this have no room for their numbers


def stacked_candidates(scores: Sequence[Score], height: int = 330) -> go.Figure:
    counted = [score for score in scores if score.candidates is not None]
    names, colours = [s.algorithm.name for s in counted], [colour_of(s.algorithm) for s in counted]
    totals = [score.candidates or 0 for score in counted]
    labels = [shown("candidates", total) for total in totals]
    size = 30 if len(counted) * max(map(len, labels), default=0) <= 25 else 16

    def part(name: str, values: list[int | None], **style: Any) -> list[go.Bar]:
        marker = {"color": colours, "line": {"color": colours, "width": 1.5}, **style}
        hover = f"%{{x}}: %{{y:,}} {name}<extra></extra>"
        return [
            go.Bar(x=names, y=values, name=name, marker=marker, showlegend=False, hovertemplate=hover),
            go.Bar(x=names[:1], y=[0], name=name, marker={"color": NEUTRAL, **style}, hoverinfo="skip"),
        ]

    traces = [
        *part("frequent", [score.frequent for score in counted]),
        *part("false positives", [score.false_positives for score in counted], pattern=_HATCH),
    ]
    tops = [
        {
            "x": name,
            "y": total,
            "text": f"<b>{label}</b>",
            "showarrow": False,
            "yanchor": "bottom",
            "font": {"size": size},
        }
        for name, total, label in zip(names, totals, labels, strict=True)
    ]
    return chart(
        "Candidates",
        traces,
        height,
        20 if len(counted) <= 6 else 15,
        barmode="stack",
        annotations=tops,
        yaxis={"range": [0, 1.22 * max(totals, default=0) or 1]},
        legend={"traceorder": "normal", "itemclick": False, "itemdoubleclick": False},
    )


def false_by_size(scores: Sequence[Score], height: int = 330, size: int = 20) -> go.Figure:
    sizes = false_sizes(scores)
    counted = [score for score in scores if score.candidates is not None]
    series = [(score, [score.false_by_size.get(n, 0) for n in sizes]) for score in counted]
    figure = _grouped(
        "False positives by itemset size",
        [f"size {n}" for n in sizes],
        series,
        "false_positives",
        height,
        size,
    )
    if not sizes:
        figure.add_annotation(
            text="No false positives", showarrow=False, xref="paper", yref="paper", x=0.5, y=0.5
        )
        figure.update_layout(xaxis_visible=False, yaxis_visible=False)
    return figure


def against_minsup(
    points: Mapping[Fraction, Sequence[Score]], measure: Measure, current: Fraction
) -> go.Figure:
    thresholds, columns = list(map(float, points)), list(zip(*points.values(), strict=True))
    traces = [
        go.Scatter(
            x=thresholds,
            y=[score.value(measure) for score in scores],
            name=scores[0].algorithm.name,
            mode="lines+markers",
            line={"color": colour_of(scores[0].algorithm), "width": 2.5},
            marker={"symbol": symbol, "size": 9},
        )
        for scores, symbol in zip(columns, cycle(SYMBOLS), strict=False)
    ]
    if measure == "candidates":
        frequent = [next((s.frequent for s in scores if s.finished), None) for scores in points.values()]
        line = {"color": NEUTRAL, "dash": "dot", "width": 3}
        traces.append(go.Scatter(x=thresholds, y=frequent, name="frequent", mode="lines", line=line))
    figure = chart(
        f"{_titled(measure)} against minsup",
        traces,
        470,
        xaxis={"title": {"text": "minsup"}},
        yaxis=value_axis([value for trace in traces for value in trace.y]),
        hovermode="x unified",
    )
    if min(points) <= current <= max(points):
        figure.add_vline(float(current), line={"color": NEUTRAL, "dash": "dash", "width": 1})
    return figure


def by_order(scores: Mapping[str, Sequence[Score]], measure: Measure) -> go.Figure:
    traces = []
    for (order, row), style in zip(scores.items(), ({}, {"pattern": {**_HATCH, "shape": "."}}), strict=True):
        names, colours = [s.algorithm.name for s in row], [colour_of(s.algorithm) for s in row]
        values = [score.value(measure) for score in row]
        common = {"name": f"by {order}", "offsetgroup": order}
        marker = {"color": colours, "line": {"color": colours, "width": 1.5}, **style}
        traces += [
            go.Bar(x=names, y=values, marker=marker, showlegend=False, **common, **_labels(measure, values)),
            go.Bar(x=names[:1], y=[None], marker={"color": NEUTRAL, **style}, **common),
        ]
    legend = {"itemclick": False, "itemdoubleclick": False}
    return chart(f"{_titled(measure)} in each order", traces, 470, barmode="group", legend=legend)


def by_distribution(trials: Sequence[Trial], measure: Measure) -> go.Figure:
    """The trials differ only in their distribution."""
    names = [distribution_name(trial.setting.distribution).replace(", ", "<br>") for trial in trials]
    series = [
        (trials[0].scores[key], [trial.scores[key].value(measure) for trial in trials]) for key in CONTENDERS
    ]
    return _grouped(f"{_titled(measure)} by distribution", names, series, measure, 330, 14)


def against_size(trials: Sequence[Trial], measure: Measure) -> go.Figure:
    """The trials differ only in their number of transactions."""
    sizes = [trial.setting.transactions for trial in trials]
    traces = [
        go.Scatter(
            x=sizes,
            y=[trial.scores[key].value(measure) for trial in trials],
            name=trials[0].scores[key].algorithm.name,
            mode="lines+markers",
            line={"color": colour_of(trials[0].scores[key].algorithm), "width": 2.5},
            marker={"symbol": symbol, "size": 10},
        )
        for key, symbol in zip(CONTENDERS, SYMBOLS, strict=False)
    ]
    axis = {"title": {"text": "transactions"}, "tickvals": sizes}
    return chart(
        f"{_titled(measure)} against size", traces, 330, 14, xaxis=axis, yaxis={"rangemode": "tozero"}
    )


def _grouped(
    title: str,
    groups: list[str],
    series: Sequence[tuple[Score, Sequence[float | None]]],
    measure: Measure,
    height: int,
    size: int,
) -> go.Figure:
    """In each group a bar for each algorithm, in the order of the legend."""
    values = [value for _, row in series for value in row]
    roomy = len(values) * max((len(shown(measure, value)) for value in values), default=0) <= 2 * _MOST_LABELS
    traces = [
        go.Bar(
            x=groups,
            y=row,
            name=score.algorithm.name,
            marker_color=colour_of(score.algorithm),
            **(_labels(measure, row) if roomy else {}),
        )
        for score, row in series
    ]
    layout = {
        "xaxis": {"type": "category"},
        "yaxis": value_axis(values),
        "legend": {"font": {"size": min(size, 17)}},
    }
    return chart(
        title, traces, height, size if len(series) <= 6 else 14, barmode="group", showlegend=True, **layout
    )


def _labels(measure: Measure, values: Sequence[float | None]) -> dict[str, Any]:
    texts = [shown(measure, value) for value in values]
    return {"text": texts, "textposition": "outside", "cliponaxis": False, "constraintext": "none"}


def _titled(measure: Measure) -> str:
    return "Run time in seconds" if measure == "seconds" else MEASURE_NAMES[measure]
