"""What a student is asked to build: a table's tree, and one projection of it."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import takewhile
from threading import Lock
from typing import NamedTuple, TypeVar

from cachetools import LRUCache, cached

from ufpm_core import Database, InputError, LimitError
from ufpm_core.algorithms import ALGORITHMS, Algorithm, AlgorithmLike, find_algorithm
from ufpm_core.formats import Source
from ufpm_core.mining import prepare
from ufpm_core.model.order import OrderLike
from ufpm_core.model.task import Task
from ufpm_core.model.threshold import MinsupLike
from ufpm_core.reference import events, scans
from ufpm_core.reference.events import Event, Items
from ufpm_core.reference.growth import growth, project, prune
from ufpm_core.reference.scans import Row
from ufpm_core.reference.tree import ROOT, Tree
from ufpm_core.rules import UF, Rule
from walkthroughs.steps.places import Places
from walkthroughs.steps.text.algorithms import Teaching, teaching_of
from walkthroughs.steps.text.arithmetic import Numbers

BUILT = tuple(key for key, algorithm in ALGORITHMS.items() if algorithm.family.projects)
TASKS = {
    "tree": "Tree",
    "header": "Header table",
    "projection": "Projection",
    "pruning": "Pruning",
    "candidates": "Candidates",
}
# The task whose result each one starts from.
SOURCES = {"header": "tree", "projection": "tree", "pruning": "projection", "candidates": "pruning"}

MAX_TRANSACTIONS, MAX_ITEMS, MAX_NODES = 20, 26, 60
# A projection that keeps more items may have over 31 candidates.
_MOST_KEPT = 5

T = TypeVar("T")


class Projection(NamedTuple):
    item: str
    tree: Tree
    pruned: Tree
    kept: Sequence[str]


@dataclass(frozen=True, eq=False)
class Problem:
    database: Database
    task: Task
    rows: Sequence[Row]
    supports: dict[str, Fraction]  # of all items, in the global order
    order: Items  # the frequent items
    tree: Tree
    first_transactions: dict[int, int]  # by node of the tree
    projection: Projection | None
    places: Places
    show: Numbers

    @property
    def algorithm(self) -> Algorithm:
        return self.task.algorithm

    @property
    def rule(self) -> Rule:
        return self.algorithm.rule or UF

    @property
    def teaching(self) -> Teaching:
        return teaching_of(self.algorithm)

    @property
    def projected(self) -> str:
        return self.projection.item if self.projection else ""

    @property
    def tasks(self) -> tuple[str, ...]:
        return tuple(TASKS) if self.projection else ("tree", "header")

    @cached_property
    def candidates(self) -> dict[Items, Fraction]:
        """The bound of each candidate that the projection leads to, by its items but the projected one."""
        only = [self.projected] if self.projection else []
        run = growth(scans.Transactions(self.rows, self.database.items), self.task, only)
        return {
            (*event.suffix[1:], event.item): event.bound
            for event in takewhile(lambda event: not isinstance(event, events.CandidateVerified), run)
            if isinstance(event, events.ItemJudged) and event.kept
        }


def problem(
    data: Source, minsup: MinsupLike | None, algorithm: AlgorithmLike, order: OrderLike = None
) -> Problem:
    """The building exercise on `data`. `minsup`, `algorithm` and `order` are as for `ufpm_core.mine`.

    FP-growth takes the data as certain.
    """
    chosen = find_algorithm(algorithm)
    if not chosen.family.projects:
        names = ", ".join(ALGORITHMS[key].name for key in BUILT)
        raise InputError(f"{chosen.name} has no tree to build and project. Choose from {names}.")
    database, task = prepare(data, minsup, chosen, order, certain=chosen.needs_certain_data)
    if len(database) > MAX_TRANSACTIONS or len(database.items) > MAX_ITEMS:
        raise LimitError(
            f"A tree is built by hand from up to {MAX_TRANSACTIONS} transactions of {MAX_ITEMS} items; "
            f"this data has {len(database):,} of {len(database.items):,}. Use a smaller table."
        )
    return _problem(database, task)


@cached(LRUCache(256), key=lambda database, task: (database.fingerprint, task), lock=Lock())
def _problem(database: Database, task: Task) -> Problem:
    rows, rule = list(database.rows()), task.algorithm.rule or UF
    data, tree = scans.Transactions(rows, database.items), Tree(rule.exact)
    order = tuple(_outcome(scans.scan_items(data, task)))
    if not order:
        raise InputError("No item reaches minsup, so there is no tree to build. Try a lower minsup.")
    first_transactions: dict[int, int] = {}
    for event in scans.build_tree(tree, data, order, rule):
        if isinstance(event, events.ItemInserted):
            first_transactions.setdefault(event.change.after.id, event.transaction)
    if len(tree) > MAX_NODES:
        raise LimitError(
            f"This tree has {len(tree)} nodes, and one built by hand may have {MAX_NODES}. "
            "Raise minsup, or use fewer transactions."
        )
    places = Places.of(database.items, order, task.order)
    items = sorted(database.items, key=lambda item: places.inserted(0, item))
    supports = {item: data.expected_support((item,))[1] for item in items}
    projection = _best_projection(tree, order, task.minsup, rule)
    show = Numbers(task.minsup)
    return Problem(database, task, rows, supports, order, tree, first_transactions, projection, places, show)


def _best_projection(tree: Tree, order: Items, minsup: Fraction, rule: Rule) -> Projection | None:
    """The one with the most to teach. Hand-ins answer it, so the choice must never change."""

    def lessons(one: Projection) -> tuple[int, int]:
        left = sum(node.item in one.kept for node in one.tree.nodes)
        prunes, merges, recurses = left < len(one.tree), len(one.pruned) < left, len(one.kept) > 1
        return prunes + merges + recurses, len(one.tree)

    projections = []
    for item in reversed(order):
        if tree.header[item] >= minsup and any(node.parent != ROOT for node in tree.nodes_of(item)):
            projected = _outcome(project(tree, (item,), rule))
            projections.append(
                Projection(item, projected, *_outcome(prune(projected, (item,), order, minsup)))
            )
    return max((one for one in projections if 0 < len(one.kept) <= _MOST_KEPT), key=lessons, default=None)


def _outcome(steps: Generator[Event, None, T]) -> T:
    """What a part of the reference engine returns, without its events."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
