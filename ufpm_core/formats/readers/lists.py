"""A basket in one cell.

    tea, milk        tea|milk        tea;milk        tea milk
    {tea,milk}       ['tea', 'milk']  ['tea' 'milk']  tea:0.9, milk:0.8

One separator serves the whole column. Brackets round the list, and quotes round a name, are taken off.
"""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

SEPARATORS = ",;|"
BRACKETED = re.compile(r"\[(.*)\]|\{(.*)\}|(?:frozenset\(\{|c?\((?=['\"]))(.*?)\}?\)", re.DOTALL)
_QUOTED_NAME = r""""(?:[^"]|"")*+"|'(?:[^'\\]|\\.)*+'"""
# A whole line, perhaps quoted for CSV; or a piece of an array that numpy has wrapped.
PYTHON_LIST = re.compile(
    r"""(?:"?(?:\[\]|\[['"].*['"]\]|[({]'.*',?[)}])"?|(?:"\[| (?='|""))['"].*['"])\s*$"""
)
_NUMPY_ARRAY = re.compile(r"\[[\d\s]*\]")  # once its quoted names are gone
_ENTRY = re.compile(r"(.*?[^\s:])\s*(?::\s*([^\s:]*)|\(\s*([\d.]+%?)\s*\))", re.DOTALL)


def list_separator(cells: Sequence[str]) -> str:
    """The mark that most cells hold. Without any, spaces part the items, unless they are inside names."""
    bare = [re.sub(_QUOTED_NAME, "", cell) if cell[:1] in "[{(" else cell for cell in cells]
    best = max(SEPARATORS, key=lambda mark: sum(mark in cell for cell in bare))
    if any(best in cell for cell in bare):
        return best
    if all(map(_NUMPY_ARRAY.fullmatch, bare)):
        return " "
    return best if any(map(BRACKETED.fullmatch, bare)) or are_names(cells) else " "


def are_names(texts: Sequence[str]) -> bool:
    """Whether many texts such as "whole milk" come again whole, while their words keep no other company."""
    phrases = [text for text in texts if " " in text.strip()]
    words = " ".join(set(texts)).split()
    is_worded = 2 * sum(map(str.isalpha, words)) > len(words)
    return is_worded and len(phrases) > len(set(phrases)) >= 8 and words_seldom_recur(texts)


def words_seldom_recur(texts: Sequence[str]) -> bool:
    words = " ".join(set(texts)).split()
    return len(set(words)) >= 0.7 * len(words)


def split_list(cell: str, separator: str) -> list[str]:
    """
    >>> split_list("['tea', 'nails, 5 cm']", ",")
    ["'tea'", "'nails, 5 cm'"]
    """
    if enclosed := BRACKETED.fullmatch(cell):
        cell = enclosed[enclosed.lastindex or 0]
    pieces = _piece(separator).findall(cell) if '"' in cell or "'" in cell else cell.split(separator)
    return list(filter(None, map(str.strip, pieces)))


@cache
def _piece(separator: str) -> re.Pattern[str]:
    return re.compile(rf"\s*+(?:{_QUOTED_NAME})?[^{separator}]*+")


def entry_of(piece: str, uncertain: bool) -> tuple[str, str]:
    """An item's name, and the text of its probability.

    >>> entry_of("'tea': 0.5", True), entry_of("x:y", False), entry_of("tea", True)
    (('tea', '0.5'), ('x:y', '1'), ('tea', ''))
    """
    entry = _ENTRY.fullmatch(piece) if uncertain and len(piece) < 2000 else None
    name, value = (entry[1], entry[2] or entry[3] or "") if entry else (piece, "" if uncertain else "1")
    return _unquoted(name) if re.fullmatch(_QUOTED_NAME, name) else name, value


def _unquoted(name: str) -> str:
    if re.fullmatch(r"(?:[^\\]|\\['\\xu])*+", name) and "\\" in name:  # the escapes that Python writes
        with suppress(SyntaxError, ValueError):
            return str(ast.literal_eval(name))
    return name[1:-1].replace('""', '"')
