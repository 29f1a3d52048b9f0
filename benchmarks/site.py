"""Time the static site on loopback, with an empty cache: python -m benchmarks.site"""

import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.timing import command_seconds, table, verdict
from tests.live import SCREEN, launch
from tests.site.hosting import Host, hosting

_RUNS = 3
_ROWS = (
    "tea:0.9 milk:0.8 jam:0.5 egg:0.6 rice:0.7\n"
    + "tea:0.7 jam:0.6 egg:0.9 rice:0.8\nmilk:0.9 egg:0.5 tea:0.6\n" * 4
)
_HAS = """([css, text]) => [...document.querySelector("main")?.shadowRoot?.querySelectorAll(css) ?? []]
    .some(element => element.textContent.includes(text))"""
_TARGETS = {
    "Home's tree painted (s)": 1,
    "Fetched by then (MB)": 1,
    "The running example painted (s)": 1,
    "Own data stepped through, from opening Data (s)": 4,
    "The slowest of ten later changes (s)": 0.3,
    "Fetched in all, kept for offline (MB)": 25,
}


def _until(page: Page, css: str, text: str, started: float) -> float:
    page.wait_for_function(_HAS, arg=[css, text], polling="raf")
    return time.perf_counter() - started


def _visit(browser: Browser, host: Host) -> list[float]:
    def opened(path: str) -> tuple[Page, float]:
        for context in browser.contexts:
            context.close()
        page = browser.new_page(viewport=SCREEN)
        host.sent.clear()
        started = time.perf_counter()
        page.goto(f"{host.url}/{path}", wait_until="commit")
        return page, started

    def megabytes() -> float:
        return sum(size for _, size in host.sent) / 1e6

    page, started = opened("")
    first_tree = [_until(page, ".drawing-label", "", started), megabytes()]
    page, started = opened("steps/?step=40")
    example = _until(page, ".node", "", started)
    page, started = opened("data/")
    page.locator("textarea").fill(_ROWS)
    own = _until(page, "[data-testid=player]", "rice", started)
    page.wait_for_selector("html[data-offline]", state="attached")
    changes = []
    for algorithm in ("PUF", "CUF*", "UF-growth", "Tube-P", "UApriori"):
        started = time.perf_counter()
        page.get_by_role("combobox", name="Algorithm").select_option(label=algorithm)
        changes.append(_until(page, "[data-testid=player] .name b", algorithm, started))
        # This includes the pause that the editor leaves for typing.
        started = time.perf_counter()
        page.locator("textarea").fill(_ROWS.replace("rice", f"rice{len(changes)}"))
        changes.append(_until(page, "[data-testid=player]", f"rice{len(changes)}", started))
    return [*first_tree, example, own, max(changes), megabytes()]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        print(f"Built in {command_seconds('site', '-o', folder, runs=1):.1f} s\n")
        with hosting(Path(folder)) as host:
            browser = launch(playwright)
            figures = map(median, zip(*(_visit(browser, host) for _ in range(_RUNS)), strict=True))
            rows = [
                (name, f"{figure:.2f}", f"{target:g}", verdict(figure <= target))
                for (name, target), figure in zip(_TARGETS.items(), figures, strict=True)
            ]
    print(table(("Median of three", "Measured", "Target", ""), rows))


if __name__ == "__main__":
    main()
