import json

import pytest
from playwright.sync_api import expect

from ufpm_core import fast, mine
from ufpm_core.analysis.survey import suggest_minsup
from ufpm_core.formats import data_text
from ufpm_core.generate import generate
from ufpm_core.patterns.closed_maximal import classify, holding


@pytest.fixture(autouse=True)
def compiled_engine():
    """Or the first test would wait for the server to compile."""
    fast.warm_up()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def minsup_box(page):
    return page.get_by_role("textbox", name="minsup")


def upload(page, name, text):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": text.encode()})


def generate_on_page(page, transactions, items, length):
    page.get_by_role("tab", name="Generate").click()
    for label, value in (("Transactions", transactions), ("Items", items), ("Mean length", length)):
        page.get_by_role("spinbutton", name=label).fill(str(value))
        page.keyboard.press("Enter")
    button(page, "Generate").click()
    expect(page.get_by_text(f"Generated data: {transactions:,} transactions")).to_be_visible()


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.path().read_text(encoding="utf-8")


def test_generate_mine_filter_download_and_step_through_a_sample(visit):
    data = generate(3000, 40, 8)
    minsup = suggest_minsup(data)
    itemsets = mine(data, minsup).itemsets
    page = visit("/large")
    generate_on_page(page, 3000, 40, 8)
    expect(minsup_box(page)).to_have_value(str(minsup))
    button(page, "Mine").click()
    expect(page.get_by_text(f"{len(itemsets):,} frequent itemsets")).to_be_visible()
    expect(page.get_by_text("The table holds the first 1,000")).to_be_visible()
    assert len(download(page, "CSV").splitlines()) == 1 + len(itemsets)

    page.get_by_text("Maximal", exact=True).first.click()
    page.get_by_role("combobox", name="Holding the items").click()
    page.get_by_role("option", name="3", exact=True).click()
    page.keyboard.press("Escape")
    kept = classify(itemsets).maximal & holding(itemsets, ["3"])
    expect(page.get_by_text(f"{kept.sum()} of {len(itemsets):,} itemsets match.")).to_be_visible()
    expected = [list(items) for (items, _), keep in zip(itemsets, kept, strict=True) if keep]
    assert [row["items"] for row in json.loads(download(page, "JSON"))["itemsets"]] == expected

    button(page, "Step through a sample").click()
    expect(page.get_by_test_id("player")).to_have_attribute("data-step", "1")
    page.get_by_role("link", name="Large files").click()
    button(page, "Back to the whole data").click()
    expect(page.get_by_text("Generated data: 3,000 transactions")).to_be_visible()
    expect(minsup_box(page)).to_have_value(str(minsup))


def test_two_visitors_see_only_their_own_data(visit):
    data = {"first.txt": generate(4000, 30, 6, seed=1), "second.txt": generate(5000, 25, 6, seed=2)}
    pages = {name: visit("/large") for name in data}
    for name, page in pages.items():
        upload(page, name, data_text(data[name]))
    for name, page in pages.items():
        expect(minsup_box(page)).to_have_value(str(suggest_minsup(data[name])))
    for page in pages.values():
        button(page, "Mine").click()
    for name, page in pages.items():
        expect(page.get_by_text(f"{name}: {len(data[name]):,} transactions")).to_be_visible()
        found = [tuple(row["items"]) for row in json.loads(download(page, "JSON"))["itemsets"]]
        assert found == [items for items, _ in mine(data[name], suggest_minsup(data[name])).itemsets]
    stranger = visit(pages["first.txt"].url)
    expect(stranger.get_by_text("the running example: 10 transactions")).to_be_visible()


def test_a_csv_of_other_scripts_is_marked_for_excel_and_the_table_offers_no_cut_one(visit):
    page = visit("/large")
    upload(page, "milk.txt", "牛奶:0.9 tea:0.8\n" * 3)
    expect(page.get_by_text("milk.txt: 3 transactions")).to_be_visible()
    button(page, "Mine").click()
    expect(page.get_by_text("3 frequent itemsets")).to_be_visible()
    page.get_by_test_id("stDataFrame").hover()
    expect(page.locator("[aria-label^='Search:']")).to_be_visible()
    expect(page.locator("[aria-label^=Download]:visible")).to_have_count(0)
    assert download(page, "CSV").startswith("\ufeffitems,")


def start_a_long_run(page):
    generate_on_page(page, 60_000, 60, 40)
    expect(minsup_box(page)).not_to_have_value("2")
    minsup_box(page).fill("60")
    page.keyboard.press("Enter")
    expect(page.get_by_text("= 0.1%")).to_be_visible()
    page.get_by_role("combobox", name="Algorithm").click()
    page.get_by_role("option", name="UF-growth", exact=True).click()
    expect(page.get_by_role("combobox", name="Item order")).to_be_visible()
    button(page, "Mine").click()
    expect(page.get_by_text("Mining: mine")).to_be_visible()


def test_cancel_ends_a_long_run(visit):
    page = visit("/large")
    start_a_long_run(page)
    button(page, "Cancel").click()
    expect(page.get_by_text("Cancelled. There is no result.")).to_be_visible()


def test_a_heavy_job_waits_in_line_until_the_visitor_ahead_leaves(visit):
    first, second = visit("/large"), visit("/large")
    start_a_long_run(first)
    upload(second, "second.txt", data_text(generate(4000, 30, 6)))
    expect(second.get_by_text("waiting in line, 1 ahead")).to_be_visible()
    first.close()
    expect(second.get_by_text("second.txt: 4,000 transactions")).to_be_visible(timeout=8000)


def test_bad_files_explosions_and_empty_results_get_messages(visit):
    page = visit("/large")
    upload(page, "bad.txt", "a:0.5 b:0.5\na:0.5 b:1.5\n")
    expect(page.get_by_role("alert")).to_contain_text("Line 2")
    upload(page, "<b>*line*.dat", " ".join(map(str, range(30))))
    expect(page.get_by_text("<b>*line*.dat: 1 transaction")).to_be_visible()
    expect(minsup_box(page)).to_have_value("1.01")
    button(page, "Mine").click()
    expect(page.get_by_text("No itemset reaches minsup 1.01")).to_be_visible()
    minsup_box(page).fill("1")
    page.keyboard.press("Enter")
    expect(page.get_by_text("= 100%")).to_be_visible()
    button(page, "Mine").click()
    expect(page.get_by_role("alert")).to_contain_text("more than 5,000,000 candidates")

    page.get_by_text("Upload or generate data").click()
    page.get_by_role("tab", name="Add probabilities").click()
    button(page, "Add probabilities").click()
    expect(page.get_by_text("with probabilities: 1 transaction")).to_contain_text("mean probability")
