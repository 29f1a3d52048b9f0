"""The exact values behind a result's float supports, for comparisons that floats cannot settle."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ufpm_core.model.columns import Columns
from ufpm_core.model.database import Database
from ufpm_core.model.result import Itemsets
from ufpm_core.model.task import Progress
from ufpm_core.patterns.subsets import Rows

_MOST_DECIMALS = 6


class ExactSupports:
    def __init__(self, itemsets: Itemsets, database: Database, progress: Progress) -> None:
        self._itemsets, self._database, self._progress = itemsets, database, progress
        self._sizes = itemsets.sizes
        # More than the relative error of a support, or of a ratio of two.
        self.tolerance = (
            2 * (len(database) + 2 * int(self._sizes.max(initial=0))) * np.finfo(float).eps + 2e-14
        )

    def __getitem__(self, rows: Rows) -> NDArray[Any]:
        """Python numbers, all times one power of ten. They serve for comparing with one another."""
        if not len(rows):
            return np.empty(0, object)
        distinct, places = np.unique(rows, return_inverse=True)
        values, sure = np.empty(len(distinct), object), np.zeros(len(distinct), np.bool_)
        scale = 1
        if self._decimals is not None:
            # A support is a whole number of these units. Mostly its float is within half a unit of it.
            digits = self._decimals * self._sizes[distinct]
            units = self._itemsets.supports[distinct] * 10.0 ** np.minimum(digits, 300)
            sure = units * self.tolerance < 0.5
            most = self._decimals * int(self._sizes.max())
            scale = 10**most
            whole = np.rint(units[sure]).astype(np.int64).astype(object)
            values[sure] = whole * 10 ** (most - digits[sure]).astype(object)
        doubtful = np.flatnonzero(~sure)
        for done, place in enumerate(doubtful):
            self._progress("settle ties", done / len(doubtful))
            values[place] = scale * self._columns.exact_support(self._itemsets.codes_of(distinct[place]))
        return values[places]

    @cached_property
    def _decimals(self) -> int | None:
        """The places that the probabilities need, if they are few."""
        left = self._database.probabilities
        for decimals in range(_MOST_DECIMALS + 1):
            if not len(left := left[left.round(decimals) != left]):
                return decimals
        return None

    @cached_property
    def _columns(self) -> Columns:
        return Columns(self._database, self._itemsets.codes)
