"""The distribution of an itemset's support: a sum of independent draws, one for each transaction."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from ufpm_core.errors import InputError
from ufpm_core.model.columns import Columns
from ufpm_core.model.database import Database
from ufpm_core.patterns.selection import item_codes


def add_draws(chances: Any, mass: Any, spare: Any, negligible: Any) -> Any:
    """Turn `mass`, which starts as 1, 0, 0, …, into the chance of each support, and return it.

    Its last place stands for that support or more. `spare` is as long, and all 0. Chances at either end
    that are no more than `negligible` are dropped. This runs on fractions, and compiled on floats.
    """
    last = len(mass) - 1
    low = high = 0  # the places that hold anything, the last apart
    reached = mass[last]
    for chance in chances:
        miss = 1 - chance
        spare[low] = mass[low] * miss
        before, after, out = mass[low:high], mass[low + 1 : high + 1], spare[low + 1 : high + 1]
        for place in range(high - low):
            out[place] = after[place] * miss + before[place] * chance
        if high + 1 == last:
            reached += mass[high] * chance
        else:
            spare[high + 1] = mass[high] * chance
            high += 1
        mass, spare = spare, mass
        while low < high and mass[high] <= negligible:
            high -= 1
        while low <= high and mass[low] <= negligible:
            low += 1
        if low > high:
            break
    mass[:low] = 0
    mass[high + 1 :] = 0
    mass[last] = reached
    return mass


def exact_distribution(chances: Iterable[Fraction], last: int) -> list[Fraction]:
    """The chance of each support below `last`, and then of `last` or more.

    >>> [str(chance) for chance in exact_distribution([Fraction(1, 2)] * 3, 2)]
    ['1/8', '3/8', '1/2']
    """
    mass, spare = np.zeros((2, last + 1), object)
    mass[0] = 1
    return list(map(Fraction, add_draws(chances, mass, spare, 0)))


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
