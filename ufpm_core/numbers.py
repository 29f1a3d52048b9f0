"""From floats to exact decimals, and from exact values to the digits that are shown."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

SHOWN_DIGITS = 6


@lru_cache(maxsize=4096)
def exact(probability: float) -> Fraction:
    """The decimal that was typed, to 15 significant digits.

    >>> exact(0.7) * exact(0.7) == exact(0.49)
    True
    """
    return Fraction(f"{probability:.15g}")


def show(value: Fraction | float, minsup: Fraction | None = None, digits: int = SHOWN_DIGITS) -> str:
    """Round half up to `digits` significant digits, or to more if that would change sides of minsup.

    >>> show(Fraction("2.898905")), show(2.898905), show(Fraction("1.9999999"), Fraction(2))
    ('2.89891', '2.89891', '1.9999999')
    """
    if not isinstance(value, Fraction):
        # Twelve digits drop the noise of a float sum, which would otherwise decide a half.
        value = Fraction(f"{value:.12g}")
    top, bottom = value.numerator, value.denominator
    places = max(2, digits - 1 - (Decimal(top) / bottom).adjusted())
    while True:
        scaled = (2 * top * 10**places + bottom) // (2 * bottom)
        if minsup is None or (Fraction(scaled, 10**places) < minsup) == (value < minsup):
            whole, rest = divmod(abs(scaled), 10**places)
            return f"{'-' if scaled < 0 else ''}{whole}.{rest:0{places}d}".rstrip("0").rstrip(".")
        places += 1
