"""What a visitor does with data, and sees of it."""

import re
from urllib.parse import parse_qs, urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Locator, Page, expect

from ufpm_core import InputError
from ufpm_core.formats import read_content
from walkthroughs.calls import links

PAGES = {"Step through": "steps", "Data": "data", "Compare": "compare", "Large files": "large"}


def box(page: Page) -> Locator:
    return page.get_by_role("textbox", name="Transactions", exact=True)


def cell(page, item, transaction):
    return page.get_by_role("textbox", name=f"{item} in {transaction}", exact=True)


def player(page):
    return page.get_by_test_id("player")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def menu(page: Page, name: str) -> Locator:
    return page.get_by_role("combobox", name=name, exact=True)


def chosen(page, name="Data"):
    return menu(page, name).locator("option:checked")


def recent(page):
    return menu(page, "Data").locator("optgroup[label=Recent] option")


def pick(page: Page, label: str | re.Pattern[str], name: str = "Data") -> None:
    option = menu(page, name).locator("option", has_text=label).first
    menu(page, name).select_option(option.get_attribute("value"))


def set_minsup(page, text):
    page.get_by_role("textbox", name="minsup").fill(text)
    page.keyboard.press("Enter")


def upload(page, name, content):
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


def page_link(page, title):
    return page.get_by_test_id("stTopNavLink").filter(has_text=re.compile(f"^{title}$"))


def go(page, title):
    page_link(page, title).click()
    arrived(page, title)


def arrived(page, title):
    expect(page).to_have_title(f"{title} – UFPM Lab")
    own = {"Data": box(page), "Step through": menu(page, "Go to a thesis figure")}
    for name, part in own.items():
        expect(part).to_have_count(int(name == title))


def second_tab(page, title):
    with page.context.expect_page() as opened:
        page_link(page, title).click(button="middle")
    opened.value.bring_to_front()
    arrived(opened.value, title)
    return opened.value


def accessibility_faults(page, within=None):
    found = Axe().run(page, within).response["violations"]
    return [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")]


def query(url):
    return {name: values[0] for name, values in parse_qs(urlsplit(url).query).items()}


def wait_for_data(page, text):
    """Until the address names these transactions."""
    rows = list(read_content(text).database.rows())

    def names_them(url):
        try:
            return list(links.decode(query(url).get("data", "")).rows()) == rows
        except InputError:
            return False

    page.wait_for_url(names_them, wait_until="commit")
