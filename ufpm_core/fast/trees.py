"""The build and mine phases of a tree algorithm."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial, reduce
from typing import NamedTuple

import numpy as np

from ufpm_core.errors import RuleError
from ufpm_core.fast.carry_kernels import Loops, loops_with
from ufpm_core.fast.engine import GrowTrees, Nodes
from ufpm_core.fast.growth_kernels import find_candidates, pairs_pay
from ufpm_core.fast.jit import compiled
from ufpm_core.fast.kernel_base import Array, Search
from ufpm_core.fast.numba_internals import COMPILE_ERRORS
from ufpm_core.fast.scan import Scan, part_count
from ufpm_core.fast.tree_kernels import (
    ENTER,
    HEADER,
    LINK,
    NODE,
    RuleFunction,
    build_tree,
    enter_each,
    link_part,
    row_keys,
)
from ufpm_core.fast.workers import Workers
from ufpm_core.rules import Rule


class _Tree(NamedTuple):
    """The global tree. A part holds the subtrees of some first items, and unused room follows each."""

    nodes: Array
    header: Array
    links: Array
    parts: list[tuple[int, int]]  # where the nodes of each begin and end


@contextmanager
def _compiling_a_rule() -> Iterator[None]:
    try:
        yield
    except COMPILE_ERRORS as error:
        raise RuleError(
            "The fast engine cannot compile this rule. Write it as two plain functions that use only "
            "arithmetic, min and max, or use the reference engine."
        ) from error


def entered(rule: Rule, operands: Array) -> Array:
    """A line of caps and a line of factors, from a contiguous line for each argument of `rule.enter`."""
    with _compiling_a_rule():
        enter = compiled(rule.enter, ENTER)
    caps_and_factors: Array = enter_each(enter, operands)
    return caps_and_factors


def grower(rule: Rule) -> GrowTrees:
    """Compile the little that depends on the rule. The other kernels call that by address."""
    with _compiling_a_rule():
        enter, loops = compiled(rule.enter, ENTER), loops_with(rule.carry)

    def grow_trees(scan: Scan, trie: Array, search: Search, workers: Workers) -> Nodes:
        with workers.phase("build"):
            tree = _build(scan, enter, rule.exact, workers)
        header, links = tree.header, tree.links
        if search.max_length < 2:
            return Nodes(len(links), len(links))
        with workers.phase("mine"):
            source = (tree.nodes, header, links, _pairs(tree, loops, workers))
            common = (trie, workers.control, search, workers.room, *loops, rule.exact, *source)
            own, most_nodes = threading.local(), int(header["ancestors"].max()) + 1

            def mine_share(last: int, stride: int) -> int:
                # Each thread keeps its memory: touching fresh pages costs as much as filling them.
                if not hasattr(own, "spare"):
                    own.spare = np.empty(most_nodes, NODE)
                return int(find_candidates(*common, own.spare, last, stride))

            made = workers.run_on_items(mine_share, len(header))
        return Nodes(len(links), len(links) + sum(made))

    return grow_trees


def _build(scan: Scan, enter: RuleFunction, exact: bool, workers: Workers) -> _Tree:
    """Rows with different first items share no node, so the parts grow side by side."""
    rows, singles = scan.rows, len(scan.order)
    keys, entries = np.empty(len(scan.judge.database), np.uint64), np.zeros(singles + 1, np.int64)
    bits = max(singles.bit_length(), 1)
    row_keys(rows.items, bits, keys, entries[1:])
    keys.sort()
    before, count = entries.cumsum(), part_count(len(rows.spans))
    firsts = np.unique(before.searchsorted(np.arange(count) * before[-1] // count))
    pieces = np.split(keys, keys.searchsorted(firsts[1:].astype(np.uint64) << np.uint64(64 - bits)))
    bases = before[firsts].tolist()

    nodes, headers = np.empty(before[-1] + 1, NODE), np.zeros((len(bases), singles), HEADER)
    sizes = workers.run(
        [
            partial(
                build_tree, piece, rows.items, rows.values, enter, exact, nodes[base:], own, workers.control
            )
            for piece, base, own in zip(pieces, bases, headers, strict=True)
        ]
    )
    by_item = headers["nodes"].T
    headers["first_link"] = (by_item.cumsum().reshape(by_item.shape) - by_item).T
    links = np.empty(sum(sizes), LINK)
    parts = [(base + 1, base + 1 + size) for base, size in zip(bases, sizes, strict=True)]
    workers.run(
        [
            partial(link_part, nodes[:end], begin - 1, own, links)
            for (begin, end), own in zip(parts, headers, strict=True)
        ]
    )
    header = headers[0].copy()
    header["itemset"] = np.arange(singles)
    for total in ("nodes", "ancestors", "sum"):
        header[total] = headers[total].sum(axis=0)
    return _Tree(nodes, header, links, parts)


def _pairs(tree: _Tree, loops: Loops, workers: Workers) -> Array:
    items = len(tree.header)
    if not pairs_pay(items, len(tree.links)):
        return np.empty(0)
    jobs = [
        partial(loops.sum_pairs, tree.nodes[:end], begin, items, 1, workers.control)
        for begin, end in tree.parts
    ]
    pairs: Array = reduce(np.add, workers.run(jobs))
    return pairs
