"""Time the lessons: preparing them, and a key press or a moved bar in a real browser. Prints Markdown.

python -m benchmarks.lessons
"""

import time
from statistics import median, quantiles

from playwright.sync_api import Page

from benchmarks.browsing import app_and_browser, load_until
from benchmarks.player import AFTER_PAINT
from benchmarks.timing import table
from tests.live import SCREEN
from walkthroughs.calls import answer
from walkthroughs.calls.lessons import prepared_calls

ON_KEY = 'addEventListener("keydown", (event) => afterPaint(event.timeStamp))'


def preparing() -> list[tuple[str, str]]:
    costs = []
    for name, arguments in prepared_calls():
        start = time.process_time()
        size = len(answer(name, arguments))
        costs.append((time.process_time() - start, size / 1000))
    seconds, kilobytes = zip(*costs, strict=True)
    return [
        (f"Preparing all {len(costs)} answers", f"{sum(seconds):.1f} s, {sum(kilobytes):,.0f} kB"),
        ("The largest part", f"{max(seconds):.2f} s, {max(kilobytes):.0f} kB"),
        ("Home", f"{seconds[0]:.2f} s, {kilobytes[0]:.0f} kB"),
    ]


def key_to_paint(page: Page, keys: list[str]) -> str:
    page.evaluate(ON_KEY)
    for key in keys * 50:
        page.keyboard.press(key)
        page.wait_for_timeout(33)
    delays = page.evaluate("delays")
    return f"{median(delays):.0f} ms, p95 {quantiles(delays, n=20)[-1]:.0f} ms"


def main() -> None:
    rows = preparing()
    with app_and_browser() as (url, browser):
        page = browser.new_page(viewport=SCREEN)
        page.add_init_script(AFTER_PAINT)
        load_until(page, f"{url}/learn?lesson=uf-tree&part=size", ".drawing")
        rows.append(("Key press to paint, the two largest trees", key_to_paint(page, ["PageDown", "PageUp"])))
        load_until(page, f"{url}/learn?lesson=tube-p&part=bound", ".bound-picture")
        page.get_by_role("slider").first.focus()
        rows.append(("Moved bar to paint", key_to_paint(page, ["ArrowUp", "ArrowDown"])))
    print(table(("What", "Measured"), rows))


if __name__ == "__main__":
    main()
