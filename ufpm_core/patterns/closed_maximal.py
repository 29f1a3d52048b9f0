"""Narrow a long result down: closed and maximal itemsets, and itemsets that hold given items."""

from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ufpm_core.model.result import Itemsets
from ufpm_core.model.task import Progress, no_progress

_SAME = 1e-12  # relative; supports this close differ only by the order of a float sum

Mask = NDArray[np.bool_]


class Kinds(NamedTuple):
    closed: Mask  # no superset has the same expected support
    maximal: Mask  # no superset is frequent


def classify(itemsets: Itemsets, progress: Progress = no_progress) -> Kinds:
    """Judge each itemset against its supersets in the same result, which must hold all their subsets.

    >>> from ufpm_core import mine
    >>> classify(mine([{"a": 1, "b": 0.5}], 0.5).itemsets)
    Kinds(closed=array([ True, False,  True]), maximal=array([False, False,  True]))
    """
    closed, maximal = np.ones(len(itemsets), np.bool_), np.ones(len(itemsets), np.bool_)
    sizes, base = itemsets.sizes, len(itemsets.names)
    firsts = np.searchsorted(sizes, np.arange(1, sizes.max(initial=0) + 2)).tolist()
    # For each size, a sorted key for each itemset: the place of its prefix, and its last item.
    keys: list[NDArray[np.int64]] = []
    subsets: list[NDArray[np.int64]] = []  # for each column, the place of each itemset without it
    for size, (first, end) in enumerate(pairwise(firsts), 1):
        codes = itemsets.codes[itemsets.starts[first] : itemsets.starts[end]].reshape(-1, size)
        prefixes = np.zeros(len(codes), np.int64)
        for known, column in zip(keys, codes.T, strict=False):
            progress("sort out", first / len(itemsets))
            prefixes = known.searchsorted(prefixes * base + column)
        subsets = [keys[-1].searchsorted(above[prefixes] * base + codes[:, -1]) for above in subsets]
        subsets.append(prefixes)
        keys.append(prefixes * base + codes[:, -1])
        for places in subsets if size > 1 else ():
            rows = firsts[size - 2] + places
            maximal[rows] = False
            closed[rows[itemsets.supports[first:end] >= itemsets.supports[rows] * (1 - _SAME)]] = False
    return Kinds(closed, maximal)


def holding(itemsets: Itemsets, items: Collection[str]) -> Mask:
    """Which itemsets hold all of these items."""
    wanted = set(items)
    return _count(itemsets, [name in wanted for name in itemsets.names]) == len(wanted)  # type: ignore[no-any-return]


def matching(itemsets: Itemsets, text: str) -> Mask:
    """Which itemsets have, for each word of the text, an item whose name contains it, in any case."""
    found = np.ones(len(itemsets), np.bool_)
    for word in set(text.casefold().translate(str.maketrans("{,}", "   ")).split()):
        found &= _count(itemsets, [word in name.casefold() for name in itemsets.names]) > 0
    return found


def _count(itemsets: Itemsets, marked: list[bool]) -> NDArray[np.int32]:
    return np.add.reduceat(np.array(marked, np.bool_)[itemsets.codes], itemsets.starts[:-1], dtype=np.int32)
