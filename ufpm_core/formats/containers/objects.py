"""Python's values as the cells of a table."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

import numpy as np

from ufpm_core.formats.table import Sheet, Table
from ufpm_core.formats.values import is_missing
from ufpm_core.model.notation import quoted

COLLECTIONS = (list, tuple, set, frozenset, np.ndarray)


def sheet_of_rows(rows: Iterable[Iterable[object]], header: Iterable[object] | None = None) -> Sheet:
    table = Table.of_rows([list(map(cell_text, row)) for row in rows], count(1))
    return Sheet(table, header=None if header is None else [str(name).strip() for name in header])


def cell_text(value: object) -> str:
    """A value as a CSV file would hold it.

    >>> [cell_text(value) for value in (7.0, None, ["tea", 5], {"tea": 0.5})]
    ['7', '', '["tea","5"]', '{"tea":0.5}']
    """
    if isinstance(value, str):
        return value
    if isinstance(value, Mapping):
        entries = ((quoted(str(key)), cell_text(p)) for key, p in value.items())
        return "{" + ",".join(f"{name}:{p}" for name, p in entries if p) + "}"
    if isinstance(value, COLLECTIONS):
        if len(value) and all(isinstance(pair, Sequence) and _is_pair(pair) for pair in value):
            return cell_text(dict(value))
        return "[" + ",".join(quoted(name) for name in map(cell_text, value) if name) + "]"
    if is_missing(value):
        return ""
    return str(value).removesuffix(".0") if isinstance(value, float | np.floating) else str(value)


def _is_pair(pair: Sequence[object]) -> bool:
    """An item and its probability, as pyarrow gives the entries of a map."""
    return len(pair) == 2 and isinstance(pair[0], str | int) and isinstance(pair[1], float)
