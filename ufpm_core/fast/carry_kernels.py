"""The three loops that call a rule's `carry`, once for each ancestor of each node.

They are compiled for each rule with `carry` inside them, since a call by address would double the time.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numba import boolean, int64

from ufpm_core.fast.jit import compiled_with
from ufpm_core.fast.kernel_base import Array, halted, kernel, signed, vector
from ufpm_core.fast.numba_internals import prefetch
from ufpm_core.fast.tree_kernels import (
    HEADER,
    LINK,
    LOOK_AHEAD,
    NODE,
    ROOT,
    RuleFunction,
    child_table,
    insert,
)

# An item's totals over one conditional pattern base. They are reset to zero after each projection.
TALLY = np.dtype([("sum", np.float64), ("paths", np.uint32), ("number", np.uint32)])
_STEPS_PER_PAIR = 2

_TREE, _BASE = vector(NODE), (vector(NODE), vector(LINK), int64, int64, vector(TALLY))
SIGNATURES = (
    vector(np.float64)(_TREE, int64, int64, int64, vector(np.int64)),
    int64(*_BASE, vector(np.uint32)),
    int64(*_BASE, boolean, _TREE, vector(HEADER), _TREE),
)


Loop = Callable[..., Any]


class Loops(NamedTuple):
    sum_pairs: Loop
    sum_pattern_base: Loop
    project: Loop


@kernel()
def _look_ahead(tree: Array, links: Array, index: int, reach: int) -> None:
    """Prefetch a later node, about `reach` before it, and its fork: most of its ancestors."""
    link = links[np.uint64(min(index + LOOK_AHEAD, len(links) - 1))]
    node, fork = signed(link["node"]), signed(link["fork"])
    prefetch(tree, fork)
    prefetch(tree, fork - 2)
    for before in range(0, reach, 5):
        prefetch(tree, node - before)
        prefetch(tree, node - before - 2)


@cache
def loops_with(carry: RuleFunction) -> Loops:
    def sum_pairs(tree: Array, begin: int, items: int, depth: int, control: Array) -> Array:
        """What the nodes from `begin` on add to the header of each item's projection.

        The sums of the projection on item i start at i * (i - 1) / 2.
        """
        sums, path = np.zeros(items * (items - 1) // 2), np.empty(items, NODE)
        length = steps = 0
        for index in range(begin, len(tree)):
            node = tree[np.uint64(index)]
            if node["parent"] != index - 1 or index == begin:
                above, length = node["parent"], 0
                while above != ROOT:
                    path[np.uint64(length)] = tree[above]
                    above, length = tree[above]["parent"], length + 1
            item, cap, factor = signed(node["item"]), node["cap"], node["factor"]
            first = np.uint64(item * (item - 1) >> 1)
            for position in range(length):
                ancestor = path[np.uint64(position)]
                sums[first + ancestor["item"]] += carry(cap, factor, ancestor["factor"], depth)[0]
            path[np.uint64(length)] = node
            length += 1
            steps += length
            if index % 4096 == 0:
                if halted(control, _STEPS_PER_PAIR * steps):
                    break
                steps = 0
        halted(control, _STEPS_PER_PAIR * steps)
        return sums

    def sum_pattern_base(
        tree: Array, links: Array, reach: int, depth: int, tallies: Array, seen: Array
    ) -> int:
        """Tally what the ancestors would carry. Returns the number of items seen."""
        items = 0
        for index in range(len(links)):
            _look_ahead(tree, links, index, reach)
            node = tree[links[index]["node"]]
            above, cap, factor = node["parent"], node["cap"], node["factor"]
            while above != ROOT:
                ancestor = tree[above]
                tally = tallies[ancestor["item"]]
                seen[np.uint64(items)] = ancestor["item"]
                items += tally["paths"] == 0
                tally["paths"] += 1
                tally["sum"] += carry(cap, factor, ancestor["factor"], depth)[0]
                above = ancestor["parent"]
        return items

    def project(
        tree: Array,
        links: Array,
        reach: int,
        depth: int,
        tallies: Array,
        exact: bool,
        projected: Array,
        header: Array,
        path: Array,
    ) -> int:
        """Fill `projected` and `header` with the tallied items above these nodes. Returns the nodes made."""
        size, table = signed(0), child_table(len(links))
        for index in range(len(links)):
            _look_ahead(tree, links, index, reach)
            node = tree[links[index]["node"]]
            above, cap, factor, begin = node["parent"], node["cap"], node["factor"], len(path)
            while above != ROOT:
                ancestor = tree[above]
                tally, entry = tallies[ancestor["item"]], path[np.uint64(begin - 1)]
                entry["item"], entry["factor"] = tally["number"], ancestor["factor"]
                begin -= tally["paths"] > 0
                above = ancestor["parent"]
            for position in range(begin, len(path)):
                entry = path[np.uint64(position)]
                entry["cap"], entry["factor"] = carry(cap, factor, entry["factor"], depth)
            size = insert(projected, size, table, header, path, begin, len(path), exact)
        return size

    return Loops(*map(partial(compiled_with, carry), (sum_pairs, sum_pattern_base, project), SIGNATURES))
