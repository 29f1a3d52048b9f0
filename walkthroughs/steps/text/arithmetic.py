"""Small pieces of sentences: lists and worked arithmetic."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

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


def transaction_names(numbers: Sequence[int]) -> str:
    return listing([transaction_name(number) for number in numbers])


@dataclass(frozen=True)
class Numbers:
    """Shows values so that none seems to be on the wrong side of this minsup."""

    minsup: Fraction

    def __call__(self, value: Fraction) -> str:
        return show(value, self.minsup)

    def equals(self, result: Fraction, *operands: Fraction) -> str:
        """The sign and the result. The sign owns up to any rounding."""
        texts = (self(result), *self._operands(operands, result))
        exact = all(map(_is_whole, (result, *operands), texts))
        return f"{'=' if exact else '≈'} {texts[0]}"

    def product(self, operands: Sequence[Fraction], result: Fraction) -> str:
        return f"{' × '.join(self._operands(operands, result))} {self.equals(result, *operands)}"

    def sum(self, terms: Sequence[Fraction], result: Fraction) -> str:
        """
        >>> Numbers(Fraction(1)).sum([Fraction(1, 2), Fraction(1, 3)], Fraction(5, 6))
        '0.5 + 0.333333 ≈ 0.833333'
        """
        if len(terms) < 2:
            return self(result)
        return f"{self.terms(terms, result)} {self.equals(result, *terms[:_MOST_LISTED])}"

    def terms(self, terms: Sequence[Fraction], result: Fraction = Fraction(0)) -> str:
        listed = terms if len(terms) <= _MOST_LISTED else terms[:4]
        rest = "" if listed is terms else f" + … ({len(terms):,} terms)"
        return " + ".join(self._operands(listed, result)) + rest

    def versus(self, reaches: bool) -> str:
        return f"{'reaches' if reaches else 'is below'} minsup {show(self.minsup, digits=15)}"

    def _operands(self, operands: Sequence[Fraction], result: Fraction) -> list[str]:
        """With as many digits as the result needs."""
        digits = max(SHOWN_DIGITS, len(self(result).replace(".", "").lstrip("0")))
        return [show(operand, self.minsup, digits) for operand in operands]


def _is_whole(value: Fraction, text: str) -> bool:
    return bool(10 ** len(text.partition(".")[2]) % value.denominator == 0)
