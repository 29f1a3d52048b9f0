"""The rule of each tree algorithm. Both engines call these functions.

The reference passes fractions and the fast engine compiles them for floats, so they hold no float
literals. A value that does not exist, such as the highest probability before a first item, is 0.
Equations and sections are those of MacKinnon's thesis (University of Manitoba, 2015).
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Number = Any  # a Fraction in the reference, a float in the fast engine
CapAndFactor = tuple[Number, Number]


@dataclass(frozen=True)
class Rule:
    """A tree algorithm. When paths merge, caps are summed and the larger factor is kept.

    `enter(p, before1, before2, top1, top2, top3)` gives the cap and factor that an item of
    probability p puts into its node. before1 and before2 are the two highest probabilities before
    it; top1, top2 and top3 are the three highest of its whole transaction.

    `carry(cap, factor, own_factor, depth)` gives the cap and factor that an ancestor takes into the
    tree projected on x. cap and factor are the x node's, own_factor is the ancestor's, and depth is
    1 in the first projection.

    With `exact`, paths merge only if their factors agree too, and header sums count as supports.
    """

    enter: Callable[[Number, Number, Number, Number, Number, Number], CapAndFactor]
    carry: Callable[[Number, Number, Number, int], CapAndFactor]
    exact: bool = False


def probability_itself(
    p: Number, before1: Number, before2: Number, top1: Number, top2: Number, top3: Number
) -> CapAndFactor:
    """Section 3.2.1: nothing is estimated."""
    return p, p


def transaction_cap(
    p: Number, before1: Number, before2: Number, top1: Number, top2: Number, top3: Number
) -> CapAndFactor:
    """Eq. 2.4."""
    return (top1 * top2 if top2 else p), 0 * p


def transaction_cap_and_bronze(
    p: Number, before1: Number, before2: Number, top1: Number, top2: Number, top3: Number
) -> CapAndFactor:
    """Eq. 2.4, with the transaction's third highest probability (section 3.2.4)."""
    return (top1 * top2 if top2 else p), top3


def item_cap(
    p: Number, before1: Number, before2: Number, top1: Number, top2: Number, top3: Number
) -> CapAndFactor:
    """Eq. 2.5."""
    return (p * before1 if before1 else p), 0 * p


def item_cap_and_m2(
    p: Number, before1: Number, before2: Number, top1: Number, top2: Number, top3: Number
) -> CapAndFactor:
    """Eq. 2.5, with the second highest probability of the prefix (Eq. 4.1)."""
    return (p * before1 if before1 else p), before2


def item_cap_and_probability(
    p: Number, before1: Number, before2: Number, top1: Number, top2: Number, top3: Number
) -> CapAndFactor:
    """Eq. 2.5, with the item's own probability (Eq. 4.4)."""
    return (p * before1 if before1 else p), p


def carry_support(cap: Number, factor: Number, own_factor: Number, depth: int) -> CapAndFactor:
    """Section 3.2.1: the suffix's expected support on this path, times the ancestor's probability."""
    return cap * own_factor, own_factor


def carry_cap(cap: Number, factor: Number, own_factor: Number, depth: int) -> CapAndFactor:
    """Sections 3.2.4 and 3.2.5: the cap never tightens."""
    return cap, factor


def carry_with_suffix_factor(cap: Number, factor: Number, own_factor: Number, depth: int) -> CapAndFactor:
    """Section 4.1.2: each item after the second multiplies the cap by the suffix's factor."""
    return (cap * factor if depth > 1 else cap), factor


def carry_with_own_factor(cap: Number, factor: Number, own_factor: Number, depth: int) -> CapAndFactor:
    """Section 4.2.2: each item after the second multiplies the cap by its own factor."""
    return (cap * own_factor if depth > 1 else cap), own_factor


UF = Rule(probability_itself, carry_support, exact=True)
CUF = Rule(transaction_cap, carry_cap)
CUF_STAR = Rule(transaction_cap_and_bronze, carry_with_suffix_factor)
PUF = Rule(item_cap, carry_cap)
TUBE_S = Rule(item_cap_and_m2, carry_with_suffix_factor)
TUBE_P = Rule(item_cap_and_probability, carry_with_own_factor)
