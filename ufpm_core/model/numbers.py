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
    return _rounded(value.as_integer_ratio(), (minsup or 0).as_integer_ratio(), digits)


@lru_cache(maxsize=4096)
def _rounded(value: tuple[int, int], minsup: tuple[int, int], digits: int) -> str:
    """In whole numbers, and cached: a walkthrough shows a dozen values a step, mostly the same ones."""
    (top, bottom), (limit_top, limit_bottom) = value, minsup
    below = top * limit_bottom < limit_top * bottom
    places = max(2, digits - 1 - (Decimal(top) / bottom).adjusted())
    while True:
        unit = 10**places
        scaled = (2 * top * unit + bottom) // (2 * bottom)
        if (scaled * limit_bottom < limit_top * unit) == below:
            whole, rest = divmod(abs(scaled), unit)
            return f"{'-' if scaled < 0 else ''}{whole}.{rest:0{places}d}".rstrip("0").rstrip(".")
        places += 1
