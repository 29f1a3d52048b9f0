"""A short look at the offline player and the site in Firefox, driven by Mozilla's own Marionette."""

import os
import shutil
import socket

import pytest
from marionette_driver import Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from ufpm_core import read
from walkthroughs import walk
from walkthroughs.calls import links
from walkthroughs.export import export

FIND = "const find = (css) => (document.querySelector('main').shadowRoot ?? document).querySelector(css);"


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Firefox on the PATH")
    folder = tmp_path_factory.mktemp("firefox")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    browser = Marionette(port=port, bin=program, headless=True, workspace=str(folder), gecko_log=str(folder))
    browser.start_session()
    yield browser
    browser.quit(in_app=False)
    browser.cleanup()


def until(firefox, expression):
    return Wait(firefox, timeout=90).until(lambda _: firefox.execute_script(f"{FIND} return {expression}"))


def steps_and_is_legible(firefox, step):
    until(firefox, f"find('[data-step=\"{step}\"]') !== null")
    firefox.actions.sequence("key", "keyboard").key_down(Keys.ARROW_RIGHT).key_up(Keys.ARROW_RIGHT).perform()
    until(firefox, f"find('[data-step=\"{step + 1}\"]') !== null")
    fills = "['.body', '.values text'].map(part => getComputedStyle(find('.node.changed ' + part)).fill)"
    assert until(firefox, fills) == ["rgb(255, 239, 199)", "rgb(27, 35, 48)"]


def test_the_offline_player_and_the_site(firefox, site_url, tmp_path):
    file = tmp_path / "player.html"
    file.write_bytes(export(walk(), "html", step=14).content())
    firefox.navigate(file.as_uri())
    steps_and_is_legible(firefox, 14)

    data = read([{"tea": 0.9, "milk": 0.8}, {"tea": 0.7}])
    first_node = next(n for n, step in enumerate(walk(data, 0.5).steps) if step.chapter == "Build") + 1
    firefox.navigate(f"{site_url}/steps?data={links.encode(data)}&minsup=0.5&step={first_node}")
    steps_and_is_legible(firefox, first_node)
    until(firefox, "document.documentElement.hasAttribute('data-offline')")
