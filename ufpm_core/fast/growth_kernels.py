"""Pattern growth in arrays: the loop of reference/growth.py.

A projection sums its header table first and then inserts only the items that stay. That gives the tree
which the reference gets by inserting all and pruning, since caps add and factors take a maximum. Where
there is room, all of a tree's projections are summed in one pass over its nodes.
"""

import numpy as np
from numba import boolean, int64

from ufpm_core.fast.carry_kernels import SIGNATURES, TALLY, Loop
from ufpm_core.fast.kernel_base import (
    HALT,
    ITEMSET,
    SEARCH,
    TOO_LARGE,
    Array,
    Search,
    add_children,
    halted,
    kernel,
    pointer,
    signed,
    sort_start,
    vector,
)
from ufpm_core.fast.tree_kernels import HEADER, LINK, NODE, link_nodes

_STEPS_PER_NODE = 8
# A table of pairs pays if it is no larger than this many cells for each node, and fits the cache.
_PAIRS_PER_NODE, _MOST_PAIRS = 4, 1 << 21
_LONGEST_REACH = 30


@kernel(int64, int64)
def pairs_pay(items: int, nodes: int) -> bool:
    """Whether a tree's projections are better summed all at once than one by one."""
    return items * (items - 1) // 2 <= min(_PAIRS_PER_NODE * nodes, _MOST_PAIRS)


@kernel()
def _take_pairs(pairs: Array, item: int, threshold: float, tallies: Array, seen: Array) -> int:
    """Tally the items that stay in the projection on `item`, and list them in `seen`. Returns how many."""
    count = signed(0)
    for other, total in enumerate(pairs[item * (item - 1) // 2 :][:item]):
        if total >= threshold:
            tallies[other]["sum"], tallies[other]["paths"] = total, 1
            seen[count] = other
            count += 1
    return count


@kernel()
def _prune(tallies: Array, seen: Array, items: int, item: int, threshold: float) -> int:
    """Leave in `seen` the items that stay, ascending. Returns their number."""
    count = signed(0)
    for index in range(items):
        tally = tallies[seen[index]]
        if tally["sum"] >= threshold:
            seen[count] = seen[index]
            count += 1
        else:
            tally["sum"], tally["paths"] = 0.0, 0
    if 32 * count < item:
        sort_start(seen, count)
    elif count:
        found = 0
        for other in range(item):
            seen[np.uint64(found)] = other
            found += tallies[other]["paths"] > 0
    return count


@kernel()
def _grow(
    trie: Array,
    control: Array,
    search: Search,
    room: int,
    sum_pairs: Loop,
    sum_pattern_base: Loop,
    project: Loop,
    exact: bool,
    source: tuple[Array, ...],
    depth: int,
    last: int,
    stride: int,
    scratch: tuple[Array, ...],
) -> int:
    """Project on the items last, last - stride and so on. Returns the nodes made.

    `source` is a tree, its header, its links and its sums of pairs, and spare nodes for new trees.
    The links are empty if not yet made, and the sums if they would not pay.
    """
    if room < 0:
        control[HALT] = TOO_LARGE
        return 0
    tree, header, all_links, pairs, spare = source
    tallies, seen, path = scratch
    by_pairs, nodes = len(pairs) > 0, 0
    for item in range(last, 0, -stride):
        line = header[item]
        # In a projected tree, pruning has seen to this already.
        if depth == 1 and line["sum"] < search.threshold:
            continue
        count = _take_pairs(pairs, item, search.threshold, tallies, seen) if by_pairs else 0
        if by_pairs and count == 0:
            continue
        if len(all_links) == 0:
            all_links = link_nodes(tree, header)
        links = all_links[line["first_link"] :][: line["nodes"]]
        ancestors = signed(line["ancestors"])
        reach = min(3 * ancestors // (2 * len(links) + 1) + 2, _LONGEST_REACH)
        if not by_pairs:
            items = sum_pattern_base(tree, links, reach, depth, tallies, seen)
            count = _prune(tallies, seen, items, item, search.threshold)
        if halted(control, _STEPS_PER_NODE * (len(links) + ancestors)):
            break
        if count == 0:
            continue
        first = add_children(trie, control, search, signed(line["itemset"]), depth, count)
        if first == 0:
            break
        new_header = np.zeros(count, HEADER)
        for index in range(count):
            candidate = trie[first + index]
            candidate["item"] = trie[header[seen[index]]["itemset"]]["item"]
            candidate["bound"] = tallies[seen[index]]["sum"]
            new_header[index]["itemset"] = first + index
            tallies[seen[index]]["number"] = index
        most = min(ancestors, count * len(links)) + 1
        space = spare if most <= len(spare) else np.empty(most, NODE)
        projected = space[: project(tree, links, reach, depth, tallies, exact, space, new_header, path) + 1]
        for index in range(count):
            tallies[seen[index]]["sum"], tallies[seen[index]]["paths"] = 0.0, 0

        nodes += len(projected) - 1
        if count > 1 and depth + 1 < search.max_length:
            new_pairs = pairs[:0]
            if pairs_pay(count, len(projected)):
                new_pairs = sum_pairs(projected, signed(1), count, depth + 1, control)
            inner = (projected, new_header, all_links[:0], new_pairs, space[len(projected) :])
            left = room - projected.nbytes - new_pairs.nbytes
            nodes += _grow(
                trie, control, search, left, sum_pairs, sum_pattern_base, project, exact,
                inner, depth + 1, count - 1, signed(1), scratch,
            )  # fmt: skip
    return nodes


@kernel(
    vector(ITEMSET),
    vector(np.int64),
    SEARCH,
    int64,
    *map(pointer, SIGNATURES),
    boolean,
    vector(NODE),
    vector(HEADER),
    vector(LINK),
    vector(np.float64),
    vector(NODE),
    int64,
    int64,
)
def find_candidates(
    trie: Array,
    control: Array,
    search: Search,
    room: int,
    sum_pairs: Loop,
    sum_pattern_base: Loop,
    project: Loop,
    exact: bool,
    tree: Array,
    header: Array,
    links: Array,
    pairs: Array,
    spare: Array,
    last: int,
    stride: int,
) -> int:
    """Grow the candidates that end in the items last, last - stride and so on. Returns the nodes made."""
    scratch = (np.zeros(last + 1, TALLY), np.empty(last + 1, np.uint32), np.empty(last + 1, NODE))
    source = (tree, header, links, pairs, spare)
    nodes: int = _grow(
        trie, control, search, room, sum_pairs, sum_pattern_base, project, exact,
        source, signed(1), last, stride, scratch,
    )  # fmt: skip
    return nodes
