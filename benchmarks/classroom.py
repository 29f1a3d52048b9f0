"""A class at once, on loopback. Prints Markdown; the exit status is 1 if a target is missed.

    python -m benchmarks.classroom [--rounds 10]

In each round, of about 40 s, 60 students arrive within 30 s with empty browser caches, open a walkthrough
and change the algorithm. Every third then types data that no one else has. Meanwhile one visitor runs the
largest experiment, one asks for 600 slides again and again, and one uploads a million transactions and mines
them. All stay until the round ends. The visitors share the machine's cores with the server.
"""

import argparse
import random
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from benchmarks.server_memory import watching
from benchmarks.timing import verdict, warm_caches
from benchmarks.visitor import Visitor, arriving
from tests.live import launch, serving
from ufpm_core.algorithms import ALGORITHMS, TAUGHT
from ufpm_core.formats import data_text
from ufpm_core.generate import generate
from walkthroughs.export.slides import MAX_SLIDES

STUDENTS, ARRIVAL_SECONDS = 60, 30
TARGET_SECONDS, LEVEL = 1, 1.2
CHOICES = [key for key in TAUGHT if not ALGORITHMS[key].needs_certain_data]
LARGEST_GRID = {"view": "experiments", "figure": "5.28", "size": "full"}


def browser_files(url: str) -> list[str]:
    """What a real browser fetches to show a walkthrough."""
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        fetched: list[str] = []
        page.on("request", lambda request: fetched.append(request.url.removeprefix(url)))
        page.goto(f"{url}/steps")
        page.wait_for_selector("[data-step]")
    return [path for path in fetched if path.startswith("/static/") or "/browser/" in path]


def student(url: str, files: list[str], seed: int, room: ExitStack) -> list[float]:
    """The seconds that each walkthrough took to arrive; the first includes the page's files."""
    chance = random.Random(seed)
    time.sleep(chance.uniform(0, ARRIVAL_SECONDS))
    waits: list[float] = []

    def receive(mark: str) -> None:
        walkthrough = visitor.walkthrough()
        waits.append(time.perf_counter() - start)
        if mark not in walkthrough:
            raise RuntimeError(f"student {seed} got the wrong walkthrough")
        if walkthrough.count("own-") != walkthrough.count(f"own-{seed}-"):
            raise RuntimeError(f"student {seed} sees another's data")
        time.sleep(2)

    start = time.perf_counter()
    visitor = room.enter_context(arriving(url, files))
    visitor.open("steps")
    visitor.call("workspace.menus")
    visitor.call("steps.figures")
    for key in chance.sample(CHOICES, 2):
        visitor.settings["algorithm"] = key
        receive(ALGORITHMS[key].name)
        start = time.perf_counter()
    if seed % 3 == 0:
        items = [f"own-{seed}-{letter}" for letter in "abcdef"]
        rows = (
            [f"{item}:{chance.randint(30, 99) / 100}" for item in chance.sample(items, 5)] for _ in range(10)
        )
        visitor.enter("\n".join(map(" ".join, rows)).encode())
        receive(items[0])
    return waits


def slides(visitor: Visitor, ended: threading.Event) -> list[float]:
    """The seconds that each deck took."""
    visitor.enter(data_text(generate(10, 7, 6, seed=77)).encode())
    view, taken = {"settings": {**visitor.settings, "minsup": "0.2"}}, []
    while not ended.is_set():
        start = time.perf_counter()
        visitor.call("export.file", view=view, choice={"to": "pdf", "range": [1, MAX_SLIDES]})
        taken.append(time.perf_counter() - start)
    return taken


def large_file(visitor: Visitor, content: bytes) -> float:
    time.sleep(ARRIVAL_SECONDS / 6)
    start = time.perf_counter()
    visitor.enter(content, suggest=True)
    visitor.open("large")
    visitor.press("Mine")
    visitor.finish()
    if "itemsets match" not in visitor.text():
        raise RuntimeError("the large file has no result")
    return time.perf_counter() - start


def one_round(url: str, files: list[str], number: int, content: bytes) -> tuple[list[float], float, float]:
    """The students' waits, and the seconds for a deck and for the large file."""
    ended = threading.Event()
    with ExitStack() as room, ThreadPoolExecutor(STUDENTS + 2) as pool:
        experimenter, lecturer, miner = (room.enter_context(arriving(url)) for _ in range(3))
        experimenter.open("compare", **LARGEST_GRID)
        experimenter.press("Run")
        decks, mining = pool.submit(slides, lecturer, ended), pool.submit(large_file, miner, content)
        seeds = range(number * STUDENTS, (number + 1) * STUDENTS)
        try:
            waits = [
                wait for waits in pool.map(lambda s: student(url, files, s, room), seeds) for wait in waits
            ]
        finally:
            ended.set()
        experimenter.open("compare", **LARGEST_GRID)
        experimenter.press("Cancel")  # which is there only if the grid ran all along
        return waits, median(decks.result()), mining.result()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, choices=range(1, 31), default=10, metavar="N")
    rounds = parser.parse_args().rounds
    print("| Round | Walkthrough, median | p95 | worst | 600 slides | Large file, upload to result | Peak |")
    print("|---|---|---|---|---|---|---|")
    slowest, peaks = 0.0, []
    warm_caches()
    content = data_text(generate(1_000_000)).encode()
    with serving(stdout=subprocess.DEVNULL) as (url, server):
        files = browser_files(url)
        for number in range(rounds):
            with watching(server.pid, every=0.2) as memory:
                waits, deck, mining = one_round(url, files, number, content)
            p95 = quantiles(waits, n=20)[-1]
            slowest = max(slowest, p95)
            peaks.append(max(memory))
            print(
                f"| {number + 1} | {median(waits):.2f} s | {p95:.2f} s | {max(waits):.2f} s "
                f"| {deck:.1f} s | {mining:.1f} s | {peaks[-1]:,.0f} MB |",
                flush=True,
            )
    verdicts = {f"p95 within {TARGET_SECONDS} s in every round": slowest <= TARGET_SECONDS}
    if rounds > 1:
        verdicts["memory level in the second half"] = max(peaks) <= LEVEL * max(peaks[: (rounds + 1) // 2])
    print("\nNo errors.", *(f"{name}: {verdict(met)}." for name, met in verdicts.items()))
    return 0 if all(verdicts.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
