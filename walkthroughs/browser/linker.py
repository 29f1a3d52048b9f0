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


@cache
def inline_script(entry: str) -> str:
    """Script elements that run the module `entry`. An import map holds it and all that it imports."""
    urls: dict[str, str] = {}

    def link(path: str) -> str:
        name = f"ufpm/{path}"
        if name not in urls:
            urls[name] = ""
            # A relative import means nothing in a data: URL, so each gets its name in the map.
            code = _IMPORT.sub(lambda found: f'{found[1]}"{link(_beside(path, found[2]))}";', _read(path))
            urls[name] = f"data:text/javascript;charset=utf-8,{quote(code, safe=_URL_SAFE)}"
        return name

    start = f'<script type="module">import "{link(entry)}";</script>'
    return f'<script type="importmap">{json.dumps({"imports": urls})}</script>\n{start}'


@cache
def inline_style(entry: str) -> str:
    """The style sheet `entry`, with the text of each sheet that it imports."""
    return _STYLE_IMPORT.sub(lambda found: inline_style(_beside(entry, found[1])), _read(entry))


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


def _read(path: str) -> str:
    return (SOURCES / path).read_text(encoding="utf-8")
