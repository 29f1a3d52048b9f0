"""What a room full of students relies on."""

from urllib.parse import urlsplit

import psutil
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.live import serving


def test_the_server_keeps_to_loopback_and_a_loaded_player_outlives_it(new_page):
    page = new_page()
    with serving() as (url, server):
        page.goto(f"{url}/steps?step=20")
        player = page.get_by_test_id("player")
        expect(player).to_have_attribute("data-step", "20")
        sockets = psutil.Process(server.pid).net_connections()
        assert {tuple(socket.laddr) for socket in sockets} == {("127.0.0.1", urlsplit(url).port)}
    # Streamlit has now had the time to notice, and to put up whatever it shows.
    page.wait_for_timeout(8000)
    page.keyboard.press("PageDown")
    player.get_by_role("button", name="Forward one step").click(timeout=3000)
    expect(player).to_have_attribute("data-step", "22")


def test_a_clicker_turns_pages_again_once_the_server_is_back(new_page):
    page = new_page()
    with serving() as (url, _):
        page.goto(f"{url}/learn?lesson=tube-s")
        lesson = page.get_by_test_id("lesson")
        expect(lesson).to_have_attribute("data-part", "tube-s/bound")
    # These go on past the part that was fetched ahead.
    for _ in range(7):
        page.keyboard.press("PageDown")
    with serving(port=urlsplit(url).port):
        expect(lesson).to_have_attribute("data-part", "tube-s/tree", timeout=90_000)
        expect(lesson).to_have_attribute("data-step", "2")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_serious_accessibility_fault_in_the_player(visit, scheme):
    page = visit("/steps", color_scheme=scheme)
    player = page.get_by_test_id("player")
    for step in ("6", "52", "102", "305", "328"):
        player.get_by_role("slider").fill(step)
        report = Axe().run(page, ".st-key-component-steps").response
        assert [
            (fault["id"], [node["html"][:120] for node in fault["nodes"][:3]])
            for fault in report["violations"]
            if fault["impact"] in ("serious", "critical")
        ] == []


def test_a_phone_steps_without_scrolling(visit):
    page = visit("/steps?step=52", viewport={"width": 390, "height": 800})
    player = page.get_by_test_id("player")
    expect(player).to_have_attribute("data-step", "52")
    assert player.evaluate("player => player.scrollWidth <= player.clientWidth && player.clientWidth < 390")
    for part in (player.locator(".caption"), player.get_by_role("button", name="Forward one step")):
        expect(part).to_be_in_viewport(ratio=1)


def test_an_address_cannot_name_a_file_of_the_server(visit):
    page = visit("/steps?data=README.md")
    expect(page.get_by_role("alert").filter(has_text="damaged")).to_be_visible()
