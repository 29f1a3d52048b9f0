"""Orange's tables, whose header has three rows.

sky    hours       play
d      continuous  yes no      a type, or the values of a discrete column
meta               class       flags, or a blank row
"""

import re
from dataclasses import replace

import numpy as np

from ufpm_core.formats.table import Sheet

_DISCRETE = re.compile(r"d|discrete|.+ .+")
_OTHER_TYPES = {"", "c", "continuous", "s", "string", "t", "time"}
_ASIDE = {"m", "meta", "i", "ignore", "w", "weight"}


def with_declared_types(sheet: Sheet) -> Sheet:
    """The sheet under such a header, if it has one."""
    if len(sheet.sample) < 3:
        return sheet
    names, types, flags = sheet.sample[:3]
    words = {word for word in " ".join(flags).split() if "=" not in word}
    if words - {"c", "class", *_ASIDE}:
        if sheet.first.lines[2] == sheet.first.lines[1] + 1:
            return sheet
        flags, words = [], set()
    # Single letters may be the items of baskets, but no basket holds one twice.
    is_sure = {*types, *words} & {"discrete", "continuous", "class", "meta"} or types.count("d") > 1
    if not is_sure or not all(kind in _OTHER_TYPES or _DISCRETE.fullmatch(kind) for kind in types):
        return sheet
    aside = [column for column, cell in enumerate(flags) if _ASIDE.intersection(cell.split())]
    nominal = tuple(c for c, kind in enumerate(types) if _DISCRETE.fullmatch(kind) and c not in aside)
    rows = sheet.first.only(np.arange(len(sheet.first)) >= 2 + bool(flags))
    return replace(sheet, first=rows, header=names, nominal=nominal)
