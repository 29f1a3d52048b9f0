"""Reads an exercise as a student does."""

import re
from fractions import Fraction


def rows_of(table):
    """The transactions as a student reads them. Certain data shows the item in place of a 1."""
    (_, *items), *lines = table
    return [
        {item: Fraction(1 if cell == item else cell) for item, cell in zip(items, cells, strict=True) if cell}
        for _, *cells in lines
    ]


def minsup_of(setting):
    return Fraction(re.search(r"at minsup (\d+(?:\.\d+)?)", setting)[1])


def itemset(text):
    return frozenset(text.strip("{}").split(","))
