"""Pattern growth in arrays: the loop of reference/growth.py, calling the same rule functions.

A projection sums its header table first and then inserts only the items that stay. That gives the tree
which the reference gets by inserting all and pruning, since caps add and factors take a maximum.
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
    [("first_link", np.uint32), ("nodes", np.uint32), ("itemset", np.uint32), ("sum", np.float64)], align=True
)
# An item's totals over one conditional pattern base. They are reset to zero after each projection.
_TALLY = np.dtype([("sum", np.float64), ("paths", np.uint32), ("number", np.uint32)])
_STEPS_PER_NODE = 8
_LOOK_AHEAD = 6

_CAP_AND_FACTOR: Any = types.UniTuple(float64, 2)  # type: ignore[no-untyped-call]
ENTER = _CAP_AND_FACTOR(*[float64] * 6)
CARRY = _CAP_AND_FACTOR(float64, float64, float64, int64)
_function: Any = types.FunctionType

RuleFunction = Callable[..., tuple[float, float]]


@kernel()
def _new_tree(nodes: int, paths: int) -> tuple[Array, Array]:
    """Room for so many nodes, and a hash table for finding children."""
    slots = 2
    while slots < 2 * paths:
        slots *= 2
    return np.empty(nodes + 1, NODE), np.zeros(slots, np.uint32)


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
        else:
            node["cap"] += entry["cap"]
            node["factor"] = max(node["factor"], factor)
        header[item]["sum"] += entry["cap"]
        parent = child
    return size


@kernel()
def _link_nodes(tree: Array, size: int, header: Array) -> Array:
    links, end = np.empty(size, np.uint32), 0
    for line in header:
        end += line["nodes"]
        line["first_link"] = end
    for node in range(size, ROOT, -1):
        line = header[tree[node]["item"]]
        line["first_link"] -= 1
        links[line["first_link"]] = node
    return links


@kernel(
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
    items: Array,
    values: Array,
    enter: RuleFunction,
    exact: bool,
    tree: Array,
    table: Array,
    header: Array,
    control: Array,
) -> Any:
    """Scan 2. The tree has room for every entry, and the table for twice the rows. Returns the links."""
    path = np.empty(len(header), NODE)
    size, end, rows = signed(0), 0, 0
    while end < len(items):
        begin = end = end + 1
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
        rows += 1
        if rows % 256 == 0:
            control[ROWS_DONE] = rows
            if halted(control, signed(0)):
                break
    return _link_nodes(tree, size, header)


@kernel()
def _look_ahead(tree: Array, links: Array, index: int) -> None:
    """Prefetch a later node, and the memory before it, where its nearest ancestors mostly lie."""
    node = links[np.uint64(min(index + _LOOK_AHEAD, len(links) - 1))]
    for before in (0, 2, 5, 8, 10):
        prefetch(tree, node - before)


@kernel()
def _sum_pattern_base(
    tree: Array, links: Array, carry: RuleFunction, depth: int, tallies: Array, seen: Array
) -> tuple[int, int]:
    """Tally what the ancestors would carry. Returns the numbers of items seen and of ancestors."""
    items = ancestors = 0
    for index in range(len(links)):
        _look_ahead(tree, links, index)
        node = tree[links[index]]
        above, cap, factor = node["parent"], node["cap"], node["factor"]
        while above != ROOT:
            ancestor = tree[above]
            tally = tallies[ancestor["item"]]
            seen[np.uint64(items)] = ancestor["item"]
            items += tally["paths"] == 0
            tally["paths"] += 1
            tally["sum"] += carry(cap, factor, ancestor["factor"], depth)[0]
            above = ancestor["parent"]
            ancestors += 1
    return items, ancestors


@kernel()
def _prune(tallies: Array, seen: Array, items: int, item: int, threshold: float) -> tuple[int, int]:
    """Leave in `seen` the items that stay, ascending. Returns their number and that of their entries."""
    count, entries = signed(0), 0
    for index in range(items):
        tally = tallies[seen[index]]
        if tally["sum"] >= threshold:
            seen[count] = seen[index]
            count += 1
            entries += tally["paths"]
        else:
            tally["sum"], tally["paths"] = 0.0, 0
    if 32 * count < item:
        sort_start(seen, count)
    elif count:
        found = 0
        for other in range(item):
            seen[np.uint64(found)] = other
            found += tallies[other]["paths"] > 0
    return count, entries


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
    """Project on the items last, last - stride and so on. Returns the nodes made."""
    if room < 0:
        control[HALT] = TOO_LARGE
        return 0
    tree, header, all_links = source
    tallies, seen, path = scratch
    nodes = 0
    for item in range(last, 0, -stride):
        # Only the global tree can hold such an item: projected trees are pruned.
        if depth == 1 and header[item]["sum"] < search.threshold:
            continue
        links = all_links[header[item]["first_link"] :][: header[item]["nodes"]]
        items, ancestors = _sum_pattern_base(tree, links, carry, depth, tallies, seen)
        count, entries = _prune(tallies, seen, items, item, search.threshold)
        if halted(control, _STEPS_PER_NODE * (len(links) + ancestors + entries)):
            break
        if count == 0:
            continue
        first = add_children(trie, control, search, signed(header[item]["itemset"]), depth, count)
        if first == 0:
            break
        new_header = np.zeros(count, HEADER)
        for index in range(count):
            candidate = trie[first + index]
            candidate["item"] = trie[header[seen[index]]["itemset"]]["item"]
            candidate["bound"] = tallies[seen[index]]["sum"]
            new_header[index]["itemset"] = first + index
            tallies[seen[index]]["number"] = index

        projected, table = _new_tree(entries, len(links))
        size = signed(0)
        for index in range(len(links)):
            _look_ahead(tree, links, index)
            node = tree[links[index]]
            above, begin = node["parent"], len(path)
            while above != ROOT:
                ancestor = tree[above]
                tally = tallies[ancestor["item"]]
                if tally["paths"]:
                    begin -= 1
                    entry = path[np.uint64(begin)]
                    entry["item"] = tally["number"]
                    entry["cap"], entry["factor"] = carry(
                        node["cap"], node["factor"], ancestor["factor"], depth
                    )
                above = ancestor["parent"]
            size = _insert(projected, size, table, new_header, path, begin, len(path), exact)
        for index in range(count):
            tallies[seen[index]]["sum"], tallies[seen[index]]["paths"] = 0.0, 0

        nodes += size
        if count > 1 and depth + 1 < search.max_length:
            left = room - size * projected.itemsize
            nodes += _grow(
                trie,
                control,
                search,
                left,
                carry,
                exact,
                (projected, new_header, _link_nodes(projected, size, new_header)),
                depth + 1,
                count - 1,
                signed(1),
                scratch,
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
    vector(np.uint32),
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
    last: int,
    stride: int,
) -> int:
    """Grow the candidates that end in the items last, last - stride and so on. Returns the nodes made."""
    scratch = (np.zeros(last + 1, _TALLY), np.empty(last + 1, np.uint32), np.empty(last + 1, NODE))
    nodes: int = _grow(
        trie, control, search, room, carry, exact, (tree, header, links), signed(1), last, stride, scratch
    )
    return nodes
