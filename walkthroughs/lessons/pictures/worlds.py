"""Possible worlds, each with an area in proportion to its likelihood."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor, sqrt

from ufpm_core import Database
from ufpm_core.model.numbers import show
from ufpm_core.patterns.worlds import possible_worlds
from walkthroughs.lessons.facts import Facts
from walkthroughs.lessons.pictures.drawing import Drawing, Picture

_SUPPORT_TONES = ("empty", "light", "strong")
_HEAD_WIDTH, _HEAD_HEIGHT = 0.2, 0.14
AXIS, _TALLEST = 0.83, 0.72  # of a histogram
_LEAST_WRITTEN = Fraction(1, 1000)


def _held(items: Sequence[str]) -> str:
    return " ".join(items) or "nothing"


def outcomes(known: Facts, transaction: str) -> Picture:
    """The ways in which one transaction can turn out."""
    ways = list(possible_worlds(Database.from_rows([known.rows[transaction]])))
    room, likeliest, foot = 1 / len(ways), max(way.likelihood for way in ways), 0.62
    drawing, told = Drawing("outcomes", f"What {transaction} may really hold", 11), []
    for place, way in enumerate(ways):
        middle, size = (place + 0.5) * room, sqrt(way.likelihood / likeliest)
        across, up, held = 0.92 * room * size, 0.42 * size, _held(way.transactions[0])
        drawing.box((middle - across / 2, foot - up), across, up, "basket light")
        drawing.label((middle, foot - max(up / 2, 0.1)), held, tone="set", room=room)
        working = " × ".join(map(known.show, way.chances)), f"= {known.show(way.likelihood)}"
        drawing.label((middle, foot + 0.02), "", *working, tone="under", room=room)
        told.append(f"{held}: {known.show(way.likelihood)}")
    return drawing.finish("; ".join(told))


def worlds(known: Facts, itemset: str = "") -> Picture:
    """The worlds of two transactions in a grid, coloured by their support of the itemset."""
    items, every = known.named(itemset), list(possible_worlds(known.database))
    drawing = Drawing("worlds", "Each world’s likelihood", 19)
    ways = list(dict.fromkeys(world.transactions[0] for world in every))
    width, height = (1 - _HEAD_WIDTH) / len(ways), (1 - _HEAD_HEIGHT) / len(ways)
    likeliest, told = max(world.likelihood for world in every), []
    for world in every:
        row, column = map(ways.index, world.transactions)
        middle, foot = _HEAD_WIDTH + (column + 0.5) * width, _HEAD_HEIGHT + (row + 0.68) * height
        size, written = sqrt(world.likelihood / likeliest), known.show(world.likelihood)
        across, up = 0.6 * width * size, 0.66 * height * size
        tone = _SUPPORT_TONES[world.support(items)] if items else "light"
        drawing.box((middle - across / 2, foot - up), across, up, f"basket {tone}")
        drawing.label((middle, foot), "", written, tone="under")
        told.append(f"{' and '.join(map(_held, world.transactions))}: {written}")
    first, second = known.rows
    for place, way in enumerate(ways):
        down, across = _HEAD_HEIGHT + (place + 0.55) * height, _HEAD_WIDTH + (place + 0.5) * width
        drawing.label((_HEAD_WIDTH / 2, down), first, _held(way), tone="heading", room=_HEAD_WIDTH)
        drawing.label((across, _HEAD_HEIGHT / 2.5), second, _held(way), tone="heading", room=width)
    legend = {tone: f"support {support}" for support, tone in enumerate(_SUPPORT_TONES)}
    return drawing.finish("; ".join(told), legend if items else None)


def piles(known: Facts, itemset: str) -> Picture:
    """The same worlds, piled up by their support."""
    items, heights, slabs = known.named(itemset), [Fraction(0)] * len(_SUPPORT_TONES), []
    for world in possible_worlds(known.database):
        support = world.support(items)
        heights[support] += world.likelihood
        slabs.append((support, heights[support], world.likelihood))
    drawing = Drawing("worlds", f"The worlds, by their support of {known.written(items)}", 19)
    room, scale = 1 / len(heights), histogram_scale(heights)
    for support, top, likelihood in slabs:
        corner = (support + 0.15) * room, AXIS - scale * top
        drawing.box(corner, 0.7 * room, scale * likelihood, _SUPPORT_TONES[support])
    return finish_histogram(drawing, known, heights)


def histogram_scale(chances: Sequence[Fraction]) -> float:
    """The height of a chance of 1. It holds still until a column would be too tall."""
    return _TALLEST / max(0.6, float(max(chances)))


def finish_histogram(drawing: Drawing, known: Facts, chances: Sequence[Fraction]) -> Picture:
    """Adds the axis, each column's chance to three decimals, and the mean."""
    room, scale, told = 1 / len(chances), histogram_scale(chances), []
    drawing.line((0, AXIS), (1, AXIS), "axis")
    for support, chance in enumerate(chances):
        middle, rounded = (
            (support + 0.5) * room,
            floor(chance / _LEAST_WRITTEN + Fraction(1, 2)) * _LEAST_WRITTEN,
        )
        written = "≈0" if chance and not rounded else show(rounded)
        drawing.label((middle, AXIS - scale * chance), "", written, tone="over")
        drawing.label((middle, AXIS), str(support), tone="under", room=1.5 * room)
        told.append(f"support {support}: {written}")
    mean = sum((support * chance for support, chance in enumerate(chances)), Fraction(0))
    drawing.label(((mean + 0.5) * room, AXIS), "mean", known.show(mean), tone="mean")
    return drawing.finish(f"{'; '.join(told)}; mean {known.show(mean)}")
