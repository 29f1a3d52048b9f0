"""Scan 1, and the rows in the global order that every later phase reads."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ufpm_core.errors import InputError, LimitError
from ufpm_core.fast.kernel_base import SPAN, Array
from ufpm_core.fast.scan_kernels import MAX_DECIMALS, arrange_rows, sum_items
from ufpm_core.fast.ties import Judge
from ufpm_core.fast.workers import Workers
from ufpm_core.model.database import Database
from ufpm_core.model.order import listed_items
from ufpm_core.model.result import Itemset

MAX_SLOTS = 2**31  # positions are held in 32 bits
_MAX_PARTS = 8
_ENTRIES_PER_PART = 200_000


class Rows(NamedTuple):
    """Ranks and probabilities. The spans of rank r are spans[offsets[r] : offsets[r + 1]]."""

    items: Array
    values: Array
    spans: Array
    offsets: Array


@dataclass(frozen=True)
class Scan:
    judge: Judge
    order: Array  # the codes of the frequent items, by rank
    supports: Array  # by rank
    best_item: Itemset | None
    rows: Rows


def part_count(entries: int) -> int:
    """The parts depend on the data alone, so that sums round alike on any number of threads."""
    return min(entries // _ENTRIES_PER_PART + 1, _MAX_PARTS)


def scan(database: Database, workers: Workers) -> Scan:
    if len(database) + len(database.codes) >= MAX_SLOTS:
        raise LimitError(f"The fast engine takes fewer than {MAX_SLOTS:,} transactions and entries in all.")
    starts = np.ascontiguousarray(database.starts, np.int64)
    codes = np.ascontiguousarray(database.codes, np.int32)
    probabilities = np.ascontiguousarray(database.probabilities, np.float64)
    parts = part_count(len(codes))
    cuts = np.linspace(0, len(database), parts + 1).astype(np.int64)

    shape = (parts, len(database.items))
    sums, counts, decimals = np.zeros(shape), np.zeros(shape, np.int64), np.zeros(shape, np.uint8)
    pieces = [starts[begin : end + 1] for begin, end in pairwise(cuts)]
    by_piece = zip(pieces, sums, counts, decimals, strict=True)
    if not all(
        workers.run([partial(sum_items, piece, codes, probabilities, *own) for piece, *own in by_piece])
    ):
        raise InputError("This Database's arrays do not fit together. Make one with ufpm_core.read.")
    places = decimals.max(axis=0)
    too_long = places > MAX_DECIMALS
    judge = Judge(database, workers.task.minsup, counts.sum(axis=0), places, too_long, workers.report)
    supports, frequent = judge.decide(np.arange(len(database.items))[:, None], sums.sum(axis=0))
    order = np.flatnonzero(frequent).astype(np.int32)
    if len(order) > workers.task.budget:
        raise workers.task.over_budget()
    rule = workers.task.algorithm.rule
    if rule is None:
        # Frequent items first: then the items with many rows have short prefixes, and projections stay small.
        order = order[np.argsort(-supports[order], kind="stable")]
    elif workers.task.order != "name":
        order = _listed_first(judge.by_support(order, supports), workers.task.order, database.items)
    if rule and rule.exact and too_long.any():
        probabilities = _to_15_digits(probabilities)

    ranks = np.full(len(database.items), -1, np.int32)
    ranks[order] = np.arange(len(order))
    kept = counts.take(order, axis=1)
    offsets = np.concatenate(([0], np.cumsum(kept.sum(axis=0))))
    first_spans = offsets[:-1] + np.cumsum(kept, axis=0) - kept
    slots = cuts + np.concatenate(([0], np.cumsum(kept.sum(axis=1))))
    rows = Rows(np.empty(slots[-1], np.uint32), np.empty(slots[-1]), np.empty(offsets[-1], SPAN), offsets)
    common = (codes, probabilities, ranks, rows.items, rows.values)
    workers.run(
        [
            partial(arrange_rows, piece, *common, slot, rows.spans, first, workers.control)
            for piece, slot, first in zip(pieces, slots[:-1], first_spans, strict=True)
        ]
    )
    best = judge.best(supports)
    best_item = None if best is None else Itemset((database.items[best],), float(supports[best]))
    return Scan(judge, order, supports[order], best_item, rows)


def _listed_first(codes: Array, order: str, items: tuple[str, ...]) -> Array:
    rank = {item: position for position, item in enumerate(listed_items(order))}
    if not rank:
        return codes
    return codes[np.argsort([rank.get(items[code], len(rank)) for code in codes], kind="stable")]


def _to_15_digits(probabilities: Array) -> Array:
    """So that 0.1 + 0.2 and 0.3 share a node, as they do in the reference."""
    scale = 10.0 ** np.minimum(14 - np.floor(np.log10(probabilities)), 300)
    rounded: Array = np.rint(probabilities * scale) / scale
    return rounded
