import re

from playwright.sync_api import expect


def test_the_first_screen_has_the_running_example_and_one_click_grows_its_tree(visit):
    page = visit("/")
    player = page.get_by_test_id("player")
    expect(player).to_contain_text("Table 3.3")
    expect(player).to_contain_text("minsup 2")
    expect(player.locator(".controls")).to_be_in_viewport(ratio=1)
    for _ in range(2):
        page.get_by_role("button", name="Watch a tree grow").click()
        expect(player.locator(".speech")).to_contain_text("0.38 × 0.44")
        expect(player.locator(".node:not(.absent)").nth(2)).to_be_visible()
        page.keyboard.press("End")


def test_each_way_in_leads_to_a_page(visit):
    page = visit("/")
    expect(page.get_by_test_id("player")).to_be_visible()
    for who in ("Learn", "Teach", "Compare"):
        column = page.get_by_test_id("stColumn").filter(has=page.get_by_role("heading", name=who))
        expect(column.get_by_role("link").nth(1)).to_be_visible()
    page.get_by_role("link", name="Take the short course").click()
    page.get_by_role("button", name="Start the course").click()
    expect(page).to_have_url(re.compile("lesson=worlds"))
