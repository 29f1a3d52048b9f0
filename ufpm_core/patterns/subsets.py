"""Where each itemset's subsets and supersets stand in a result."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ufpm_core.model.result import Itemsets
from ufpm_core.model.task import Progress

Rows = NDArray[np.int64]

EMPTY = -1  # the row of the empty itemset


class Subsets:
    """The itemsets must run by size and then by codes, and hold all their own subsets.

    `without` runs beside the itemsets' codes, and gives the row of the same itemset without that item.
    """

    def __init__(self, itemsets: Itemsets, progress: Progress) -> None:
        self.without = np.full(len(itemsets.codes), EMPTY)
        self._base = len(itemsets.names)
        # A key is the row of an itemset's prefix and its last item, so the keys are sorted.
        self._keys = np.empty(0, np.int64)
        sizes, starts = itemsets.sizes, itemsets.starts
        firsts = sizes.searchsorted(np.arange(1, sizes.max(initial=0) + 2)).tolist()
        for size, (first, end) in enumerate(pairwise(firsts), 1):
            entries = slice(starts[first], starts[end])
            codes, without = (
                itemsets.codes[entries].reshape(-1, size),
                self.without[entries].reshape(-1, size),
            )
            prefixes = np.full(end - first, EMPTY)
            for column in codes.T[:-1]:
                progress("subsets", first / len(itemsets))
                prefixes = self.extended(prefixes, column)
            for column in range(size - 1):
                without[:, column] = self.extended(self.without[starts[prefixes] + column], codes[:, -1])
            without[:, -1] = prefixes
            self._keys = np.concatenate((self._keys, prefixes * self._base + codes[:, -1]))

    def extended(self, rows: Rows, codes: NDArray[np.int32]) -> Rows:
        """The row of each itemset with one more item, which comes after all of its own."""
        return self._keys.searchsorted(rows * self._base + codes)
