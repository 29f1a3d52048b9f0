"""Small pieces of sentences: lists and worked arithmetic."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from ufpm_core.model.numbers import SHOWN_DIGITS, show

_MOST_LISTED = 10


def listing(words: Sequence[str]) -> str:
    """
    >>> listing(["a", "b", "c"])
    'a, b and c'
    """
    if len(words) > _MOST_LISTED:
        words = [*words[: _MOST_LISTED - 2], f"{len(words) - _MOST_LISTED + 2:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def transaction_name(number: int) -> str:
    return f"t{number + 1}"


def path_text(nodes: Sequence[str], items: Sequence[str]) -> str:
    """With dashes if any of the data's items has a space in its name.

    >>> path_text(["f", "c"], "abcf"), path_text(["egg", "jam"], ["egg", "green tea", "jam"])
    ('f c', 'egg – jam')
    """
    return (" – " if " " in "".join(items) else " ").join(nodes)


class _Shown(NamedTuple):
    text: str
    exact: bool
    digits: int  # those that the operands behind this value need


@dataclass(frozen=True)
class Numbers:
    """Shows values so that none seems to be on the wrong side of this minsup."""

    minsup: Fraction
    # A walkthrough shows a dozen values a step, mostly the same ones. A Fraction is slow to hash.
    _known: dict[tuple[tuple[int, int], int], _Shown] = field(default_factory=dict, compare=False, repr=False)

    def __call__(self, value: Fraction) -> str:
        return (self._known.get((value.as_integer_ratio(), SHOWN_DIGITS)) or self._shown(value)).text

    def equals(self, result: Fraction, *operands: Fraction) -> str:
        """The sign and the result. The sign owns up to any rounding."""
        return self._worked(operands, result)[1]

    def product(self, operands: Sequence[Fraction], result: Fraction) -> str:
        texts, outcome = self._worked(operands, result)
        return f"{' × '.join(texts)} {outcome}"

    def sum(self, terms: Sequence[Fraction], result: Fraction) -> str:
        """
        >>> Numbers(Fraction(1)).sum([Fraction(1, 2), Fraction(1, 3)], Fraction(5, 6))
        '0.5 + 0.333333 ≈ 0.833333'
        """
        if len(terms) < 2:
            return self(result)
        texts, outcome = self._worked(terms[:_MOST_LISTED], result)
        return f"{_added(texts, len(terms))} {outcome}"

    def terms(self, terms: Sequence[Fraction], result: Fraction = Fraction(0)) -> str:
        return _added(self._worked(terms[:_MOST_LISTED], result)[0], len(terms))

    def largest(self, values: Sequence[Fraction], result: Fraction) -> str:
        if len(values) < 2:
            return self(result)
        listed = ", ".join(map(self, values[:_MOST_LISTED])) + ", …" * (len(values) > _MOST_LISTED)
        return f"max({listed}) = {self(result)}"

    def versus(self, reaches: bool) -> str:
        return f"{'reaches' if reaches else 'is below'} {self._threshold}"

    def against(self, working: str, reaches: bool) -> str:
        """
        >>> Numbers(Fraction(2)).against("1 + 0.5 = 1.5", reaches=False)
        '1 + 0.5 = 1.5 < minsup 2'
        """
        return f"{working} {'≥' if reaches else '<'} {self._threshold}"

    @cached_property
    def _threshold(self) -> str:
        return f"minsup {show(self.minsup, digits=15)}"

    def _worked(self, operands: Sequence[Fraction], result: Fraction) -> tuple[list[str], str]:
        text, exact, digits = self._shown(result)
        shown = [self._shown(operand, digits) for operand in operands]
        sign = "=" if exact and all(operand.exact for operand in shown) else "≈"
        return [operand.text for operand in shown], f"{sign} {text}"

    def _shown(self, value: Fraction, digits: int = SHOWN_DIGITS) -> _Shown:
        key = value.as_integer_ratio(), digits
        known = self._known.get(key)
        if known is None:
            text = show(value, self.minsup, digits)
            exact = 10 ** len(text.partition(".")[2]) % value.denominator == 0
            needed = max(SHOWN_DIGITS, len(text.replace(".", "").lstrip("0")))
            known = self._known[key] = _Shown(text, exact, needed)
        return known


def _added(texts: Sequence[str], count: int) -> str:
    return " + ".join(texts if count <= _MOST_LISTED else [*texts[:4], f"… ({count:,} terms)"])
