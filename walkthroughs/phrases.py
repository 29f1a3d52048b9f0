"""Small pieces of sentences: itemsets, lists, counts and worked arithmetic."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ufpm_core.numbers import show

_MOST_LISTED = 10


def braces(items: Iterable[str]) -> str:
    return "{" + ",".join(items) + "}"


def count(number: int, noun: str) -> str:
    """
    >>> count(1, "node"), count(1200, "node")
    ('1 node', '1,200 nodes')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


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
        exact = all(self._is_whole(value) for value in (result, *operands))
        return f"{'=' if exact else '≈'} {self(result)}"

    def product(self, operands: Sequence[Fraction], result: Fraction) -> str:
        return f"{' × '.join(map(self, operands))} {self.equals(result, *operands)}"

    def terms(self, terms: Sequence[Fraction]) -> str:
        if len(terms) > _MOST_LISTED:
            return f"{' + '.join(map(self, terms[:4]))} + … ({len(terms):,} terms)"
        return " + ".join(map(self, terms))

    def sum(self, terms: Sequence[Fraction], result: Fraction) -> str:
        """
        >>> Numbers(Fraction(1)).sum([Fraction(1, 2), Fraction(1, 3)], Fraction(5, 6))
        '0.5 + 0.333333 ≈ 0.833333'
        """
        if len(terms) < 2:
            return self(result)
        return f"{self.terms(terms)} {self.equals(result, *terms[:_MOST_LISTED])}"

    def versus(self, reaches: bool) -> str:
        return f"{'reaches' if reaches else 'is below'} minsup {show(self.minsup, digits=15)}"

    def _is_whole(self, value: Fraction) -> bool:
        places = len(self(value).partition(".")[2])
        return bool(10**places % value.denominator == 0)
