"""Time the Compare page, a sweep, an explanation and the default experiments.

Run from the top of the checkout: python -m benchmarks.comparing
"""

import statistics
import time
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from playwright.sync_api import Page, sync_playwright

from tests.live import SCREEN, launch, serving
from ufpm_core import fast
from ufpm_core.analysis import Grid, explain, run_experiments, spaced, sweep
from ufpm_core.generate import generate

VISITS = 5
# What shows that a view is there.
VIEWS = {
    "Trees in step": "[data-testid=player] .caption:not(:empty)",
    "Candidates": "[data-testid=stDataFrame] canvas",
    "Why this itemset?": ".st-key-chart-bounds .point",
    "Lattice": ".st-key-chart-lattice .point",
    "Sweeps": ".st-key-chart-orders .point",
}


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def report(what: str, taken: float, target: float | None = None) -> None:
    verdict = "" if target is None else f"  target {target:g} s: {'met' if taken <= target else 'MISSED'}"
    print(f"{what:<76}{taken:6.2f} s{verdict}", flush=True)


def visit(page: Page, url: str) -> dict[str, float]:
    """One new visitor with an empty cache, who comes from the home page and then opens each view."""

    def until(selector: str) -> None:
        # Playwright's own waiting backs off to half a second between looks.
        found = """selector => [document, ...[...document.querySelectorAll("[data-testid^=stBidi]")]
            .map(host => host.shadowRoot)].some(root => root?.querySelector(selector))"""
        page.wait_for_function(found, arg=selector, polling="raf")

    def settle() -> None:
        page.wait_for_selector("[data-test-script-state=notRunning]")
        page.wait_for_timeout(500)

    page.goto(url)
    link = page.get_by_test_id("stTopNavLink").filter(has_text="Compare")
    link.wait_for()
    settle()
    started = time.perf_counter()
    link.dispatch_event("click")
    until(".ufpm-table.large")
    taken = {"Scoreboard, the numbers": time.perf_counter() - started}
    until(".st-key-chart-sizes .point")
    taken["Scoreboard, with both charts"] = time.perf_counter() - started
    for view, selector in VIEWS.items():
        settle()
        started = time.perf_counter()
        page.get_by_role("radio", name=view).first.dispatch_event("click")
        until(selector)
        taken[view] = time.perf_counter() - started
    return taken


def time_the_page() -> None:
    with serving() as (url, _), sync_playwright() as playwright:
        browser, visits = launch(playwright), []
        for _ in range(VISITS):
            with browser.new_context(viewport=SCREEN) as context:
                visits.append(visit(context.new_page(), url))
    for what in visits[0]:
        median = statistics.median(taken[what] for taken in visits)
        report(f"Running example, click to paint, median of {VISITS}: {what}", median, 1)


def main() -> None:
    fast.warm_up()
    time_the_page()
    database, minsups = generate(10_000, items=100, length=12), spaced(Fraction(5), Fraction(100))
    what = "Sweep of minsup 5 to 100: 20 points, 5 algorithms, 10,000 transactions"
    report(what, seconds(partial(sweep, database, minsups)), 10)
    report(
        f"Default experiments: {len(Grid().settings())} data sets, 3 algorithms", seconds(run_experiments), 20
    )
    for transactions in (100_000, 1_000_000):
        work = partial(explain, generate(transactions), "250,500,750", "0.004%")
        report(f"Explanation of one itemset: 5 algorithms, {transactions:,} transactions", seconds(work))


if __name__ == "__main__":
    main()
