"""Exact verdicts from float sums.

If an itemset's probabilities have d decimal places in all, its expected support is a whole number of
10^-d. Mostly the float's error is provably under half of that, and rounding gives the exact value at no
cost. The few other sums that lie close to minsup are worked out again in fractions.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ufpm_core.model.columns import Columns
from ufpm_core.model.database import Database

CLOSE = 1e-9  # relative
_EPSILON = float(np.finfo(np.float64).eps)
_SCALES = np.array([float(10**places) for places in range(23)])  # the powers that a float holds exactly
_MAX_RIVALS = 1000

Array = NDArray[Any]


@dataclass(frozen=True)
class Judge:
    """The arrays are by item code. Itemsets are given as a matrix, with the codes of one in each line."""

    database: Database
    minsup: Fraction
    counts: Array  # of the transactions that hold the item
    decimals: Array  # the places that its probabilities need
    too_long: Array  # whether they need more than `decimals` can tell
    poll: Callable[[], None]

    @property
    def tolerance(self) -> float:
        """More than the relative error of any sum."""
        return max(CLOSE, 2 * len(self.database) * _EPSILON)

    @property
    def threshold(self) -> float:
        """No sum that truly reaches minsup comes out below this."""
        return max(float(min(self.minsup, Fraction(10**300))) * (1 - self.tolerance), 1e-300)

    def decide(self, itemsets: Array, sums: Array) -> tuple[Array, Array]:
        """The supports, cleared of rounding error where that is possible, and which are frequent."""
        units, places, sure = self._round(itemsets, sums)
        needed = np.array([min(ceil(self.minsup * int(scale)), 2**60) for scale in _SCALES], np.float64)
        supports = np.where(sure, units / _SCALES[places], sums)
        frequent = np.where(sure, units >= needed[places], sums >= self.threshold)
        doubtful = np.flatnonzero(frequent & ~sure & (sums <= self.threshold * (1 + 2 * self.tolerance)))
        for index, support in zip(doubtful, self._exact_supports(itemsets[doubtful]), strict=True):
            supports[index], frequent[index] = float(support), support >= self.minsup
        return supports, frequent

    def by_support(self, codes: Array, supports: Array) -> Array:
        """Ascending codes in the order of descending exact support, with ties left in the order of names."""
        codes = codes[np.argsort(-supports[codes], kind="stable")]
        values = supports[codes]
        sure = self._round(codes[:, None], values)[2]
        run = np.cumsum(np.diff(values, prepend=values[:1]) < -self.tolerance * values)
        doubtful = np.flatnonzero((np.bincount(run) > 1)[run] & (np.bincount(run, ~sure) > 0)[run])
        exact_supports = self._exact_supports(codes[doubtful, None])
        settled = sorted(zip((-support for support in exact_supports), codes[doubtful], strict=True))
        codes[doubtful] = [code for _, code in settled]
        return codes

    def best(self, supports: Array) -> int | None:
        """The code of the item with the highest support."""
        rivals = np.flatnonzero(supports >= supports.max(initial=0) * (1 - self.tolerance))
        return int(self.by_support(rivals[:_MAX_RIVALS], supports)[0]) if len(rivals) else None

    def _round(self, itemsets: Array, sums: Array) -> tuple[Array, Array, Array]:
        """Each sum as a whole number of 10^-places, those places, and whether that is surely exact."""
        decimals = np.where(self.too_long, len(_SCALES), self.decimals.astype(np.int64))
        places, terms = np.zeros(len(sums), np.int64), np.full(len(sums), len(self.database))
        for codes in itemsets.T:
            places += decimals[codes]
            np.minimum(terms, self.counts[codes], out=terms)
        sure = places < len(_SCALES)
        places[~sure] = 0
        units = np.rint(sums * _SCALES[places])
        # Each probability, product and addition is off by at most half an epsilon.
        sure &= units * (terms + 2 * itemsets.shape[1]) * _EPSILON < 0.9
        return units, places, sure

    def _exact_supports(self, itemsets: Array) -> list[Fraction]:
        if not len(itemsets):
            return []
        columns, supports = Columns(self.database, itemsets), []
        for itemset in itemsets.tolist():
            self.poll()
            supports.append(columns.exact_support(itemset))
        return supports
