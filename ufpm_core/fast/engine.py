"""The phases of one run. Importing this module loads numba, and the kernels that every run needs."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ufpm_core.errors import Aside
from ufpm_core.fast import collect, kernel_base
from ufpm_core.fast.kernel_base import Array, Search
from ufpm_core.fast.scan import Scan, scan
from ufpm_core.fast.support_kernels import find_supports
from ufpm_core.fast.workers import Workers
from ufpm_core.model.database import Database
from ufpm_core.model.result import Result
from ufpm_core.model.task import BudgetError, Progress, Task

_FIRST_CAPACITY = 16_000_000
_LONG_ROW = 500
_ANY_SUPPORT = 5e-324


class Nodes(NamedTuple):
    in_tree: int
    in_all: int


GrowTrees = Callable[[Scan, Array, Search, Workers], Nodes]


def run(database: Database, task: Task, progress: Progress, grow_trees: GrowTrees | None) -> Result:
    """Mine with a tree algorithm, or with the exact miner if `grow_trees` is None.

    A large budget is not reserved at once, since few runs need it. One that does starts again with more.
    """
    capacity = min(task.budget, max(_FIRST_CAPACITY, len(database.items)))
    while True:
        workers = Workers(task, progress)
        try:
            return _run(database, workers, grow_trees, capacity)
        except BudgetError:
            if capacity == task.budget or workers.control[kernel_base.ITEMSETS] <= capacity:
                raise
            capacity = min(4 * capacity, task.budget)
        except MemoryError:
            raise BudgetError(
                f"{task.algorithm.name} ran out of memory here, so it stopped without a result. "
                "Raise minsup, or limit the itemset size",
                Aside("max_length"),
                ".",
            ) from None


def _run(database: Database, workers: Workers, grow_trees: GrowTrees | None, capacity: int) -> Result:
    task, rule = workers.task, workers.task.algorithm.rule
    with workers.phase("scan"):
        scanned = scan(database, workers)
        singles = len(scanned.order)
        # The system gives memory to these zeros only as they are written.
        trie = np.zeros(min(capacity, 2 ** min(singles, 32)), kernel_base.ITEMSET)
        trie["item"][:singles], trie["support"][:singles] = np.arange(singles), scanned.supports
        trie["bound"][:singles] = 1.0
        workers.control[kernel_base.ITEMSETS] = singles
        if singles > _LONG_ROW and task.may_extend(1) and len(row := _longest_row(database)) > _LONG_ROW:
            if singles + _pairs_reaching(row, scanned.judge.threshold) > task.budget:
                raise task.over_budget()
            trie["bound"][:singles] = _highest_from_each_rank(database, scanned.order)
    max_length = min(task.max_length or singles, singles)
    search = Search(scanned.judge.threshold, max_length, task.longest_candidate, False)
    nodes = grow_trees(scanned, trie, search, workers) if grow_trees else None
    keep_candidates = task.keep_candidates and rule is not None
    has_bounds = task.algorithm.has_bounds

    with workers.phase("verify" if has_bounds else "mine"):
        if rule and rule.exact:
            found = trie[singles : workers.control[kernel_base.ITEMSETS]]
            found["support"] = found["bound"]
        else:
            # No extension of a false positive is frequent, so it is counted only if it is to be listed.
            threshold = _ANY_SUPPORT if keep_candidates else search.threshold
            search = search._replace(threshold=threshold, verifying=has_bounds)
            workers.run_on_items(
                partial(find_supports, trie, workers.control, search, workers.room, *scanned.rows), singles
            )
        levels = list(collect.levels(trie, scanned, keep_candidates))
        frequent = list(map(collect.only_frequent, levels))
        itemsets = collect.as_itemsets(database.items, frequent)
        counts: dict[str, Any] = {}
        if nodes:
            by_size = {size: len(level.codes) for size, level in enumerate(frequent, 1) if len(level.codes)}
            counts = {
                "candidates_by_size": collect.count_by_size(trie, singles) if has_bounds else by_size,
                "tree_nodes": nodes.in_tree,
                "total_nodes": nodes.in_all,
                "values_stored": nodes.in_tree * (task.algorithm.values_per_node or 0),
            }
        if keep_candidates:
            counts["candidate_list"] = collect.as_candidates(
                database.items, levels if has_bounds else frequent
            )
    return Result(
        task.algorithm.key,
        "fast",
        task.order,
        task.minsup,
        len(database),
        itemsets,
        scanned.best_item,
        workers.seconds,
        **counts,
    )


def _longest_row(database: Database) -> Array:
    """Its probabilities."""
    longest = np.diff(database.starts).argmax()
    return database.probabilities[database.starts[longest] : database.starts[longest + 1]]


def _pairs_reaching(row: Array, threshold: float) -> int:
    """The pairs that this one transaction makes frequent. A tree would take long to find them all."""
    row = np.sort(row)
    partners = len(row) - row.searchsorted(threshold / row)
    return int(partners.sum() - np.count_nonzero(row >= threshold / row)) // 2


def _highest_from_each_rank(database: Database, order: Array) -> Array:
    highest = np.zeros(len(database.items))
    np.maximum.at(highest, database.codes, database.probabilities)
    return np.maximum.accumulate(highest[order][::-1])[::-1]
