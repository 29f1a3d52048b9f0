"""The plan for Python's own data, or JSON's: transactions, perhaps by id, or a table's rows or columns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ufpm_core.errors import InputError
from ufpm_core.formats.containers.objects import COLLECTIONS, sheet_of_rows
from ufpm_core.formats.limits import Limits
from ufpm_core.formats.plans import Plan, plan_table
from ufpm_core.formats.readers.records import read_records
from ufpm_core.formats.reading import TABLE_FORMATS, Choices
from ufpm_core.formats.values import count_up, is_missing


def plan_objects(source: object, choices: Choices, limits: Limits, from_json: bool = False) -> Plan:
    if isinstance(source, Mapping):
        return _plan_mapping(source, choices, limits, from_json)
    if isinstance(source, bytes | str) or not isinstance(source, Iterable):
        raise InputError(f"Give a path, a list of dicts or a DataFrame, not {type(source).__name__}.")
    if isinstance(source, np.ndarray) and _is_matrix_of_probabilities(source):
        choices = replace(choices, format=choices.format or "wide")
    rows = list(source)
    tabular = choices.format in TABLE_FORMATS or bool(choices.columns)
    are_dicts = bool(rows) and all(isinstance(row, Mapping) for row in rows)
    if are_dicts and (tabular or (from_json and _are_records(rows))):
        header = list(dict.fromkeys(key for row in rows for key in row))
        limits.check_counts(len(header) * len(rows), len(rows))
        return plan_table(sheet_of_rows((map(row.get, header) for row in rows), header), choices, limits)
    if _are_lists(rows) and (tabular or _are_numbers(rows)):
        limits.check_counts(sum(map(len, rows)), len(rows))
        return plan_table(sheet_of_rows(rows), replace(choices, header=bool(choices.header)), limits)
    return Plan(partial(read_records, rows, None, choices.certain, limits))


def _plan_mapping(source: Mapping[Any, Any], choices: Choices, limits: Limits, from_json: bool) -> Plan:
    if isinstance(source.get("columns"), list) and _are_lists(source.get("data")):  # pandas's "split"
        return plan_table(sheet_of_rows(source["data"], source["columns"]), choices, limits)
    nested = [value for value in source.values() if isinstance(value, (*COLLECTIONS, Mapping))]
    match nested:
        case [list(rows)] if all(isinstance(row, list | dict) for row in rows):
            return plan_objects(rows, choices, limits, from_json)
    if len(nested) < len(source):
        raise InputError("Give a list with a row for each transaction, or a dict of such rows by id.")
    if columns := _columns(nested):
        return plan_table(sheet_of_rows(zip(*columns, strict=True), source), choices, limits)
    return Plan(partial(read_records, nested, list(map(str, source)), choices.certain, limits))


def _is_matrix_of_probabilities(array: NDArray[Any]) -> bool:
    return array.ndim == 2 and array.dtype.kind in "biuf" and not (array > 1).any()


def _are_lists(rows: object) -> bool:
    kinds = (list, tuple, np.ndarray)
    return isinstance(rows, list) and bool(rows) and all(isinstance(row, kinds) for row in rows)


def _are_numbers(rows: Sequence[Sequence[object]]) -> bool:
    """Rows of equal length that are more than names and padding may be any table."""
    first = [cell for row in rows[:100] for cell in row]
    plain = all(isinstance(cell, str) or is_missing(cell) for cell in first)
    is_nested = any(isinstance(cell, COLLECTIONS) for cell in first)
    return not (plain or is_nested) and len({len(row) for row in rows}) == 1


def _are_records(rows: Sequence[Mapping[str, object]]) -> bool:
    """Objects with the same keys, or with more than probabilities, are the rows of a table."""
    same_keys = len(rows) > 1 and bool(rows[0]) and all(row.keys() == rows[0].keys() for row in rows)
    return same_keys or any(
        not isinstance(v, int | float) or v > 1 for row in rows[:100] for v in row.values()
    )


def _columns(values: Sequence[Any]) -> list[list[object]]:
    """The values, if they are a table's columns: keyed 0, 1, 2, or of one length and not sets of names."""
    if values and all(isinstance(v, Mapping) and v.keys() == values[0].keys() for v in values):
        keys = list(map(str, values[0]))
        return [[v[key] for key in values[0]] for v in values] if count_up(keys) and keys[0] == "0" else []
    if not _are_lists(values) or len({len(v) for v in values}) > 1:
        return []
    kinds = {type(cell) for v in values for cell in v}
    repeats = any(len(set(map(repr, v))) < len(v) for v in values)
    return list(map(list, values)) if repeats or not (kinds <= {str} or kinds <= {int}) else []
