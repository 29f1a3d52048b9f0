"""Read Python's own data, or JSON's.

Each transaction is a dict from item to probability, or a collection of certain items. An item is text
or a whole number. In a collection, None and NaN are padding.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ufpm_core.errors import InputError
from ufpm_core.formats.limits import Limits
from ufpm_core.formats.readers.assembly import assemble
from ufpm_core.formats.readers.parts import Gathered
from ufpm_core.formats.reading import Reading, cited
from ufpm_core.formats.texts import numbered, probabilities
from ufpm_core.formats.values import bad_probability, clean_name, is_missing, name_fault, number_of


def read_records(rows: Iterable[object], ids: Iterable[str] | None, certain: bool, limits: Limits) -> Reading:
    keys: list[object] = []
    given: list[object] = []
    ends = [0]
    for row in rows:
        if isinstance(row, str | bytes) or not isinstance(row, Iterable):
            raise InputError(
                f"Row {len(ends)} is {cited(row)}. Give a dict, such as {{'a': 0.5}}, for each row."
            )
        if isinstance(row, Mapping):
            keys.extend(row)
            given.extend(row.values())
        else:
            keys.extend(key for key in row if isinstance(key, str | int) or not is_missing(key))
            given.extend([1.0] * (len(keys) - ends[-1]))
        ends.append(len(keys))
    starts = np.array(ends, dtype=np.int64)

    def place_of(entry: int) -> str:
        return f"Row {np.searchsorted(starts, entry, side='right')}"

    if not set(map(type, keys)) <= {str, int}:
        for entry, key in enumerate(keys):
            if not isinstance(key, str | int | np.integer):
                raise InputError(
                    f"{place_of(entry)}: {cited(key)} is not a name. Use a dict, as {{'a': 0.5}}."
                )
    distinct, codes = numbered(keys)
    names = [clean_name(str(key)) for key in distinct]
    for key, name in zip(distinct, names, strict=True):
        if fault := name_fault(name):
            raise InputError(f"{place_of(keys.index(key))}: ", *fault)
    values = probabilities(_numbers(given), certain)
    for entry in np.flatnonzero(np.isnan(values))[:1]:
        raise InputError(
            f"{place_of(int(entry))}: ", *bad_probability(names[codes[entry]], str(given[entry]))
        )
    limits.check_counts(0, len(starts) - 1)
    gathered = Gathered[str](1, limits)
    gathered.add(names, codes, values, starts[1:])
    return assemble(gathered.take(str).with_ids(ids), place_of, "native", (), certain)


def _numbers(given: list[object]) -> NDArray[np.float64]:
    if set(map(type, given)) <= {float}:
        return np.array(given, dtype=np.float64)
    spelt = cache(number_of)
    return np.array([float(v) if isinstance(v, Fraction | bool | np.bool_) else spelt(str(v)) for v in given])
