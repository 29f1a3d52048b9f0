"""Texts held by pyarrow. Import this module late.

pyarrow's `array`, `scalar` and `to_numpy` import pandas, which takes longer than a small job, so
arrays cross by their buffers.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ufpm_core.formats.table import Table, running_total
from ufpm_core.formats.texts import Places, PlainTexts, Texts
from ufpm_core.formats.values import percentage_of


@dataclass(frozen=True)
class ArrowTexts:
    array: Any  # a pyarrow.LargeStringArray without nulls

    @classmethod
    def of_bytes(cls, content: NDArray[np.uint8] | bytes, ends: NDArray[np.int64]) -> "ArrowTexts":
        buffers = [None, pa.py_buffer(ends), pa.py_buffer(content)]
        return cls(pa.Array.from_buffers(pa.large_string(), len(ends) - 1, buffers))

    @classmethod
    def of(cls, texts: Texts) -> "ArrowTexts":
        if isinstance(texts, cls):
            return texts
        encoded = [text.encode() for text in texts.listed()]
        return cls.of_bytes(b"".join(encoded), running_total(np.array(list(map(len, encoded)), np.int64)))

    def __len__(self) -> int:
        return len(self.array)

    def listed(self) -> list[str]:
        return list(self.array.to_pylist())

    def at(self, places: Places) -> "ArrowTexts":
        buffers = [None, pa.py_buffer(np.ascontiguousarray(places, np.int64))]
        return ArrowTexts(self.array.take(pa.Array.from_buffers(pa.int64(), len(places), buffers)))

    def starting(self, prefix: str) -> NDArray[np.bool_]:
        return _flags(pc.starts_with(self.array, prefix))

    def blank(self) -> NDArray[np.bool_]:
        return ~as_numpy(pc.binary_length(self.array)).astype(np.bool_)

    def numbers(self, value_of: Callable[[str], float]) -> NDArray[np.float64]:
        """Plain decimals are cast, since they may be millions, all different."""
        texts = self.array
        if pc.any(pc.match_substring(texts[:1000], ",")).as_py():
            texts = pc.replace_substring(texts, ",", ".")
        if value_of is not percentage_of:
            with suppress(pa.ArrowInvalid):
                # A cast goes on to the end after a failure, and slowly, so try a few first.
                texts[:1000].cast(pa.float64())
                return as_numpy(texts.cast(pa.float64()))
        distinct, places = self.numbered_after(())
        return PlainTexts(distinct.listed()).numbers(value_of)[places]

    def numbered_after(self, earlier: Sequence[Texts]) -> tuple[Texts, NDArray[np.int32]]:
        arrays = [self.of(texts).array for texts in (*earlier, self) if len(texts)]
        if not arrays:
            return self, np.empty(0, np.int32)
        # A million ids are usually in order, as 9, 10, 11, and then need no hash table.
        joins = [pa.concat_arrays([above[-1:], below[:1]]) for above, below in pairwise(arrays)]
        if all(map(_are_in_order, chain(joins, arrays))):
            texts = pa.concat_arrays(arrays)
            is_new = np.concatenate([[True], _flags(pc.not_equal(texts[1:], texts[:-1]))])
            return ArrowTexts(texts).at(np.flatnonzero(is_new)), np.cumsum(is_new, dtype=np.int32) - 1
        chunks = pa.chunked_array(arrays).dictionary_encode().chunks  # which share one dictionary
        return ArrowTexts(chunks[-1].dictionary), np.concatenate([as_numpy(c.indices) for c in chunks])


def _are_in_order(texts: Any) -> bool:
    longer = np.diff(as_numpy(pc.binary_length(texts)))
    return bool(((longer > 0) | ((longer == 0) & _flags(pc.greater_equal(texts[1:], texts[:-1])))).all())


def release_memory() -> None:
    """pyarrow keeps what it has freed for its own later use, where numpy cannot have it."""
    pa.default_memory_pool().release_unused()


def _flags(array: Any) -> NDArray[np.bool_]:
    return as_numpy(array.cast(pa.uint8())).view(np.bool_)


def as_numpy(array: Any) -> NDArray[Any]:
    return np.from_dlpack(array)


def encoded(cells: Any) -> tuple[Any, NDArray[np.int32]]:
    """An array of texts as fewer texts, and each cell's place among those."""
    head = cells[:1000]
    if 4 * len(_run_starts(head)) > len(head):
        found = cells.dictionary_encode()
        return found.dictionary.cast(pa.large_string()), as_numpy(found.indices)
    # Ids and dates stand in runs, which are quicker to find than to hash.
    starts = _run_starts(cells)
    places = np.repeat(np.arange(len(starts), dtype=np.int32), np.diff(starts, append=len(cells)))
    return ArrowTexts(cells).at(starts).array.cast(pa.large_string()), places


def _run_starts(texts: Any) -> NDArray[np.intp]:
    return np.flatnonzero(np.concatenate([[True], _flags(pc.not_equal(texts[1:], texts[:-1]))]))


def table_of_columns(columns: Sequence[Any], first_line: int) -> Table:
    """From arrays of text, without nulls."""
    height, width = len(columns[0]), len(columns)
    texts, before, cells = [], 0, np.empty((height, width), np.int32)
    for index, (own, places) in enumerate(map(encoded, columns)):
        np.add(places, before, out=cells[:, index])
        texts.append(own)
        before += len(own)
    trimmed = ArrowTexts(pc.ascii_trim_whitespace(pa.concat_arrays(texts)))
    starts, lines = np.arange(0, cells.size + 1, width), np.arange(first_line, first_line + height)
    return Table.of(trimmed, cells.ravel(), starts, lines)
