"""Time pages in a real browser."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from benchmarks.timing import warm_caches
from tests.live import launch, serving

_WARMING_SECONDS = 5  # for the server's own imports
# "outer >> inner" looks for inner only in the components within outer.
_IS_THERE = """selector => {
  const [inner, outer = ""] = selector.split(">>").reverse();
  const components = [...document.querySelectorAll(`${outer} [data-testid^=stBidi]`)];
  const roots = [!outer && document, ...components.map(host => host.shadowRoot)];
  return roots.some(root => root && root.querySelector(inner));
}"""


@contextmanager
def app_and_browser() -> Iterator[tuple[str, Browser]]:
    warm_caches()
    with serving(stdout=subprocess.DEVNULL) as (url, _), sync_playwright() as playwright:
        time.sleep(_WARMING_SECONDS)
        yield url, launch(playwright)


def until(page: Page, selector: str) -> None:
    """Playwright's own waiting backs off to half a second between looks."""
    page.wait_for_function(_IS_THERE, arg=selector, polling="raf")


def click_until(page: Page, target: Locator, *selectors: str, at_rest: bool = True) -> list[float]:
    """The seconds from a click until each selector, in turn, is found."""
    target.wait_for()
    if at_rest:
        page.wait_for_selector("[data-test-script-state=notRunning]")
    page.wait_for_timeout(500)
    started, taken = time.perf_counter(), []
    target.dispatch_event("click")
    for selector in selectors:
        until(page, selector)
        taken.append(time.perf_counter() - started)
    return taken


def load_until(page: Page, url: str, selector: str) -> float:
    started = time.perf_counter()
    page.goto(url, wait_until="commit")
    until(page, selector)
    return time.perf_counter() - started
