"""Named rules from a Python file, which then stand beside the built-in algorithms.

Loading runs the file. So it is done only for the person who starts the program, never for a visitor.
"""

import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ufpm_core import rules
from ufpm_core.algorithms import GROWTH, Algorithm, register
from ufpm_core.bounds.soundness import check_rule
from ufpm_core.errors import InputError
from ufpm_core.rules import Rule

EXAMPLE = "example"


class CheckedFile(NamedTuple):
    """A worker process loads this, and not the file, which may have been edited since the check."""

    path: Path
    source: bytes
    faults: dict[str, str]  # by the names of its rules; empty for a sound one

    def load(self) -> list[Algorithm]:
        return self.add_rules(_rules_in(self.path, self.source))

    def add_rules(self, named: dict[str, Rule]) -> list[Algorithm]:
        loaded = []
        for name, fault in self.faults.items():
            shown = name.replace("_", "-")
            marked = f"{shown} (unsound)" if fault else shown
            loaded.append(Algorithm(shown.lower(), marked, GROWTH, named[name], 2, own=True, fault=fault))
        register(loaded)
        LOADED_FILES.append(self)
        return loaded


LOADED_FILES: list[CheckedFile] = []


def load_bounds(file: str | Path) -> list[Algorithm]:
    """Add each Rule that the file names at its top level. One that fails `check_rule` is marked unsound.

    file: a path, or "example" for the file that comes with the package.
    """
    path = (Path(__file__).with_name("example.py") if file == EXAMPLE else Path(file)).resolve()
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    named, faults = _rules_in(path, source), {}
    for name, rule in named.items():
        verdict = check_rule(rule)
        if not verdict and verdict.counter_example is None:
            raise InputError(f"{name} in {path.name}: {verdict.message}")
        faults[name] = "" if verdict else verdict.message
    return CheckedFile(path, source, faults).add_rules(named)


def _rules_in(path: Path, source: bytes) -> dict[str, Rule]:
    module = ModuleType(f"ufpm_bounds_{len(LOADED_FILES)}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    try:
        exec(compile(source, path, "exec"), vars(module))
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
