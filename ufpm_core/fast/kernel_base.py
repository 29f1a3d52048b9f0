"""What the kernels have in common: the candidate trie, the control block, and two machine instructions.

Kernels index with unsigned numbers where they can, which spares numba's check for a negative index.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

from ufpm_core.fast.jit import compiled

Array = NDArray[Any]

# Rows are stored end to end. Each begins with a slot that holds this mark and the row's weight.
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
HALT, STEPS_LEFT, ITEMSETS, ROWS_DONE = range(4)
RUNNING, CANCELLED, TOO_MANY, TOO_SLOW, TOO_LARGE = range(5)


class Search(NamedTuple):
    threshold: float  # a sum that reaches this is kept
    max_length: int
    longest: int  # a longer candidate proves that the budget will not do
    verifying: bool  # follow the trie as it stands, and add nothing to it


SEARCH = numba.typeof(Search(0.0, 0, 0, False))  # type: ignore[no-untyped-call]


def vector(dtype: Any, readonly: bool = False) -> Any:
    """The numba type of a contiguous array."""
    element = numba.from_dtype(np.dtype(dtype))
    return numba.types.Array(element, 1, "C", readonly=readonly)


def kernel(*arguments: Any, reorder_sums: bool = False) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Compile a function that uses this module. Given the types of its arguments, it is loaded at once."""
    return lambda function: compiled(
        function, arguments or None, depends_on=__file__, reorder_sums=reorder_sums
    )


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(array.data, [arguments[1]])


def _fetch_add(typing: Any, array: Any, index: Any, amount: Any) -> Any:
    """Add to array[index] as one step for all threads, and return what it was."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments)
        return builder.atomic_rmw("add", address, arguments[2], "seq_cst")

    return numba.int64(array, numba.intp, numba.int64), emit


def _prefetch(typing: Any, array: Any, index: Any) -> Any:
    """Ask for array[index] to be brought into the processor's cache. Harmless at any index."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        address = builder.bitcast(_address(context, builder, signature, arguments), pointer)
        kind = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        instruction = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(instruction, [address, word(0), word(3), word(1)])
        return context.get_dummy_value()

    return numba.void(array, numba.intp), emit


fetch_add = cast("Callable[[Array, int, int], int]", intrinsic(_fetch_add))
prefetch = cast("Callable[[Array, int], None]", intrinsic(_prefetch))
# A plain 64-bit integer. numba compiles a function once more for every other kind, constants included.
signed = cast("Callable[[Any], int]", np.int64)


@compiled
def halted(control: Array, steps: int) -> bool:
    """Pay for some work, and tell whether the run is over. A step is about a nanosecond."""
    if fetch_add(control, STEPS_LEFT, -steps) < steps and control[HALT] == RUNNING:
        control[HALT] = TOO_SLOW
    return bool(control[HALT] != RUNNING)


@compiled
def add_children(trie: Array, control: Array, search: Search, node: int, size: int, children: int) -> int:
    """Make room for the children of an itemset of this size. Returns the first, or 0 past the budget."""
    first = fetch_add(control, ITEMSETS, children)
    if first + children > len(trie) or size >= search.longest:
        control[HALT] = TOO_MANY
        return 0
    trie[node]["first_child"] = first
    trie[node]["children"] = children
    return first


@compiled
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
