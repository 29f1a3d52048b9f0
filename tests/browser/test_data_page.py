"""The data editor, over a network with a round trip of 100 ms."""

import gzip
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.editing import (
    box,
    cell,
    chosen,
    go,
    menu,
    pick,
    player,
    press,
    query,
    set_minsup,
    upload,
    wait_for_data,
)
from ufpm_core import read

TABLE = "tid\ttea\tmilk\nT100\t0,9\t0,8\nT200\t0,7\t0,6\nT300\t0,8\t"


@pytest.fixture
def page(visit, proxy):
    page = visit(f"{proxy.url}/data")
    expect(player(page)).to_be_visible()
    return page


def itemsets(page, count):
    expect(page.get_by_role("heading", name=re.compile(f"^{count} frequent itemsets?$"))).to_be_visible()


def test_paste_a_table_edit_a_cell_and_share_the_step(page, visit):
    box(page).fill(TABLE)
    expect(page.get_by_text("Read 3 transactions and 2 items as a wide table.")).to_be_visible()
    itemsets(page, 1)
    expect(player(page)).to_contain_text("milk")
    player(page).get_by_role("button", name="Build").click()
    building = player(page).get_attribute("data-step")
    page.keyboard.press("ArrowRight")
    expect(player(page)).not_to_have_attribute("data-step", building)
    step = player(page).get_attribute("data-step")

    cell(page, "tea", "T200").fill("0,75")
    page.keyboard.press("ArrowUp")  # the grid's key, while the grid has the focus
    expect(cell(page, "tea", "T100")).to_be_focused()
    press(page, "Copy link")
    link = page.get_by_role("textbox", name="Link to this step").input_value()
    assert query(link)["data"].startswith("2.")
    shared = player(visit(link))
    expect(shared).to_have_attribute("data-step", step)
    expect(shared).to_contain_text("0.75")
    expect(shared).to_contain_text("T200")

    page.reload()
    expect(box(page)).to_have_value(re.compile(r"T200: \{milk:0.6 tea:0.75\}"))
    expect(player(page)).to_have_attribute("data-step", step)


def test_the_grid_takes_new_items_and_rows_and_names_a_bad_cell(page):
    box(page).fill("a:0.5")
    page.get_by_role("textbox", name="Add an item").fill("<b> x")
    page.keyboard.press("Enter")
    page.keyboard.type("1.2")
    problem = page.get_by_role("alert").filter(has_text="Row 1: the probability of '<b> x' is '1.2'")
    expect(problem).to_be_visible()
    page.reload()
    expect(problem).to_be_visible()
    expect(cell(page, "<b> x", "t1")).to_have_value("1.2")
    cell(page, "<b> x", "t1").fill("40%")
    page.keyboard.press("Enter")
    page.keyboard.type("1")
    cell(page, "a", "t3").fill("0.25")
    wait_for_data(page, 'a:0.5 "<b> x":0.4\n"<b> x":1\na:0.25')
    page.get_by_role("rowheader", name="Remove t1").hover()
    page.get_by_role("button", name="Remove t1").dblclick()
    page.get_by_role("textbox", name="Name of item 1").fill("tea")
    page.keyboard.press("Tab")
    expect(box(page)).to_have_value('"<b> x":1\ntea:0.25\n')


def test_a_click_straight_after_a_paste_acts_on_what_was_pasted(page):
    box(page).fill("tea:0.9\n" * 8)
    press(page, "= 20%")
    expect(page.get_by_role("textbox", name="minsup")).to_have_value("25%")
    expect(box(page)).to_have_value("tea:0.9\n" * 8)

    pick(page, "Table 2.2")
    box(page).fill("milk:0.5\n" * 4)
    press(page, "Download")
    with page.expect_download() as started:
        press(page, "Long CSV")
    assert list(read(Path(started.value.path())).rows()) == [{"milk": 0.5}] * 4

    pick(page, "Table 2.2")
    box(page).fill("jam:0.7\n" * 4)
    go(page, "Step through")
    expect(player(page).locator(".data")).to_contain_text("jam")


def test_editing_goes_on_through_a_cut(page, proxy):
    with proxy.cut():
        box(page).fill("tea:0.9 milk:0.8\ntea:0.7")
        set_minsup(page, "0.7")
        expect(page.get_by_test_id("stApp")).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        box(page).press("Control+End")
        page.keyboard.type(" jam:1")
    itemsets(page, 5)
    expect(cell(page, "jam", "t2")).to_have_value("1")


def test_a_doubtful_file_is_settled_in_the_panel_and_the_next_is_unaffected(page):
    set_minsup(page, "1")
    upload(page, "bits.csv", b"1,0,1\r\n0,1,1\r\n")
    problem = page.get_by_role("alert").filter(has_text="bits.csv: ")
    expect(problem).not_to_contain_text("--")
    expect(box(page)).to_have_value("1,0,1\n0,1,1\n")
    panel = page.get_by_role("region", name="Read as")
    panel.get_by_role("button", name=re.compile("^As a wide table")).first.click()
    itemsets(page, 5)
    expect(panel.locator(".transactions td")).to_have_text(["1, 3", "2, 3"])
    menu(page, "Role of column 1").select_option("id")
    expect(panel.locator(".transactions td")).to_have_text(["3", "2, 3"])
    page.reload()
    press(page, "Read as")
    expect(menu(page, "Role of column 1")).to_have_value("id")
    press(page, "Download")
    with page.expect_download() as started:
        press(page, "SPMF lines")
    assert Path(started.value.path()).read_text().endswith("2 3 #SUP: 1\n")

    upload(page, "abc.csv", b"a,b,c\n0.9,0.8,0.5\n0.7,0.6,0.4\n0.8,0.5,0.9\n")
    itemsets(page, 6)
    set_minsup(page, "1.0")
    press(page, "Read as")
    expect(menu(page, "Role of a")).to_have_value("item")
    itemsets(page, 6)


def test_large_files_has_the_same_panel(visit):
    page = visit("/large")
    upload(page, "bits.csv", b"1,0,1\n0,1,1\n")
    reading = page.get_by_role("button", name=re.compile("^As a wide table"))
    expect(reading).to_be_visible()
    page.get_by_role("radio", name="Generate").click()
    expect(page.get_by_text("the running example: 10 transactions")).to_be_visible()
    page.get_by_role("radio", name="Upload").click()
    reading.click()
    expect(page.get_by_text("bits.csv: 2 transactions · 3 items")).to_be_visible()


def test_a_large_upload_stays_out_of_the_box_and_with_its_tab(page, app_url):
    upload(page, "large.txt.gz", gzip.compress(b"a:0.5 b:0.25\n" * 20_000))
    expect(page.get_by_text("Read 20,000 transactions and 2 items")).to_be_visible()
    expect(box(page)).to_have_value("")
    expect(page.get_by_role("heading", name="The first transactions")).to_be_visible()
    expect(page).to_have_url(re.compile("data=held"))
    other = page.context.new_page()
    other.goto(page.url)
    upload(other, "other.txt.gz", gzip.compress(b"x:0.5\n" * 30_000))
    expect(other.get_by_text("Read 30,000 transactions")).to_be_visible()
    page.reload()
    expect(chosen(page)).to_have_text("large.txt.gz")
    press(page, "Find them at this minsup")
    itemsets(page, 3)


def test_an_order_of_ones_own_outlasts_edits_but_not_its_table(page):
    pick(page, "my own", "Item order")
    order = page.get_by_role("textbox", name="Items in order")
    expect(order).to_have_value("a,b,c,d,e,f,g")
    order.fill("f, z")
    order.press("Enter")
    expect(page.get_by_role("alert").filter(has_text="no item 'z'")).to_be_visible()
    expect(order).to_have_value("f, z")
    order.fill("f, c")
    cell(page, "a", "t1").fill("0.11")
    expect(player(page)).to_contain_text("0.11")
    expect(player(page).locator(".name")).to_contain_text("order f, c")
    assert query(page.url)["order"] == "f,c"
    pick(page, "Table 2.2")
    expect(chosen(page, "Item order")).to_have_text("Order by name")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_a_phone_and_a_tablet_with_no_serious_accessibility_fault(visit, scheme):
    page = visit(
        "/data", color_scheme=scheme, viewport={"width": 390 if scheme == "dark" else 880, "height": 800}
    )
    box(page).fill(TABLE)
    press(page, "Read as")
    itemsets(page, 1)
    press(page, "Download")
    expect(page.get_by_role("button", name="SPMF lines")).to_be_in_viewport(ratio=1)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    expect(page.locator(".page [data-stale]")).to_have_count(0)
    faults = Axe().run(page, ".st-key-component-data").response["violations"]
    assert [(f["id"], f["nodes"][0]["html"]) for f in faults if f["impact"] in ("serious", "critical")] == []
