"""A part of a result: closed or maximal; then with or without some items; then the top ones."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np

from ufpm_core.errors import InputError
from ufpm_core.model.database import Database
from ufpm_core.model.result import Itemsets, Result
from ufpm_core.model.task import Progress, no_progress
from ufpm_core.patterns.condensed import Mask, closed, maximal
from ufpm_core.patterns.exact_supports import ExactSupports
from ufpm_core.patterns.subsets import Rows

KINDS = ("closed", "maximal")


def select(
    result: Result,
    database: Database,
    only: str | None = None,
    with_items: Collection[str] = (),
    without_items: Collection[str] = (),
    top: int | None = None,
    progress: Progress = no_progress,
) -> Result:
    """The same result with fewer itemsets. Its counts still tell of the whole run.

    result: what `mine` or `mine_probabilistic` returned.
    database: the data that was mined, as `read` returned it. It settles ties exactly.
    only: "closed" or "maximal", judged on the whole result.
    with_items: keep the itemsets that hold all of these.
    without_items: keep the itemsets that hold none of these.
    top: keep this many, by descending expected support, with ties by size and then by name.
    progress: as for `mine`.
    """
    wanted, unwanted = check_selection(database, only, with_items, without_items, top)
    itemsets = result.frequent
    kept = holding(itemsets, wanted, unwanted)
    if only:
        kept &= closed(itemsets, database, progress) if only == "closed" else maximal(itemsets, progress)
    rows = np.flatnonzero(kept)
    if top:
        rows = _top(itemsets, rows, top, ExactSupports(itemsets, database, progress))
    elif kept.all():
        return replace(result, itemsets=itemsets, chosen_from=None)
    return replace(result, itemsets=itemsets.take(rows), chosen_from=itemsets)


def holding(itemsets: Itemsets, wanted: list[int], unwanted: list[int]) -> Mask:
    """Which itemsets hold all of the wanted items, and none of the unwanted. Both are codes."""
    kept = np.ones(len(itemsets), np.bool_)
    for codes, needed in ((wanted, len(wanted)), (unwanted, 0)):
        if codes and len(itemsets):
            kept &= np.add.reduceat(np.isin(itemsets.codes, codes), itemsets.starts[:-1], dtype=int) == needed
    return kept


def check_selection(
    database: Database,
    only: str | None,
    with_items: Collection[str],
    without_items: Collection[str],
    top: int | None,
) -> tuple[list[int], list[int]]:
    """Refuse bad choices before any mining. Returns the codes of the wanted and the unwanted items."""
    if only is not None and only not in KINDS:
        raise InputError(f"Keep only {' or '.join(KINDS)} itemsets, not '{str(only)[:40]}'.")
    if top is not None and not (isinstance(top, int) and top >= 1):
        raise InputError(f"The number of top itemsets must be a whole number of at least 1, not {top}.")
    return item_codes(database, with_items), item_codes(database, without_items)


def item_codes(database: Database, items: Iterable[str]) -> list[int]:
    names = {items} if isinstance(items, str) else set(map(str, items))
    if names and (unknown := names.difference(database.items)):
        raise InputError(f"The data has no item '{min(unknown)[:40]}'.")
    return [database.items.index(name) for name in names]


def _top(itemsets: Itemsets, rows: Rows, count: int, exact: ExactSupports) -> Rows:
    rows = rows[np.argsort(-itemsets.supports[rows], kind="stable")]
    supports = itemsets.supports[rows]
    # Runs of supports too close for floats to order.
    run = np.cumsum(np.diff(supports, prepend=supports[:1]) < -exact.tolerance * supports)
    tied = np.flatnonzero((np.bincount(run)[run] > 1) & (run <= run[:count].max(initial=0)))
    rows[tied] = [row for _, row in sorted(zip(-exact[rows[tied]], rows[tied].tolist(), strict=True))]
    return rows[:count]
