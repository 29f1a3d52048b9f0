"""Time reading and writing each data format: `python -m benchmarks.reading [--transactions N]`.

Each read runs in a process of its own, once the scanner is loaded, and the best of the runs counts. The
command is `ufpm mine` as a whole process, at a minsup that leaves nothing to mine.
"""

import argparse
import gzip
import io
import multiprocessing
import re
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.timing import command_seconds, table, warm_caches
from ufpm_core import Database, read
from ufpm_core.formats import warm_up, write_data
from ufpm_core.generate import generate

_FULL_SHEET = 80_000  # transactions, whose entries nearly fill a sheet's 1,048,576 rows


def workloads(transactions: int) -> dict[str, tuple[Database, Callable[[Database], Iterable[str]]]]:
    plain = generate(transactions)
    named = replace(plain, items=tuple(f"product_{name}" for name in plain.items))
    quoted = replace(plain, items=tuple(f"thé vert {name}" for name in plain.items))
    long_floats = replace(plain, probabilities=1 - np.random.default_rng(1).random(len(plain.codes)))

    def written(format: str) -> Callable[[Database], Iterable[str]]:
        return lambda database: write_data(database, format)

    def listed(separator: str) -> Callable[[Database], Iterable[str]]:
        return lambda data: (
            c.replace(":1", "").replace(" ", separator) for c in write_data(data.as_certain())
        )

    def labelled(database: Database) -> Iterator[str]:
        return (re.sub("(?m)^(.+)$", r"t: {\1}", chunk.replace(" ", ", ")) for chunk in write_data(database))

    def in_one_cell(database: Database) -> Iterator[str]:
        yield "day,items\n"
        yield from (re.sub("(?m)^(?=.)", "mon,", chunk) for chunk in listed("|")(database))

    return {
        "native": (plain, written("native")),
        "native.gz": (plain, written("native")),
        "native, named items": (named, written("native")),
        "native, quoted names": (quoted, written("native")),
        "native, 17 digits": (long_floats, written("native")),
        "native, labels and braces": (plain, labelled),
        "spmf": (plain, written("spmf")),
        "pami": (plain, written("pami")),
        "pami, 17 digits": (long_floats, written("pami")),
        "fimi": (plain, listed(" ")),
        "baskets": (named, listed(",")),
        "baskets in one cell": (named, in_one_cell),
        "wide, 20 items": (generate(transactions, items=20), written("wide")),
        "wide.gz": (generate(transactions, items=20), written("wide")),
        "long": (plain, written("long")),
        "long, named items": (named, written("long")),
        "long.gz": (named, written("long")),
        "long.xlsx": (generate(min(transactions, _FULL_SHEET)), written("long")),
        "long, 17 digits": (long_floats, written("long")),
    }


def time_reading(path: Path) -> tuple[float, float, int]:
    warm_up()
    clock, cpu = time.perf_counter(), time.process_time()
    entries = len(read(path).codes)
    return time.perf_counter() - clock, time.process_time() - cpu, entries


def save(path: Path, chunks: Iterable[str]) -> None:
    if path.suffix == ".xlsx":
        import pandas as pd  # here, so that the timed processes do not load it

        pd.read_csv(io.StringIO("".join(chunks))).to_excel(path, index=False)
        return
    with gzip.open(path, "wb", 1) if path.suffix == ".gz" else path.open("wb") as file:
        file.writelines(chunk.encode() for chunk in chunks)


def measure(
    path: Path, database: Database, write: Callable[[Database], Iterable[str]], runs: int
) -> list[str]:
    started = time.perf_counter()
    save(path, write(database))
    writing = "" if path.suffix else f"{time.perf_counter() - started:.2f}"  # packing is not our work
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        clock, cpu, entries = min(pool.apply(time_reading, (path,)) for _ in range(runs))
    if entries != len(database.codes):
        raise SystemExit(f"{path.name} read back with {entries:,} entries, not {len(database.codes):,}.")
    command = command_seconds("mine", path, "--minsup", "100%", runs=runs)
    return [
        path.name,
        f"{path.stat().st_size / 1e6:.0f}",
        writing,
        *(f"{s:.2f}" for s in (clock, cpu, command)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--transactions", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", nargs="+", metavar="NAME", help="of workloads, such as: native long")
    arguments = parser.parse_args()
    warm_caches()
    rows = []
    for name, (database, write) in workloads(arguments.transactions).items():
        if not arguments.only or name in arguments.only:
            with tempfile.TemporaryDirectory() as folder:
                rows.append(measure(Path(folder, name), database, write, arguments.runs))
    print(table(["Workload", "MB", "Write (s)", "Read (s)", "Read (CPU s)", "Command (s)"], rows), end="")


if __name__ == "__main__":
    main()
