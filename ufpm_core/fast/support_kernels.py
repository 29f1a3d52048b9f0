"""Exact expected supports by projection. This is the `exact` miner, and it verifies the trees' candidates.

The database projected on an itemset holds the transactions that contain it, each weighted by the
itemset's probability there, and only the earlier items that may still extend it. One pass over it gives
the support of every extension. A sparse projection is kept as rows. A dense one is kept as a matrix
with a line for each item, where a support is a dot product.

A projection numbers its items afresh, and `nodes` gives the trie node of each. A single item's `bound` in
the trie is at least the highest probability of that item and of every later one.
"""

from typing import Any

import numpy as np
from numba import int64

from ufpm_core.fast.kernel_base import (
    HALT,
    ITEMSET,
    ROW,
    SEARCH,
    SPAN,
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

# A matrix is quicker than rows once this share of its cells is filled. A small one, which fits the
# processor's cache, gains sooner.
_DENSE_IN_CACHE, _DENSE_IN_MEMORY = 0.2, 0.45
_CACHED_CELLS = 1 << 20
_LOOK_AHEAD = 8
_STEPS_PER_ROW = 10
_STEPS_PER_LINE = 2
_CELLS_PER_STEP = 4
_DROPPED = ROW


@kernel()
def _may_extend(trie: Array, search: Search, node: int, size: int) -> bool:
    return bool(trie[node]["children"] > 0 if search.verifying else size < search.max_length)


@kernel()
def _useful_items(trie: Array, search: Search, nodes: Array, item: int) -> int:
    """How many of the first items may extend nodes[item]. The others' probabilities are too low.

    Without this, one long transaction would cost the square of its length, even with no frequent pair.
    """
    support, low, high = trie[nodes[item]]["support"], signed(0), signed(item)
    middle = high - 1  # mostly the first look settles it
    while low < high:
        if support * trie[trie[nodes[middle]]["item"]]["bound"] >= search.threshold:
            low = middle + 1
        else:
            high = middle
        middle = (low + high) >> 1
    return low


@kernel()
def _useful_end(items: Array, begin: int, end: int, useful: int) -> Any:
    """Where the items below `useful` end, in the ascending items[begin:end]."""
    low, high = np.uint32(begin), np.uint32(end)
    middle = np.uint32(high - 1)
    while low < high:
        if items[middle] < useful:
            low = np.uint32(middle + 1)
        else:
            high = middle
        middle = np.uint32((low + high) >> 1)
    return low


@kernel()
def _record(
    trie: Array,
    control: Array,
    search: Search,
    nodes: Array,
    item: int,
    size: int,
    kept: Array,
    supports: Array,
    count: int,
) -> Array:
    """Store the supports of the kept extensions, and return their nodes.

    In verifying, an extension that is no candidate is struck from `kept`.
    """
    node, children, found = signed(nodes[item]), np.empty(count, np.uint32), 0
    if search.verifying:
        child = signed(trie[node]["first_child"])
        end = child + trie[node]["children"]
        for index in range(count):
            rank = trie[nodes[kept[index]]]["item"]
            while child < end and trie[child]["item"] < rank:
                child += 1
            if child < end and trie[child]["item"] == rank:
                trie[child]["support"] = supports[index]
                kept[found], children[found] = kept[index], child
                found += 1
    else:
        first = add_children(trie, control, search, node, size, count)
        found = count if first else 0
        for index in range(found):
            trie[first + index]["item"] = trie[nodes[kept[index]]]["item"]
            trie[first + index]["support"] = supports[index]
            children[index] = first + index
    return children[:found]


@kernel(reorder_sums=True)
def _dot_products(matrix: Array, lines: Array, count: int, weights: Array, products: Array) -> None:
    """Four lines at a time, so that each weight is loaded once for four."""
    for index in range(0, count - count % 4, 4):
        a, b, c, d = lines[index], lines[index + 1], lines[index + 2], lines[index + 3]
        sum_a = sum_b = sum_c = sum_d = 0.0
        for row in range(len(weights)):
            sum_a += weights[row] * matrix[a, row]
            sum_b += weights[row] * matrix[b, row]
            sum_c += weights[row] * matrix[c, row]
            sum_d += weights[row] * matrix[d, row]
        products[index], products[index + 1] = sum_a, sum_b
        products[index + 2], products[index + 3] = sum_c, sum_d
    for index in range(count - count % 4, count):
        a, sum_a = lines[index], 0.0
        for row in range(len(weights)):
            sum_a += weights[row] * matrix[a, row]
        products[index] = sum_a


@kernel()
def _without_empty_rows(matrix: Array, lines: Array, weights: Array, rows: int) -> tuple[Array, Array]:
    """The given lines and the weights, for just the rows whose weight is above 0."""
    chosen, found = np.empty(rows + 1, np.uint32), 0
    for row in range(len(weights)):
        chosen[np.uint64(found)] = row
        found += weights[row] > 0
    smaller, their_weights = np.empty((len(lines), rows)), np.empty(rows)
    for row in range(rows):
        their_weights[row] = weights[chosen[row]]
    for index in range(len(lines)):
        line = lines[index]
        for row in range(rows):
            smaller[index, row] = matrix[line, chosen[row]]
    return smaller, their_weights


@kernel()
def _mine_matrix(
    trie: Array,
    control: Array,
    search: Search,
    nodes: Array,
    size: int,
    room: int,
    matrix: Array,
    lines: Array,
    weights: Array,
) -> None:
    """Extend each of the itemsets in `nodes`, whose last items are these lines of the matrix."""
    if room < 0:
        control[HALT] = TOO_LARGE
        return
    extended, supports = np.empty(len(weights)), np.empty(len(nodes))
    kept = np.empty(len(nodes), np.uint32)
    for item in range(len(nodes) - 1, 0, -1):
        if not _may_extend(trie, search, signed(nodes[item]), size):
            continue
        useful = _useful_items(trie, search, nodes, item)
        if halted(control, (useful + 2) * (len(weights) // _CELLS_PER_STEP + _STEPS_PER_LINE)):
            return
        line, rows, count = lines[item], signed(0), signed(0)
        for row in range(len(weights)):
            weight = weights[row] * matrix[line, row]
            extended[row] = weight
            rows += weight > 0
        _dot_products(matrix, lines, useful, extended, supports)
        for other in range(useful):
            kept[count], supports[count] = other, supports[other]
            count += supports[other] >= search.threshold
        if count == 0:
            continue
        children = _record(trie, control, search, nodes, item, size, kept, supports, count)
        count = len(children)
        if count < 2 or size + 1 >= search.max_length:
            continue
        for index in range(count):
            kept[index] = lines[kept[index]]
        next_matrix, next_weights, left = matrix, extended, room - extended.nbytes
        # Dropping the rows of weight 0 costs about four passes over the others, and saves each of the
        # `count` extensions a pass over the dropped ones.
        if count * (len(weights) - rows) > 4 * rows:
            next_matrix, next_weights = _without_empty_rows(matrix, kept[:count], extended, rows)
            left -= next_matrix.nbytes
            for index in range(count):
                kept[index] = index
        _mine_matrix(trie, control, search, children, size + 1, left, next_matrix, kept, next_weights)


@kernel()
def _look_ahead(items: Array, values: Array, spans: Array, index: int) -> None:
    """Prefetch a later row. An item's rows are scattered, so cache misses would take most of the time."""
    span = spans[np.uint64(min(index + _LOOK_AHEAD, len(spans) - 1))]
    prefetch(items, span["begin"])
    prefetch(items, span["end"])
    prefetch(values, span["begin"] - 1)
    prefetch(values, (span["begin"] + span["end"]) >> 1)
    prefetch(values, span["end"])


@kernel()
def _sum_prefixes(items: Array, values: Array, spans: Array, useful: int, sums: Array) -> int:
    """Add up the support of each extension. Returns the entries that were read."""
    entries = 0
    for index in range(len(spans)):
        _look_ahead(items, values, spans, index)
        begin, end = spans[index]["begin"], spans[index]["end"]
        weight = values[np.uint32(begin - 1)] * values[end]
        stop = _useful_end(items, begin, end, useful)
        for position in range(begin, stop):
            sums[items[position]] += weight * values[position]
        entries += signed(stop - begin)
    return entries


@kernel()
def _take_sums(
    items: Array, spans: Array, entries: int, useful: int, threshold: float, scratch: tuple[Array, ...]
) -> int:
    """List the items whose sums reach the threshold, ascending, and clear all sums. Returns how many."""
    sums, _, kept, supports = scratch
    few = 32 * entries < useful  # then it is quicker to look only at the items that occur
    found = signed(0)
    if few:
        for span in spans:
            for position in range(span["begin"], _useful_end(items, span["begin"], span["end"], useful)):
                kept[found] = items[position]
                found += sums[items[position]] >= threshold
                if sums[items[position]] < threshold:
                    sums[items[position]] = 0
        sort_start(kept, found)
    count = 0
    for index in range(found if few else useful):
        other = kept[index] if few else np.uint32(index)
        kept[np.uint64(count)], supports[np.uint64(count)] = other, sums[other]
        count += sums[other] >= threshold
        sums[other] = 0
    return count


@kernel()
def _project_rows(
    items: Array, values: Array, spans: Array, entries: int, useful: int, numbers: Array
) -> tuple[Array, Array, int]:
    """The prefixes with their kept items only. A row with fewer than two is left out: it has no pair."""
    new_items = np.empty(entries + len(spans), np.uint32)
    new_values = np.empty(entries + len(spans))
    slot = rows = 0
    for index in range(len(spans)):
        _look_ahead(items, values, spans, index)
        begin, end, filled = spans[index]["begin"], spans[index]["end"], slot + 1
        new_items[np.uint64(slot)] = ROW
        new_values[np.uint64(slot)] = values[np.uint32(begin - 1)] * values[end]
        for position in range(begin, _useful_end(items, begin, end, useful)):
            number = numbers[items[position]]
            new_items[np.uint64(filled)], new_values[np.uint64(filled)] = number, values[position]
            filled += number != _DROPPED
        has_pair = filled - slot > 2
        rows += has_pair
        slot = filled if has_pair else slot
    return new_items[:slot], new_values[:slot], rows


@kernel()
def _as_matrix(items: Array, values: Array, count: int, rows: int) -> tuple[Array, Array, Array]:
    matrix, lines, weights = np.zeros((count, rows)), np.empty(count, np.uint32), np.empty(rows)
    for line in range(count):
        lines[line] = line
    row = -1
    for position in range(len(items)):
        if items[position] == ROW:
            row += 1
            weights[row] = values[position]
        else:
            matrix[items[position], np.uint64(row)] = values[position]
    return matrix, lines, weights


@kernel()
def _list_spans(items: Array, count: int) -> tuple[Array, Array]:
    """The spans of item i that have a prefix, as spans[offsets[i] : offsets[i + 1]]."""
    offsets = np.zeros(count + 2, np.int64)
    for position in range(1, len(items)):
        if items[position] != ROW and items[position - 1] != ROW:
            offsets[items[position] + 2] += 1
    for item in range(count):
        offsets[item + 2] += offsets[item + 1]
    spans, begin = np.empty(offsets[-1], SPAN), 0
    for position in range(len(items)):
        item = items[position]
        if item == ROW:
            begin = position + 1
        elif position > begin:
            span = spans[offsets[item + 1]]
            span["begin"], span["end"] = begin, position
            offsets[item + 1] += 1
    return spans, offsets


@kernel()
def _mine_rows(
    trie: Array,
    control: Array,
    search: Search,
    nodes: Array,
    size: int,
    room: int,
    projection: tuple[Array, ...],
    last: int,
    stride: int,
    scratch: tuple[Array, ...],
) -> None:
    """Extend the itemsets nodes[last], nodes[last - stride] and so on."""
    if room < 0:
        control[HALT] = TOO_LARGE
        return
    items, values, all_spans, offsets = projection
    sums, numbers, kept, supports = scratch
    for item in range(last, 0, -stride):
        spans = all_spans[offsets[item] : offsets[item + 1]]
        if len(spans) == 0 or not _may_extend(trie, search, signed(nodes[item]), size):
            continue
        useful = _useful_items(trie, search, nodes, item)
        entries = _sum_prefixes(items, values, spans, useful, sums)
        count = _take_sums(items, spans, entries, useful, search.threshold, scratch)
        if halted(control, entries + _STEPS_PER_ROW * len(spans)):
            return
        if count == 0:
            continue
        children = _record(trie, control, search, nodes, item, size, kept, supports, count)
        count = len(children)
        if count < 2 or size + 1 >= search.max_length:
            continue
        for index in range(count):
            numbers[kept[index]] = index
        new_items, new_values, rows = _project_rows(items, values, spans, entries, useful, numbers)
        for index in range(count):
            numbers[kept[index]] = _DROPPED
        left = room - new_items.nbytes - new_values.nbytes
        cells = count * rows
        dense = _DENSE_IN_CACHE if cells < _CACHED_CELLS else _DENSE_IN_MEMORY
        if len(new_items) - rows > dense * cells and 16 * cells < left:
            matrix, lines, weights = _as_matrix(new_items, new_values, count, rows)
            left -= matrix.nbytes
            _mine_matrix(trie, control, search, children, size + 1, left, matrix, lines, weights)
        elif rows:
            new_spans, new_offsets = _list_spans(new_items, count)
            projected = (new_items, new_values, new_spans, new_offsets)
            left -= new_spans.nbytes
            _mine_rows(
                trie, control, search, children, size + 1, left, projected, count - 1, signed(1), scratch
            )


@kernel(
    vector(ITEMSET),
    vector(np.int64),
    SEARCH,
    int64,
    *map(vector, (np.uint32, np.float64, SPAN, np.int64)),
    int64,
    int64,
)
def find_supports(
    trie: Array,
    control: Array,
    search: Search,
    room: int,
    items: Array,
    values: Array,
    spans: Array,
    offsets: Array,
    last: int,
    stride: int,
) -> None:
    """Mine or verify the itemsets that end in the items last, last - stride and so on."""
    nodes, numbers = np.empty(last + 1, np.uint32), np.empty(last + 1, np.uint32)
    for item in range(last + 1):
        nodes[item], numbers[item] = item, _DROPPED
    scratch: Any = (np.zeros(last + 1), numbers, np.empty(last + 1, np.uint32), np.empty(last + 1))
    rows = (items, values, spans, offsets)
    _mine_rows(trie, control, search, nodes, signed(1), room, rows, last, stride, scratch)
