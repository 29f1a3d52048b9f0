"""Time `ufpm mine` beside the yardstick and PAMI, and print the results as Markdown.

    python -m benchmarks.mining FOLDER [--no-pami]

FOLDER holds mushroom.txt, retail.txt, chess.txt, synthetic-100k.txt and synthetic-1m.txt as `item:p`
lines, and the plain retail.dat. Every time is a whole process, from a file to a CSV file, with numba's
cache warm. Times are given in Y, the time of the yardstick (see peers.py), whose runs are spread among
the others. Needs the `bench` extra, on Linux or macOS. The exit status is 1 if a target is missed.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.timing import UFPM, table, verdict, warm_caches

PEERS = (sys.executable, str(Path(__file__).with_name("peers.py")))
TREES = {"cuf-star": "CUF*", "tube-s": "Tube-S", "tube-p": "Tube-P"}
MAX_GROWTH = 12
BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Case(NamedTuple):
    file: str
    minsup: str
    target: float  # in Y
    megabytes: int | None = None
    with_pami: bool = False


SMALLER, LARGER = Case("synthetic-100k", "4.5", 1.3, 450), Case("synthetic-1m", "40", 2.8, 1100)
EXACT_CASES = (
    Case("mushroom", "50", 1.2, 350, with_pami=True),
    Case("retail", "3", 1.3, 400, with_pami=True),
    SMALLER,
    Case("chess", "60", 1.2, 350, with_pami=True),
    LARGER,
)
TREE_CASES = (
    Case("mushroom", "1300", 1.5, with_pami=True),
    Case("retail", "300", 1.5, with_pami=True),
    Case("retail", "20", 3),
    Case("synthetic-1m", "0.008%", 15, 2000),
)


class Timing(NamedTuple):
    seconds: float
    megabytes: float


class Measured(NamedTuple):
    case: Case
    timing: Timing
    itemsets: int


def time_process(command: Sequence[object], timeout: float) -> Timing | None:
    """None if it ran out of time."""
    with tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=errors)
        watchdog = threading.Timer(timeout, process.kill)
        watchdog.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            watchdog.cancel()
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if seconds >= timeout:
            return None
        if process.returncode:
            errors.seek(0)
            sys.exit(f"{process.args!r} failed:\n{errors.read()}")
    return Timing(seconds, usage.ru_maxrss * BYTES_PER_RSS_UNIT / 1e6)


@dataclass
class Bench:
    folder: Path
    scratch: Path
    runs: int
    pami_timeout: float | None
    yardsticks: list[float] = field(default_factory=list)

    @property
    def y(self) -> float:
        return median(self.yardsticks)

    def time(self, command: Sequence[object], timeout: float = 600) -> Timing | None:
        """The median time and the highest memory."""
        timings = []
        for _ in range(self.runs):
            if not (timing := time_process(command, timeout)):
                return None
            timings.append(timing)
        return Timing(median(t.seconds for t in timings), max(t.megabytes for t in timings))

    def ours(self, case: Case, algorithm: str) -> Measured:
        print(f"{case.file} at {case.minsup}: {algorithm}", file=sys.stderr)
        output = self.scratch / "itemsets.csv"
        yardstick = time_process((*PEERS, "yardstick", self.folder / "retail.dat", output), 600)
        timing = self.time((*self._mine(case), "--algorithm", algorithm, "--format", "csv", "-o", output))
        if not (yardstick and timing):
            sys.exit("That took more than ten minutes.")
        self.yardsticks.append(yardstick.seconds)
        return Measured(case, timing, output.read_bytes().count(b"\n") - 1)

    def mining_seconds(self, case: Case) -> float:
        """By the miner's own clock, which leaves out start-up, reading and writing."""
        command = [*map(str, self._mine(case)), "--format", "json"]
        outputs = (subprocess.run(command, capture_output=True, check=True).stdout for _ in range(self.runs))
        return float(median(json.loads(output)["seconds"] for output in outputs))

    def pami(self, case: Case) -> str:
        if not (case.with_pami and self.pami_timeout):
            return "not run"
        print(f"{case.file} at {case.minsup}: PAMI", file=sys.stderr)
        data, output = self.scratch / "pami.tsv", self.scratch / "pami.out"
        subprocess.run([*PEERS, "convert", self.folder / f"{case.file}.txt", data], check=True)
        timing = self.time((*PEERS, "pami", data, output, case.minsup), self.pami_timeout)
        return self.describe(timing) if timing else f"over {self.pami_timeout / self.y:.0f} Y (stopped)"

    def _mine(self, case: Case) -> tuple[object, ...]:
        return (*UFPM, "mine", self.folder / f"{case.file}.txt", "--minsup", case.minsup)

    def describe(self, timing: Timing) -> str:
        return f"{timing.seconds / self.y:.2f} Y, {timing.megabytes:,.0f} MB"

    def row(self, results: Sequence[Measured]) -> list[str]:
        case, counts = results[0].case, {result.itemsets for result in results}
        if len(counts) > 1:
            sys.exit(f"The algorithms disagree on {case.file}: {sorted(counts)} itemsets.")
        met = all(
            timing.seconds <= case.target * self.y and timing.megabytes <= (case.megabytes or float("inf"))
            for _, timing, _ in results
        )
        target = f"{case.target:g} Y" + (f", {case.megabytes:,} MB" if case.megabytes else "")
        times = [self.describe(result.timing) for result in results]
        return [case.file, case.minsup, f"{counts.pop():,}", *times, self.pami(case), target, verdict(met)]


def report(bench: Bench) -> str:
    exact = {case: bench.ours(case, "exact") for case in EXACT_CASES}
    trees = [[bench.ours(case, algorithm) for algorithm in TREES] for case in TREE_CASES]
    growth = {
        "Whole process": (exact[SMALLER].timing.seconds, exact[LARGER].timing.seconds),
        "Mining alone": (bench.mining_seconds(SMALLER), bench.mining_seconds(LARGER)),
    }
    before, after = ("File", "minsup", "Itemsets"), ("PAMI TubeP", "Target", "Result")
    parts = [
        f"Y = {bench.y:.2f} s on {os.cpu_count()} cores: the median of {len(bench.yardsticks)} runs, "
        f"from {min(bench.yardsticks):.2f} to {max(bench.yardsticks):.2f} s. "
        f"Other times are medians of {bench.runs}.\n",
        table((*before, "exact", *after), (bench.row([r]) for r in exact.values())),
        table((*before, *TREES.values(), *after), map(bench.row, trees)),
        table(
            ("Ten times the transactions", SMALLER.file, LARGER.file, "Ratio", "Target", "Result"),
            (
                [
                    what,
                    f"{a:.2f} s",
                    f"{b:.2f} s",
                    f"{b / a:.1f}",
                    str(MAX_GROWTH),
                    verdict(b / a <= MAX_GROWTH),
                ]
                for what, (a, b) in growth.items()
            ),
        ),
    ]
    return "\n".join(parts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--no-pami", action="store_true")
    parser.add_argument("--pami-timeout", type=float, default=30, metavar="SECONDS", help="(default: 30)")
    arguments = parser.parse_args()
    warm_caches()
    with tempfile.TemporaryDirectory() as scratch:
        timeout = None if arguments.no_pami else arguments.pami_timeout
        text = report(Bench(arguments.folder, Path(scratch), arguments.runs, timeout))
    print(text)
    return verdict(False) in text


if __name__ == "__main__":
    sys.exit(main())
