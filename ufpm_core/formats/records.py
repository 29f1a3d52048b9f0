"""Read Python's own data: a dict of probabilities, or a list of certain items, for each transaction."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache

import numpy as np

from ufpm_core.errors import InputError
from ufpm_core.formats.assembly import assemble, item_codes
from ufpm_core.formats.reading import Reading, cited
from ufpm_core.formats.values import ROUNDED_ONE, bad_probability, clean_name, name_fault, number_of
from ufpm_core.model.database import Database


def read_records(rows: Iterable[object]) -> Reading:
    keys: list[object] = []
    given: list[object] = []
    ends = [0]
    for row in rows:
        if isinstance(row, str | bytes) or not isinstance(row, Iterable):
            raise InputError(
                f"Row {len(ends)} is {cited(row)}. Give a dict, such as {{'a': 0.5}}, for each row."
            )
        keys.extend(row)
        given.extend(row.values() if isinstance(row, Mapping) else [1.0] * (len(keys) - ends[-1]))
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
    names = {key: clean_name(str(key)) for key in dict.fromkeys(keys)}
    for key, name in names.items():
        if fault := name_fault(name):
            raise InputError(f"{place_of(keys.index(key))}: {fault}")
    if set(map(type, given)) - {float}:
        spelt = cache(number_of)
        values = np.array(
            [
                float(value) if isinstance(value, Fraction | bool | np.bool_) else spelt(str(value))
                for value in given
            ]
        )
    else:
        values = np.array(given, dtype=np.float64)
    for entry in np.flatnonzero(~((values >= 0) & (values <= ROUNDED_ONE)))[:1]:
        raise InputError(f"{place_of(int(entry))}: {bad_probability(names[keys[entry]], str(given[entry]))}")
    code_of = item_codes(names.values())
    codes = {key: code_of[name] for key, name in names.items()}
    coded = np.fromiter(map(codes.__getitem__, keys), np.int32, len(keys))
    return assemble(Database(tuple(code_of), starts, coded, np.minimum(values, 1)), place_of, "native", ())
