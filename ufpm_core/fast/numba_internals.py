"""All that uses numba below its documented interface. Importing this module loads numba.

tests/test_private_apis.py fails when one of these parts moves.
"""

import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import numba
from llvmlite import ir
from numba.core import errors, event
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.runtime.nrt import rtsys
from numba.core.serialize import dumps
from numba.extending import intrinsic
from numpy.typing import NDArray

# What numba raises for a function that it cannot compile.
COMPILE_ERRORS = (errors.NumbaError, errors.UnsupportedBytecodeError, TypeError)


def on_compilation(callback: Callable[[Callable[..., Any]], None]) -> None:
    """Call back with each function that is about to be compiled. Loading from the cache does not count."""
    _listen("numba:compile", lambda data: callback(data["dispatcher"].py_func))


def before_each_pass(callback: Callable[[], None]) -> None:
    """Call back between the compiler's passes, where an exception safely ends the compilation."""
    _listen("numba:run_pass", lambda data: callback())


def _listen(kind: str, callback: Callable[[Any], None]) -> None:
    class Listener(event.Listener):
        def on_start(self, started: Any) -> None:
            callback(started.data)

        def on_end(self, ended: Any) -> None:
            pass

    event.register(kind, Listener())  # type: ignore[no-untyped-call]


class _CheckedFiles(IndexDataCacheFile):
    """Machine code with a checksum. LLVM would crash on damaged code, or worse, run it."""

    def _save_data(self, name: str, data: Any) -> None:
        pickled = dumps(data)  # type: ignore[no-untyped-call]
        super()._save_data(name, (zlib.crc32(pickled), pickled))  # type: ignore[no-untyped-call]

    def _load_data(self, name: str) -> Any:
        checksum, pickled = super()._load_data(name)  # type: ignore[no-untyped-call]
        return pickle.loads(pickled) if zlib.crc32(pickled) == checksum else None


class _ForgivingCache(FunctionCache):
    """What cannot be read is compiled and written anew. What cannot be written is done without."""

    def __init__(self, function: Callable[..., Any], version: int) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        # numba drops an index whose stamp differs.
        self._cache_file._source_stamp = self._cache_file._source_stamp, version
        self._cache_file.__class__ = _CheckedFiles

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # numba's own method first imports all that it could compile, and SciPy if that is installed.
        # That is a third of a short run, and our machine code needs only the memory allocator.
        rtsys.initialize(target_context)
        try:
            return self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        except Exception:  # a damaged pickle can raise any kind
            with suppress(OSError):
                self.flush()  # type: ignore[no-untyped-call]
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that could not be replaced
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]


def cache_on_disk(kernel: Any, version: int) -> bool:
    """Code of another version is not loaded. Returns False if no folder can be written."""
    try:
        kernel._cache = _ForgivingCache(kernel.py_func, version)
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
