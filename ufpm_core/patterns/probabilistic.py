"""Probabilistic frequent itemsets (thesis section 6.2.2): P(support ≥ ⌈minsup⌉) is at least minprob.

Any miner lists the candidates at a lower expected support, and each one's distribution then decides.
"""

import time
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil, log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ufpm_core.errors import LimitError
from ufpm_core.formats import Source
from ufpm_core.mining import mine, prepare
from ufpm_core.model.columns import Columns
from ufpm_core.model.database import Database
from ufpm_core.model.result import Itemsets, Result
from ufpm_core.model.task import Progress, no_progress
from ufpm_core.model.threshold import MinsupLike, ShareLike, parse_share
from ufpm_core.patterns.distribution import NEGLIGIBLE, exact_distribution, float_distribution

_MOST_EXACT_STEPS = 2_000_000


def mine_probabilistic(
    data: Source,
    minsup: MinsupLike | None,
    minprob: ShareLike,
    *,
    certain: bool = False,
    progress: Progress = no_progress,
    **options: Any,
) -> Result:
    """The itemsets that are likely enough to reach minsup. `itemsets.probabilities` has each one's chance.

    minprob: a share, as 0.7 or "70%".
    data, minsup, certain, progress: as for `mine`, whose other options may follow.

    >>> len(mine_probabilistic("example:thesis", 2, 0.7).itemsets)
    19
    """
    least = parse_share(minprob, "minprob")
    database, task = prepare(data, minsup, "exact", certain=certain)
    needed = ceil(task.minsup)
    lowest = Fraction(needed) if database.is_certain else _lowest_mean(needed, least)
    candidates = mine(database, lowest, progress=progress, **options)
    started = time.perf_counter()
    chances, kept = _judge(candidates.itemsets, database, needed, least, progress)
    return Result(
        candidates.algorithm,
        candidates.engine,
        candidates.order,
        task.minsup,
        len(database),
        replace(candidates.itemsets, probabilities=chances).take(np.flatnonzero(kept)),
        candidates.best_item,
        {**candidates.phase_seconds, "probabilities": time.perf_counter() - started},
        minprob=least,
    )


def _chernoff(mean: Any, support: int) -> Any:
    """A bound on the log of the chance that a sum with this mean comes out as far off as `support`."""
    return support - mean + (support * np.log(mean / support) if support else 0)


def _lowest_mean(needed: int, minprob: Fraction) -> Fraction:
    """No itemset with a lower expected support is likely enough, by Markov's and Chernoff's bounds."""
    markov = needed * minprob
    low, high = float(markov), float(needed)
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if _chernoff(middle, needed) < log(minprob) - 1e-6 else (low, middle)
    return max(markov, Fraction(int(low * 1000), 1000))


def _judge(
    itemsets: Itemsets, database: Database, needed: int, minprob: Fraction, progress: Progress
) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Each itemset's chance of reaching the needed support, and whether that is at least minprob."""
    chances, kept = np.ones(len(itemsets)), np.ones(len(itemsets), np.bool_)
    if database.is_certain or not len(itemsets):
        return chances, kept
    supports = itemsets.supports
    # Far above minsup the chance is 1 to the last digit, but it is exactly 1 only by certain transactions.
    far_above = (supports > needed) & (_chernoff(supports, needed - 1) < log(NEGLIGIBLE)) & (minprob < 1)
    rows = np.flatnonzero(~far_above)
    doubtful, columns = itemsets.take(rows), Columns(database, itemsets.codes)
    steps = int(columns.counts[doubtful.codes[doubtful.starts[:-1]]].sum()) * needed
    least = float(minprob)
    for done, (place, terms) in enumerate(_terms(doubtful, columns, len(database))):
        progress("probabilities", done / len(rows))
        row = rows[place]
        if minprob == 1:
            kept[row] = np.count_nonzero(terms == 1) >= needed
            continue
        chance = min(float_distribution(terms, needed, NEGLIGIBLE * least, steps)[-1], 1.0)
        chances[row], kept[row] = chance, chance > least
        if abs(chance - least) <= 1e-14 * len(terms) * least:
            exact = _exact_chance(columns, itemsets.codes_of(row), needed)
            chances[row], kept[row] = float(exact), exact >= minprob
    return chances, kept


def _terms(
    itemsets: Itemsets, columns: Columns, transactions: int
) -> Iterator[tuple[int, NDArray[np.float64]]]:
    """Each itemset's row, and its probability in each transaction that holds it.

    With the commonest item first, itemsets share prefixes, and each reads only its rarest item's column.
    """
    by_count = np.argsort(-columns.counts, kind="stable")
    ranks, by_rank = np.argsort(by_count)[itemsets.codes].tolist(), by_count.tolist()
    starts = itemsets.starts.tolist()
    paths = sorted((sorted(ranks[starts[row] : starts[row + 1]]), row) for row in range(len(itemsets)))
    # For each depth: the prefix's probability in every transaction, and the rank and the holders of its end.
    weights, prefix = [np.ones(transactions)], list[tuple[int, NDArray[np.int64]]]()
    for path, row in paths:
        while len(prefix) >= len(path) or [rank for rank, _ in prefix] != path[: len(prefix)]:
            _, holders = prefix.pop()
            weights[len(prefix) + 1][holders] = 0
        for depth in range(len(prefix), len(path)):
            holders, probabilities = columns[by_rank[path[depth]]]
            products = weights[depth].take(holders) * probabilities
            if depth + 1 < len(path):
                if depth + 1 == len(weights):
                    weights.append(np.zeros(transactions))
                weights[depth + 1][holders] = products
                prefix.append((path[depth], holders))
        yield row, products[products > 0]


def _exact_chance(columns: Columns, itemset: list[int], needed: int) -> Fraction:
    terms = columns.exact_terms(itemset)
    if terms.total() * needed > _MOST_EXACT_STEPS:
        raise LimitError(
            "An itemset's probability lies so close to minprob that settling it exactly would take too long. "
            "Move minprob a little."
        )
    return exact_distribution(terms.elements(), needed)[-1]
