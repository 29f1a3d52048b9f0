"""The passes over the database: sum each item, then copy the frequent items into the global order."""

import numpy as np
from numba import int64

from ufpm_core.fast.kernel_base import HALT, ROW, SPAN, Array, kernel, signed, sort_start, vector
from ufpm_core.fast.numba_internals import fetch_add

MAX_DECIMALS = 15
_POWERS = 10.0 ** np.arange(MAX_DECIMALS + 1)
_SHORT_ROW = 96  # up to here, counting the smaller items is quicker than sorting
_DATABASE = (vector(np.int64, True), vector(np.int32, True), vector(np.float64, True))


@kernel(*_DATABASE, vector(np.float64), vector(np.int64), vector(np.uint8))
def sum_items(
    starts: Array, codes: Array, probabilities: Array, sums: Array, counts: Array, decimals: Array
) -> bool:
    """Also finds the decimal places that each item's probabilities need, or MAX_DECIMALS + 1.

    Returns whether the arrays are well formed. The other kernels index them without checking.
    """
    last_row = np.zeros(len(sums), np.int64)
    for row in range(1, len(starts)):
        if not 0 <= starts[row - 1] <= starts[row] <= min(len(codes), len(probabilities)):
            return False
        for entry in range(np.uint64(starts[row - 1]), np.uint64(starts[row])):
            code, p = np.uint32(codes[entry]), probabilities[entry]
            if code >= len(sums) or last_row[code] == row:
                return False
            last_row[code] = row
            sums[code] += p
            counts[code] += 1
            places = decimals[code]
            while places <= MAX_DECIMALS and np.rint(p * _POWERS[places]) / _POWERS[places] != p:
                decimals[code] += 1
                places = decimals[code]
    return True


@kernel(
    *_DATABASE,
    vector(np.int32),
    vector(np.uint32),
    vector(np.float64),
    int64,
    vector(SPAN),
    vector(np.int64),
    vector(np.int64),
)
def arrange_rows(
    starts: Array,
    codes: Array,
    probabilities: Array,
    ranks: Array,
    items: Array,
    values: Array,
    slot: int,
    spans: Array,
    next_span: Array,
    control: Array,
) -> None:
    """Write the rows from `slot` on, and note each entry's span in its item's list. Rank -1 is dropped."""
    longest = 0
    for row in range(len(starts) - 1):
        longest = max(longest, starts[row + 1] - starts[row])
    keys = np.empty(longest, np.int64)
    for row in range(len(starts) - 1):
        if row % 1024 == 0 and fetch_add(control, HALT, 0):
            return
        length = signed(0)
        for entry in range(starts[row], starts[row + 1]):
            rank = ranks[np.uint32(codes[np.uint64(entry)])]
            keys[np.uint64(length)] = signed(rank) << 32 | entry
            length += rank >= 0
        if length > _SHORT_ROW:
            sort_start(keys, length)
        items[slot], values[slot] = ROW, 1.0
        begin = slot + 1
        for index in range(length):
            key, place = keys[index], index
            if length <= _SHORT_ROW:
                place = 0
                for other in range(length):
                    place += keys[other] < key
            item, position = np.uint32(key >> 32), np.uint32(begin + place)
            items[position], values[position] = item, probabilities[np.uint32(key)]
            span = spans[np.uint64(next_span[item])]
            span["begin"], span["end"] = begin, position
            next_span[item] += 1
        slot = begin + length
