"""Orange's tab-separated tables, whose header has three lines.

sky    hours       play
d      continuous  yes no      a type, or the values of a discrete column
meta               class       flags, if any
"""

import re
from dataclasses import replace

from ufpm_core.formats.containers.delimited import sheet_of_text
from ufpm_core.formats.table import Sheet

_HEADER = re.compile(r"(.*\t.*)\n(.*\t.*)\n(.*)\n")
_DISCRETE = re.compile(r"d|discrete|.+ .+")
_OTHER_TYPES = {"", "c", "continuous", "s", "string", "t", "time"}
_ASIDE = {"m", "meta", "i", "ignore", "w", "weight"}


def sheet_of_orange(text: str) -> Sheet | None:
    """None if the text has no such header."""
    header = _HEADER.match(text, 0, 200_000)
    if not header:
        return None
    names, types, flags = ([cell.strip() for cell in line.split("\t")] for line in header.groups())
    words = {word for word in header[3].split() if "=" not in word}
    is_typed = all(kind in _OTHER_TYPES or _DISCRETE.fullmatch(kind) for kind in types)
    # Single letters may be the items of baskets, but no basket holds one twice.
    is_sure = {*types, *words} & {"discrete", "continuous", "class", "meta"} or types.count("d") > 1
    if not (is_typed and is_sure and words <= {"c", "class", *_ASIDE}):
        return None
    aside = [column for column, cell in enumerate(flags) if _ASIDE.intersection(cell.split())]
    nominal = tuple(c for c, kind in enumerate(types) if _DISCRETE.fullmatch(kind) and c not in aside)
    return replace(sheet_of_text("\n\n\n" + text[header.end() :], "\t"), header=names, nominal=nominal)
