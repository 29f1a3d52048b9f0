"""A prefix tree in arrays, and scan 2, which builds the global one.

Large trees are bound by memory, not arithmetic. So rows go in nearly sorted, which keeps a path's
ancestors close together.
"""

from collections.abc import Callable

import numpy as np
from numba import boolean, float64, int64, types

from ufpm_core.fast.kernel_base import ROW, Array, halted, kernel, pointer, signed, vector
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
LOOK_AHEAD = 6
ENTER = types.UniTuple(float64, 2)(*[float64] * 6)  # type: ignore[no-untyped-call]

RuleFunction = Callable[..., tuple[float, float]]


@kernel()
def child_table(paths: int) -> Array:
    """A hash table for finding children."""
    slots = 2
    while slots < 2 * paths:
        slots *= 2
    return np.zeros(slots, np.uint32)


@kernel()
def insert(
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


@kernel(vector(NODE), int64, vector(HEADER), vector(LINK))
def link_part(tree: Array, base: int, header: Array, links: Array) -> None:
    """Link the nodes after `base`, which number their parents from there, and renumber those from 0."""
    fork = ROOT
    for index in range(base + 1, len(tree)):
        node = tree[np.uint64(index)]
        node["parent"] += base * (node["parent"] != ROOT)
        fork = fork if node["parent"] == index - 1 else node["parent"]
        line = header[node["item"]]
        link = links[line["first_link"]]
        link["node"], link["fork"] = index, fork
        line["first_link"] += 1
    for line in header:
        line["first_link"] -= line["nodes"]


@kernel()
def link_nodes(tree: Array, header: Array) -> Array:
    links, end = np.empty(len(tree) - 1, LINK), 0
    for line in header:
        line["first_link"] = end
        end += line["nodes"]
    link_part(tree, signed(0), header, links)
    return links


@kernel(vector(np.uint32), int64, vector(np.uint64), vector(np.int64))
def row_keys(items: Array, bits: int, keys: Array, entries: Array) -> None:
    """For each row, its first few items of so many bits each, and under them where the row begins.

    Also counts the entries of the rows that begin with each item.
    """
    row, free, first = -1, 0, np.uint32(0)
    for position in range(len(items)):
        if items[position] == ROW:
            row, free = row + 1, 64
            keys[row] = position + 1
            continue
        first = items[position] if free == 64 else first
        entries[first] += 1
        if free - bits >= 32:
            free -= bits
            keys[row] |= np.uint64(items[position]) << np.uint64(free)


@kernel(
    vector(np.uint64),
    vector(np.uint32),
    vector(np.float64),
    pointer(ENTER),
    boolean,
    vector(NODE),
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
    header: Array,
    control: Array,
) -> int:
    """Scan 2, in the order of `keys`, into a tree with room for every entry. Returns the nodes made."""
    path, table, size = np.empty(len(header), NODE), child_table(len(keys)), signed(0)
    for row in range(len(keys)):
        ahead = signed(np.uint32(keys[min(row + LOOK_AHEAD, len(keys) - 1)]))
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
        size = insert(tree, size, table, header, path, signed(0), end - begin, exact)
        if row % 256 == 0 and halted(control, signed(0)):
            break
    return size


@kernel(pointer(ENTER), float64[:, ::1])
def enter_each(enter: RuleFunction, operands: Array) -> Array:
    """A line of caps and a line of factors, from a line for each argument of `enter`."""
    entered = np.empty((2, operands.shape[1]))
    p, before1, before2, top1, top2, top3 = operands
    for i in range(operands.shape[1]):
        entered[0, i], entered[1, i] = enter(p[i], before1[i], before2[i], top1[i], top2[i], top3[i])
    return entered
