"""Puts ES modules and style sheets inside a page, for pages that have no server to load them from."""

import json
import posixpath
import re
from functools import cache
from pathlib import Path
from urllib.parse import quote

SOURCES = Path(__file__).parent
"""The folder of the browser's code. Every path here is relative to it."""

# The formatter starts each import on a line of its own, and writes double quotes.
_IMPORT = re.compile(r'^((?:import|export) (?:[^;"]*? from )?)"(\.[^"]+)";', re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";', re.MULTILINE)
_URL_SAFE = " !$&'()*+,/:;=@[]{}|"


def imported_by(*entries: str) -> list[str]:
    """These modules, and all that they import."""
    paths = list(entries)
    for path in paths:
        imported = (_beside(path, found[2]) for found in _IMPORT.finditer(_read(path)))
        paths += [other for other in dict.fromkeys(imported) if other not in paths]
    return paths


@cache
def inline_script(entry: str) -> str:
    """Script elements that run the module `entry`. An import map holds it and all that it imports."""
    urls = {f"ufpm/{path}": _data_url(path) for path in imported_by(entry)}
    start = f'<script type="module">import "ufpm/{entry}";</script>'
    return f'<script type="importmap">{json.dumps({"imports": urls})}</script>\n{start}'


def _data_url(path: str) -> str:
    # A relative import means nothing in a data: URL, so each gets its name in the map.
    code = _IMPORT.sub(lambda found: f'{found[1]}"ufpm/{_beside(path, found[2])}";', _read(path))
    return f"data:text/javascript;charset=utf-8,{quote(code, safe=_URL_SAFE)}"


@cache
def inline_style(entry: str) -> str:
    """The style sheet `entry`, with the text of each sheet that it imports."""
    return _STYLE_IMPORT.sub(lambda found: inline_style(_beside(entry, found[1])), _read(entry))


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


def _read(path: str) -> str:
    return (SOURCES / path).read_text(encoding="utf-8")
