"""Parse the clean parts of large CSV with pyarrow, many times faster. Import this module late."""

from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from ufpm_core.formats.arrow import ArrowTexts, as_numpy, table_of_columns
from ufpm_core.formats.table import Table

_ROW_END, _UNUSED = "\x1e", "\x1f"  # control characters, which the text may not hold
_MOST_COLUMNS = 64  # beyond that, one column is quicker than many


def parse_clean(text: str, separator: str, first_line: int) -> Table | None:
    """None if a cell runs over lines or has a space before its quote. Those are left to `csv`."""
    data = text.encode()
    has_quotes = b'"' in data
    if has_quotes and separator != " " and (data.startswith(b' "') or b'  "' in data):
        return None
    if has_quotes and separator != " " and (f'{separator} "'.encode() in data or b'\n "' in data):
        return None
    width = text.count(separator, 0, text.find("\n")) + 1
    if width <= _MOST_COLUMNS:
        with suppress(pa.ArrowInvalid):
            columns = _columns(data, separator, width)
            if not has_quotes or not any(_holds(column.dictionary, "\n") for column in columns):
                return table_of_columns(columns, first_line)
    return _ragged(data, separator, first_line)


def _ragged(data: bytes, separator: str, first_line: int) -> Table | None:
    """pyarrow refuses rows of unequal length, so it is given one cell a line, and a mark after each row."""
    data = data.replace(b"\n", f"\n{_ROW_END}\n".encode()).replace(separator.encode(), b"\n")
    (column,) = _columns(data, _UNUSED, 1)
    texts, cells = column.dictionary.cast(pa.large_string()), as_numpy(column.indices)
    if _holds(texts, f"\n{_ROW_END}"):
        return None
    is_end = ArrowTexts(texts).starting(_ROW_END)[cells]
    ends = np.flatnonzero(is_end)
    rows = np.arange(len(ends))
    trimmed = ArrowTexts(pc.ascii_trim_whitespace(pc.replace_substring(texts, "\n", separator)))
    return Table.of(trimmed, cells[~is_end], np.concatenate([[0], ends - rows]), rows + first_line)


def _columns(data: bytes, separator: str, width: int) -> list[Any]:
    names = list(map(str, range(width)))
    types = dict.fromkeys(names, pa.dictionary(pa.int32(), pa.string()))
    table = csv.read_csv(
        pa.py_buffer(data),
        csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
        csv.ParseOptions(delimiter=separator, newlines_in_values=True, ignore_empty_lines=False),
        csv.ConvertOptions(column_types=types, check_utf8=False),
    )
    return [column.combine_chunks() for column in table.columns]


def _holds(texts: Any, part: str) -> bool:
    return bool(pc.any(pc.match_substring(texts, part)).as_py())
