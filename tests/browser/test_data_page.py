import gzip
import re
from pathlib import Path

from playwright.sync_api import expect

from ufpm_core import read

TABLE = "tid\ttea\tmilk\n1\t0,9\t0,8\n2\t0,7\t0,6\n3\t0,8\t"
HEADER_HEIGHT, ROW_HEIGHT = 35, 26


def box(page):
    return page.get_by_role("textbox", name="Transactions")


def type_in(page, text):
    box(page).fill(text)
    box(page).press("Control+Enter")


def open_data(visit, query=""):
    page = visit("/data" + query)
    expect(page.get_by_test_id("player")).to_be_visible()
    return page


def grid(page):
    return page.locator('[class*="st-key-data-grid"]')


def settle(page):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    page.evaluate("new Promise(requestIdleCallback)")


def click_last_cell(page, row):
    """The grid is a canvas, so it is worked by position. It ignores a click until it has seen the pointer."""
    settle(page)
    place = {"x": grid(page).bounding_box()["width"] - 30, "y": HEADER_HEIGHT + ROW_HEIGHT * (row + 0.5)}
    grid(page).hover(position=place)
    settle(page)
    grid(page).click(position=place)


def set_last_cell(page, row, text):
    click_last_cell(page, row)
    expect(grid(page).locator("tbody tr").nth(row).locator("td").last).to_have_attribute(
        "aria-selected", "true"
    )
    page.keyboard.press("Enter")
    fill_open_cell(page, text)


def fill_open_cell(page, text):
    cell = page.locator("#portal textarea")
    cell.fill(text)
    cell.press("Enter")


def upload(page, name, content):
    page.get_by_role("button", name="Upload").click()
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


def test_paste_a_table_edit_a_cell_and_share_the_step(visit):
    page = open_data(visit)
    player = page.get_by_test_id("player")
    type_in(page, TABLE)
    expect(page.get_by_text("Read 3 transactions and 2 items as a wide table. Dropped 'tid'")).to_be_visible()
    expect(page.get_by_text("1 frequent itemset", exact=True)).to_be_visible()
    expect(player).to_contain_text("milk")
    player.get_by_role("button", name="Build").click()
    building = int(player.get_attribute("data-step"))
    page.keyboard.press("ArrowRight")
    expect(player).not_to_have_attribute("data-step", str(building))
    step = player.get_attribute("data-step")

    grid(page).scroll_into_view_if_needed()
    set_last_cell(page, 1, "0,75")
    expect(player).to_contain_text("0.75")
    page.keyboard.press("ArrowLeft")  # the grid's key, while the grid has the focus
    expect(player).to_have_attribute("data-step", step)
    expect(box(page)).to_have_value("milk:0.8 tea:0.9\nmilk:0.6 tea:0,75\ntea:0.8\n")

    player.get_by_role("button", name="Copy link").click()
    shared = visit(page.get_by_role("textbox", name="Link to this step").input_value()).get_by_test_id(
        "player"
    )
    expect(shared).to_have_attribute("data-step", step)
    expect(shared).to_contain_text("0.75")

    page.reload()
    expect(box(page)).to_have_value("milk:0.8 tea:0.9\nmilk:0.6 tea:0.75\ntea:0.8\n")
    expect(player).to_have_attribute("data-step", step)


def test_the_grid_takes_new_items_and_rows_and_names_a_bad_cell(visit):
    page = open_data(visit)
    type_in(page, "a:0.5")
    expect(page.get_by_text("Read 1 transaction")).to_be_visible()
    page.get_by_role("textbox", name="Add an item").fill("<b> x")
    page.keyboard.press("Enter")
    expect(grid(page).locator("th", has_text="<b> x")).to_be_attached()
    set_last_cell(page, 0, "1.2")
    expect(
        page.get_by_role("alert").filter(has_text="Row 1: the probability of '<b> x' is '1.2'")
    ).to_be_visible()
    set_last_cell(page, 0, "40%")
    expect(box(page)).to_have_value('a:0.5 "<b> x":40%\n')
    click_last_cell(page, 1)  # the spare row
    fill_open_cell(page, "1")
    expect(box(page)).to_have_value('a:0.5 "<b> x":40%\n"<b> x":1\n')


def test_bad_text_is_never_lost(visit):
    page = open_data(visit)
    typed, problem = "a:0.5\nb:*high*", page.get_by_text("Line 2: the probability of 'b' is '*high*'")
    type_in(page, typed)
    expect(problem).to_be_visible()
    page.get_by_role("link", name="Step through").click()
    expect(box(page)).to_have_count(0)
    page.get_by_role("link", name="Data", exact=True).click()
    expect(problem).to_be_visible()
    expect(box(page)).to_have_value(typed)
    page.get_by_role("button", name="Random small example").click()
    expect(page.get_by_text("A random example: 6 transactions")).to_be_visible()
    page.get_by_role("button", name="Bring back what I typed").click()
    expect(box(page)).to_have_value(typed)


def test_an_ambiguous_upload_is_settled_and_downloaded(visit):
    page = open_data(visit, "?minsup=1")
    upload(page, "bits.csv", b"1,0,1\r\n0,1,1\r\n")
    expect(page.get_by_text(re.compile("bits.csv: .* two ways.*Read as"))).to_be_visible()
    expect(box(page)).to_have_value("1,0,1\n0,1,1\n")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Read as").click()
    page.get_by_role("combobox", name="Format").click()
    page.get_by_role("option", name="a wide table").click()
    expect(page.get_by_text("5 frequent itemsets")).to_be_visible()
    page.get_by_text("Type or paste").click()

    def download(menu, label):
        page.get_by_test_id("stPopoverButton").filter(has=page.get_by_text(menu, exact=True)).click()
        with page.expect_download() as started:
            page.get_by_role("button", name=label, exact=True).click()
        page.keyboard.press("Escape")
        return Path(started.value.path())

    assert list(read(download("Download data", "Long CSV")).rows()) == [{"1": 1, "3": 1}, {"2": 1, "3": 1}]
    assert download("Download", "SPMF lines").read_text().endswith("2 3 #SUP: 1\n")


def test_a_large_upload_stays_out_of_the_box_and_survives_a_reload(visit):
    page = open_data(visit)
    upload(page, "large.txt.gz", gzip.compress(b"a:0.5 b:0.25\n" * 20_000))
    expect(page.get_by_text("Read 20,000 transactions and 2 items")).to_be_visible()
    expect(box(page)).to_have_value("")
    expect(grid(page)).to_have_count(0)
    expect(page).to_have_url(re.compile("data=held"))
    page.reload()
    page.get_by_role("button", name="Find them").click()
    expect(page.get_by_text("3 frequent itemsets")).to_be_visible()
