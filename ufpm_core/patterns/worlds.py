"""Possible worlds (thesis section 2.3): every way in which uncertain data can turn out."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod

from ufpm_core.errors import LimitError
from ufpm_core.model.database import Database

MAX_ENTRIES = 16


@dataclass(frozen=True)
class World:
    """Certain data, and how likely it is to be the truth."""

    transactions: tuple[tuple[str, ...], ...]
    chances: tuple[Fraction, ...]  # for each entry of the data: p if it is present, 1 - p if not

    @property
    def likelihood(self) -> Fraction:
        return prod(self.chances, start=Fraction(1))

    def support(self, itemset: Collection[str]) -> int:
        """Eq. 2.1."""
        return sum(set(itemset) <= set(transaction) for transaction in self.transactions)


def possible_worlds(database: Database) -> Iterator[World]:
    """From the world where everything is present to the empty one, those of likelihood 0 too.

    >>> [(w.transactions, str(w.likelihood)) for w in possible_worlds(Database.from_rows([{"a": 0.75}]))]
    [((('a',),), '3/4'), (((),), '1/4')]
    """
    if len(database.codes) > MAX_ENTRIES:
        raise LimitError(
            f"Each probability doubles the possible worlds, so they are listed for up to {MAX_ENTRIES} "
            f"probabilities; this data has {len(database.codes):,}."
        )
    entries = [(number, item, p) for number, row in enumerate(database.rows()) for item, p in row.items()]

    def world(present: tuple[bool, ...]) -> World:
        transactions: list[list[str]] = [[] for _ in range(len(database))]
        chances = []
        for (number, item, p), there in zip(entries, present, strict=True):
            chances.append(p if there else 1 - p)
            if there:
                transactions[number].append(item)
        return World(tuple(map(tuple, transactions)), tuple(chances))

    return map(world, product((True, False), repeat=len(entries)))
