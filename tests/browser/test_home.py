import re

from playwright.sync_api import expect


def test_home_opens_on_a_tree_that_follows_a_handle(visit):
    home = visit("/").get_by_test_id("home")
    nodes = home.locator(".is-node").filter(visible=True)
    expect(nodes).to_have_count(8)
    expect(home).to_be_in_viewport(ratio=1)
    expect(nodes.filter(has_text="tea").first).to_contain_text("1.260.9")
    home.get_by_role("slider", name="milk in t2").press("Home")
    expect(nodes.filter(has_text="tea").first).to_contain_text("1.260.7")
    home.get_by_role("button", name="Paths").click()
    expect(nodes).to_have_count(18)


def test_each_user_has_one_way_in_and_back_returns(visit):
    page = visit("/")
    ways = page.locator(".home-way-in")
    expect(ways).to_have_text(["Start the course", "Step through", "Compare"])
    for number, address in enumerate((r"/learn\?lesson=worlds", "/steps", "/compare")):
        ways.nth(number).click()
        expect(page).to_have_url(re.compile(address))
        expect(ways).to_have_count(0)
        page.go_back()
