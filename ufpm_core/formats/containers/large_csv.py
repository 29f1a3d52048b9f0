"""Parse the clean parts of large CSV with pyarrow, many times faster. Import this module late."""

import re
from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from ufpm_core.formats.arrow import ArrowTexts, encoded, table_of_columns
from ufpm_core.formats.table import Table

_ROW_END, _UNUSED = "\x1e", "\x1f"  # control characters, which the text may not hold
_MOST_COLUMNS = 64  # beyond that, one column is quicker than many


def parse_clean(text: str, separator: str) -> Table | None:
    """None if a cell runs over lines or has a space before its quote. Those are left to `csv`."""
    data = text.encode()
    if separator != " " and '"' in text and ' "' in text and re.search(rf'(?m)(?:^|[{separator}]) +"', text):
        return None
    width = text.count(separator, 0, text.find("\n")) + 1
    lines = int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
    with suppress(pa.ArrowInvalid):
        if width <= _MOST_COLUMNS:
            columns = _columns(data, separator, width)
            is_whole = len(columns[0]) == lines and not columns[-1][-1].as_py().endswith("\n")
            return table_of_columns(columns, 1) if is_whole else None
    with suppress(pa.ArrowInvalid):
        return _ragged(data, separator, lines)
    return None


def _ragged(data: bytes, separator: str, lines: int) -> Table | None:
    """pyarrow refuses rows of unequal length, so it is given one cell a line, and a mark after each row."""
    data = data.replace(b"\n", f"\n{_ROW_END}\n".encode()).replace(separator.encode(), b"\n")
    (column,) = _columns(data, _UNUSED, 1)
    texts, cells = encoded(column)
    is_end = ArrowTexts(texts).starting(_ROW_END)[cells]
    ends, rows = np.flatnonzero(is_end), np.arange(lines)
    if len(ends) != len(rows):
        return None
    trimmed = ArrowTexts(pc.ascii_trim_whitespace(pc.replace_substring(texts, "\n", separator)))
    return Table.of(trimmed, cells[~is_end], np.concatenate([[0], ends - rows]), rows + 1)


def _columns(data: bytes, separator: str, width: int) -> list[Any]:
    names = list(map(str, range(width)))
    table = csv.read_csv(
        pa.py_buffer(data),
        csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
        csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
        csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )
    return [column.chunk(0) for column in table.columns]
