"""The part of the global tree that one itemset depends on, held as paths in arrays.

A node's factor comes from every transaction that passes through it. So besides the transactions that
hold the itemset's last item, the others matter as far as they share a prefix with one of those.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ufpm_core.model.database import Database
from ufpm_core.model.numbers import exact
from ufpm_core.reference.events import Items
from ufpm_core.rules import CapAndFactor

Array = NDArray[Any]


@dataclass(frozen=True)
class Paths:
    """An entry for each item of each path, path by path and from the top down.

    Caps and factors are fractions if `precise` made them, and floats otherwise.
    """

    owners: Array  # which path the entry is on; at first, which transaction
    ranks: Array  # its item's place in the global order
    caps: Array
    factors: Array

    def __getitem__(self, chosen: Array) -> "Paths":
        return Paths(self.owners[chosen], self.ranks[chosen], self.caps[chosen], self.factors[chosen])

    def merged(self, by_factor: bool) -> tuple["Paths", Array]:
        """The same entries with the values of their tree nodes, and each entry's node."""
        labels = self.ranks
        if by_factor:
            distinct, codes = np.unique(self.factors, return_inverse=True)
            labels = labels * len(distinct) + codes
        nodes = node_numbers(self.owners, labels)
        caps, factors = (np.zeros(len(nodes), self.caps.dtype) for _ in range(2))
        np.add.at(caps, nodes, self.caps)
        np.maximum.at(factors, nodes, self.factors)
        return replace(self, caps=caps[nodes], factors=factors[nodes]), nodes


@dataclass(frozen=True)
class Prefixes:
    """The entries that matter, before any rule is applied."""

    owners: Array
    ranks: Array
    operands: Array  # a line for each argument of `Rule.enter`

    def entries_of(self, ranks: Sequence[int]) -> Array:
        """A line for each transaction that holds all these items, with the positions of their entries."""
        found = np.flatnonzero(np.isin(self.ranks, ranks))
        owners = self.owners[found]
        whole: Array = found[np.bincount(owners)[owners] == len(ranks)]
        return whole.reshape(-1, len(ranks))


def prefixes(database: Database, order: Items, last: str) -> Prefixes:
    """`order` holds the frequent items, and `last` is one of them."""
    rank_of = {item: rank for rank, item in enumerate(order)}
    ranks = np.array([rank_of.get(item, -1) for item in database.items], np.int32)[database.codes]
    owners = np.repeat(np.arange(len(database)), np.diff(database.starts))
    frequent = np.flatnonzero(ranks >= 0)
    arranged = frequent[np.argsort(owners[frequent] * len(order) + ranks[frequent], kind="stable")]
    owners, ranks, values = owners[arranged], ranks[arranged], database.probabilities[arranged]
    holds_last = np.zeros(len(database), np.bool_)
    holds_last[owners[ranks == rank_of[last]]] = True

    # Walk down all transactions at once. Each leaves when it strays from the paths to `last`.
    lengths = np.bincount(owners, minlength=len(database))
    starts = np.cumsum(lengths) - lengths
    highest = np.zeros((3, len(database)))
    parents = np.zeros(len(database), np.int64)
    rows, found, befores = np.arange(len(database)), [], []
    for depth in range(lengths.max()):
        rows = rows[lengths[rows] > depth]
        entries = starts[rows] + depth
        near = (parents[rows] >= 0) & (ranks[entries] <= rank_of[last])
        keys = parents[rows[near]] * len(order) + ranks[entries[near]]
        wanted = np.unique(keys[holds_last[rows[near]]])
        on_path = np.isin(keys, wanted)
        staying = rows[near][on_path]
        parents[rows] = -1
        parents[staying] = np.searchsorted(wanted, keys[on_path])
        found.append(starts[staying] + depth)
        befores.append(highest[:2, staying])
        value = values[entries]
        for top in highest:
            top[rows], value = np.maximum(top[rows], value), np.minimum(top[rows], value)
    kept = np.concatenate(found)
    by_entry = np.argsort(kept, kind="stable")
    kept = kept[by_entry]
    operands = np.vstack((values[kept], np.hstack(befores)[:, by_entry], highest[:, owners[kept]]))
    return Prefixes(owners[kept], ranks[kept].astype(np.int64), operands)


def node_numbers(owners: Array, labels: Array) -> Array:
    """Two entries get one number if their paths have the same labels from the top down to them."""
    nodes = np.zeros(len(owners), np.int64)
    entries = np.flatnonzero(np.diff(owners, prepend=-1))
    has_next = np.diff(owners, append=-1) == 0
    parents, made, width = np.zeros(len(entries), np.int64), 0, int(labels.max(initial=0)) + 1
    while len(entries):
        distinct, numbers = np.unique(parents * width + labels[entries], return_inverse=True)
        nodes[entries], made = made + numbers, made + len(distinct)
        entries, parents = entries[has_next[entries]] + 1, numbers[has_next[entries]]
    return nodes


def precise(values: Array) -> Array:
    """Probabilities as the fractions that were typed."""
    return np.asarray(np.frompyfunc(exact, 1, 1)(values))


def apply(function: Callable[..., CapAndFactor], *columns: Array | int) -> tuple[Array, Array]:
    """A rule's function on each line of these columns."""
    caps, factors = np.frompyfunc(function, len(columns), 2)(*columns)
    kind = np.asarray(columns[0]).dtype
    return caps.astype(kind), factors.astype(kind)
