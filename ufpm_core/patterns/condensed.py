"""Closed and maximal itemsets (thesis section 1.1.1), each judged against its supersets in one result."""

import numpy as np
from numpy.typing import NDArray

from ufpm_core.model.database import Database
from ufpm_core.model.result import Itemsets
from ufpm_core.model.task import Progress, no_progress
from ufpm_core.patterns.exact_supports import ExactSupports
from ufpm_core.patterns.subsets import EMPTY, Subsets

Mask = NDArray[np.bool_]


def maximal(itemsets: Itemsets, progress: Progress = no_progress) -> Mask:
    """No superset is frequent."""
    subsets = Subsets(itemsets, progress).without
    return np.isin(np.arange(len(itemsets)), subsets, invert=True, kind="table")


def closed(itemsets: Itemsets, database: Database, progress: Progress = no_progress) -> Mask:
    """No superset has the same expected support.

    >>> from ufpm_core import mine, read
    >>> data = read([{"a": 1, "b": 0.5}])
    >>> closed(mine(data, 0.5).itemsets, data)
    array([ True, False,  True])
    """
    subsets, supersets = (
        Subsets(itemsets, progress).without,
        np.repeat(np.arange(len(itemsets)), itemsets.sizes),
    )
    exact, supports = ExactSupports(itemsets, database, progress), itemsets.supports
    near = (subsets != EMPTY) & (supports[supersets] >= supports[subsets] * (1 - exact.tolerance))
    subsets, supersets = subsets[near], supersets[near]
    equalled = subsets[exact[subsets] == exact[supersets]]
    return np.isin(np.arange(len(itemsets)), equalled, invert=True, kind="table")
