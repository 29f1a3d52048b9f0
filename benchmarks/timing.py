"""What the benchmarks share: the command, a clock, and Markdown tables."""

import compileall
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import median

UFPM = (sys.executable, "-m", "ufpm_cli")
_PACKAGES = ("ufpm_cli", "ufpm_core", "ufpm_ui", "walkthroughs")
_COMPILE = "from ufpm_core.mining import warm_up; warm_up()"


def warm_caches(environment: Mapping[str, str] | None = None) -> None:
    """As an installed copy is after its first use: with Python's bytecode and numba's machine code."""
    for package in _PACKAGES:
        compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)
    subprocess.run([sys.executable, "-c", _COMPILE], check=True, env=environment)


def seconds(work: Callable[[int], object], runs: int = 3) -> float:
    """The median. `work` gets the number of the run, with which it can keep clear of caches."""
    times = []
    for run in range(runs):
        started = time.perf_counter()
        work(run)
        times.append(time.perf_counter() - started)
    return median(times)


def command_seconds(*words: object, runs: int = 3) -> float:
    """Of `ufpm` as a whole process."""
    command = [*UFPM, *map(str, words)]
    return seconds(lambda _: subprocess.run(command, capture_output=True, check=True), runs)


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))
