"""minsup: an expected support, or a share of the transactions."""

import re
from dataclasses import dataclass
from fractions import Fraction

from ufpm_core.errors import InputError
from ufpm_core.model.numbers import show

_SPELLING = re.compile(r"(\d{1,20}\.?\d{0,20}|\.\d{1,20})(e[-+]?\d{1,2})?", re.IGNORECASE)


@dataclass(frozen=True)
class Minsup:
    """The threshold as the user gave it.

    >>> Minsup.parse("14%").absolute(50), Minsup.parse(2).describe(10)
    (Fraction(7, 1), '2 (20%)')
    """

    amount: Fraction
    percent: bool = False

    @classmethod
    def parse(cls, given: "MinsupLike") -> "Minsup":
        if isinstance(given, Minsup):
            return given
        if isinstance(given, Fraction) and given > 0:
            return cls(given)
        text = f"{given:.15g}" if isinstance(given, float) else str(given).strip()
        number = text.removesuffix("%").strip()
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", number):
            raise InputError(
                f"minsup {text} can be read two ways. "
                f"Write {number.replace(',', '')} or {number.replace(',', '.')}."
            )
        number = number.replace(",", ".")
        if not _SPELLING.fullmatch(number) or not Fraction(number):
            raise InputError(f"minsup must be a number above 0, such as 2 or 20%, not '{text[:40]}'.")
        minsup = cls(Fraction(number), percent=text.endswith("%"))
        if minsup.percent and minsup.amount > 100:
            raise InputError(f"minsup {text} is more than all the transactions. Use at most 100%.")
        return minsup

    def absolute(self, transactions: int) -> Fraction:
        return self.amount * transactions / 100 if self.percent else self.amount

    def share(self, transactions: int) -> Fraction:
        """The threshold in percent."""
        return self.absolute(transactions) * 100 / transactions

    def describe(self, transactions: int) -> str:
        """Both forms, the absolute one first."""
        return f"{show(self.absolute(transactions), digits=15)} ({show(self.share(transactions))}%)"

    def __str__(self) -> str:
        return show(self.amount, digits=40) + "%" * self.percent


MinsupLike = Minsup | Fraction | float | str

ShareLike = Fraction | float | str


def parse_share(given: ShareLike, name: str) -> Fraction:
    """A threshold above 0 and at most 1, such as a confidence. `name` is for the message.

    >>> parse_share("70%", "minconf"), parse_share(0.7, "minconf")
    (Fraction(7, 10), Fraction(7, 10))
    """
    problem = InputError(
        f"{name} must be above 0 and at most 1, such as 0.7 or 70%, not '{str(given)[:40]}'."
    )
    try:
        share = Minsup.parse(given).absolute(1)
    except InputError:
        raise problem from None
    if share > 1:
        raise problem
    return share
