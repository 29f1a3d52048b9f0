"""The offline player and the Export menu."""

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.files import download
from tests.oracle import AWKWARD_NAMES
from walkthroughs import walk
from walkthroughs.export import export


def open_offline(new_page, path):
    page, requests = new_page(offline=True), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    expect(page.get_by_test_id("player")).to_be_visible()
    assert requests == [path.as_uri()]
    return page, page.get_by_test_id("player")


def press(page, key):
    """Inside the player, which heeds keys from elsewhere only once it has been painted."""
    page.get_by_role("slider", name="Step").press(key)


def test_the_offline_player_steps_and_asks_with_no_network(new_page, tmp_path):
    walkthrough, path = walk(algorithm="puf"), tmp_path / "puf.html"
    path.write_bytes(export(walkthrough, "html", 13).content())
    assert path.stat().st_size < 1_000_000
    page, player = open_offline(new_page, path)
    press(page, "ArrowRight")
    expect(player.locator(".caption")).to_have_text(walkthrough.steps[13].caption)
    page.get_by_role("button", name="Predict", exact=True).click()
    page.keyboard.press("ArrowRight")
    page.get_by_role("textbox", name="Answer").fill("0.61*0.44")
    page.keyboard.press("Enter")
    expect(player.locator(".outcome.right")).to_contain_text("0.2684")


def test_a_range_of_steps_plays_offline_with_awkward_names(new_page, tmp_path):
    walkthrough, path = walk([dict.fromkeys(AWKWARD_NAMES, 0.9)] * 2, 1.7), tmp_path / "names.html"
    (built,) = export(walkthrough, "svg").numbers
    path.write_bytes(export(walkthrough, "html", steps=(built - 2, built)).content())
    page, player = open_offline(new_page, path)
    press(page, "End")
    expect(player).to_have_attribute("data-step", "3")
    assert set(AWKWARD_NAMES) <= set(player.locator("[data-node] text").all_text_contents())


def test_the_export_menu_gives_slides_and_the_step_on_screen(visit, tmp_path):
    page, walkthrough = visit("/steps?algorithm=puf&step=14"), walk(algorithm="puf")
    expect(page.get_by_test_id("player")).to_have_attribute("data-step", "14")
    press(page, "ArrowRight")
    page.get_by_role("button", name="Export").click()
    slides = len(export(walkthrough, "pdf").numbers)
    assert len(PdfReader(download(page, f"Download {slides} slides", tmp_path)).pages) == slides
    page.get_by_role("radio", name="One step").click()
    picture = download(page, "Download step 15", tmp_path)
    assert picture.read_bytes() == export(walkthrough, "svg", 15).content()
    page.get_by_role("radio", name="Player").click()
    player = download(page, "Download the player", tmp_path)
    assert player.read_bytes() == export(walkthrough, "html").content()
    expect(page.get_by_test_id("player")).to_have_attribute("data-step", "15")


def test_a_number_typed_just_before_the_click_counts_and_cancel_leaves_the_button(visit, tmp_path):
    page, walkthrough, held = visit("/steps?algorithm=puf"), walk(algorithm="puf"), []
    expect(page.get_by_test_id("player")).to_have_attribute("data-step", "1")
    # No answer about the form ever comes, as on a very slow connection.
    page.route("**/export.plan*", lambda route: held.append(route))
    page.get_by_role("button", name="Export").click()
    page.get_by_role("radio", name="Tree alone").click()
    page.get_by_role("combobox", name="Format").select_option("svg")
    page.get_by_role("spinbutton", name="Step", exact=True).fill("9999")
    page.get_by_role("button", name="Download").click()
    expect(page.get_by_role("alert")).to_contain_text("There is no step 9999")
    page.get_by_role("spinbutton", name="Step", exact=True).fill("40")
    page.route("**/export.file*", lambda route: held.append(route), times=1)
    page.get_by_role("button", name="Download").click()
    page.get_by_role("button", name="Cancel").click()
    tree = download(page, "Download", tmp_path)
    assert tree.name == "puf-tree-40.svg"
    assert tree.read_bytes() == export(walkthrough, "svg", 40, tree_only=True).content()
