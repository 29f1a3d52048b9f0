"""What single cells look like."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from ufpm_core.formats.values import DATE, MISSING_WORDS, count_up, is_number, is_probability, number_of

_NUMBERED = re.compile(r"([^\W\d]++ |[^\s\d]*+)\d\S*+")


@lru_cache(2**14)
def shape_of(cell: str) -> str:
    """
    >>> [shape_of(cell) for cell in ("1", "yes", "0.5", "17", "2.55", "3-2-2020", "NA", "x")]
    ['bit', 'bit', 'fraction', 'whole', 'decimal', 'date', 'missing', 'word']
    """
    if is_probability(cell) and cell.casefold() != "x":
        return "fraction" if 0 < number_of(cell) < 1 else "bit"
    if is_number(cell):
        return "whole" if number_of(cell).is_integer() else "decimal"
    return "date" if DATE.fullmatch(cell) else "missing" if cell.casefold() in MISSING_WORDS else "word"


def stem_of(cell: str) -> str | None:
    """What stands before the number: "t" in T100, and "" in 17."""
    return numbered[1].lower() if (numbered := _NUMBERED.fullmatch(cell)) else None


def numbered_slots(header: Sequence[str]) -> list[int]:
    """The columns of a series such as Item 1, Item 2, or pandas's 0, 1, 2."""
    for stem, _ in Counter(map(stem_of, header)).most_common(3):
        slots = [index for index, cell in enumerate(header) if stem_of(cell) == stem]
        numbers = [header[slot][len(stem or "") :] for slot in slots]
        if stem is not None and count_up(numbers) and (stem or int(numbers[0]) < 2):
            return slots
    return []
