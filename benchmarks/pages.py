"""Time every page and every view of Compare on the running example, in a browser. Prints Markdown.

    python -m benchmarks.pages

Each visit is by a new visitor with an empty browser cache, who opens the home page and then clicks on.
"""

from statistics import median

from playwright.sync_api import Page

from benchmarks.browsing import app_and_browser, click_until, load_until
from benchmarks.timing import table
from tests.live import SCREEN

VISITS = 3
CAPTION = ".caption:not(:empty)"
# What shows that a page or a view is there. None of it is on the one before.
PAGES = {
    "Reference": ".reference-formulas",
    "Step through": CAPTION,
    "Lessons": ".lesson-overview",
    "Practice": CAPTION,
    "Large files": ".st-key-mine button",
    "Data": ".itemsets-pane td",
    "Worksheets": "img[alt^=Worksheet]",
}
VIEWS = {
    "Trees in step": CAPTION,
    "Candidates": ".st-key-compare-matrix >> td",
    "Why this itemset?": ".st-key-chart-bounds >> svg",
    "Lattice": ".st-key-chart-lattice >> svg",
    "Sweeps": ".st-key-chart-orders >> svg",
}


def visit(page: Page, url: str) -> dict[str, float]:
    taken = {"Home, from the address": load_until(page, url, "[data-testid=home] .drawing-label")}
    links = page.get_by_test_id("stTopNavLink")
    for name, selector in PAGES.items():
        [taken[name]] = click_until(page, links.filter(has_text=name), selector)
    taken["Compare: the scoreboard’s numbers"], taken["Compare: with both charts"] = click_until(
        page, links.filter(has_text="Compare"), ".ufpm-table.large", ".st-key-chart-false-positives >> svg"
    )
    for view, selector in VIEWS.items():
        [taken[f"Compare: {view}"]] = click_until(page, page.get_by_role("radio", name=view).first, selector)
    return taken


def main() -> None:
    with app_and_browser() as (url, browser):
        visits = []
        for _ in range(VISITS):
            with browser.new_context(viewport=SCREEN) as context:
                visits.append(visit(context.new_page(), url))
    first, *later = visits
    rows = ((what, f"{first[what]:.2f} s", f"{median(v[what] for v in later):.2f} s") for what in first)
    print(table(("Page", "The server’s first visitor", "Later visitors"), rows))


if __name__ == "__main__":
    main()
