"""Time the player in a real browser, and walkthroughs in Python. Prints Markdown.

python -m benchmarks.player
"""

import re
import subprocess
import sys
import time
from collections.abc import Callable
from statistics import median, quantiles

from playwright.sync_api import Page, sync_playwright

from tests.live import SCREEN, launch, serving
from ufpm_core import Database
from ufpm_core.generate import generate
from ufpm_ui import links
from walkthroughs import player, walk

# From an event's time stamp to a task that runs after the next frame has been painted.
AFTER_PAINT = """
window.delays = [];
window.afterPaint = (start) =>
  requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - start)));
for (const type of ["keydown", "pointerdown"])
  addEventListener(type, (event) => (window.pressed = event.timeStamp), true);
"""
ON_EVENT = """(root, type) => {
  delays.length = 0;
  root.addEventListener(type, () => afterPaint(pressed));
}"""
LONG = {"transactions": 150, "items": 12, "length": 6}
LONG_MINSUP = 0.6


def open_player(page: Page, url: str) -> float:
    start = time.perf_counter()
    page.goto(url)
    page.wait_for_selector("[data-step]")
    return time.perf_counter() - start


def key_to_paint(page: Page, presses: int = 300) -> str:
    page.get_by_test_id("player").evaluate(ON_EVENT, "step")
    for _ in range(presses):
        page.keyboard.press("ArrowRight")
        page.wait_for_timeout(33)
    delays = page.evaluate("delays")
    return f"{median(delays):.0f} ms, p95 {quantiles(delays, n=20)[-1]:.0f} ms"


def change(page: Page, menu: str, options: list[str]) -> str:
    """Each option is new to the server, so no cache helps."""
    page.get_by_test_id("player").evaluate(ON_EVENT, "load")
    for done, option in enumerate(options, 1):
        page.get_by_role("combobox", name=menu).click()
        page.get_by_role("option", name=re.compile(f"^{re.escape(option)}")).first.click()
        page.wait_for_function(f"delays.length >= {done}")
        page.wait_for_timeout(300)
    delays = page.evaluate("delays")
    return f"{median(delays):.0f} ms, worst {max(delays):.0f} ms"


def seconds(work: Callable[[int], object]) -> str:
    times = []
    for run in range(3):
        start = time.perf_counter()
        work(run)
        times.append(time.perf_counter() - start)
    return f"{median(times):.2f} s"


def long_data(seed: int) -> Database:
    return generate(LONG["transactions"], LONG["items"], LONG["length"], seed=seed)


def main() -> None:
    command = [sys.executable, "-m", "ufpm_cli", "mine", "example:thesis"]
    steps = f"{len(walk(long_data(1), LONG_MINSUP).steps):,} steps"
    rows = [
        (
            "`ufpm mine example:thesis`",
            seconds(lambda _: subprocess.run(command, capture_output=True)),
            "0.3 s",
        ),
        ("`walk`, running example", seconds(lambda run: player.payload(walk(minsup=2 + run / 1000))), "1 s"),
        (
            f"`walk`, about {steps}",
            seconds(lambda run: player.payload(walk(long_data(run + 2), LONG_MINSUP))),
            "1 s",
        ),
    ]
    with serving(stdout=subprocess.DEVNULL) as (url, _), sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport=SCREEN)
        page.add_init_script(AFTER_PAINT)
        time.sleep(5)  # the server's own warming up
        rows.append(
            ("Step through page, empty browser cache", f"{open_player(page, f'{url}/steps'):.2f} s", "")
        )
        names = ["UF-growth", "CUF*", "PUF", "Tube-P", "BLIMP", "UFP-growth", "CUFP-growth"]
        rows.append(("Change of algorithm, click to paint", change(page, "Algorithm", names), "500 ms"))
        open_player(page, f"{url}/steps")
        examples = ["Thesis Table 2.2", "Thesis Table 3.1", "BLIMP paper", "Thesis Example 5.1"]
        rows.append(("Change of data, click to paint", change(page, "Data", examples), "500 ms"))
        long = f"data={links.encode(long_data(1))}&minsup={LONG_MINSUP}&step=5000"
        for name, query in [("Tube-S", ""), ("UF-growth", "algorithm=uf"), (steps, long)]:
            opened = open_player(page, f"{url}/steps?{query}")
            rows.append((f"Key press to paint, {name}", key_to_paint(page), "p95 33 ms"))
        rows.append((f"Step through page, {steps}", f"{opened:.2f} s", ""))
    print("| What | Measured | Goal |", "|---|---|---|", sep="\n")
    for row in rows:
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
