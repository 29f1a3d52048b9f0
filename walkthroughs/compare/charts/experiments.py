"""The figures of chapter 5: a panel for each algorithm, and in it a curve for each distribution."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from ufpm_core.analysis import Score
from ufpm_core.analysis.claims import RANKED
from ufpm_core.analysis.experiments import Probabilities, Setting, Trial
from ufpm_core.analysis.scores import Measure
from ufpm_core.generate import DISTRIBUTIONS, Uniform
from walkthroughs.compare.charts.counts import blank_panel, false_by_size
from walkthroughs.compare.charts.model import (
    NEUTRAL,
    Axis,
    Chart,
    Dot,
    Label,
    Line,
    Mark,
    Panel,
    Style,
    linear_axis,
    named_axis,
    value_axis,
)
from walkthroughs.compare.charts.series import curves
from walkthroughs.compare.measures import axis_title, distribution_name, mean_name, variance_name
from walkthroughs.compare.scoreboard import false_sizes

_PANEL, _WIDE, _ALONE, _FONT = (380, 300), (1140, 215), (760, 360), 15
_BY_MEAN = ("#8a6fd8", "#2f7fd6", "#009e73", "#d99a00", "#d1442f")
_BY_VARIANCE = (
    Style(NEUTRAL, "circle", "solid", size=0.8),
    Style(NEUTRAL, "square", "dashed", size=0.8),
    Style(NEUTRAL, "up", "dotted", size=0.8),
)
_GAP = Style(NEUTRAL, "cross")
DENSITY_POINTS = [step / 100 for step in range(101)]


def trials_chart(trials: Sequence[Trial], measure: Measure, name: str, title: str, settings: str) -> Chart:
    """The trials differ in their distribution; and, unless for false positives, in their size or minsup."""
    chart = Chart(name, title, settings, (), panel_size=_PANEL, font=_FONT)
    distributions = list(dict.fromkeys(trial.setting.distribution for trial in trials))
    if len(distributions) == 1:
        chart = replace(chart, panel_size=_ALONE, font=17)
    else:
        chart = replace(chart, legend=_legend(distributions))
    if measure != "false_positives":
        return _as_curves(trials, distributions, measure, chart)
    if len(distributions) > 1:
        return _by_itemset_size(trials, chart)
    bars = false_by_size(list(trials[0].scores.values()), settings)
    return replace(chart, panels=bars.panels, legend=bars.legend)


def _as_curves(
    trials: Sequence[Trial], distributions: Sequence[Probabilities], measure: Measure, chart: Chart
) -> Chart:
    """With one distribution, the algorithms share a panel."""
    first, legend = trials[0].scores, list(chart.legend)
    if len(distributions) == 1:
        points = [list(trial.scores.values()) for trial in trials]
        shared = curves([_x(trials, trial.setting) for trial in trials], points, measure)
        contents, legend = [("", list(first), shared)], [(line.name, line.style) for line in shared]
    else:
        contents = [
            (score.algorithm.name, [key], [_against_x(trials, key, each, measure) for each in distributions])
            for key, score in first.items()
        ]
    has_gaps = any(not score.finished for trial in trials for score in trial.scores.values())
    values = (y for _, _, lines in contents for line in lines for _, y in line.points)
    # Against size the thesis’s axes are linear, which shows how each algorithm scales.
    y = value_axis(values, axis_title(measure), 0.18 if has_gaps else 0.06, log=_by_minsup(trials))
    x = _x_axis(trials)
    panels = [_with_gaps(Panel(x, y, lines, name), trials, keys) for name, keys, lines in contents]
    legend += [("runs that did not finish", _GAP)] * has_gaps
    return replace(chart, panels=panels, legend=legend, columns=2 if len(panels) == 4 else 3)


def _by_itemset_size(trials: Sequence[Trial], chart: Chart) -> Chart:
    """At each size, a stem for each distribution, from the lowest rank of Table 5.2 to the highest."""
    ranks: dict[Probabilities, int] = {code: rank for rank, code in enumerate(RANKED)}
    ranked = sorted(trials, key=lambda trial: ranks.get(trial.setting.distribution, 0))
    by_algorithm = list(zip(*(trial.scores.values() for trial in ranked), strict=True))
    every = [score for scores in by_algorithm for score in scores]
    if not (sizes := false_sizes(every)):
        return replace(
            chart, panels=[blank_panel(scores, scores[0].algorithm.name) for scores in by_algorithm]
        )
    counts = (score.false_by_size.get(size, 0) for score in every for size in sizes)
    y = value_axis(counts, axis_title("false_positives"))
    x = named_axis(
        list(map(str, sizes)), "Itemset size; within each, the distributions from the lowest rank up"
    )

    def stems(scores: Sequence[Score]) -> Iterator[Mark]:
        for (place, size), (rank, score) in product(enumerate(sizes), enumerate(scores)):
            at = place + 0.84 * ((rank + 0.5) / len(scores) - 0.5)
            distribution = ranked[rank].setting.distribution
            style, count = _style(distribution), score.false_by_size.get(size, 0)
            if score.finished:
                yield Line(((at, 0), (at, count)), style._replace(marker=None))
                yield Dot(at, count, style, f"{distribution_name(distribution)}: {count:,} of size {size}")
            elif place == 0:
                yield Label(at, 0, score.status, "upward", min(0.85, 70 / (len(sizes) * len(scores))))

    last = len(by_algorithm) - 1
    panels = [
        Panel(x if n == last else replace(x, title=""), y, list(stems(scores)), scores[0].algorithm.name)
        for n, scores in enumerate(by_algorithm)
    ]
    return replace(chart, panels=panels, panel_size=_WIDE, columns=1)


def densities_chart(name: str, title: str, settings: str) -> Chart:
    """Figure 5.1, with a panel for each variance."""
    lines = {
        code: Line(
            tuple((p, distribution.density(p)) for p in DENSITY_POINTS),
            Style(_style(code).colour, line="solid"),
            distribution_name(code),
        )
        for code, distribution in DISTRIBUTIONS.items()
    }
    x = linear_axis(0, 1, "Existential probability")
    y = value_axis((y for line in lines.values() for _, y in line.points), "Density", log=False)
    panels = [Panel(x, y, list(lines.values())[first::3], variance_name(first + 1)) for first in range(3)]
    legend = [(mean_name(code), lines[code].style) for code in list(lines)[::3]]
    return Chart(name, title, settings, panels, legend, panel_size=_PANEL, font=_FONT)


def _by_minsup(trials: Sequence[Trial]) -> bool:
    return len({trial.setting.minsup for trial in trials}) > 1


def _x(trials: Sequence[Trial], setting: Setting) -> float:
    return float(setting.minsup.amount) if _by_minsup(trials) else setting.transactions


def _x_axis(trials: Sequence[Trial]) -> Axis:
    xs = [_x(trials, trial.setting) for trial in trials]
    title = f"minsup{' (%)' * trials[0].setting.minsup.percent}" if _by_minsup(trials) else "Transactions"
    spare = (max(xs) - min(xs) or max(xs)) / 12
    return linear_axis(min(xs) - spare, max(xs) + spare, title)


def _against_x(trials: Sequence[Trial], key: str, distribution: Probabilities, measure: Measure) -> Line:
    own = (trial for trial in trials if trial.setting.distribution == distribution)
    points = tuple((_x(trials, setting), scores[key].value(measure)) for setting, scores in own)
    return Line(points, _style(distribution), distribution_name(distribution))


def _with_gaps(panel: Panel, trials: Sequence[Trial], keys: Sequence[str]) -> Panel:
    """Above the curves, a cross and a count wherever runs did not finish."""
    runs = ((_x(trials, setting), scores[key]) for setting, scores in trials for key in keys)
    marks = list(panel.marks)
    for at, times in Counter(at for at, score in runs if not score.finished).items():
        marks += [Dot(at, panel.y.high, _GAP), Label(at, panel.y.high, str(times), "right", 0.85, offset=0.2)]
    return panel._replace(marks=marks)


def _style(distribution: Probabilities) -> Style:
    if isinstance(distribution, Uniform):
        return _BY_VARIANCE[0]
    mean, variance = divmod(distribution - 1, 3)
    return _BY_VARIANCE[variance]._replace(colour=_BY_MEAN[mean])


def _legend(distributions: Sequence[Probabilities]) -> list[tuple[str, Style]]:
    """A colour for each mean, and a pattern for each variance."""
    codes = sorted(code for code in distributions if isinstance(code, int))
    means = {mean_name(code): Style(_style(code).colour) for code in codes}
    variances = {variance_name(code): _style(code)._replace(colour=NEUTRAL) for code in codes}
    return [*means.items(), *variances.items()]
