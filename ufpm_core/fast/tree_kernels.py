"""Pattern growth in arrays: the loop of reference/growth.py, calling the same rule functions.

A projection sums its header table first and then inserts only the items that stay. That gives the tree
which the reference gets by inserting all and pruning, since caps add and factors take a maximum.

Large trees are bound by memory, not arithmetic. So rows go in nearly sorted, which keeps a path's
ancestors close together, and where there is room all of a tree's projections are summed in one pass
over its nodes.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import boolean, float64, int64, types

from ufpm_core.fast.kernel_base import (
    HALT,
    ITEMSET,
    ROW,
    ROWS_DONE,
    SEARCH,
    TOO_LARGE,
    Array,
    Search,
    add_children,
    halted,
    kernel,
    signed,
    sort_start,
    vector,
)
from ufpm_core.fast.numba_internals import prefetch

ROOT = 0
NODE = np.dtype([("parent", np.uint32), ("item", np.uint32), ("cap", np.float64), ("factor", np.float64)])
# A tree numbers its items afresh. `itemset` is the trie node of the suffix with this item. The item's
# node-links are links[first_link : first_link + nodes]: an array, so that they can be prefetched.
HEADER = np.dtype(
    [
        ("first_link", np.uint32),
        ("nodes", np.uint32),
        ("itemset", np.uint32),
        ("ancestors", np.uint32),  # of all its nodes
        ("sum", np.float64),
    ]
)
# A node's nearest ancestors lie just before it. `fork` is the first that does not.
LINK = np.dtype([("node", np.uint32), ("fork", np.uint32)])
# An item's totals over one conditional pattern base. They are reset to zero after each projection.
_TALLY = np.dtype([("sum", np.float64), ("paths", np.uint32), ("number", np.uint32)])
_STEPS_PER_NODE, _STEPS_PER_PAIR = 8, 2
# A table of pairs pays if it is no larger than this many cells for each node, and fits the cache.
_PAIRS_PER_NODE, _MOST_PAIRS = 4, 1 << 21
_LOOK_AHEAD, _LONGEST_REACH = 6, 30

_CAP_AND_FACTOR: Any = types.UniTuple(float64, 2)  # type: ignore[no-untyped-call]
ENTER = _CAP_AND_FACTOR(*[float64] * 6)
CARRY = _CAP_AND_FACTOR(float64, float64, float64, int64)
_function: Any = types.FunctionType

RuleFunction = Callable[..., tuple[float, float]]


@kernel()
def _child_table(paths: int) -> Array:
    """A hash table for finding children."""
    slots = 2
    while slots < 2 * paths:
        slots *= 2
    return np.zeros(slots, np.uint32)


@kernel()
def _insert(
    tree: Array, size: int, table: Array, header: Array, path: Array, begin: int, end: int, exact: bool
) -> int:
    """Merge path[begin:end] into a tree of `size` nodes besides the root. Returns its new size.

    A path's new nodes follow one another, so a child is looked for right after its parent first, and
    the table needs at most one entry for each path.
    """
    parent = ROOT
    for index in range(begin, end):
        entry = path[np.uint64(index)]
        item, factor, child = entry["item"], entry["factor"], parent + 1
        if parent < size:
            key = np.uint64(parent << 32 | signed(item))
            if exact:
                key += np.float64(factor).view(np.uint64) * np.uint64(0xD6E8FEB86659FD93)
                key ^= key >> np.uint64(29)
            slot = signed(key * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(32))
            while child <= size:
                node = tree[np.uint64(child)]
                same = node["parent"] == parent and node["item"] == item
                if same and (not exact or node["factor"] == factor):
                    break
                slot = (slot + 1) & (len(table) - 1)
                if table[np.uint64(slot)] == ROOT:
                    table[np.uint64(slot)] = size + 1
                child = signed(table[np.uint64(slot)])
        node = tree[np.uint64(child)]
        if child > size:
            size = child
            node["parent"], node["item"], node["cap"], node["factor"] = parent, item, entry["cap"], factor
            header[item]["nodes"] += 1
            header[item]["ancestors"] += index - begin
        else:
            node["cap"] += entry["cap"]
            node["factor"] = max(node["factor"], factor)
        header[item]["sum"] += entry["cap"]
        parent = child
    return size


@kernel()
def _link_nodes(tree: Array, size: int, header: Array) -> Array:
    links, end, fork = np.empty(size, LINK), 0, ROOT
    for line in header:
        line["first_link"] = end
        end += line["nodes"]
    for index in range(1, size + 1):
        node = tree[np.uint64(index)]
        line = header[node["item"]]
        fork = fork if node["parent"] == index - 1 else node["parent"]
        link = links[line["first_link"]]
        link["node"], link["fork"] = index, fork
        line["first_link"] += 1
    for line in header:
        line["first_link"] -= line["nodes"]
    return links


@kernel(vector(np.uint32), int64, vector(np.uint64))
def row_keys(items: Array, bits: int, keys: Array) -> None:
    """For each row, its first few items of so many bits each, and under them where the row begins."""
    row, free = -1, 0
    for position in range(len(items)):
        if items[position] == ROW:
            row, free = row + 1, 64
            keys[row] = position + 1
        elif free - bits >= 32:
            free -= bits
            keys[row] |= np.uint64(items[position]) << np.uint64(free)


@kernel(
    vector(np.uint64),
    vector(np.uint32),
    vector(np.float64),
    _function(ENTER),
    boolean,
    vector(NODE),
    vector(np.uint32),
    vector(HEADER),
    vector(np.int64),
)
def build_tree(
    keys: Array,
    items: Array,
    values: Array,
    enter: RuleFunction,
    exact: bool,
    tree: Array,
    table: Array,
    header: Array,
    control: Array,
) -> Any:
    """Scan 2, in the order of `keys`. Returns the links.

    The tree has room for every entry, and the table for twice the rows.
    """
    path = np.empty(len(header), NODE)
    size = signed(0)
    for row in range(len(keys)):
        ahead = signed(np.uint32(keys[min(row + _LOOK_AHEAD, len(keys) - 1)]))
        for further in (0, 8, 16, 24):
            prefetch(items, ahead + further)
            prefetch(values, ahead + further)
        begin = end = signed(np.uint32(keys[row]))
        top1 = top2 = top3 = before1 = before2 = 0.0
        while end < len(items) and items[end] != ROW:
            p = values[end]
            top1, top2, top3 = max(top1, p), max(top2, min(top1, p)), max(top3, min(top2, p))
            end += 1
        for index in range(end - begin):
            p, entry = values[begin + index], path[index]
            entry["item"] = items[begin + index]
            entry["cap"], entry["factor"] = enter(p, before1, before2, top1, top2, top3)
            before1, before2 = max(before1, p), max(before2, min(before1, p))
        size = _insert(tree, size, table, header, path, signed(0), end - begin, exact)
        if row % 256 == 0:
            control[ROWS_DONE] = row
            if halted(control, signed(0)):
                break
    return _link_nodes(tree, size, header)


@kernel()
def _look_ahead(tree: Array, links: Array, index: int, reach: int) -> None:
    """Prefetch a later node, about `reach` before it, and its fork: most of its ancestors."""
    link = links[np.uint64(min(index + _LOOK_AHEAD, len(links) - 1))]
    node, fork = signed(link["node"]), signed(link["fork"])
    prefetch(tree, fork)
    prefetch(tree, fork - 2)
    for before in range(0, reach, 5):
        prefetch(tree, node - before)
        prefetch(tree, node - before - 2)


@kernel(int64, int64)
def pairs_pay(items: int, nodes: int) -> bool:
    """Whether a tree's projections are better summed all at once than one by one."""
    return items * (items - 1) // 2 <= min(_PAIRS_PER_NODE * nodes, _MOST_PAIRS)


@kernel(vector(NODE), int64, int64, _function(CARRY), int64, vector(np.int64))
def sum_pairs(tree: Array, begin: int, items: int, carry: RuleFunction, depth: int, control: Array) -> Any:
    """What the nodes from `begin` on add to the header of each item's projection.

    The sums of the projection on item i start at i * (i - 1) / 2.
    """
    sums, path = np.zeros(items * (items - 1) // 2), np.empty(items, NODE)
    length = steps = 0
    for index in range(begin, len(tree)):
        node = tree[np.uint64(index)]
        if node["parent"] != index - 1 or index == begin:
            above, length = node["parent"], 0
            while above != ROOT:
                path[np.uint64(length)] = tree[above]
                above, length = tree[above]["parent"], length + 1
        item, cap, factor = signed(node["item"]), node["cap"], node["factor"]
        first = np.uint64(item * (item - 1) >> 1)
        for position in range(length):
            ancestor = path[np.uint64(position)]
            sums[first + ancestor["item"]] += carry(cap, factor, ancestor["factor"], depth)[0]
        path[np.uint64(length)] = node
        length += 1
        steps += length
        if index % 4096 == 0:
            if halted(control, _STEPS_PER_PAIR * steps):
                break
            steps = 0
    halted(control, _STEPS_PER_PAIR * steps)
    return sums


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
def _sum_pattern_base(
    tree: Array, links: Array, reach: int, carry: RuleFunction, depth: int, tallies: Array, seen: Array
) -> int:
    """Tally what the ancestors would carry. Returns the number of items seen."""
    items = 0
    for index in range(len(links)):
        _look_ahead(tree, links, index, reach)
        node = tree[links[index]["node"]]
        above, cap, factor = node["parent"], node["cap"], node["factor"]
        while above != ROOT:
            ancestor = tree[above]
            tally = tallies[ancestor["item"]]
            seen[np.uint64(items)] = ancestor["item"]
            items += tally["paths"] == 0
            tally["paths"] += 1
            tally["sum"] += carry(cap, factor, ancestor["factor"], depth)[0]
            above = ancestor["parent"]
    return items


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
def _project(
    tree: Array,
    links: Array,
    reach: int,
    carry: RuleFunction,
    exact: bool,
    depth: int,
    projected: Array,
    header: Array,
    scratch: tuple[Array, ...],
) -> Array:
    """The tree of the tallied items on the paths above these nodes. It fills `projected` and `header`."""
    tallies, _, path = scratch
    size, table = signed(0), _child_table(len(links))
    for index in range(len(links)):
        _look_ahead(tree, links, index, reach)
        node = tree[links[index]["node"]]
        above, cap, factor, begin = node["parent"], node["cap"], node["factor"], len(path)
        while above != ROOT:
            ancestor = tree[above]
            tally, entry = tallies[ancestor["item"]], path[np.uint64(begin - 1)]
            entry["item"], entry["factor"] = tally["number"], ancestor["factor"]
            begin -= tally["paths"] > 0
            above = ancestor["parent"]
        for position in range(begin, len(path)):
            entry = path[np.uint64(position)]
            entry["cap"], entry["factor"] = carry(cap, factor, entry["factor"], depth)
        size = _insert(projected, size, table, header, path, begin, len(path), exact)
    return projected[: size + 1]


@kernel()
def _grow(
    trie: Array,
    control: Array,
    search: Search,
    room: int,
    carry: RuleFunction,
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
    tallies, seen, _ = scratch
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
            all_links = _link_nodes(tree, len(tree) - 1, header)
        links = all_links[line["first_link"] :][: line["nodes"]]
        ancestors = signed(line["ancestors"])
        reach = min(3 * ancestors // (2 * len(links) + 1) + 2, _LONGEST_REACH)
        if not by_pairs:
            items = _sum_pattern_base(tree, links, reach, carry, depth, tallies, seen)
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
        projected = _project(tree, links, reach, carry, exact, depth, space, new_header, scratch)
        for index in range(count):
            tallies[seen[index]]["sum"], tallies[seen[index]]["paths"] = 0.0, 0

        nodes += len(projected) - 1
        if count > 1 and depth + 1 < search.max_length:
            new_pairs = pairs[:0]
            if pairs_pay(count, len(projected)):
                new_pairs = sum_pairs(projected, signed(1), count, carry, depth + 1, control)
            inner = (projected, new_header, all_links[:0], new_pairs, space[len(projected) :])
            left = room - projected.nbytes - new_pairs.nbytes
            nodes += _grow(
                trie, control, search, left, carry, exact, inner, depth + 1, count - 1, signed(1), scratch
            )
    return nodes


@kernel(
    vector(ITEMSET),
    vector(np.int64),
    SEARCH,
    int64,
    _function(CARRY),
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
    carry: RuleFunction,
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
    scratch = (np.zeros(last + 1, _TALLY), np.empty(last + 1, np.uint32), np.empty(last + 1, NODE))
    source = (tree, header, links, pairs, spare)
    nodes: int = _grow(trie, control, search, room, carry, exact, source, signed(1), last, stride, scratch)
    return nodes
