import re

from playwright.sync_api import expect

from tests.oracle import AWKWARD_NAMES
from ufpm_core import read
from walkthroughs.calls import links


def choose(page, name):
    page.get_by_role("radio", name=name).click()


def test_the_scoreboard_fits_a_projector(visit):
    page = visit("/compare")
    rows = page.locator(".ufpm-table.large tbody tr")
    expect(rows.locator("td:nth-child(2)")).to_have_text(["47", "41", "43", "38", "36"])
    expect(rows.locator("td:nth-child(3)")).to_have_text(["20"] * 5)
    expect(page.locator(".st-key-chart-candidates .annotation")).to_have_text(["47", "41", "43", "38", "36"])
    assert rows.first.evaluate("row => parseFloat(getComputedStyle(row).fontSize)") >= 22
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")


def test_an_algorithm_that_cannot_run_is_marked(visit):
    rows = visit("/compare?algorithms=fp-growth,cufp&order=support").locator(".ufpm-table.large tbody tr")
    expect(rows).to_have_text([re.compile("FP-growthcertain data only"), re.compile("CUFP-growth202001212")])


def test_three_trees_follow_the_same_keys(visit):
    page = visit("/compare?view=trees&step=193")
    player = page.get_by_test_id("player")
    expect(player).to_have_attribute("data-step", "193")
    page.keyboard.press("ArrowRight")
    expect(player.locator(".caption")).to_contain_text("Tube-P prunes it, while CUF* and Tube-S go on")
    titles = [f"{name}: {{e,d}}-projected tree" for name in ("CUF*", "Tube-S", "Tube-P")]
    expect(player.locator(".tree-pane h2")).to_have_text(titles)
    expect(player.locator(".tree-pane").last.locator(".node.dropped")).to_have_count(1)
    expect(player.locator(".unlike").first).to_be_visible()
    expect(player.locator(".cropped")).to_have_count(0)
    expect(player.locator(".controls")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Home")
    steps = int(player.get_attribute("data-steps"))
    player.evaluate(
        "(root, steps) => { while (--steps) root.querySelector('[aria-label^=\"Forward one\"]').click(); }",
        steps,
    )
    expect(player).to_have_attribute("data-step", str(steps))
    expect(player.locator(".caption")).to_contain_text("among 36 candidates")


def test_why_jumps_to_the_step_that_pruned_the_shorter_itemset(visit):
    page = visit("/compare?view=why")
    expect(page.locator(".ufpm-headline")).to_contain_text("1.70091704")
    box = page.get_by_role("textbox", name="Itemset")
    box.fill("a, z")
    box.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("no item 'z'")
    expect(box).to_have_value("a, z")
    box.fill("a,c,d,e")
    box.press("Enter")
    expect(page.locator(".ufpm-verdict").last).to_contain_text("prunes the shorter {e,d,a}")
    page.get_by_role("button", name="See Tube-P’s step").click()
    expect(page.get_by_test_id("player").locator(".caption")).to_contain_text("{e,d,a} cannot be frequent")
    expect(page).to_have_url(re.compile(r"/steps\?algorithm=tube-p&step=\d+"))


def test_a_cell_of_the_matrix_leads_to_why(visit):
    page = visit("/compare?view=candidates")
    choose(page, "Where they disagree (11)")
    expect(page.get_by_test_id("glide-cell-0-0")).to_have_text("{a,b}")
    page.locator(".dvn-scroller").hover(position={"x": 290, "y": 50})
    page.locator(".dvn-scroller").click(position={"x": 300, "y": 50}, delay=100)
    expect(page.locator(".ufpm-headline")).to_contain_text("{a,b} has the expected support 1.344")
    expect(page).to_have_url(re.compile(r"view=why&itemset=a,b"))
    choose(page, "Candidates")
    expect(page.get_by_test_id("glide-cell-0-0")).to_have_text("{a,b}")


def test_the_lattice_and_the_sweeps(visit):
    page = visit("/compare?view=lattice")
    choose(page, "Tube-P")
    expect(page.get_by_text("false positive: 16")).to_be_visible()
    choose(page, "Sweeps")
    expect(page.get_by_text("PUF falls from 43 to 35")).to_be_visible()
    expect(page).to_have_url(re.compile(r"view=sweeps"))


def test_experiments_can_be_cancelled_and_run_again(visit):
    page = visit("/compare?view=experiments")
    page.get_by_role("button", name="Run", exact=True).click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled. There is no result.")).to_be_visible()
    box = page.get_by_role("textbox", name="minsup")
    box.fill("3%")
    box.press("Enter")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.locator(".ufpm-table.claims")).to_contain_text("measured on 20 data sets", timeout=90_000)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert len(download.value.path().read_text().splitlines()) == 1 + 20 * 3


def test_awkward_names_stay_text(visit):
    word = links.encode(read([dict.fromkeys(AWKWARD_NAMES[:5], 0.9)] * 2))
    page = visit(f"/compare?view=why&data={word}&minsup=1&itemset=<b>,x:y")
    expect(page.locator(".ufpm-headline")).to_contain_text("{<b>,x:y} has the expected support 1.62")
    choose(page, "Lattice")
    expect(page.locator(".ufpm-aside")).to_contain_text("is <b>.")
