"""Each part of Streamlit's private markup that streamlit.js and page.css name is still there."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import ufpm_ui
import walkthroughs

TABLET = {"width": 800, "height": 800}
PHONE = {"width": 390, "height": 800}
PRIVATE = re.compile(r'\.st[A-Z]|testid="?st|data-test-|div:has')


def test_every_part_is_where_the_scripts_look_for_it(visit):
    page = visit("/steps", viewport=PHONE)
    expect(page.get_by_test_id("player")).to_be_visible()
    markup = page.evaluate("async () => (await import('/ufpm_ui/browser/streamlit.js')).MARKUP")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    page.get_by_test_id("stExpandSidebarButton").click()
    dialog, top, folded = (markup.pop(part) for part in ("closeDialog", "topLink", "foldedLink"))
    for part, selector in markup.items():
        expect(page.locator(selector).first, part).to_be_attached()
    page.set_viewport_size(TABLET)
    expect(page.locator(top).first).to_be_visible()
    page.get_by_text(re.compile(r"^\d more$")).first.click()
    page.locator(folded).last.click()
    expect(page).to_have_title(re.compile("^Reference"))
    expect(page.locator(folded)).to_have_count(0)
    # Any dialog of Streamlit's own has the frame of the one about the connection.
    page.evaluate("history.pushState(null, '', '/no-such-page'); location.reload()")
    expect(page.locator(dialog)).to_be_attached()


def test_every_rule_of_the_style_sheet_finds_its_part(visit):
    css = re.sub(r"/\*.*?\*/", "", (Path(ufpm_ui.__file__).parent / "assets/page.css").read_text("utf-8"))
    selectors = [selector.strip() for selector in re.findall(r"([^{}]+)\{", css) if PRIVATE.search(selector)]
    lost = {part for selector in selectors for part in re.split(r", (?![^(]*\))", selector)}
    page = visit("/compare")

    def strike_out_once_there_is(last):
        expect(page.locator(last).first).to_be_attached(timeout=90_000)
        lost.intersection_update(
            page.evaluate("all => all.filter(one => !document.querySelector(one))", [*lost])
        )

    strike_out_once_there_is('[class*="st-key-chart-"] [class*="st-key-files-"]')
    page.get_by_role("radio", name="Sweeps").click()
    strike_out_once_there_is(".xtick")
    page.get_by_role("link", name="Large files").click()
    page.get_by_role("button", name="Mine", exact=True).click()
    strike_out_once_there_is(".st-key-large-downloads")
    assert selectors
    assert lost == set()


@pytest.mark.parametrize("package", [ufpm_ui, walkthroughs], ids=lambda package: package.__name__)
def test_no_other_script_knows_the_markup(package):
    signs = (".st-key", "testid=st", 'testid="st', "data-test-", ".stApp", ".stMain")
    scripts = [path for path in Path(package.__file__).parent.rglob("*.js") if path.name != "streamlit.js"]
    assert scripts
    assert [(path.name, sign) for path in scripts for sign in signs if sign in path.read_text("utf-8")] == []
