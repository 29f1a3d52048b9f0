"""The bound picture: a transaction as bars, and an itemset's bound as a rectangle over its true product.

The rule itself is run on probabilities that remember their bars, so any rule lights the bars that it uses.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple, TypedDict

from ufpm_core.model.notation import braces
from ufpm_core.model.numbers import show
from ufpm_core.rules import Rule

Entries = Sequence[tuple[str, Fraction]]  # a transaction's items and probabilities, in the tree's order

MOST_BARS = 8
_ZERO, _ONE = Fraction(0), Fraction(1)


class Bar(TypedDict):
    item: str
    p: float
    text: str
    roles: list[str]  # any of "member" (of the itemset), "cap" and "factor"


class Area(TypedDict):
    width: float
    height: float
    sides: tuple[str, str]  # the width and the height, as written


class Equation(TypedDict):
    role: str
    label: str
    terms: list[tuple[str, str]]  # each operand as written, with its role
    result: str


class BoundPicture(TypedDict):
    bars: list[Bar]
    left_out: int
    truth: Area | None
    bound: Area | None
    equations: list[Equation]


class _Term(NamedTuple):
    value: Fraction
    bar: int | None = None


class _Product(Fraction):
    """A number that remembers what was multiplied to make it. Any other arithmetic forgets."""

    terms: tuple[_Term, ...]

    def __mul__(self, other: Any) -> "_Product":  # type: ignore[override]
        return _product(Fraction.__mul__(self, other), (*self.terms, *_terms(other)))

    def __rmul__(self, other: Any) -> "_Product":  # type: ignore[override]
        return _product(Fraction.__mul__(self, other), (*_terms(other), *self.terms))


def _product(value: Fraction, terms: tuple[_Term, ...]) -> _Product:
    product = _Product(value)
    product.terms = terms
    return product


def _terms(value: Fraction) -> tuple[_Term, ...]:
    return value.terms if isinstance(value, _Product) else (_Term(value),)


def item_in_hand(entries: Entries, item: str, rule: Rule) -> BoundPicture:
    """For the itemset of this item and the two before it."""
    items = [name for name, _ in entries]
    return bound_picture(entries, items[: items.index(item) + 1][-3:], rule)


def bound_picture(
    entries: Entries, itemset: Sequence[str], rule: Rule | None, kept_factor: Fraction | None = None
) -> BoundPicture:
    """With no rule, only the true product. A cap does not bound a single item, so that gets only its cap.

    `kept_factor` is what a shared node holds in place of this transaction's own factor.

    >>> from ufpm_core.rules import TUBE_S
    >>> entries = list(zip("abc", map(Fraction, ("0.9", "0.4", "0.5"))))
    >>> [(line["label"], line["result"]) for line in bound_picture(entries, "bc", TUBE_S)["equations"]]
    [('bound', '0.45'), ('true {b,c}', '0.2'), ('slack', '0.25')]
    """
    members = [bar for bar, (item, _) in enumerate(entries) if item in itemset]
    own = [_Term(entries[bar][1], bar) for bar in members]
    *others, last = (term.value for term in own)
    truth = prod(others, start=last)
    picture = BoundPicture(bars=[], left_out=0, truth=None, bound=None, equations=[])
    used = [(term, "member") for term in own]
    if others:
        picture["truth"] = _area(others, last)
        name = braces(entries[bar][0] for bar in members)
        picture["equations"].append(_equation("truth", f"true {name}", used, truth))
    if rule:
        cap, bound = _cap_and_bound([p for _, p in entries], members, rule, kept_factor)
        working = [(term, "cap" if term in _terms(cap) else "factor") for term in _terms(bound)]
        used += working
        picture["bound"] = _covering(bound, last, prod(others, start=_ONE))
        picture["equations"].insert(0, _equation("bound", "bound" if others else "cap", working, bound))
        if others:
            role, label = ("slack", "slack") if bound >= truth else ("short", "too low by")
            picture["equations"].append(_equation(role, label, [], abs(bound - truth)))
    for bar, (item, p) in enumerate(entries):
        roles = sorted({role for term, role in used if term.bar == bar})
        if roles or len(entries) <= MOST_BARS:
            picture["bars"].append(Bar(item=item, p=float(p), text=show(p), roles=roles))
    picture["left_out"] = len(entries) - len(picture["bars"])
    return picture


def _cap_and_bound(
    probabilities: list[Fraction], members: list[int], rule: Rule, kept_factor: Fraction | None
) -> tuple[Fraction, Fraction]:
    """Enter the itemset's items, then project on each from the last, as mining this one path would."""
    bars = [_product(p, (_Term(p, bar),)) for bar, p in enumerate(probabilities)]
    ranked = sorted(range(len(bars)), key=probabilities.__getitem__, reverse=True)

    def highest(count: int, before: int) -> list[Fraction]:
        return [*(bars[bar] for bar in ranked if bar < before), *[_ZERO] * count][:count]

    entered = (rule.enter(bars[bar], *highest(2, bar), *highest(3, len(bars))) for bar in members)
    path = [(cap, factor if kept_factor in (None, factor) else kept_factor) for cap, factor in entered]
    first_cap = path[-1][0]
    for depth in range(1, len(members)):
        *ancestors, (cap, factor) = path
        path = [rule.carry(cap, factor, own_factor, depth) for _, own_factor in ancestors]
    return first_cap, path[0][0]


def _covering(bound: Fraction, height: Fraction, width: Fraction) -> Area:
    """A rectangle of the bound's area. Its height is the lowest operand with which it covers the truth."""
    values = [term.value for term in _terms(bound)]
    tall_enough = sorted(value for value in values if value >= height)
    if not tall_enough:
        return _area([bound / max(bound, height)], max(bound, height))
    chosen = next((value for value in tall_enough if bound >= value * width), tall_enough[0])
    values.remove(chosen)
    return _area(values or [_ONE], chosen)


def _area(widths: Sequence[Fraction], height: Fraction) -> Area:
    sides = " × ".join(map(show, widths)), show(height)
    return Area(width=float(prod(widths)), height=float(height), sides=sides)


def _equation(role: str, label: str, terms: list[tuple[_Term, str]], result: Fraction) -> Equation:
    written = [(show(term.value), term_role) for term, term_role in terms if len(terms) > 1]
    return Equation(role=role, label=label, terms=written, result=show(result))
