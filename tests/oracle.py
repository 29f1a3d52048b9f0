"""The brute force that every miner is held to, and seeded data to hold it on."""

import random
from collections import defaultdict
from fractions import Fraction
from itertools import combinations
from math import prod

AWKWARD_NAMES = ("root", "x:y", "A&B", '5" nail', "<b>", "50%_off", "=1+1", "牛奶")


def all_supports(rows):
    """The expected support of every itemset that occurs, by frozenset."""
    supports = defaultdict(Fraction)
    for row in rows:
        for size in range(1, len(row) + 1):
            for items in combinations(row, size):
                supports[frozenset(items)] += prod(Fraction(str(row[item])) for item in items)
    return dict(supports)


def brute_force(rows, minsup):
    return {items: value for items, value in all_supports(rows).items() if value >= Fraction(str(minsup))}


def as_supports(result):
    return {frozenset(items): support for items, support in result.itemsets}


def random_case(seed, scale=None):
    """Rows and a minsup. A scale of 1 gives certain data and 10 one decimal; both are full of ties."""
    chance = random.Random(seed)
    scale = scale or chance.choice([1, 10, 10, 100])
    items, density = "abcdefg"[: chance.randint(2, 7)], chance.uniform(0.4, 0.95)
    rows = [
        {item: chance.randint(1, scale) / scale for item in items if chance.random() < density}
        for _ in range(chance.randint(1, 12))
    ]
    rows[0].setdefault("a", 1.0)
    # A support that occurs, so that at least one itemset sits exactly on the threshold.
    return rows, chance.choice(sorted(all_supports(rows).values()))
