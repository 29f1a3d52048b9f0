"""The player's own parts, in its one-file page: the map, terms, errata, node-links and keys."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.editing import accessibility_faults
from walkthroughs import walk
from walkthroughs.browser import standalone_html
from walkthroughs.compare.together import walk_together
from walkthroughs.steps.text.glossary import GLOSSARY

CONTROLS = """<select aria-label="Outside"><option>first<option>final</select><input aria-label="Text">
<button role="radio" aria-checked="true" onclick="this.textContent += '!'">View</button><main"""
LINK_ENDS = """player => {
  const {left} = player.querySelector(".tree").getBoundingClientRect();
  const on = (path, length) => path.getPointAtLength(length).matrixTransform(path.getScreenCTM());
  const at = (selector, x, y) => document.elementFromPoint(x, y).closest(selector);
  return [...player.querySelector(".links").querySelectorAll("path:not(.head)")].map((path) => {
    const [start, end] = [on(path, 0), on(path, path.getTotalLength())];
    const [row, node] = [at("tr", left - 5, start.y), at(".node", end.x + 6, end.y + 4)];
    return [row.cells[0].textContent, node.querySelector(".item").textContent];
  });
}"""


@pytest.fixture
def play(new_page):
    def open_player(walkthrough, step=1, around="<main", **options):
        page = new_page(reduced_motion="reduce", **options)
        page.set_content(standalone_html(walkthrough, step).replace("<main", around, 1))
        player = page.get_by_test_id("player")
        expect(player).to_have_attribute("data-step", str(step))
        return page, player

    return open_player


def test_the_map_says_where_mining_is_and_goes_there(play):
    _, player = play(walk(), 120)
    recursion = player.get_by_role("navigation", name="Recursion")
    expect(recursion.locator("button.here")).to_have_text(["f", "e", "d"])
    expect(recursion.get_by_role("button", name="{f,a}: pruned")).to_be_visible()
    recursion.get_by_role("button", name="{d}: to come").click()
    expect(player.locator(".caption")).to_contain_text("Project on d")
    recursion.get_by_role("button", name="{f}: done").click()
    recursion.get_by_role("button", name="{f,a}: to come").click()
    expect(player.locator(".caption")).to_have_text("{f,a} cannot be frequent.")


def test_each_header_row_links_to_a_node_of_its_item(play):
    walkthrough = walk("example:han", algorithm="fp-growth")
    built = next(number for number, step in enumerate(walkthrough.steps, 1) if "complete" in step.caption)
    _, player = play(walkthrough, built)
    assert player.evaluate(LINK_ENDS) == [[item, item] for item in "fcabmp"]
    expect(player.locator(".links").last.locator("g")).to_have_count(11 - 6)


def test_a_term_explains_itself_and_the_picture_shows_the_item_in_hand(play):
    page, player = play(walk(), 15)
    expect(player.locator(".picture .is-member .bound-name").last).to_have_text("e")
    player.get_by_role("button", name="item cap", exact=True).click()
    expect(player.locator(".card")).to_contain_text(next(t.meaning for t in GLOSSARY if t.name == "Item cap"))
    page.keyboard.press("Escape")
    expect(player.locator(".card")).to_be_hidden()


def test_errata_can_be_switched_off_and_an_audience_must_ask_for_them(play):
    page, player = play(walk(), len(walk().steps))
    note = player.locator(".note")
    expect(note).to_contain_text("39 candidates")
    page.keyboard.press("F")
    expect(player).to_contain_class("presenting")
    expect(note).to_have_text("Show erratum")
    note.get_by_role("button").click()
    expect(note).to_contain_text("39 candidates")
    note.get_by_role("button", name="Hide errata").click()
    page.keyboard.press("f")
    expect(note).to_have_text("Show erratum")


def test_a_clicked_control_gives_the_keys_back_and_one_reached_by_tab_keeps_them(play):
    page, player = play(walk(), around=CONTROLS)
    page.get_by_role("radio").click()
    for _ in range(5):
        page.keyboard.press("ArrowRight")
    expect(player).to_have_attribute("data-step", "6")
    for control in (
        page.get_by_role("radio"),
        page.get_by_label("Outside"),
        player.get_by_label("Autoplay speed"),
    ):
        control.dispatch_event("pointerdown")
        control.focus()
        page.keyboard.press(" ")
        expect(player.get_by_role("button", name="Pause")).to_be_visible()
        page.keyboard.press(" ")
    expect(page.get_by_role("radio")).to_have_text("View!")
    page.get_by_label("Text").click()
    page.keyboard.type("F f")
    page.keyboard.press("Tab")
    page.keyboard.press(" ")
    expect(page.get_by_label("Text")).to_have_value("F f")
    expect(page.get_by_role("radio")).to_have_text("View!!")
    expect(player).not_to_contain_class("presenting")


def test_what_does_not_fit_a_phone_is_under_more(play):
    _, player = play(walk(), 120, viewport={"width": 390, "height": 780})
    expect(player.locator(".code")).to_be_hidden()
    player.get_by_role("button", name="More").click()
    expect(player.locator(".code [aria-current]").first).to_be_visible()
    expect(player.get_by_role("heading", name=re.compile("^Candidates"))).to_be_visible()


def test_trees_in_step_lead_to_their_differences(play):
    _, player = play(walk_together(algorithms=["cuf", "tube-p"]))
    player.get_by_role("button", name="First node that differs: step 11").click()
    expect(player.locator(".node.differs")).to_have_count(2)
    player.get_by_role("button", name="First verdict that differs").click()
    expect(player.locator(".caption")).to_contain_text("They part at")
    expect(player.get_by_role("button", name="Next verdict that differs")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_serious_fault_of_accessibility(play, scheme):
    page, player = play(walk(), color_scheme=scheme)
    for step in (39, 120, len(walk().steps)):
        player.get_by_role("slider").fill(str(step))
        assert accessibility_faults(page) == []
