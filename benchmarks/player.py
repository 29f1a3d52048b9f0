"""Time the player in a real browser. Prints Markdown.

python -m benchmarks.player
"""

import re
from statistics import median, quantiles

from playwright.sync_api import Page

from benchmarks.browsing import app_and_browser, load_until
from benchmarks.timing import command_seconds, table
from tests.browser.editing import box, pick
from tests.live import SCREEN
from ufpm_core.formats import data_text
from ufpm_core.generate import generate
from walkthroughs import walk
from walkthroughs.calls import links

# From an event's time stamp to a task that runs after the next frame has been painted.
AFTER_PAINT = """
window.delays = [];
window.afterPaint = (start) =>
  requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - start)));
for (const type of ["keydown", "input"])
  addEventListener(type, (event) => (window.pressed = event.timeStamp), true);
"""
ON_EVENT = """(root, type) => {
  delays.length = 0;
  root.addEventListener(type, () => afterPaint(pressed));
}"""
PASTE = """(box, text) => {
  box.value = text;
  box.dispatchEvent(new Event("input", { composed: true }));
}"""
LONG_MINSUP = 0.6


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
        pick(page, re.compile(f"^{re.escape(option)}"), menu)
        page.wait_for_function(f"delays.length >= {done}")
        page.wait_for_timeout(300)
    return median_and_worst(page)


def paste(page: Page, tables: int = 5) -> str:
    page.get_by_test_id("player").evaluate(ON_EVENT, "load")
    for done in range(1, tables + 1):
        box(page).evaluate(PASTE, data_text(generate(10, items=7, length=5, seed=done)))
        page.wait_for_function(f"delays.length >= {done}")
    return median_and_worst(page)


def median_and_worst(page: Page) -> str:
    delays = page.evaluate("delays")
    return f"{median(delays):.0f} ms, worst {max(delays):.0f} ms"


def main() -> None:
    long_data = generate(150, items=12, length=6)
    steps = f"{len(walk(long_data, LONG_MINSUP).steps):,} steps"
    with app_and_browser() as (url, browser):
        mining = command_seconds("mine", "example:thesis")
        rows = [("`ufpm mine example:thesis`, whole process", f"{1000 * mining:.0f} ms", "300 ms")]
        page = browser.new_page(viewport=SCREEN)
        page.add_init_script(AFTER_PAINT)

        def open_player(query: str = "step=1") -> float:
            return load_until(page, f"{url}/steps?{query}", "[data-step]")

        open_player()
        names = ["UF-growth", "CUF*", "PUF", "Tube-P", "BLIMP", "UFP-growth", "CUFP-growth"]
        rows.append(("Change of algorithm, click to paint", change(page, "Algorithm", names), "500 ms"))
        open_player()
        examples = ["Thesis Table 2.2", "Thesis Table 3.1", "BLIMP paper", "Thesis Example 5.1"]
        rows.append(("Change of data, click to paint", change(page, "Data", examples), "500 ms"))
        load_until(page, f"{url}/data?step=1", "[data-step]")
        rows.append(("A pasted table, to its walkthrough’s paint", paste(page), "500 ms"))
        long = f"data={links.encode(long_data)}&minsup={LONG_MINSUP}&step=5000"
        for name, query in [("Tube-S", "step=1"), ("UF-growth", "algorithm=uf"), (steps, long)]:
            open_player(query)
            rows.append((f"Key press to paint, {name}", key_to_paint(page), "p95 33 ms"))
    print(table(("What", "Measured", "Goal"), rows))


if __name__ == "__main__":
    main()
