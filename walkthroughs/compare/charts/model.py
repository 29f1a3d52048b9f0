"""What a chart shows, in the data's own units. Nothing here knows how it is drawn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor, log10
from typing import Literal, NamedTuple

NEUTRAL = "#808a99"  # readable on light and dark
_LOG_FROM = 200  # the ratio of the largest value to the smallest
_MOST_STEPS = 6

Marker = Literal["circle", "square", "diamond", "up", "down", "cross"]
MARKERS: tuple[Marker, ...] = ("circle", "square", "diamond", "up", "down", "cross")
Side = Literal["above", "below", "left", "right", "upward"]


class Style(NamedTuple):
    colour: str
    marker: Marker | None = None
    line: Literal["solid", "dashed", "dotted"] | None = None
    hollow: bool = False  # a bar is then pale
    size: float = 1
    opacity: float = 1


class Bar(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float
    style: Style
    tip: str = ""


class Line(NamedTuple):
    points: tuple[tuple[float, float | None], ...]  # it breaks at None
    style: Style
    name: str = ""


class Dot(NamedTuple):
    x: float
    y: float
    style: Style
    tip: str = ""
    choice: str = ""  # what a click on it reports


class Label(NamedTuple):
    x: float
    y: float
    text: str
    side: Side = "above"
    size: float = 1
    bold: bool = False
    offset: float = 0  # further from the point, in font sizes


Mark = Bar | Line | Dot | Label


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...] = ()
    title: str = ""
    log: bool = False  # what lies below `low` is drawn at `low`
    grid: bool = False

    def share(self, value: float) -> float:
        """How far along the axis the value lies."""
        if self.log:
            return log10(max(value, self.low) / self.low) / log10(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


class Panel(NamedTuple):
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    title: str = ""


@dataclass(frozen=True)
class Chart:
    name: str  # of its files
    title: str
    settings: str  # all that a reader needs to make it again
    panels: Sequence[Panel]
    legend: Sequence[tuple[str, Style]] = ()
    notes: Sequence[str] = ()
    panel_size: tuple[int, int] = (640, 300)
    font: float = 18
    columns: int = 3  # the most panels in a row


def named_axis(names: Sequence[str], title: str = "") -> Axis:
    """Name number i stands at i."""
    return Axis(-0.5, max(len(names), 1) - 0.5, tuple(enumerate(names)), title)


def linear_axis(low: float, high: float, title: str = "", whole: bool = False, grid: bool = False) -> Axis:
    """With round ticks, which are whole numbers if `whole`.

    >>> [text for _, text in linear_axis(0, 1_100_000).ticks]
    ['0', '200k', '400k', '600k', '800k', '1M']
    """
    high = high if high > low else low + 1
    least = max((high - low) / _MOST_STEPS, whole)
    steps = (digit * 10.0**power for power in count(floor(log10(least))) for digit in (1, 2, 5))
    step = next(step for step in steps if step >= least)
    values = [step * n for n in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]
    return Axis(low, high, tuple((value, _short(value, high)) for value in values), title, grid=grid)


def value_axis(values: Iterable[float | None], title: str, headroom: float = 0.06, log: bool = True) -> Axis:
    """From 0; or logarithmic if the small values would not show, and then any 0 has a place of its own.

    >>> [text for _, text in value_axis([0, 3, 2000], "Nodes").ticks]
    ['0', '1', '10', '100', '1k']
    """
    known = [value for value in values if value is not None]
    positive = [value for value in known if value > 0]
    highest = max(positive, default=0)
    if not log or highest <= _LOG_FROM * min(positive, default=0):
        whole = all(isinstance(value, int) for value in known)
        return linear_axis(0, highest * (1 + headroom), title, whole, grid=True)
    first = floor(log10(min(positive)))
    has_zero = len(positive) < len(known)
    low = 10 ** (first - (0.7 if has_zero else 0.2))
    high = highest * (highest / low) ** headroom
    ticks = [(10.0**power, _short(10.0**power)) for power in range(first, floor(log10(high)) + 1)]
    zero = [(low, "0")] * has_zero
    return Axis(low, high, (*zero, *ticks), f"{title} (log scale)", log=True, grid=True)


def _short(value: float, highest: float = float("inf")) -> str:
    for unit, letter in ((10**9, "G"), (10**6, "M"), (10**3, "k")):
        if value >= unit and highest >= 10_000:
            return f"{value / unit:.6g}{letter}"
    return f"{value:,.10g}"
