"""How names and cells are spelt in output, so that they stay text and read back the same."""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from ufpm_core.model.notation import quoted

BULLETS = "•◦▪■●○‣►➢\uf0b7\uf0a7"  # the last two are Word's and PowerPoint's own
WIDE_MARKS = "\uff1a\u2236\uff0c\u3001\uff1b\uff5b\uff5d"  # of East Asian keyboards, and of formulas
_PLAIN_NAME = re.compile(
    rf"""(?!['“\u2018#%@`*{BULLETS}]|(?i:min\S*sup))[^\s":,;|(){{}}\[\]\\${WIDE_MARKS}]+"""
)
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NEEDS_CSV_QUOTES = re.compile(rf'[",;|\t\r\n]|^[#%`*{BULLETS}]')


def native_name(name: str) -> str:
    """
    >>> print(native_name("tea"), native_name('5" nail'))
    tea "5"" nail"
    """
    return name if _PLAIN_NAME.fullmatch(name) else quoted(name)


def guard_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run."""
    return "'" + text if _FORMULA.match(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def csv_cell(value: object) -> str:
    """A cell that is safe in a spreadsheet. A float gets 12 significant digits, and None is blank."""
    if not isinstance(value, str):
        return "" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value)
    text = guard_formula(value)
    return quoted(text) if _NEEDS_CSV_QUOTES.search(text) else text


def csv_row(values: Iterable[object]) -> str:
    """
    >>> print(csv_row(["=1+1", "a,b", 0.1 + 0.2, None, -3]), end="")
    '=1+1,"a,b",0.3,,-3
    """
    return ",".join(map(csv_cell, values)) + "\n"


def write_file(file: BinaryIO, name: str, chunks: Iterable[bytes]) -> None:
    """Excel garbles all but ASCII in CSV that has no byte-order mark, so such a file gets one."""
    unmarked = name.lower().endswith(".csv")
    for chunk in chunks:
        if unmarked and not chunk.isascii():
            file.seek(0)
            chunk, unmarked = codecs.BOM_UTF8 + (file.read() + chunk).removeprefix(codecs.BOM_UTF8), False
            file.seek(0)
        file.write(chunk)


def text_table(header: Sequence[str], rows: Iterable[Sequence[str]], left: int = 1) -> str:
    """Aligned columns for a terminal: the first `left` to the left, the others to the right.

    >>> print(text_table(["Item", "Count"], [["a", "7"]]), end="")
    Item  Count
    a         7
    """
    columns = []
    for index, cells in enumerate(zip(header, *rows, strict=True)):
        widths = [len(cell) if cell.isascii() else _terminal_width(cell) for cell in cells]
        widest = max(widths)
        pad = str.ljust if index < left else str.rjust
        columns.append(
            [pad(cell, len(cell) + widest - width) for cell, width in zip(cells, widths, strict=True)]
        )
    return "".join("  ".join(line).rstrip() + "\n" for line in zip(*columns, strict=True))


def _terminal_width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))
