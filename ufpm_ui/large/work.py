"""What the Large files page has done in worker processes. Nothing here knows Streamlit."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ufpm_core import Database, Result, mine
from ufpm_core.analysis.survey import suggest_minsup
from ufpm_core.formats import write_data, write_result
from ufpm_core.model.columns import Columns
from ufpm_core.model.notation import braces
from ufpm_core.model.numbers import show
from ufpm_core.model.task import Progress
from ufpm_core.model.threshold import Minsup
from ufpm_core.patterns import AssociationRules, association_rules, mine_probabilistic, select, write_rules
from ufpm_core.patterns.distribution import float_distribution
from ufpm_core.patterns.selection import KINDS, holding, item_codes
from ufpm_core.patterns.writing import shown_rules
from walkthroughs.compare.tables import Table

MAX_ROWS = 1000
RULES = "rules"


class Made(NamedTuple):
    database: Database
    minsup: Minsup


class Request(NamedTuple):
    """The settings of one run."""

    data: str  # its fingerprint
    minsup: Minsup
    algorithm: str
    order: str
    max_length: int | None
    budget: int
    minprob: str


@dataclass(frozen=True)
class View:
    """Which part of a result to show."""

    kind: str  # all, closed, maximal or rules
    with_items: tuple[str, ...]
    without_items: tuple[str, ...]
    sizes: tuple[int, ...]
    top: int | None
    minconf: str


class Distribution(NamedTuple):
    """The chances of the supports from `first` on. All others are negligible."""

    first: int
    chances: NDArray[np.float64]
    needed: int
    chance: float  # of at least the needed support


class Listing(NamedTuple):
    table: Table  # of the first MAX_ROWS
    total: int
    by_size: dict[int, int]
    distribution: Distribution | None = None


def made(make: Callable[[], Database], progress: Progress) -> Made:
    database = make()
    _ = database.fingerprint  # worked out here, it need not be in the server
    return Made(database, suggest_minsup(database, progress))


def data_file(database: Database, progress: Progress) -> Iterator[str]:
    return write_data(database)


def mined(database: Database, request: Request, progress: Progress) -> Result:
    options = {name: getattr(request, name) for name in ("algorithm", "order", "max_length", "budget")}
    if request.minprob:
        return mine_probabilistic(database, request.minsup, request.minprob, progress=progress, **options)
    return mine(database, request.minsup, progress=progress, **options)


def result_file(
    result: Result, database: Database, view: View, format: str, progress: Progress
) -> Iterator[str]:
    if view.kind == RULES:
        return write_rules(_rules(result, database, view, progress), format)
    return write_result(_itemsets(result, database, view, progress), format)


def listing(result: Result, database: Database, view: View, progress: Progress) -> Listing:
    if view.kind == RULES:
        rules = _rules(result, database, view, progress)
        header: tuple[str, ...] = ("If", "Then", "Expected support", "Confidence", "Lift")
        table = Table("", header, shown_rules(rules.take(slice(MAX_ROWS))), left=2)
        return Listing(table, len(rules), by_size(result.frequent.sizes[rules.unions]))
    chosen = _itemsets(result, database, view, progress).itemsets
    order = np.arange(len(chosen)) if view.top else np.argsort(-chosen.supports, kind="stable")
    first = chosen.take(order[:MAX_ROWS])
    header, distribution = ("Itemset", "Expected support"), None
    rows: list[tuple[str, ...]] = [(braces(items), show(support, result.minsup)) for items, support in first]
    if first.probabilities is not None:
        header += ("Probability",)
        rows = [
            (*row, show(p, result.minprob)) for row, p in zip(rows, first.probabilities.tolist(), strict=True)
        ]
        if view.with_items:
            distribution = _distribution(database, view.with_items, ceil(result.minsup))
    return Listing(Table("", header, rows), len(chosen), by_size(chosen.sizes), distribution)


def by_size(sizes: NDArray[np.integer]) -> dict[int, int]:
    return {size: count for size, count in enumerate(np.bincount(sizes).tolist()) if count}


def _itemsets(result: Result, database: Database, view: View, progress: Progress) -> Result:
    only = view.kind if view.kind in KINDS else None
    kept = select(result, database, only, view.with_items, view.without_items, progress=progress).itemsets
    if view.sizes:
        kept = kept.take(np.flatnonzero(np.isin(kept.sizes, view.sizes)))
    if view.top:
        kept = select(replace(result, itemsets=kept), database, top=view.top, progress=progress).itemsets
    return replace(result, itemsets=kept, chosen_from=result.itemsets)


def _rules(result: Result, database: Database, view: View, progress: Progress) -> AssociationRules:
    """The filters apply to the items of both sides together."""
    wanted, unwanted = (item_codes(database, items) for items in (view.with_items, view.without_items))
    rules = association_rules(result, database, view.minconf, progress=progress)
    kept = holding(result.frequent, wanted, unwanted)
    if view.sizes:
        kept &= np.isin(result.frequent.sizes, view.sizes)
    return rules.take(np.flatnonzero(kept[rules.unions])[: view.top])


def _distribution(database: Database, items: tuple[str, ...], needed: int) -> Distribution:
    codes = item_codes(database, items)
    terms = Columns(database, np.array(codes)).holding(codes)[1].prod(axis=0)
    mass = float_distribution(terms, len(terms) + 1)
    visible = np.flatnonzero(mass > mass.max() / 1000)
    chance = min(float(mass[needed:].sum()), 1.0)
    return Distribution(int(visible[0]), mass[visible[0] : visible[-1] + 1], needed, chance)
