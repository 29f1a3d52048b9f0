"""The charts of the scoreboard and the sweeps."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from ufpm_core.analysis import Score
from ufpm_core.analysis.scores import Measure
from ufpm_core.model.order import describe_order
from walkthroughs.compare.charts.model import (
    NEUTRAL,
    Axis,
    Bar,
    Chart,
    Label,
    Line,
    Mark,
    Panel,
    Style,
    linear_axis,
    named_axis,
    value_axis,
)
from walkthroughs.compare.charts.series import bar_value, curves, grouped_bars
from walkthroughs.compare.measures import MEASURE_NAMES, axis_title, colour_of, shown
from walkthroughs.compare.scoreboard import false_sizes, sweep_gaps, unfinished

_SCOREBOARD, _SWEEP, _ORDERS = (640, 280), (720, 420), (500, 400)


def scoreboard_charts(scores: Sequence[Score], settings: str) -> list[Chart]:
    if not any(score.candidates for score in scores):
        return []
    return [stacked_candidates(scores, settings), false_by_size(scores, settings)]


def stacked_candidates(scores: Sequence[Score], settings: str) -> Chart:
    totals = [shown("candidates", score.candidates) for score in scores]
    size = min(1.5, 50 / (len(scores) * (max(map(len, totals)) + 1)))
    marks: list[Mark] = []
    for x, (score, total) in enumerate(zip(scores, totals, strict=True)):
        if score.candidates is None or score.frequent is None:
            marks.append(Label(x, 0, str(bar_value(score, None)), "upward", 0.8))
            continue
        name, style, sides = score.algorithm.name, Style(colour_of(score.algorithm)), (x - 0.38, x + 0.38)
        false = f"{name}: {score.false_positives:,} false positives"
        marks += [
            Bar(*sides, 0, score.frequent, style, f"{name}: {score.frequent:,} frequent"),
            Bar(*sides, score.frequent, score.candidates, style._replace(hollow=True), false),
            Label(x, score.candidates, total, size=size, bold=True),
        ]
    y = value_axis((score.candidates for score in scores), "Candidates", 0.2, log=False)
    panel = Panel(named_axis([score.algorithm.name for score in scores]), y, marks)
    legend = (("frequent", Style(NEUTRAL)), ("false positives", Style(NEUTRAL, hollow=True)))
    return Chart("candidates", "Candidates", settings, [panel], legend, panel_size=_SCOREBOARD)


def false_by_size(scores: Sequence[Score], settings: str) -> Chart:
    counted = [score for score in scores if score.candidates is not None]
    legend = [(score.algorithm.name, Style(colour_of(score.algorithm))) for score in counted]
    if sizes := false_sizes(counted):
        groups = [
            [(*entry, score.false_by_size.get(size, 0)) for entry, score in zip(legend, counted, strict=True)]
            for size in sizes
        ]
        panel = grouped_bars(list(map(str, sizes)), groups, "false_positives", "Itemset size")
    else:
        panel = blank_panel(scores)
    title = "False positives by itemset size"
    return Chart("false-positives", title, settings, [panel], legend, unfinished(scores), _SCOREBOARD)


def blank_panel(scores: Sequence[Score], title: str = "") -> Panel:
    """For false positives, when there are none to draw. A run that stopped may have had any number."""
    finished = [score.finished for score in scores]
    some = "No false positives in the runs that finished" if any(finished) else "No run finished"
    words = "No false positives" if all(finished) else some
    return Panel(Axis(0, 2), Axis(0, 2), [Label(1, 1, words)], title)


def against_minsup(
    points: Mapping[Fraction, Sequence[Score]],
    measure: Measure,
    settings: str,
    current: Fraction,
    percent_of: int | None = None,
) -> Chart:
    """With `percent_of`, the axis shows minsup as a share of so many transactions."""
    scale = 100 / percent_of if percent_of else 1
    xs = [float(minsup) * scale for minsup in points]
    lines = curves(xs, list(points.values()), measure)
    if measure == "candidates":
        frequent = (
            max((s.frequent or 0 for s in row if s.finished), default=None) for row in points.values()
        )
        lines.append(Line(tuple(zip(xs, frequent, strict=True)), Style(NEUTRAL, line="dotted"), "frequent"))
    spare = (xs[-1] - xs[0]) / 40
    x = linear_axis(xs[0] - spare, xs[-1] + spare, "minsup (%)" if percent_of else "minsup")
    y = value_axis((y for line in lines for _, y in line.points), axis_title(measure))
    marks = list[Mark](lines)
    if min(points) <= current <= max(points):
        at = float(current) * scale
        marks.insert(0, Line(((at, y.low), (at, y.high)), Style(NEUTRAL, line="dashed", size=0.5)))
    legend = [(line.name, line.style) for line in lines]
    title = f"{MEASURE_NAMES[measure]} against minsup"
    return Chart("sweep", title, settings, [Panel(x, y, marks)], legend, sweep_gaps(points), _SWEEP, 16)


def by_order(scores: Mapping[str, Sequence[Score]], measure: Measure, settings: str) -> Chart:
    """The second order's bars are pale."""
    legend = [(describe_order(order), Style(NEUTRAL, hollow=bool(n))) for n, order in enumerate(scores)]
    pairs = list(zip(*scores.values(), strict=True))
    groups = [
        [
            (name, style._replace(colour=colour_of(score.algorithm)), bar_value(score, score.value(measure)))
            for (name, style), score in zip(legend, pair, strict=True)
        ]
        for pair in pairs
    ]
    panel = grouped_bars([pair[0].algorithm.name for pair in pairs], groups, measure)
    chart = Chart("orders", f"{MEASURE_NAMES[measure]} in each order", settings, [panel], legend)
    return replace(chart, panel_size=_ORDERS, font=16)
