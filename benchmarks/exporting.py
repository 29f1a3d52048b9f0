"""Time each export and the worksheets as whole processes: `python -m benchmarks.exporting`.

Each row is the median of three runs. CPU seconds are given too, since they say more than the clock on a
busy machine. For Linux and macOS. The exit status is 1 if a target is missed.
"""

import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.mining import time_process
from benchmarks.timing import UFPM, table, verdict
from walkthroughs.export import FORMATS

RUNS = 3
TIMEOUT = 600


class Case(NamedTuple):
    name: str
    command: str
    target: float | None = None  # in seconds


def cases(data: Path) -> Iterator[Case]:
    thesis, larger = "export example:thesis", f"export {shlex.quote(str(data))} --minsup 5"
    for to, format in FORMATS.items():
        yield Case(
            f"Running example, {format.name}", f"{thesis} --to {to}", 3 if to in ("pdf", "pptx") else None
        )
    yield Case("Running example, UF-growth’s slides", f"{thesis} --algorithm uf --to pdf", 3)
    yield Case("Running example, a slide for every step", f"{thesis} --steps all --to pdf")
    for to in ("pdf", "pptx", "html", "png"):
        yield Case(f"60 transactions, {FORMATS[to].name}", f"{larger} --to {to}")
    for level in ("medium", "hard"):
        yield Case(f"30 variants with keys, {level}", f"worksheet --seed 1 --variants 30 --level {level}", 15)


def measure(case: Case, output: Path) -> tuple[float, float, float, float]:
    """Seconds, CPU seconds, peak megabytes, and megabytes written."""
    before = os.times()
    timing, after = time_process([*UFPM, *shlex.split(case.command), "-o", output], TIMEOUT), os.times()
    if timing is None:
        sys.exit(f"{case.name} took more than {TIMEOUT} s.")
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    written = sum(path.stat().st_size for path in (output.iterdir() if output.is_dir() else [output]))
    return timing.seconds, cpu, timing.megabytes, written / 1e6


def main() -> int:
    rows, missed = [], False
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        sizes = "--transactions", "60", "--items", "12", "--length", "5"
        subprocess.run([*UFPM, "generate", *sizes, "-o", scratch / "larger.txt"], check=True)
        for number, case in enumerate(cases(scratch / "larger.txt")):
            runs = [measure(case, scratch / f"{number}-{run}") for run in range(RUNS)]
            seconds, cpu, memory, written = map(median, zip(*runs, strict=True))
            target = f"{case.target:g} s: {verdict(seconds <= case.target)}" if case.target else ""
            missed |= seconds > (case.target or TIMEOUT)
            rows.append(
                [case.name, f"{seconds:.2f}", f"{cpu:.2f}", f"{memory:.0f}", f"{written:.2f}", target]
            )
    print(table(["Export", "Seconds", "CPU seconds", "Peak MB", "Written MB", "Target"], rows))
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
