"""From the candidate trie to sorted itemsets, one size at a time."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ufpm_core.fast.kernel_base import Array
from ufpm_core.fast.scan import Scan
from ufpm_core.model.result import CandidateList, Itemsets


class Level(NamedTuple):
    """The itemsets of one size, a line of codes for each, in the order of the result."""

    codes: Array
    bounds: Array
    supports: Array
    frequent: Array


def count_by_size(trie: Array, singles: int) -> dict[int, int]:
    counts: dict[int, int] = {}
    nodes = np.arange(singles)
    while len(nodes):
        counts[len(counts) + 1] = len(nodes)
        nodes, _ = _children(trie, nodes)
    return counts


def levels(trie: Array, scan: Scan, with_infrequent: bool) -> Iterator[Level]:
    nodes, codes = np.arange(len(scan.order)), scan.order[:, None]
    # Sort by each item's place among the frequent ones, which needs fewer bits than its code.
    places = np.cumsum(np.bincount(scan.order), dtype=np.int64) - 1
    while len(nodes):
        codes.sort(axis=1)
        by_codes = _sort_lines(codes, places, len(scan.order).bit_length())
        nodes, codes = nodes[by_codes], codes.take(by_codes, axis=0)
        scan.judge.poll()
        supports, frequent = scan.judge.decide(codes, trie["support"][nodes])
        # A bound within rounding error of minsup was kept, so it must not be shown as below minsup.
        bounds = np.maximum(trie["bound"][nodes], float(scan.judge.minsup))
        yield Level(codes, supports if codes.shape[1] == 1 else bounds, supports, frequent)
        scan.judge.poll()
        nodes, parents = _children(trie, nodes)
        if not with_infrequent:
            hopeful = trie["support"][nodes] >= scan.judge.threshold
            nodes, parents = nodes[hopeful], parents[hopeful]
        codes = np.column_stack((codes.take(parents, axis=0), scan.order[trie["item"][nodes]]))


def only_frequent(level: Level) -> Level:
    return level if level.frequent.all() else Level(*(column[level.frequent] for column in level))


def as_itemsets(names: tuple[str, ...], found: list[Level]) -> Itemsets:
    sizes = np.repeat(np.arange(len(found) + 1), [1, *(len(level.codes) for level in found)])
    codes = np.concatenate([np.empty(0, np.int32), *(level.codes.ravel() for level in found)])
    supports = np.concatenate([np.empty(0), *(level.supports for level in found)])
    return Itemsets(names, np.cumsum(sizes, dtype=np.int64), codes, supports)


def as_candidates(names: tuple[str, ...], found: list[Level]) -> CandidateList:
    return CandidateList(
        as_itemsets(names, found),
        np.concatenate([np.empty(0), *(level.bounds for level in found)]),
        np.concatenate([np.empty(0, np.bool_), *(level.frequent for level in found)]),
    )


def _children(trie: Array, nodes: Array) -> tuple[Array, Array]:
    """The children of these nodes, and for each the index of its parent in `nodes`."""
    counts = trie["children"][nodes].astype(np.int64)
    parents = np.repeat(np.arange(len(nodes)), counts)
    shifts = trie["first_child"][nodes] - (np.cumsum(counts) - counts)
    return shifts[parents] + np.arange(len(parents)), parents


def _sort_lines(codes: Array, places: Array, bits: int) -> Array:
    """The order of the lines, comparing as many columns at once as fit into a word."""
    words = []
    for first in range(0, codes.shape[1], 63 // bits):
        word = np.zeros(len(codes), np.int64)
        for column in codes.T[first : first + 63 // bits]:
            word <<= bits
            word |= places[column]
        words.append(word)
    return np.argsort(words[0]) if len(words) == 1 else np.lexsort(words[::-1])
