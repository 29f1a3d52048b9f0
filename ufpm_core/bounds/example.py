"""An example for `--bounds`. Copy it, and give each of your rules a name at the top level.

Use whole numbers only (p / 2, not 0.5 * p), since the reference engine passes exact fractions.
"""

from ufpm_core.rules import CapAndFactor, Number, Rule


def enter(
    p: Number, before1: Number, before2: Number, top1: Number, top2: Number, top3: Number
) -> CapAndFactor:
    """A node sums its item's probabilities as its cap, and keeps the highest as its factor."""
    return p, p


def carry(cap: Number, factor: Number, own_factor: Number, depth: int) -> CapAndFactor:
    """Each item multiplies the cap by its highest probability, from the first projection on."""
    return cap * own_factor, own_factor


# UF-growth's arithmetic on paths that merge by the item alone. Its nodes are as large as Tube-P's.
Product = Rule(enter, carry)
