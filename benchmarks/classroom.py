"""A class at once, on loopback. Prints Markdown; the exit status is 1 if a target is missed.

    python -m benchmarks.classroom LARGE_FILE [--rounds 10]

In each round 60 visitors arrive within 30 s with empty browser caches, open a walkthrough and change the
algorithm. Every third then types data that no one else has. One more uploads LARGE_FILE and mines it.
All stay until the round ends. The visitors share the machine's cores with the server.
"""

import argparse
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

import psutil
from playwright.sync_api import sync_playwright
from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.timing import verdict, warm_caches
from benchmarks.visitor import arriving
from tests.live import launch, serving
from ufpm_core.algorithms import ALGORITHMS, TAUGHT

VISITORS, ARRIVAL_SECONDS = 60, 30
TARGET_SECONDS, TARGET_MEGABYTES, LEVEL = 2, 1500, 1.1
CHOICES = [key for key in TAUGHT if not ALGORITHMS[key].needs_certain_data]


def browser_files(url: str) -> list[str]:
    """What a real browser fetches to show a walkthrough."""
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        fetched: list[str] = []
        page.on("request", lambda request: fetched.append(request.url.removeprefix(url)))
        page.goto(f"{url}/steps")
        page.wait_for_selector("[data-step]")
    return [path for path in fetched if path.startswith("/static/")]


def student(url: str, files: list[str], seed: int, room: ExitStack) -> list[float]:
    """The seconds that each walkthrough took to arrive; the first includes the page's files."""
    chance = random.Random(seed)
    time.sleep(chance.uniform(0, ARRIVAL_SECONDS))
    waits = []

    def delivered(mark: str) -> None:
        waits.append(time.perf_counter() - start)
        if mark not in visitor.walkthrough:
            raise RuntimeError(f"visitor {seed} got the wrong walkthrough")
        if visitor.walkthrough.count("own-") != visitor.walkthrough.count(f"own-{seed}-"):
            raise RuntimeError(f"visitor {seed} sees another's data")
        time.sleep(2)

    first, second = (ALGORITHMS[key] for key in chance.sample(CHOICES, 2))
    start = time.perf_counter()
    visitor = room.enter_context(arriving(url, files))
    visitor.open("steps", f"algorithm={first.key}")
    delivered(first.name)
    start = time.perf_counter()
    visitor.rerun(WidgetState(id=visitor.find("selectbox", "Algorithm"), string_value=second.name))
    delivered(second.name)
    if seed % 3 == 0:
        visitor.open("data")
        items = [f"own-{seed}-{letter}" for letter in "abcdef"]
        rows = (
            [f"{item}:{chance.randint(30, 99) / 100}" for item in chance.sample(items, 5)] for _ in range(10)
        )
        text = "\n".join(map(" ".join, rows))
        start = time.perf_counter()
        visitor.rerun(WidgetState(id=visitor.find("text_area", "Transactions"), string_value=text))
        delivered(items[0])
    return waits


def researcher(url: str, files: list[str], large: Path) -> float:
    time.sleep(ARRIVAL_SECONDS / 6)
    start = time.perf_counter()
    with arriving(url, files) as visitor:
        visitor.open("large")
        visitor.upload(visitor.find("file_uploader", ""), large)
        visitor.rerun(WidgetState(id=visitor.find("button", "Mine"), trigger_value=True))
        visitor.find("download_button", "CSV")
    return time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("large", type=Path, metavar="LARGE_FILE")
    parser.add_argument("--rounds", type=int, choices=range(1, 31), default=10, metavar="N")
    arguments = parser.parse_args()
    print("| Round | Walkthrough, median | p95 | worst | Large file, upload to result | Peak | At the end |")
    print("|---|---|---|---|---|---|---|")
    slowest, resting = 0.0, []
    warm_caches()
    with serving(stdout=subprocess.DEVNULL) as (url, server):
        process, files = psutil.Process(server.pid), browser_files(url)
        for number in range(arguments.rounds):
            with ExitStack() as room, ThreadPoolExecutor(VISITORS + 1) as pool:
                seeds = range(number * VISITORS, (number + 1) * VISITORS)
                students = [pool.submit(student, url, files, seed, room) for seed in seeds]
                mining = pool.submit(researcher, url, files, arguments.large)
                memory = []
                while not (mining.done() and all(visit.done() for visit in students)):
                    memory.append(process.memory_info().rss / 1e6)
                    time.sleep(0.1)
                waits = [wait for visit in students for wait in visit.result()]
            p95 = quantiles(waits, n=20)[-1]
            slowest = max(slowest, p95)
            resting.append(memory[-1])
            print(
                f"| {number + 1} | {median(waits):.2f} s | {p95:.2f} s | {max(waits):.2f} s "
                f"| {mining.result():.1f} s | {max(memory):,.0f} MB | {memory[-1]:,.0f} MB |",
                flush=True,
            )
    half = (len(resting) + 1) // 2
    verdicts = {
        f"p95 within {TARGET_SECONDS} s in every round": slowest <= TARGET_SECONDS,
        f"under {TARGET_MEGABYTES:,} MB at the end of every round": max(resting) < TARGET_MEGABYTES,
        "memory level in the second half": max(resting) <= LEVEL * max(resting[:half]),
    }
    print("\nNo errors.", *(f"{name}: {verdict(met)}." for name, met in verdicts.items()))
    return 0 if all(verdicts.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
