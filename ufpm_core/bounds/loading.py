"""Named rules from a Python file, which then stand beside the built-in algorithms.

Loading runs the file. So it is done only for the person who starts the program, never for a visitor.
"""

import importlib.util
import json
import os
import sys
import traceback
import zlib
from pathlib import Path

from ufpm_core import rules
from ufpm_core.algorithms import GROWTH, Algorithm, register
from ufpm_core.bounds.soundness import check_rule
from ufpm_core.errors import InputError
from ufpm_core.rules import Rule

EXAMPLE = "example"
# For the processes that this one starts: each file, with the fault of each of its rules.
_INHERITED = "UFPM_BOUNDS"


def load_bounds(file: str | Path) -> list[Algorithm]:
    """Add each Rule that the file names at its top level. One that fails `check_rule` is marked unsound.

    file: a path, or "example" for the file that comes with the package.
    """
    path = (Path(__file__).with_name("example.py") if file == EXAMPLE else Path(file)).resolve()
    named = _rules_in(path)
    faults = {}
    for name, rule in named.items():
        verdict = check_rule(rule)
        if not verdict and verdict.counter_example is None:
            raise InputError(f"{name} in {path.name}: {verdict.message}")
        faults[name] = "" if verdict else verdict.message
    loaded = _register(named, faults)
    os.environ[_INHERITED] = json.dumps({**_inherited(), str(path): faults})
    return loaded


def load_inherited_bounds() -> None:
    """In a worker process: load what the process that started it has loaded and checked."""
    for path, faults in _inherited().items():
        _register(_rules_in(Path(path)), faults)


def _inherited() -> dict[str, dict[str, str]]:
    return dict(json.loads(os.environ.get(_INHERITED, "{}")))


def _register(named: dict[str, Rule], faults: dict[str, str]) -> list[Algorithm]:
    loaded = []
    for name, fault in faults.items():
        shown = name.replace("_", "-")
        marked = f"{shown} (unsound)" if fault else shown
        loaded.append(Algorithm(shown.lower(), marked, GROWTH, named[name], 2, own=True, fault=fault))
    register(loaded)
    return loaded


def _rules_in(path: Path) -> dict[str, Rule]:
    # Under one name in every process, so that its functions can be pickled.
    module_name = f"ufpm_bounds_{zlib.crc32(bytes(path)):x}"
    spec = importlib.util.spec_from_file_location(module_name, path)
    if not path.is_file() or not spec or not spec.loader:
        raise InputError(f"There is no Python file {path}. Its name must end in .py.")
    module = sys.modules[module_name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)
        ]
        where = f", line {lines[-1]}" if lines else ""
        raise InputError(f"{path.name}{where}: {type(error).__name__}: {error}") from error
    named = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, Rule) and not name.startswith("_") and value is not getattr(rules, name, None)
    }
    if not named:
        raise InputError(f"{path.name} names no rule. Add a line such as: Mine = Rule(enter, carry)")
    return named
