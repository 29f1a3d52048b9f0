"""A first look at unfamiliar data: its shape, a minsup and items to start from, and a small sample."""

from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context
from fractions import Fraction
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from ufpm_core.analysis.scores import part_of
from ufpm_core.errors import LimitError
from ufpm_core.mining import mine
from ufpm_core.model.database import Database
from ufpm_core.model.numbers import exact
from ufpm_core.model.task import Progress, no_progress
from ufpm_core.model.threshold import Minsup
from ufpm_core.reference.events import Items

WANTED_ITEMSETS = 1000
SAMPLE_TRANSACTIONS = 10
SAMPLE_ITEMS = 6
_TRIALS = 12
_TRIAL_BUDGET = 200_000
_EVERYWHERE = 0.8  # an item in more of the transactions than this makes no branches in a tree


@dataclass(frozen=True)
class Summary:
    transactions: int
    items: int
    mean_length: float
    longest: int
    density: float  # the mean length over the number of items, as in thesis Table A.2
    mean_probability: float


def summarise(database: Database) -> Summary:
    """
    >>> summarise(Database.from_rows([{"a": 0.5, "b": 0.25}, {"a": 0.75}]))
    Summary(transactions=2, items=2, mean_length=1.5, longest=2, density=0.75, mean_probability=0.5)
    """
    entries, items = len(database.codes), len(database.items)
    return Summary(
        len(database),
        items,
        entries / len(database),
        int(np.diff(database.starts).max()),
        entries / len(database) / max(items, 1),
        float(database.probabilities.sum()) / max(entries, 1),
    )


def suggest_minsup(database: Database, progress: Progress = no_progress) -> Minsup:
    """A minsup that gives about a thousand itemsets of two or more items, or fewer for small data.

    Found by mining under a small budget, at lower and lower thresholds.
    """
    # With few items, a thousand would be every itemset that there is.
    wanted = min(WANTED_ITEMSETS, len(database), max(2 ** min(len(database.items), 20) // 8, 4))
    # Too few are frequent at `high`, and too many at `low`.
    low, high = 0.0, float(_supports(database).max(initial=0)) or 1.0
    supports = np.empty(0)
    for trial in range(_TRIALS):
        report = part_of(progress, trial, _TRIALS, f"trial {trial + 1}")
        report("starting", 0.0)
        minsup = sqrt(low * high) if low else high / 8
        try:
            budget = len(database.items) + _TRIAL_BUDGET
            found = mine(database, exact(minsup), budget=budget, progress=report).itemsets
        except LimitError:
            low = minsup
            continue
        high, supports = minsup, np.sort(found.supports[found.sizes > 1])[-wanted:]
        if len(supports) == wanted:
            break
    if not len(supports) and not low:
        # No two items ever meet, so show the single items.
        supports = np.sort(_supports(database))[-wanted:]
    lowest = float(supports[0]) if len(supports) else high * (1.01 if low else 1)
    return Minsup(Fraction(Context(3, ROUND_FLOOR).create_decimal(f"{lowest:.12g}")))


def suggest_itemset(database: Database, size: int = 4) -> Items:
    """Items of high expected support that occur together, each chosen where those before it occur."""
    lengths = np.diff(database.starts)
    weights = np.ones(len(database))
    chosen: list[int] = []
    for _ in range(min(size, len(database.items))):
        products = np.repeat(weights, lengths) * database.probabilities
        supports = np.bincount(database.codes, products, len(database.items))
        supports[chosen] = 0
        if not supports.any():
            break
        chosen.append(int(supports.argmax()))
        entries = np.flatnonzero(database.codes == chosen[-1])
        weights = np.zeros(len(database))
        weights[np.searchsorted(database.starts, entries, "right") - 1] = products[entries]
    return tuple(database.items[code] for code in sorted(chosen))


def strongest_items(database: Database, most: int) -> Items:
    """Those of the highest expected support, by name."""
    codes = np.argsort(-_supports(database), kind="stable")[:most]
    return tuple(database.items[code] for code in np.sort(codes))


def sample(database: Database, seed: int = 1) -> Database:
    """A few strong items, in a few random transactions where they meet. Made for a walkthrough.

    Its transactions are chosen for their overlap, so its supports estimate nothing about the whole.
    """
    everywhere = np.bincount(database.codes, minlength=len(database.items)) > _EVERYWHERE * len(database)
    chosen = np.zeros(len(database.items), np.bool_)
    chosen[np.lexsort((-_supports(database), everywhere))[:SAMPLE_ITEMS]] = True
    entries = np.flatnonzero(chosen[database.codes])
    starts = np.searchsorted(entries, database.starts)
    # Three items are enough for a projection of a projection.
    merit = np.minimum(np.diff(starts), 3) + np.random.RandomState(seed).random_sample(len(database))
    rows = np.sort(np.argpartition(-merit, min(SAMPLE_TRANSACTIONS, len(merit)) - 1)[:SAMPLE_TRANSACTIONS])
    return Database.from_rows(
        {database.items[database.codes[entry]]: database.probabilities[entry] for entry in entries[begin:end]}
        for begin, end in zip(starts[rows], starts[rows + 1], strict=True)
    )


def _supports(database: Database) -> NDArray[np.float64]:
    sums = np.bincount(database.codes, database.probabilities, len(database.items))
    return sums.astype(np.float64)
