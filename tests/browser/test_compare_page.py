import csv
import os
import re
import sys
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.live import serving
from tests.oracle import AWKWARD_NAMES
from ufpm_core import read
from ufpm_core.generate import generate
from walkthroughs.calls import links

PHONE = {"width": 390, "height": 800}


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).first.click()
    return started.value.path().read_text(encoding="utf-8-sig", errors="replace")


def font_size(parts):
    return parts.first.evaluate("part => parseFloat(getComputedStyle(part).fontSize)")


def choose(page, name):
    page.get_by_role("radio", name=name).click()


def test_the_scoreboard_fits_a_projector(visit):
    page = visit("/compare")
    rows = page.locator(".ufpm-table.large tbody tr")
    expect(rows.locator("td:nth-child(2)")).to_have_text(["47", "41", "43", "38", "36"])
    expect(rows.locator("td:nth-child(3)")).to_have_text(["20"] * 5)
    totals = page.locator(".st-key-chart-candidates text[font-weight='600']")
    expect(totals).to_have_text(["47", "41", "43", "38", "36"])
    assert font_size(rows) >= 22
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")


def test_an_algorithm_that_cannot_run_is_marked(visit):
    rows = visit("/compare?algorithms=fp-growth,cufp&order=support").locator(".ufpm-table.large tbody tr")
    expect(rows).to_have_text([re.compile("FP-growthcertain data only"), re.compile("CUFP-growth202001212")])


def test_three_trees_follow_the_same_keys(visit):
    page = visit("/compare?view=trees&step=193")
    player = page.get_by_test_id("player")
    expect(player).to_have_attribute("data-step", "193")
    expect(player).to_be_in_viewport()
    page.keyboard.press("ArrowRight")
    expect(player.locator(".caption")).to_contain_text("Tube-P prunes it, while CUF* and Tube-S go on")
    titles = [f"{name}: {{e,d}}-projected tree" for name in ("CUF*", "Tube-S", "Tube-P")]
    expect(player.locator(".tree-pane h2")).to_have_text(titles)
    expect(player.locator(".tree-pane").last.locator(".node.dropped")).to_have_count(1)
    expect(player.locator(".unlike").first).to_be_visible()
    expect(player.locator(".controls")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("width", "height", "trees"), [(1366, 768, 3), (1366, 640, 3), (390, 844, 1)])
def test_no_tree_in_step_is_cropped(visit, width, height, trees):
    page = visit("/compare?view=trees&step=49", viewport={"width": width, "height": height})
    player = page.get_by_test_id("player")
    titles = player.locator(".tree-pane:visible h2")
    expect(titles).to_have_count(trees)
    if trees == 1:
        player.get_by_role("button", name="Tube-P").click()
    expect(titles.last).to_have_text("Tube-P: global tree")
    cropped = player.evaluate("""root => [...Array(root.dataset.steps - 49)].flatMap(() => {
        root.querySelector('[aria-label^="Forward one"]').click();
        return [...root.querySelectorAll(".cropped")].some(pane => pane.offsetWidth) ? root.dataset.step : [];
    })""")
    assert cropped == []
    expect(player.locator(".words")).to_contain_text("among 36 candidates")


def test_the_keys_are_the_players_after_a_click_on_the_view(visit):
    page = visit("/compare?trees=puf,tube-p")
    choose(page, "Trees in step")
    player = page.get_by_test_id("player")
    expect(player).to_contain_text("PUF and Tube-P")
    expect(player).to_be_in_viewport()
    for _ in range(5):
        page.keyboard.press("ArrowRight")
    expect(player).to_have_attribute("data-step", "6")
    page.keyboard.press("Space")
    expect(player).not_to_have_attribute("data-step", "6")
    expect(page).to_have_url(re.compile("view=trees"))
    page.go_back()
    expect(page.locator(".ufpm-table.large")).to_be_visible()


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
    expect(page).to_have_url(re.compile(r"/steps\?.*algorithm=tube-p.*step=\d+"))


def test_a_step_of_a_walkthrough_that_is_too_long_opens_its_projection(visit):
    word = links.encode(generate(40, 11, 9, 13, decimals=1))
    page = visit(f"/compare?view=why&data={word}&minsup=1&itemset=2,4,7&algorithms=cuf")
    page.get_by_role("button", name="See CUF’s step").click()
    expect(page.get_by_test_id("player").locator(".caption")).to_contain_text("{7,4,2}")
    expect(page).to_have_url(re.compile("only=7"))


def test_a_row_of_the_matrix_leads_to_why_and_back(visit):
    page = visit("/compare?view=candidates")
    choose(page, "Where they disagree (11)")
    first = page.locator(".matrix tbody tr").first
    expect(first).to_have_text("{a,b}1.344" + "✗ 2.7288" * 2 + "pruned at 1.344" * 3)
    assert len(download(page, "CSV").splitlines()) == 1 + 11
    first.get_by_role("button").press("Enter")
    expect(page.locator(".ufpm-headline")).to_contain_text("{a,b} has the expected support 1.344")
    expect(page).to_have_url(re.compile(r"view=why.*itemset=a,b"))
    page.go_back()
    expect(first).to_contain_text("{a,b}")


def test_back_overtakes_a_switch_of_view_that_is_on_its_way(visit, proxy):
    page = visit(f"{proxy.url}/compare")
    choose(page, "Candidates")
    expect(page.locator(".matrix")).to_be_visible()
    page.get_by_role("radio", name="Lattice").evaluate(
        "view => { view.click(); setTimeout(() => history.back(), 60); }"
    )
    expect(page.locator(".ufpm-table.large")).to_be_visible()
    expect(page).not_to_have_url(re.compile("view="))


def test_long_names_wrap_between_items_and_leave_the_bounds_in_sight(visit):
    names = [f"whole-wheat sourdough bread {letter}" for letter in "abcdef"]
    word = links.encode(read([dict.fromkeys(names, 0.9)] * 2))
    box = visit(f"/compare?view=candidates&data={word}&minsup=1").locator(".matrix > div")
    items = box.locator("tr").last.locator("span")
    expect(items).to_have_count(6)
    assert len(set(items.evaluate_all("all => all.map(item => item.offsetHeight)"))) == 1
    assert box.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_the_lattice_keeps_its_choices_and_leads_to_why(visit):
    page = visit("/compare?view=lattice&items=b,c,d,e")
    choose(page, "Tube-P")
    expect(page).to_have_url(re.compile("shown=tube-p"))
    page.reload()
    expect(page.get_by_text("The lattice as Tube-P leaves it")).to_be_visible()
    expect(page.get_by_text("false positive: 1")).to_be_visible()
    page.locator(".wide [data-choice='b,c,d,e']").click()
    expect(page.locator(".ufpm-headline")).to_contain_text("{b,c,d,e} has the expected support 1.70091704")
    box = page.get_by_role("textbox", name="Itemset")
    box.fill("bce")
    box.press("Enter")
    expect(page.locator(".ufpm-headline")).to_contain_text("{b,c,e} has")


def test_the_lattice_of_many_items_has_no_overlaps_on_a_phone(visit):
    word = links.encode(read([{f"item{n}": 0.9 for n in range(row, row + 7)} for row in range(0, 250, 5)]))
    items = ",".join(f"item{n}" for n in range(7))
    page = visit(f"/compare?view=lattice&data={word}&minsup=0.5&items={items}", viewport=PHONE)
    labels = page.locator(".narrow text", has_text=re.compile("^[A-G]+$"))
    expect(labels).to_have_count(127)
    boxes = labels.evaluate_all("all => all.map(label => label.getBoundingClientRect().toJSON())")
    assert all(box["height"] >= 11 and box["right"] <= PHONE["width"] for box in boxes)
    for one, two in combinations(boxes, 2):
        assert any(
            min(one[b], two[b]) <= max(one[a], two[a]) for a, b in (("left", "right"), ("top", "bottom"))
        )


def test_a_sweep_reads_its_range_in_minsups_unit_and_keeps_it(visit):
    page = visit("/compare?view=sweeps&minsup=20%25")
    expect(page.get_by_text("PUF falls from 43 to 35")).to_be_visible()
    page.get_by_role("textbox", name="minsup from").fill("5")
    page.get_by_role("textbox", name="to", exact=True).fill("50")
    minsups = [float(line["minsup"]) for line in csv.DictReader(download(page, "Sweep CSV").splitlines())]
    assert (min(minsups), max(minsups)) == (0.5, 5)
    box = page.get_by_role("textbox", name="minsup", exact=True)
    box.fill("3")
    box.press("Enter")
    expect(page.get_by_text("PUF falls from 43 to 35")).to_be_hidden()
    expect(page.get_by_role("textbox", name="minsup from")).to_have_value("5%")
    assert "minsup (%)" in download(page, "SVG")


def test_an_experiment_runs_only_when_asked_and_outlasts_a_reload(visit):
    page = visit("/compare?view=experiments&figure=5.38&size=full")
    run = page.get_by_role("button", name="Run", exact=True)
    run.click()
    page.reload()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled. There is no result.")).to_be_visible()
    choose(page, "Reduced size")
    page.get_by_role("textbox", name="minsup").fill("1%")
    run.click()
    claims = page.locator(".ufpm-table.wordy")
    expect(claims).to_contain_text("15 data sets at reduced size", timeout=120_000)
    assert font_size(claims.locator("tbody th")) > 21
    expect(page.get_by_text("minsup is 1% where the thesis has 0.05%")).to_be_visible()
    choose(page, "Scoreboard")
    expect(page.locator(".ufpm-table.large")).to_be_visible()
    page.go_back()
    page.reload()
    expect(claims).to_be_visible()
    assert len(download(page, "Runs CSV").splitlines()) == 1 + 15 * 3
    assert download(page, "PDF").startswith("%PDF")
    page.get_by_role("textbox", name="minsup").fill("1%%")
    run.click()
    expect(page.get_by_role("alert")).to_contain_text("not '1%%'")
    page.reload()
    expect(claims).to_be_visible()


def test_a_table_of_the_thesis_comes_with_its_chart_and_claims(visit):
    page = visit("/compare?view=experiments&figure=table-5.2&contenders=tube-s&threshold=1%25")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.locator(".ufpm-table.wordy")).to_contain_text("5.2.4, point 3", timeout=120_000)
    expect(page.locator(".ufpm-table:not(.wordy) tbody tr")).to_have_count(15)
    expect(page.locator(".ufpm-chart figcaption")).to_contain_text("Table 5.2 (reduced size)")


def test_awkward_names_stay_text(visit):
    word = links.encode(read([dict.fromkeys(AWKWARD_NAMES[:5], 0.9)] * 2))
    page = visit(f"/compare?view=why&data={word}&minsup=1&itemset=<b>,x:y")
    expect(page.locator(".ufpm-headline")).to_contain_text("{<b>,x:y} has the expected support 1.62")
    choose(page, "Lattice")
    expect(page.locator(".ufpm-chart p")).to_contain_text("is <b>.")


def test_under_a_base_path_with_bounds_that_are_edited_while_the_app_runs(visit, tmp_path):
    own = tmp_path / "own.py"
    own.write_text("from ufpm_core.rules import *\nOwn = Rule(lambda *values: item_cap(*values), carry_cap)")
    # The file changes after its check, and before any worker starts.
    start = """
import sys
from pathlib import Path
from ufpm_cli.main import main
from ufpm_core.bounds.loading import load_bounds

own = Path(sys.argv.pop(1))
load_bounds(own)
own.write_text(own.read_text().replace("item_cap(*values)", "(0, 0)"))
sys.exit(main())
"""
    settings = {**os.environ, "STREAMLIT_SERVER_BASE_URL_PATH": "lab"}
    with serving((sys.executable, "-c", start, str(own)), env=settings) as (url, _):
        page = visit(f"{url}/lab/compare?algorithms=own")
        [line] = csv.DictReader(download(page, "CSV").splitlines())
    assert (line["name"], line["candidates"], line["frequent"]) == ("Own", "43", "20")
