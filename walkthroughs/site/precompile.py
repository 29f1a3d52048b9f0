"""Runs under Pyodide, at build time. Compiling source would take half of a visitor's wait for Python."""

import py_compile
import sys
from pathlib import Path

from walkthroughs.site.in_browser import import_calls


def precompile(packages: str, library: str) -> None:
    """Replace the source of each module that the calls import by its bytecode."""
    import_calls()
    for module in list(sys.modules.values()):
        file = getattr(module, "__file__", None) or ""
        _, in_library, name = file.partition(".zip/")
        source = Path(library, name) if in_library else Path(file)
        if source.suffix == ".py" and source.is_file() and (in_library or source.is_relative_to(packages)):
            unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
            py_compile.compile(str(source), f"{source}c", doraise=True, invalidation_mode=unchecked)
            source.unlink()
