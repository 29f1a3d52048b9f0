"""The build and mine phases of a tree algorithm."""

from functools import partial

import numpy as np

from ufpm_core.errors import RuleError
from ufpm_core.fast import kernel_base
from ufpm_core.fast.engine import GrowTrees, Nodes
from ufpm_core.fast.jit import compiled
from ufpm_core.fast.kernel_base import Array, Search
from ufpm_core.fast.numba_internals import COMPILE_ERRORS
from ufpm_core.fast.scan import Scan
from ufpm_core.fast.tree_kernels import CARRY, ENTER, HEADER, NODE, build_tree, find_candidates
from ufpm_core.fast.workers import Workers
from ufpm_core.rules import Rule


def grower(rule: Rule) -> GrowTrees:
    """Compile the rule's two functions. Kernels call them by address, so no cached kernel holds a rule."""
    try:
        enter, carry = compiled(rule.enter, ENTER), compiled(rule.carry, CARRY)
    except COMPILE_ERRORS as error:
        raise RuleError(
            "The fast engine cannot compile this rule. Write it as two plain functions that use only "
            "arithmetic, min and max, or use the reference engine."
        ) from error

    def grow_trees(scan: Scan, trie: Array, search: Search, workers: Workers) -> Nodes:
        rows, singles, transactions = scan.rows, len(scan.order), len(scan.judge.database)
        with workers.phase("build"):
            tree, header = np.empty(len(rows.spans) + 1, NODE), np.zeros(singles, HEADER)
            header["itemset"] = np.arange(singles)
            table = np.zeros(2 << transactions.bit_length(), np.uint32)
            arguments = (rows.items, rows.values, enter, rule.exact, tree, table, header, workers.control)
            [links] = workers.run(
                [partial(build_tree, *arguments)],
                lambda: int(workers.control[kernel_base.ROWS_DONE]) / transactions,
            )
        with workers.phase("mine"):
            common = (trie, workers.control, search, workers.room, carry, rule.exact, tree, header, links)
            made = workers.run_on_items(
                partial(find_candidates, *common), singles if search.max_length > 1 else 0
            )
        return Nodes(len(links), len(links) + sum(made))

    return grow_trees
