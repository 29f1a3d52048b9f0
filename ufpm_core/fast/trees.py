"""The build and mine phases of a tree algorithm."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial, reduce
from itertools import pairwise

import numpy as np

from ufpm_core.errors import RuleError
from ufpm_core.fast.carry_kernels import Loops, loops_with
from ufpm_core.fast.engine import GrowTrees, Nodes
from ufpm_core.fast.growth_kernels import find_candidates, pairs_pay
from ufpm_core.fast.jit import compiled
from ufpm_core.fast.kernel_base import ROWS_DONE, Array, Search
from ufpm_core.fast.numba_internals import COMPILE_ERRORS
from ufpm_core.fast.scan import Scan
from ufpm_core.fast.tree_kernels import ENTER, HEADER, NODE, RuleFunction, build_tree, enter_each, row_keys
from ufpm_core.fast.workers import Workers
from ufpm_core.rules import Rule

_MAX_PARTS, _NODES_PER_PART = 8, 1_000_000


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
            tree, header, links = _build(scan, enter, rule.exact, workers)
        if search.max_length < 2:
            return Nodes(len(links), len(links))
        with workers.phase("mine"):
            source = (tree, header, links, _pairs(tree, len(header), loops, workers))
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


def _build(scan: Scan, enter: RuleFunction, exact: bool, workers: Workers) -> tuple[Array, Array, Array]:
    """The global tree, its header and its links."""
    rows, singles, transactions = scan.rows, len(scan.order), len(scan.judge.database)
    tree, header = np.empty(len(rows.spans) + 1, NODE), np.zeros(singles, HEADER)
    header["itemset"] = np.arange(singles)
    keys, table = np.empty(transactions, np.uint64), np.zeros(2 << transactions.bit_length(), np.uint32)
    row_keys(rows.items, max(singles.bit_length(), 1), keys)
    keys.sort()
    arguments = (keys, rows.items, rows.values, enter, exact, tree, table, header, workers.control)
    [links] = workers.run(
        [partial(build_tree, *arguments)], lambda: int(workers.control[ROWS_DONE]) / transactions
    )
    return tree[: len(links) + 1], header, links


def _pairs(tree: Array, items: int, loops: Loops, workers: Workers) -> Array:
    """The parts depend on the tree alone, so that sums round alike on any number of threads."""
    if not pairs_pay(items, len(tree)):
        return np.empty(0)
    cuts = np.linspace(1, len(tree), min(len(tree) // _NODES_PER_PART + 1, _MAX_PARTS) + 1, dtype=np.int64)
    jobs = [
        partial(loops.sum_pairs, tree[:end], begin, items, 1, workers.control)
        for begin, end in pairwise(cuts)
    ]
    pairs: Array = reduce(np.add, workers.run(jobs, lambda: 0.0))
    return pairs
