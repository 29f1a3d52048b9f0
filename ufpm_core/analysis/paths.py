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
        return self.in_nodes(node_numbers(self.owners, labels))

    def in_nodes(self, nodes: Array) -> tuple["Paths", Array]:
        caps, factors = (np.zeros(len(nodes), self.caps.dtype) for _ in range(2))
        np.add.at(caps, nodes, self.caps)
        np.maximum.at(factors, nodes, self.factors)
        return replace(self, caps=caps[nodes], factors=factors[nodes]), nodes


@dataclass(frozen=True)
class Prefixes:
    """The entries that matter, before any rule is applied."""

    owners: Array
    ranks: Array
    nodes: Array  # in the tree whose paths merge on the item alone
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
    # Infrequent items go to the front of their transaction, where they are passed over.
    arranged = np.argsort(owners * (len(order) + 1) + ranks, kind="stable")
    dropped = np.bincount(owners[ranks < 0], minlength=len(database))
    holds_last = np.bincount(owners[ranks == rank_of[last]], minlength=len(database)) > 0
    ranks, values = ranks[arranged], database.probabilities[arranged]

    # Walk down all transactions at once. With the longest first, those that reach a depth are a slice.
    lengths = np.diff(database.starts) - dropped
    rows = np.argsort(-lengths, kind="stable")
    starts, lengths, holds_last = (database.starts[:-1] + dropped)[rows], lengths[rows], holds_last[rows]
    highest = np.zeros((3, len(rows)))
    near, parents = np.arange(len(rows)), np.zeros(len(rows), np.int64)  # those still on a path to `last`
    levels, made = [], 0
    for depth in range(lengths[0]):
        reaching = np.count_nonzero(lengths > depth)
        near = near[: near.searchsorted(reaching)]
        rank = ranks[starts[near] + depth]
        keys = parents[: len(near)] * len(order) + rank
        wanted = np.unique(keys[holds_last[near] & (rank <= rank_of[last])])
        numbers = wanted.searchsorted(keys)
        on_path = np.append(wanted, -1)[numbers] == keys
        near, parents = near[on_path], numbers[on_path]
        levels.append((starts[near] + depth, near, made + parents, highest[0][near], highest[1][near]))
        made += len(wanted)
        value = values[starts[:reaching] + depth]
        for top in highest[:, :reaching]:
            top[:], value = np.maximum(top, value), np.minimum(top, value)
    columns = list(map(np.concatenate, zip(*levels, strict=True)))
    by_entry = np.argsort(columns[0], kind="stable")
    entries, places, nodes, *before = (column[by_entry] for column in columns)
    operands = np.array([values[entries], *before, *(top[places] for top in highest)])
    return Prefixes(rows[places], ranks[entries].astype(np.int64), nodes, operands)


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
