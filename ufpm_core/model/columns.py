"""A database by item: which transactions hold each, and with what probability."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import prod

import numpy as np
from numpy.typing import NDArray

from ufpm_core.model.database import Database
from ufpm_core.model.numbers import exact


class Columns:
    """Of the items whose codes are in `wanted`."""

    def __init__(self, database: Database, wanted: NDArray[np.integer]) -> None:
        is_wanted = np.zeros(len(database.items), np.bool_)
        is_wanted[wanted] = True
        entries = np.flatnonzero(is_wanted[database.codes])
        holders = np.repeat(np.arange(len(database)), np.diff(entries.searchsorted(database.starts)))
        # numpy sorts 16-bit numbers by radix, in linear time.
        codes = database.codes[entries].astype(np.min_scalar_type(len(database.items)))
        by_item = np.argsort(codes, kind="stable")
        self._holders, self._probabilities = holders[by_item], database.probabilities[entries[by_item]]
        self.counts = np.bincount(codes, minlength=len(database.items))
        self._starts = [0, *np.cumsum(self.counts).tolist()]

    def __getitem__(self, code: int) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """The item's transactions, ascending, and its probability in each."""
        span = slice(self._starts[code], self._starts[code + 1])
        return self._holders[span], self._probabilities[span]

    def holding(self, itemset: Sequence[int]) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """The transactions that hold the itemset, and a line for each item with its probability in them."""
        columns = [self[code] for code in itemset]
        common, *others = sorted((holders for holders, _ in columns), key=len)
        for holders in others:
            common = common[holders.take(holders.searchsorted(common), mode="clip") == common]
        return common, np.array([values[holders.searchsorted(common)] for holders, values in columns])

    def exact_terms(self, itemset: Sequence[int]) -> Counter[Fraction]:
        """The itemset's probability in each transaction that holds it, with how often each value occurs."""
        terms: Counter[Fraction] = Counter()
        for term, times in Counter(zip(*self.holding(itemset)[1].tolist(), strict=True)).items():
            terms[prod(map(exact, term), start=Fraction(1))] += times
        return terms

    def exact_support(self, itemset: Sequence[int]) -> Fraction:
        return sum((term * times for term, times in self.exact_terms(itemset).items()), Fraction(0))
