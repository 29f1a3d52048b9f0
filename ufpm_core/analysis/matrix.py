"""Itemsets against algorithms: who makes which a candidate, and with what bound."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ufpm_core.algorithms import AlgorithmLike
from ufpm_core.analysis.scores import DEFAULT_ALGORITHMS, Score, compare
from ufpm_core.analysis.threshold_checks import judgement
from ufpm_core.formats import Source
from ufpm_core.mining import prepare, record
from ufpm_core.model.order import OrderLike
from ufpm_core.model.result import CandidateList
from ufpm_core.model.task import DEFAULT_BUDGET, DEFAULT_CLUSTERS, Progress, no_progress
from ufpm_core.model.threshold import MinsupLike
from ufpm_core.reference.events import Items

Array = NDArray[Any]
# The fast engine keeps no record of what it pruned, so there the last three are one.
Standing = Literal["frequent", "false positive", "pruned", "never generated", "not a candidate"]
Selection = Literal["all", "disagree", "false"]


class Cell(NamedTuple):
    standing: Standing
    bound: float | None

    @property
    def is_candidate(self) -> bool:
        return self.standing in ("frequent", "false positive")


class Row(NamedTuple):
    itemset: Items
    support: float
    frequent: bool
    cells: tuple[Cell, ...]  # one for each of the matrix's columns


class _Level(NamedTuple):
    """The candidates of one size, a line for each."""

    codes: Array
    supports: Array
    frequent: Array
    bounds: Array  # a column for each algorithm, with NaN where it is no candidate

    def selected(self, selection: Selection) -> Array:
        wanted = {"all": True, "disagree": np.isnan(self.bounds).any(axis=1), "false": ~self.frequent}
        return np.flatnonzero(np.broadcast_to(wanted[selection], len(self.codes)))


@dataclass(frozen=True)
class Matrix:
    """A row for each itemset that is a candidate of at least one algorithm, by size and then by name."""

    items: Items
    minsup: Fraction
    columns: tuple[Score, ...]
    left_out: tuple[Score, ...]  # those that did not finish
    _levels: tuple[_Level, ...]
    _pruned: tuple[dict[frozenset[str], float] | None, ...]

    def count(self, selection: Selection = "all") -> int:
        return sum(len(level.selected(selection)) for level in self._levels)

    def rows(self, selection: Selection = "all") -> Iterator[Row]:
        """All rows, those on which the algorithms disagree, or the false positives."""
        return (self._row(level, line) for level in self._levels for line in level.selected(selection))

    def rows_within(self, items: Iterable[str]) -> Iterator[Row]:
        """The rows whose itemsets hold no other item."""
        allowed = np.isin(self.items, list(items))
        for level in self._levels:
            yield from (self._row(level, line) for line in np.flatnonzero(allowed[level.codes].all(axis=1)))

    def rejected(self, itemset: Items) -> tuple[Cell, ...]:
        """The cells of an itemset that is nobody's candidate."""
        return tuple(_rejected(pruned, itemset) for pruned in self._pruned)

    def _row(self, level: _Level, line: np.integer[Any]) -> Row:
        itemset = tuple(self.items[code] for code in level.codes[line])
        frequent = bool(level.frequent[line])
        kept: Standing = "frequent" if frequent else "false positive"
        cells = tuple(
            _rejected(pruned, itemset) if np.isnan(bound) else Cell(kept, float(bound))
            for bound, pruned in zip(level.bounds[line], self._pruned, strict=True)
        )
        return Row(itemset, float(level.supports[line]), frequent, cells)


def candidate_matrix(
    data: Source,
    minsup: MinsupLike | None = None,
    algorithms: Iterable[AlgorithmLike] = DEFAULT_ALGORITHMS,
    order: OrderLike = None,
    engine: str = "auto",
    *,
    clusters: int = DEFAULT_CLUSTERS,
    budget: int = DEFAULT_BUDGET,
    progress: Progress = no_progress,
) -> Matrix:
    """Which algorithm makes which itemset a candidate, and with what bound.

    Args:
        data: Anything that `read` takes.
        minsup: An expected support (2) or a share of the transactions ("20%"). An example has its own.
        algorithms: Keys or names such as "tube-s", or rules of your own. Each becomes a column.
        order: The items' global order, as in `mine`.
        engine: "auto", "reference" or "fast". Only the reference tells pruned from never generated.
        clusters: UFP-growth's k.
        budget: The most candidates of one algorithm. Past it, the algorithm is left out.
        progress: Called with the phase and the finished share of all runs. Raising from it cancels.

    >>> matrix = candidate_matrix("example:thesis", algorithms=["cuf", "puf"])
    >>> matrix.count(), matrix.count("disagree")
    (47, 4)
    """
    database, task = prepare(data, minsup, "exact", order)
    scores = compare(
        database,
        task.minsup,
        algorithms,
        order,
        engine,
        clusters=clusters,
        budget=budget,
        keep="candidates",
        progress=progress,
    )
    listed = [(s, s.result.candidate_list) for s in scores if s.result and s.result.candidate_list]

    def pruned(score: Score) -> dict[frozenset[str], float] | None:
        if score.engine != "reference":
            return None
        progress(f"{score.algorithm.name}, pruned itemsets", 1.0)
        events = record(database, task.minsup, score.algorithm, order, clusters=clusters, budget=budget)
        judged = filter(None, map(judgement, events))
        return {frozenset(itemset): float(value) for itemset, value, kept in judged if not kept}

    lists = [candidates for _, candidates in listed]
    longest = max((int(candidates.itemsets.sizes.max(initial=0)) for candidates in lists), default=0)
    levels = []
    for size in range(1, longest + 1):
        progress("matching the candidates", 1.0)
        levels.append(_level(lists, size, len(database.items)))
    return Matrix(
        database.items,
        task.minsup,
        tuple(replace(score, result=None) for score, _ in listed),
        tuple(score for score in scores if not score.finished),
        tuple(levels),
        tuple(pruned(score) for score, _ in listed),
    )


def _rejected(pruned: dict[frozenset[str], float] | None, itemset: Items) -> Cell:
    if len(itemset) == 1:  # scan 1 sums every item
        return Cell("pruned", None)
    if pruned is None:
        return Cell("not a candidate", None)
    bound = pruned.get(frozenset(itemset))
    return Cell("never generated" if bound is None else "pruned", bound)


def _level(lists: Sequence[CandidateList], size: int, items: int) -> _Level:
    parts = []
    for column, candidates in enumerate(lists):
        itemsets = candidates.itemsets
        first, end = np.searchsorted(itemsets.sizes, (size, size + 1))
        codes = itemsets.codes[itemsets.starts[first] : itemsets.starts[end]].reshape(-1, size)
        values = (itemsets.supports, candidates.frequent, candidates.bounds)
        parts.append((codes, np.full(len(codes), column), *(value[first:end] for value in values)))
    codes, columns, supports, frequent, bounds = map(np.concatenate, zip(*parts, strict=True))
    keys = np.zeros(len(codes), np.int64)
    for position in codes.T:
        if keys.max() >= 2**62 // items:
            keys = np.unique(keys, return_inverse=True)[1]
        keys = keys * items + position
    _, firsts, lines = np.unique(keys, return_index=True, return_inverse=True)
    table = np.full((len(firsts), len(lists)), np.nan)
    table[lines, columns] = bounds
    return _Level(codes[firsts], supports[firsts], frequent[firsts], table)
