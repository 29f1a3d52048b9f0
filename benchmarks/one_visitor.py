"""The most that one visitor can make the server hold. Prints Markdown; the exit status is 1 past 3 GB.

    python -m benchmarks.one_visitor

Memory is that of the server and its workers together. The cases run in turn on one server, so each also
shows what the earlier ones left behind.
"""

import gzip
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from benchmarks.server_memory import megabytes, watching
from benchmarks.timing import verdict, warm_caches
from benchmarks.visitor import Refused, Visitor, arriving
from tests.live import serving
from tests.room.bombs import shared_remark, short_lines
from ufpm_core.formats import data_text
from ufpm_core.generate import generate

TARGET_MEGABYTES = 3000
_SETTLING_SECONDS = 1.5


def mine(visitor: Visitor, minsup: str, **query: str) -> None:
    visitor.settings["minsup"] = minsup
    visitor.open("large", **query)
    visitor.press("Mine")
    visitor.finish()


def replace_uploads(visitor: Visitor, content: bytes) -> None:
    for number in range(5):
        visitor.enter(content + f"other{number}:1\n".encode())


def certain_items(count: int) -> bytes:
    return (" ".join(f"{item}:1" for item in range(count)) + "\n").encode() * 3


def three_tabs(url: str) -> None:
    with ExitStack() as room:
        tabs = [room.enter_context(arriving(url)) for _ in range(3)]
        for tab in tabs:
            tab.enter(certain_items(22))
            tab.settings["minsup"] = "1"
            tab.open("large")
        for tab in tabs:
            tab.press("Mine")
        for tab in tabs:
            tab.finish()


def main() -> int:
    warm_caches()
    plain = data_text(generate(200_000)).encode() * 9
    print("| What | Outcome | Time | Peak | Afterwards |\n|---|---|---|---|---|")
    peaks = []
    with serving(stdout=subprocess.DEVNULL) as (url, server), arriving(url) as visitor:
        cases: dict[str, Callable[[], object]] = {
            "An xlsx of 250,000 rows that share 30,000 characters": partial(visitor.enter, shared_remark()),
            "A gzip of 490 MB of `1 2 3 4 5`": partial(visitor.enter, short_lines()),
            "A gzip of 49 MB of the same, just within the limits": partial(visitor.enter, short_lines(49)),
            "A gzip of 240 MB of empty lines": partial(visitor.enter, gzip.compress(b"\n" * 10**6) * 240),
            f"Five uploads of {len(plain) / 1e6:.0f} MB, one after another": partial(
                replace_uploads, visitor, plain
            ),
            "Tube-P on the last of them": partial(mine, visitor, "0.008%", miner="tube-p"),
            "Three tabs mine 22 certain items": partial(three_tabs, url),
        }
        for what, case in cases.items():
            start, outcome = time.perf_counter(), "done"
            with watching(server.pid) as memory:
                try:
                    case()
                except Refused as refusal:
                    outcome = "ended at 2 GB" if "more memory than the app" in str(refusal) else "refused"
            taken = time.perf_counter() - start
            time.sleep(_SETTLING_SECONDS)
            peaks.append(max(memory))
            sizes = f"{peaks[-1]:,.0f} MB | {megabytes(server.pid):,.0f} MB"
            print(f"| {what} | {outcome} | {taken:.1f} s | {sizes} |", flush=True)
    print(f"\nAll within {TARGET_MEGABYTES:,} MB: {verdict(max(peaks) <= TARGET_MEGABYTES)}.")
    return 0 if max(peaks) <= TARGET_MEGABYTES else 1


if __name__ == "__main__":
    sys.exit(main())
