"""Columns of text, held by pyarrow. Import this module late.

pyarrow's `array`, `scalar` and `to_numpy` import pandas, which takes longer than a small job, so
arrays cross by their buffers.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ufpm_core.formats.values import ROUNDED_ONE, number_of, percentage_of

Texts = Any  # a pyarrow.LargeStringArray without nulls


def texts_of(content: NDArray[np.uint8], offsets: NDArray[np.int64]) -> Texts:
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(content)]
    return pa.Array.from_buffers(pa.large_string(), len(offsets) - 1, buffers)


def numbers(array: Any) -> NDArray[Any]:
    return np.from_dlpack(array)


def flags(array: Any) -> NDArray[np.bool_]:
    return numbers(array.cast(pa.uint8())).view(np.bool_)


def chosen(texts: Texts, mask: NDArray[np.bool_]) -> Texts:
    bits = pa.py_buffer(np.packbits(mask, bitorder="little"))
    return texts.filter(pa.Array.from_buffers(pa.bool_(), len(mask), [None, bits]))


def numbered(texts: Texts) -> tuple[Texts, NDArray[np.int32]]:
    """The distinct texts as they first appear, and each text's place among them."""
    encoded = texts.dictionary_encode()
    return encoded.dictionary, numbers(encoded.indices)


def probabilities_of(texts: Texts, value_of: Callable[[str], float] = number_of) -> NDArray[np.float64]:
    """Each text's probability, or NaN where it is not one."""
    values = None if value_of is percentage_of else _decimals(texts)
    if values is None:
        distinct, places = numbered(texts)
        values = np.array(list(map(value_of, distinct.to_pylist())), dtype=np.float64)[places]
    if len(values) and values.min() >= 0 and values.max() <= 1:
        return values
    return np.where((values >= 0) & (values <= ROUNDED_ONE), np.minimum(values, 1), np.nan)


def _decimals(texts: Texts) -> NDArray[np.float64] | None:
    """The values, if all are plain decimals. These may be millions, all different."""
    if pc.any(pc.match_substring(texts[:1000], ",")).as_py():
        texts = pc.replace_substring(texts, ",", ".")
    try:
        # A cast goes on to the end after a failure, and slowly, so try a few first.
        texts[:1000].cast(pa.float64())
        return numbers(texts.cast(pa.float64()))
    except pa.ArrowInvalid:
        return None
