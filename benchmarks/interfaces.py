"""Time each job through the command, Python and the page, at three sizes. Prints Markdown.

    python -m benchmarks.interfaces

The data is unlike that of the mining benchmark: other seeds, shapes, probabilities and thresholds, with
named items, and as CSV too. A page's time runs from the request to the last message, without a browser.
"""

import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.timing import command_seconds, seconds, table, warm_caches
from benchmarks.visitor import arriving
from tests.live import serving
from ufpm_core import Database, formats, mine, read, record
from ufpm_core.analysis import compare, explain
from ufpm_core.analysis.survey import suggest_itemset
from ufpm_core.generate import generate
from ufpm_core.mining import warm_up
from walkthroughs import browser, walk
from walkthroughs.calls import links

ITEMS, LENGTH, DISTRIBUTION, SEED = 300, 9, 11, 77
MINSUPS = {100: "1%", 100_000: "0.04%", 1_000_000: "0.04%"}  # by the number of transactions
WALKS = ((10, 7, 6, 0.8), (60, 10, 6, 1.0), (150, 12, 6, 0.7))  # transactions, items, length, minsup
VIEWS = {"scoreboard": "Scoreboard", "candidates": "Candidates", "why": "Why this itemset?"}

Times = dict[str, float]


def named_data(transactions: int) -> Database:
    plain = generate(transactions, ITEMS, LENGTH, DISTRIBUTION, SEED)
    return replace(plain, items=tuple(f"sku-{name}" for name in plain.items))


def saved(database: Database, path: Path, format: str = "native") -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(formats.write_data(database, format))
    return path


def mining(transactions: int, folder: Path, url: str) -> Times:
    database, minsup = named_data(transactions), MINSUPS[transactions]
    native, long = saved(database, folder / "data.txt"), saved(database, folder / "data.csv", "long")
    itemset, result = ",".join(suggest_itemset(database)), mine(database, minsup)
    output = ("-o", folder / "output")
    shape = ("--transactions", transactions, "--items", ITEMS, "--length", LENGTH)

    def command(name: str, path: Path, *more: str) -> float:
        return command_seconds(name, path, "--minsup", minsup, *more, *output)

    return {
        "`ufpm generate`": command_seconds("generate", *shape, *output),
        "`ufpm mine`": command("mine", native),
        "`ufpm mine`, long CSV": command("mine", long),
        "`ufpm mine --algorithm tube-p`": command("mine", native, "--algorithm", "tube-p"),
        "`ufpm compare`": command("compare", native),
        "`ufpm explain`": command("explain", native, "--itemset", itemset),
        "`read`": seconds(lambda _: read(native)),
        "`mine`": seconds(lambda _: mine(database, minsup)),
        "`Result.to_frame`": seconds(lambda _: result.to_frame()),
        "`compare`": seconds(lambda _: compare(database, minsup)),
        "`explain`": seconds(lambda _: explain(database, itemset, minsup)),
        **mining_pages(native, minsup, url),
    }


def mining_pages(path: Path, minsup: str, url: str) -> Times:
    def once(request: Callable[[], object]) -> float:
        def until_shown(_: int) -> None:
            request()
            visitor.finish()

        return seconds(until_shown, runs=1)

    with arriving(url) as visitor:
        visitor.open("large")
        upload = partial(visitor.enter, path.read_bytes(), suggest=True)
        times = {"Large files: upload, read, suggest a minsup": once(upload)}
        visitor.settings["minsup"] = minsup
        visitor.open("large")
        times["Large files: Mine"] = once(partial(visitor.press, "Mine"))
        for view, title in VIEWS.items():
            times[f"Compare: {title}"] = once(partial(visitor.open, "compare", view=view))
        times["Data page"] = once(partial(visitor.call, "data.show", data=visitor.settings["data"]))
    return times


def walking(shape: tuple[int, int, int, float], folder: Path, url: str) -> tuple[int, Times]:
    transactions, items, length, minsup = shape
    database = generate(transactions, items, length, seed=SEED)
    path = saved(database, folder / "data.txt")

    def export(to: str) -> float:
        return command_seconds("export", path, "--minsup", minsup, "-o", folder / f"output.{to}")

    def open_page(_: int) -> None:
        with arriving(url) as visitor:
            visitor.settings = {"data": str(links.encode(database)), "minsup": str(minsup)}
            visitor.open("steps")
            visitor.walkthrough()

    times = {
        "`record`": seconds(lambda _: list(record(database, minsup))),
        # No two minsups are alike, so no cache helps.
        "`walk`, ready for the player": seconds(
            lambda run: browser.payload(walk(database, minsup + (run + 1) / 10**6))
        ),
        "Step through page": seconds(open_page, runs=1),
        **{f"`ufpm export --to {to}`": export(to) for to in ("html", "pdf", "svg", "png", "dot", "tex")},
    }
    return len(walk(database, minsup).steps), times


def show(heads: list[str], columns: list[Times]) -> None:
    rows = ((what, *(f"{times[what]:.2f} s" for times in columns)) for what in columns[0])
    print(table(("", *heads), rows), flush=True)


def main() -> None:
    warm_caches()
    warm_up()
    with serving(stdout=subprocess.DEVNULL) as (url, _), tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        show([f"{size:,} transactions" for size in MINSUPS], [mining(size, folder, url) for size in MINSUPS])
        walks = [walking(shape, folder, url) for shape in WALKS]
        show([f"{steps:,} steps" for steps, _ in walks], [times for _, times in walks])


if __name__ == "__main__":
    main()
