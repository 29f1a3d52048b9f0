import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from tests.oracle import AWKWARD_NAMES
from ufpm_core import mine

LAB = Path(__file__).parent.parent / "notebooks" / "write-a-bound.ipynb"


@pytest.fixture(scope="module")
def outputs():
    """What each code cell shows, by its source."""
    notebook = NotebookClient(nbformat.read(LAB, 4), timeout=120).execute()
    return {cell.source: cell.outputs[-1].data for cell in notebook.cells if cell.get("outputs")}


def shown(outputs, source, kind="text/plain"):
    (data,) = (data for cell, data in outputs.items() if source in cell)
    return data[kind]


def test_the_lab_stores_no_output_and_its_rule_is_short():
    cells = [cell for cell in nbformat.read(LAB, 4).cells if cell.cell_type == "code"]
    assert not any(cell.outputs or cell.execution_count for cell in cells)
    (rule,) = (cell.source for cell in cells if "my_rule = " in cell.source)
    assert len(rule.splitlines()) < 20


def test_the_lab_turns_out_as_its_text_says(outputs):
    rows = [line.split() for line in shown(outputs, "pd.DataFrame").splitlines()[1:]]
    assert {int(own) < int(tube) for _, own, tube in rows if own != tube} == {True, False}
    assert rows[0][2] == "36"
    assert shown(outputs, "check_rule(my_rule)").startswith("No frequent itemset was lost")
    refuted = shown(outputs, "check_rule(greedy_rule)")
    assert refuted.startswith("Not sound")
    assert len(re.findall(r"\b[a-f]:\d", refuted)) == 2


def test_the_outputs_work_in_a_browser(outputs, new_page):
    page = new_page()
    page.set_content(
        shown(outputs, "import Rule", "text/html") + shown(outputs, "walk(case.data", "text/html")
    )
    expect(page.get_by_role("row", name="{c,d,e} 2.89891")).to_be_visible()
    player = page.frame_locator("iframe").get_by_test_id("player")
    player.locator(".caption").click()
    page.keyboard.press("ArrowRight")
    expect(player).to_have_attribute("data-step", "2")
    player.get_by_role("button", name="Mine").click()
    expect(player.locator(".node:not(.absent)").filter(has_text="0.5").first).to_be_visible()


def test_a_result_table_keeps_names_as_text_and_says_when_it_is_cut(new_page):
    page = new_page()
    page.set_content(mine([dict.fromkeys(AWKWARD_NAMES, 1)], 1)._repr_html_())
    cells = page.locator("td:first-child").all_inner_texts()
    assert len(cells) == 50
    assert set(cells[: len(AWKWARD_NAMES)]) == {f"{{{name}}}" for name in AWKWARD_NAMES}
    expect(page.locator("body")).to_contain_text("frequent itemsets 255")
    expect(page.locator("body")).to_contain_text("the first 50")


def test_an_empty_result_has_a_table_too():
    assert "frequent itemsets 0" in mine("example:thesis", 10)._repr_html_()
