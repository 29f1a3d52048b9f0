"""An example for `--bounds`. Copy it, and give each of your rules a name at the top level.

Use whole numbers only (p / 2, not 0.5 * p), since the reference engine passes exact fractions.
The first line of a function's docstring states the rule in the pseudocode and in exercises.
"""

from ufpm_core.rules import CapAndFactor, Number, Rule


def enter(
    p: Number, before1: Number, before2: Number, top1: Number, top2: Number, top3: Number
) -> CapAndFactor:
    """cap = p, and factor F = p"""
    return p, p


def carry(cap: Number, factor: Number, own_factor: Number, depth: int) -> CapAndFactor:
    """each ancestor gets x's cap × its own F, and keeps F"""
    return cap * own_factor, own_factor


# UF-growth's arithmetic on paths that merge by the item alone. Its nodes are as large as Tube-P's.
Product = Rule(enter, carry)
