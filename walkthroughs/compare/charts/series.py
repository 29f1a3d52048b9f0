"""The two usual charts, with a series for each algorithm: groups of bars, and curves."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from ufpm_core.analysis import Score
from ufpm_core.analysis.scores import Measure
from walkthroughs.compare.charts.model import (
    MARKERS,
    Bar,
    Label,
    Line,
    Mark,
    Panel,
    Style,
    named_axis,
    value_axis,
)
from walkthroughs.compare.measures import axis_title, colour_of, shown

# A bar's name, its style, and its value or the reason why it has none.
BarValue = tuple[str, Style, float | str]
_GROUP = 0.84  # of the room between two ticks
_LETTERS_ACROSS = 64  # of a panel, at the size of the bars' numbers
_MOST_UPRIGHT = 40


def bar_value(score: Score, value: float | None) -> float | str:
    return score.status if not score.finished else "none" if value is None else value


def grouped_bars(
    names: Sequence[str],
    groups: Sequence[Sequence[BarValue]],
    measure: Measure,
    title: str = "",
    y_title: str = "",
) -> Panel:
    """Numbers stand over the bars if they fit, upright if they must."""
    bars = [bar for group in groups for bar in group]
    values = [value for _, _, value in bars if not isinstance(value, str)]
    longest = max((len(shown(measure, value)) for value in values), default=0)
    level, upright = len(bars) * (longest + 0.5) <= _LETTERS_ACROSS, len(bars) <= _MOST_UPRIGHT
    y = value_axis(
        values, y_title or axis_title(measure), 0.12 if level or not upright else 0.05 * (longest + 1)
    )

    def marks() -> Iterator[Mark]:
        for position, (group_name, group) in enumerate(zip(names, groups, strict=True)):
            width = _GROUP / len(group)
            for place, (name, style, value) in enumerate(group):
                middle = position - _GROUP / 2 + (place + 0.5) * width
                if isinstance(value, str):
                    yield Label(middle, 0, value, "upward", 0.75 if upright else 0.5)
                    continue
                tip = f"{name}, {title.lower()} {group_name}: {shown(measure, value)}".replace(",  ", ", ")
                yield Bar(middle - 0.44 * width, middle + 0.44 * width, 0, value, style, tip)
                if level or upright:
                    yield Label(middle, value, shown(measure, value), "above" if level else "upward", 0.75)

    return Panel(named_axis(names, title), y, list(marks()))


def curves(xs: Sequence[float], points: Sequence[Sequence[Score]], measure: Measure) -> list[Line]:
    """`points` has the algorithms' scores at each x."""
    return [
        Line(
            tuple(zip(xs, (score.value(measure) for score in scores), strict=True)),
            Style(colour_of(scores[0].algorithm), marker, "solid"),
            scores[0].algorithm.name,
        )
        for scores, marker in zip(zip(*points, strict=True), cycle(MARKERS), strict=False)
    ]
