"""The distribution of an itemset's support: a sum of independent draws, one for each transaction."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ufpm_core.errors import InputError
from ufpm_core.fast.jit import compiled
from ufpm_core.model.columns import Columns
from ufpm_core.model.database import Database
from ufpm_core.patterns.selection import item_codes

NEGLIGIBLE = 1e-22
_UNCOMPILED_STEPS = 300_000  # about as long as loading the compiled code takes


def _add_draws(chances: Any, mass: Any, negligible: Any) -> Any:
    """Turn `mass`, which starts as 1, 0, 0, …, into the chance of each support, and return it.

    Its last place stands for that support or more. Chances at either end that are no more than
    `negligible` are not followed. This runs on fractions, and compiled on floats.
    """
    low, high = 0, 1
    for chance in chances:
        miss, below, followed = 1 - chance, 0 * chance, mass[low:high]
        for place in range(len(followed)):
            here = followed[place]
            followed[place], below = here * miss + below * chance, here
        mass[high] += below * chance
        if high < len(mass) - 1 and mass[high] > negligible:
            high += 1
        while low < high and mass[low] <= negligible:
            low += 1
    return mass


def float_distribution(
    chances: NDArray[np.float64], last: int, negligible: float = NEGLIGIBLE, all_steps: int = 0
) -> NDArray[np.float64]:
    """As `exact_distribution`. `all_steps` is draws times supports over all calls, if there will be many."""
    mass = np.zeros(last + 1)
    mass[0] = 1
    is_long = max(all_steps, len(chances) * last) > _UNCOMPILED_STEPS
    (compiled(_add_draws) if is_long else _add_draws)(chances, mass, negligible)
    return mass


def exact_distribution(chances: Iterable[Fraction], last: int) -> list[Fraction]:
    """The chance of each support below `last`, and then of `last` or more.

    >>> [str(chance) for chance in exact_distribution([Fraction(1, 2)] * 3, 2)]
    ['1/8', '3/8', '1/2']
    """
    return list(map(Fraction, _add_draws(chances, np.array([1] + [0] * last, object), 0)))


def support_distribution(database: Database, itemset: Iterable[str]) -> list[Fraction]:
    """The exact chance of each support, from 0 to the number of transactions that hold the itemset.

    database: small data, as `read` returned it.
    itemset: the names of its items.
    """
    codes = item_codes(database, itemset)
    if not codes:
        raise InputError("Name at least one item.")
    terms = Columns(database, np.array(codes)).exact_terms(codes)
    return exact_distribution(terms.elements(), terms.total() + 1)[:-1]
