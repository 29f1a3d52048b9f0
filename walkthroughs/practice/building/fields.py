"""The values that a student writes in a node, and how near they must be."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor, log10
from typing import Literal, NamedTuple

from ufpm_core.algorithms import Algorithm
from ufpm_core.model.numbers import exact
from walkthroughs.steps.text.algorithms import teaching_of

Values = tuple[float, ...]
Written = Sequence[float | None]  # None is left blank

_NOISE = 1e-9
_LEAST_PLACES = 2


class Field(NamedTuple):
    name: str
    tag: str  # what stands before the value in a node
    # What a merge does with it. Only nodes with the same key merge.
    join: Literal["sum", "max", "key"]


def fields_of(algorithm: Algorithm, projected: bool) -> tuple[Field, ...]:
    teaching = teaching_of(algorithm)
    if algorithm.needs_certain_data:
        return (Field("count", "", "sum"),)
    if algorithm.merges_on_probability:
        weight = Field("support s", "s", "sum") if projected else Field("count", "×", "sum")
        return Field("probability", "", "key"), weight
    cap = Field("cap", "", "sum")
    return (cap, Field(teaching.factor, teaching.tag, "max")) if teaching.factor else (cap,)


def values_of(algorithm: Algorithm, cap: Fraction, factor: Fraction) -> Values:
    """From the reference engine's two numbers to those that are written."""
    if algorithm.merges_on_probability:
        return float(factor), float(cap / factor) if factor else 0.0
    return (float(cap), float(factor)) if teaching_of(algorithm).factor else (float(cap),)


def cap_and_factor(algorithm: Algorithm, written: Written) -> tuple[Fraction, Fraction]:
    """The way back."""
    first, second, *_ = (exact(value or 0) for value in (*written, 0, 0))
    if algorithm.needs_certain_data:
        return first, Fraction(1)
    return (first * second, first) if algorithm.merges_on_probability else (first, second)


def agrees(written: float | None, *terms: float) -> bool:
    """Whether this is the sum of the terms, as it is or fairly rounded. A blank stands for 0.

    Two decimal places and two significant digits will do, for the sum or for each of its terms.

    >>> [agrees(value, 0.2684) for value in (0.27, 0.268, 0.26, 0.3, 0.2699)]
    [True, True, False, False, False]
    >>> agrees(0.28, 0.136, 0.136), agrees(0, 0.004), agrees(None, 0)
    (True, False, True)
    """
    value, total = written or 0, sum(terms)
    error = abs(value - total)
    if error <= _NOISE * abs(total) or total <= 0 or error > len(terms) / 100:
        return error <= _NOISE * abs(total)
    least = max(_LEAST_PLACES, 1 - floor(log10(total)))
    for places in range(least, least + 6):
        unit = 10.0**-places
        if abs(value - round(value, places)) < unit * 1e-6:
            if error <= unit / 2 * (1 + 1e-6):
                return True
            if abs(value - unit * sum(floor(term / unit + 0.5 + 1e-6) for term in terms)) < unit / 2:
                return True
    return False
