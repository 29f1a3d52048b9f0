"""Time the tree engine, `ufpm compare`, a sweep and the default experiment. Prints Markdown.

    python -m benchmarks.comparing [retail.dat]

With the FIMI file retail.dat and the `bench` extra, the trees' times are also given in Y (see peers.py).
"""

import subprocess
import sys
import tempfile
from fractions import Fraction
from pathlib import Path

from benchmarks.mining import PEERS
from benchmarks.timing import command_seconds, seconds, table, verdict, warm_caches
from ufpm_core import fast, mine
from ufpm_core.analysis import spaced, sweep
from ufpm_core.analysis.figures import IN_BRIEF
from ufpm_core.formats import write_data
from ufpm_core.generate import generate
from walkthroughs.compare.reports import reproduce

MILLION = 1_000_000
LONG_TRANSACTIONS = ((100, "1.1%", 23), (1000, "0.0275%", 16))  # items, minsup, and the goal in Y


def trees(y: float | None) -> str:
    rows = []
    for items, minsup, goal in LONG_TRANSACTIONS:
        result = mine(generate(MILLION, items, 25), minsup, "tube-p")
        phases = ", ".join(f"{phase} {taken:.1f}" for phase, taken in result.phase_seconds.items())
        in_y = f"{result.seconds / y:.0f} Y, {verdict(result.seconds <= goal * y)}" if y else ""
        counts = f"{items:,} items at {minsup}", f"{result.total_nodes:,}"
        rows.append((*counts, f"{result.seconds:.1f} s", phases, f"{goal} Y", in_y))
    return table(("Tube-P, a million of length 25", "Nodes", "Mining", "By phase", "Goal", "Result"), rows)


def comparisons(folder: Path) -> str:
    with (folder / "data.txt").open("w") as file:
        file.writelines(write_data(generate(MILLION, 300, 9, 11, seed=77), "native"))
    database, minsups = generate(10_000, items=100, length=12), spaced(Fraction(5), Fraction(100))
    results = (
        (
            "`ufpm compare`: 5 algorithms, a million transactions of 300 items and length 9, at 0.04%",
            command_seconds("compare", folder / "data.txt", "--minsup", "0.04%", runs=1),
            5.5,
        ),
        (
            f"Sweep of minsup 5 to 100: {len(minsups)} points, 5 algorithms, 10,000 transactions, 100 items",
            seconds(lambda _: sweep(database, minsups), runs=1),
            10,
        ),
        (
            "The default experiment, with each run timed three times",
            seconds(lambda _: reproduce(IN_BRIEF), 1),
            20,
        ),
    )
    rows = ((what, f"{taken:.1f} s", f"{goal} s", verdict(taken <= goal)) for what, taken, goal in results)
    return table(("What", "Measured", "Goal", "Result"), rows)


def main() -> None:
    warm_caches()
    fast.warm_up()
    with tempfile.TemporaryDirectory() as name:
        yardstick = [*PEERS, "yardstick", *sys.argv[1:2], str(Path(name) / "output")]
        y = seconds(lambda _: subprocess.run(yardstick, check=True)) if sys.argv[1:] else None
        print(trees(y), comparisons(Path(name)), sep="\n")


if __name__ == "__main__":
    main()
