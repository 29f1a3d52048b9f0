"""Time the first compilation, refusals under a 4 GB memory cap, and Cancel. Prints Markdown.

    python -m benchmarks.limits FOLDER

FOLDER is that of the mining benchmark. For Linux.
"""

import argparse
import os
import resource
import subprocess
import tempfile
from pathlib import Path

from benchmarks.browsing import app_and_browser, click_until
from benchmarks.timing import UFPM, seconds, table, warm_caches
from tests.live import SCREEN
from ufpm_cli.main import BAD_INPUT

MEMORY_CAP = 4 * 10**9
EXPLOSIONS = (
    ("chess", "60", "cuf"),
    ("mushroom", "50", "cuf"),
    ("chess", "1", "exact"),
    ("synthetic-1m", "2", "cuf"),
    ("chess", "5", "uf"),
)


def first_compilation() -> float:
    with tempfile.TemporaryDirectory() as empty:
        return seconds(lambda _: warm_caches({**os.environ, "NUMBA_CACHE_DIR": empty}), runs=1)


def refusal(path: Path, minsup: str, algorithm: str) -> float:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))

    def run(_: int) -> None:
        command = [*UFPM, "mine", str(path), "--minsup", minsup, "--algorithm", algorithm]
        ended = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)
        if ended.returncode != BAD_INPUT or "budget" not in ended.stderr:
            raise SystemExit(f"{command} was not refused:\n{ended.stderr}")

    return seconds(run, runs=1)


def cancel(path: Path) -> float:
    with app_and_browser() as (url, browser):
        page = browser.new_page(viewport=SCREEN)
        page.goto(f"{url}/large?minsup=0.2%25&miner=uf")
        page.locator("input[type=file]").set_input_files(path)
        page.get_by_text(f"{path.name}:").wait_for()
        page.get_by_role("button", name="Mine", exact=True).click()
        page.get_by_text("Mining: mine").wait_for()
        button = page.get_by_role("button", name="Cancel")
        return click_until(page, button, ".st-key-job-large-mining [role=status]", at_rest=False)[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    times = {"The first compilation, of everything": first_compilation()}
    times["Cancel on the page, click to paint"] = cancel(folder / "chess.txt")
    with tempfile.TemporaryDirectory() as scratch:
        line = Path(scratch, "line.txt")
        line.write_text(" ".join(map(str, range(30))))
        times["Refusal: 30 certain items on one line"] = refusal(line, "1", "exact")
        line.write_text(" ".join(f"{item}:0.5" for item in range(100_000)))
        times["Refusal: 100,000 items at 0.5 on one line, minsup 0.25"] = refusal(line, "0.25", "exact")
    for name, minsup, algorithm in EXPLOSIONS:
        taken = refusal(folder / f"{name}.txt", minsup, algorithm)
        times[f"Refusal: `{algorithm}` on {name} at minsup {minsup}"] = taken
    print(table(("What", "Measured"), ((what, f"{taken:.1f} s") for what, taken in times.items())))


if __name__ == "__main__":
    main()
