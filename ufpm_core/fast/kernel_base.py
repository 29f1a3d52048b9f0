"""What the kernels have in common: the candidate trie, and the control block that stops them.

Kernels index with unsigned numbers where they can, which spares numba's check for a negative index.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numba
import numpy as np
from numpy.typing import NDArray

from ufpm_core.fast.jit import compiled
from ufpm_core.fast.numba_internals import fetch_add

Array = NDArray[Any]

# Rows are stored end to end. A row's first slot has ROW for its item, and the row's weight for its value.
ROW = np.uint32(0xFFFFFFFF)
# Where an item stands in a row, and where that row's items begin. The items between are its prefix.
SPAN = np.dtype([("begin", np.uint32), ("end", np.uint32)])

# Itemsets form a trie whose first nodes are the frequent items. A node's itemset is its parent's and
# one earlier item, given by its rank. Siblings lie side by side, ascending.
ITEMSET = np.dtype(
    [
        ("item", np.uint32),
        ("first_child", np.uint32),
        ("children", np.uint32),
        ("bound", np.float64),
        ("support", np.float64),
    ],
    align=True,
)

# The control block: the numbers that all threads of a run share.
HALT, STEPS_LEFT, ITEMSETS = range(3)
RUNNING, CANCELLED, TOO_MANY, TOO_SLOW, TOO_LARGE = range(5)


class Search(NamedTuple):
    threshold: float  # a sum that reaches this is kept
    max_length: int
    longest: int  # a longer candidate has more subsets than the budget allows
    verifying: bool  # only work out the supports of the candidates in the trie


SEARCH = numba.typeof(Search(0.0, 0, 0, False))  # type: ignore[no-untyped-call]


def vector(dtype: Any, readonly: bool = False) -> Any:
    """The numba type of a contiguous array."""
    element = numba.from_dtype(np.dtype(dtype))
    return numba.types.Array(element, 1, "C", readonly=readonly)


def pointer(signature: Any) -> Any:
    """The numba type of a compiled function that is passed as an argument."""
    return numba.types.FunctionType(signature)


def kernel(*arguments: Any, reorder_sums: bool = False) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Compile a function. Given the types of its arguments, it is loaded at once."""
    return lambda function: compiled(function, arguments or None, reorder_sums=reorder_sums)


# Cast arguments to int64 with this. numba compiles a function again for each other type, and each constant.
signed = cast("Callable[[Any], int]", np.int64)


@kernel()
def halted(control: Array, steps: int) -> bool:
    """Count these steps against the limit on time, and tell whether to stop. A step is about 1 ns."""
    if fetch_add(control, STEPS_LEFT, -steps) < steps and control[HALT] == RUNNING:
        control[HALT] = TOO_SLOW
    return bool(control[HALT] != RUNNING)


@kernel()
def add_children(trie: Array, control: Array, search: Search, node: int, size: int, children: int) -> int:
    """Make room for the children of an itemset of this size. Returns the first, or 0 past the budget."""
    first = fetch_add(control, ITEMSETS, children)
    if first + children > len(trie) or size >= search.longest:
        control[HALT] = TOO_MANY
        return 0
    trie[node]["first_child"] = first
    trie[node]["children"] = children
    return first


@kernel()
def sort_start(values: Array, count: int) -> None:
    """Heapsort of the first `count` values: numba's own sort allocates, and is slow to compile."""
    for turn in range(count + count // 2 - 1, 0, -1):
        end, hole = min(turn, count), max(turn - count, 0)
        if turn < count:
            values[0], values[turn] = values[turn], values[0]
        value = values[hole]
        while 2 * hole + 1 < end:
            child = 2 * hole + 1
            if child + 1 < end and values[child + 1] > values[child]:
                child += 1
            if values[child] <= value:
                break
            values[hole] = values[child]
            hole = child
        values[hole] = value
