"""Time association rules beside mlxtend, and probabilistic itemsets beside plain mining.

    python -m benchmarks.patterns FOLDER

FOLDER is as for benchmarks.mining. Every time is a whole process, from a file to a CSV file.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.mining import PEERS
from benchmarks.timing import command_seconds, seconds, table, warm_caches


def main(folder: Path) -> None:
    warm_caches()
    with tempfile.TemporaryDirectory() as scratch:
        ours, theirs = Path(scratch, "ours.csv"), Path(scratch, "theirs.csv")

        def row(command: str, file: str, options: str) -> list[str]:
            taken = command_seconds(command, folder / file, *options.split(), "-o", ours)
            return [f"`{command} {file} {options}`", f"{_rows(ours):,}", f"{taken:.2f}"]

        peer = [*PEERS, "mlxtend", str(folder / "retail.dat"), str(theirs), "0.001", "0.7"]
        taken = seconds(lambda _: subprocess.run(peer, check=True), runs=1)
        rows = [
            ["mlxtend, the same rules", f"{_rows(theirs):,}", f"{taken:.2f}"],
            row("rules", "retail.dat", "--minsup 0.1% --minconf 0.7"),
            row("mine", "retail.txt", "--minsup 20"),
            row("mine", "retail.txt", "--minsup 20 --minprob 0.9"),
            row("mine", "chess.txt", "--minsup 60 --only closed"),
            row("mine", "chess.txt", "--minsup 60 --minprob 0.9"),
            row("rules", "chess.txt", "--minsup 60 --minconf 0.5"),
        ]
    print(table(("Run", "Rows", "Seconds"), rows))


def _rows(file: Path) -> int:
    return file.read_bytes().count(b"\n") - 1


if __name__ == "__main__":
    main(Path(sys.argv[1]))
