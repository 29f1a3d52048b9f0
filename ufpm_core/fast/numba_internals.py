"""All that uses numba below its documented interface. Importing this module loads numba.

tests/test_private_apis.py fails when one of these parts moves.
"""

from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir
from numba.core import errors, event
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.extending import intrinsic
from numpy.typing import NDArray

# What numba raises for a function that it cannot compile.
COMPILE_ERRORS = (errors.NumbaError, errors.UnsupportedBytecodeError, TypeError)


def load_implementations() -> None:
    """Import now the many modules that numba would import at its first compilation."""
    with global_compiler_lock:
        cpu_target.target_context.refresh()


def on_compilation(callback: Callable[[Callable[..., Any]], None]) -> None:
    """Call back with each function that is about to be compiled. Loading from the cache does not count."""

    class Listener(event.Listener):
        def on_start(self, started: Any) -> None:
            callback(started.data["dispatcher"].py_func)

        def on_end(self, ended: Any) -> None:
            pass

    event.register("numba:compile", Listener())  # type: ignore[no-untyped-call]


def cache_on_disk(kernel: Any) -> bool:
    """Returns False if no folder can be written."""
    try:
        kernel.enable_caching()
    except RuntimeError:
        return False
    return True


def compile_only(kernel: Any, signature: Any) -> None:
    """Compile or load this signature now. Other arguments are then converted to it, or refused."""
    kernel.compile(signature)
    kernel.disable_compile()


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(array.data, [arguments[1]])


def _fetch_add(typing: Any, array: Any, index: Any, amount: Any) -> Any:
    """Add to array[index] atomically, and return what it was."""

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


fetch_add = cast("Callable[[NDArray[Any], int, int], int]", intrinsic(_fetch_add))
prefetch = cast("Callable[[NDArray[Any], int], None]", intrinsic(_prefetch))
