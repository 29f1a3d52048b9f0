import json
import os
import re
import sys

import pytest
from playwright.sync_api import expect

from tests.live import serving
from tests.room.waiting import eventually
from ufpm_core import fast, mine, read
from ufpm_core.analysis.survey import suggest_minsup
from ufpm_core.formats import data_text
from ufpm_core.generate import generate
from ufpm_core.model.numbers import show
from ufpm_core.patterns import association_rules, mine_probabilistic, select, support_distribution


@pytest.fixture(autouse=True)
def compiled_engine():
    """Or the first test would wait for the server to compile."""
    fast.warm_up()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def choose(page, menu, option):
    control = page.get_by_role("combobox", name=re.compile(f"{menu}$"))
    control.hover()  # an open menu closes if the page scrolls
    control.click()
    page.get_by_role("option", name=option, exact=True).click()
    page.keyboard.press("Escape")


def upload(page, name, text):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": text.encode()})


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.path().read_text(encoding="utf-8")


def table(page):
    rows = page.locator(".listing tbody tr")
    return rows.evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.textContent))")


def test_generate_mine_filter_reload_download_and_step_through_a_sample(visit, proxy):
    data = generate(3000, 40, 8)
    minsup = suggest_minsup(data)
    result = mine(data, minsup)
    page = visit(f"{proxy.url}/large?source=generate")
    for label, value in (("Transactions", "3,000"), ("Items", "40"), ("Mean length", "8")):
        box(page, label).fill(value)
    button(page, "Generate").dblclick()
    expect(page.get_by_text("Generated data: 3,000 transactions · 40 items")).to_be_visible()
    expect(box(page, "minsup")).to_have_value(str(minsup))
    button(page, "Mine").click()
    expect(page.get_by_text("The table holds the first 1,000")).to_be_visible()
    assert len(download(page, "CSV").splitlines()) == 1 + len(result.itemsets)

    choose(page, "Show", "Maximal itemsets")
    expect(page).to_have_url(re.compile("show=maximal"))
    choose(page, "With the items", "3")
    kept = select(result, data, "maximal", ["3"]).itemsets
    matching = page.get_by_text(f"{len(kept)} of {len(result.itemsets):,} itemsets match.")
    expect(matching).to_be_visible()
    page.reload()
    expect(matching).to_be_visible()
    assert "maximal itemsets; with 3." in " ".join(re.findall(">([^<]+)</text>", download(page, "SVG")))
    box(page, "Top").fill("4")
    top = select(result, data, "maximal", ["3"], top=4).itemsets
    assert [row["items"] for row in json.loads(download(page, "JSON"))["itemsets"]] == [
        list(items) for items, _ in top
    ]

    button(page, "Step through a sample").click()
    expect(page.get_by_test_id("player")).to_have_attribute("data-step", "1")
    page.reload()
    button(page, "Back to the whole data").click()
    page.get_by_role("link", name="Large files").first.click()
    expect(page.get_by_text(f"4 of {len(result.itemsets):,} itemsets match.")).to_be_visible()
    expect(box(page, "minsup")).to_have_value(str(minsup))


def test_rules_and_probabilities_typed_and_clicked_at_once_on_a_slow_phone(visit, proxy):
    data = read("example:thesis")
    page = visit(
        f"{proxy.url}/large?show=rules&minconf=60%25&without=a", viewport={"width": 390, "height": 800}
    )
    box(page, "minsup").fill("2.5")
    button(page, "Mine").click()
    rules = [
        rule
        for rule in association_rules(mine(data, 2.5), data, 0.6)
        if "a" not in rule.antecedent + rule.consequent
    ]
    expect(page.get_by_text(f"{len(rules)} rules.")).to_be_visible()
    assert [row[4] for row in table(page)] == [show(rule.lift) for rule in rules] != []
    assert page.locator(".listing > div").evaluate("box => box.scrollWidth <= box.clientWidth")
    assert len(json.loads(download(page, "JSON"))["rules"]) == len(rules)

    choose(page, "Show", "All itemsets")
    expect(page.get_by_text("itemsets match.")).to_be_visible()
    box(page, "minprob").fill("0.7")
    button(page, "Mine").click()
    likely = mine_probabilistic(data, 2.5, 0.7)
    expect(page.get_by_text(f"{len(likely.itemsets)} frequent itemsets at")).to_contain_text("minprob 0.7")
    choose(page, "With the items", "b")
    chance = show(sum(support_distribution(data, ["b"])[3:]))
    expect(page.get_by_text(f"{{b}} reaches a support of 3 with probability {chance}.")).to_be_visible()
    assert table(page)[0][::2] == ["{b}", chance]
    page.go_back()
    expect(page.get_by_text("Confidence is a ratio")).to_be_visible()


def test_each_tab_keeps_its_upload_and_a_stranger_gets_a_word(visit):
    data = {"first.txt": generate(4000, 30, 6, seed=1), "second.txt": generate(5000, 25, 6, seed=2)}
    first = visit("/large")
    pages = {"first.txt": first, "second.txt": first.context.new_page()}
    pages["second.txt"].goto(first.url)
    for name, page in pages.items():
        upload(page, name, data_text(data[name]))
        expect(box(page, "minsup")).to_have_value(str(suggest_minsup(data[name])))
    expect(first).to_have_url(re.compile("data=held"))
    first.reload()
    for name, page in pages.items():
        expect(page.get_by_text(f"{name}: {len(data[name]):,} transactions")).to_be_visible()
        button(page, "Mine").click()
        found = [tuple(row["items"]) for row in json.loads(download(page, "JSON"))["itemsets"]]
        assert found == [items for items, _ in mine(data[name], suggest_minsup(data[name])).itemsets]
    stranger = visit(first.url)
    expect(stranger.get_by_role("alert").filter(has_text="expired")).to_have_count(1)
    upload(stranger, "milk.txt", "牛奶:0.9 <b>:0.8\n" * 3)
    expect(stranger.get_by_text("milk.txt: 3 transactions")).to_be_visible()
    button(stranger, "Mine").click()
    assert download(stranger, "CSV").startswith("\ufeffitems,")
    assert "{<b>,牛奶}" in [row[0] for row in table(stranger)]


def test_bad_input_explosions_and_empty_results_get_messages(visit):
    page = visit("/large")
    upload(page, "bad.txt", "a:0.5 b:0.5\na:0.5 b:1.5\n")
    expect(page.get_by_role("alert")).to_contain_text("Line 2")
    upload(page, "<b>*line*.dat", " ".join(map(str, range(30))))
    expect(page.get_by_text("<b>*line*.dat: 1 transaction")).to_be_visible()
    expect(box(page, "minsup")).to_have_value("1.01")
    button(page, "Mine").click()
    expect(page.get_by_text("No itemset reaches minsup 1.01")).to_be_visible()
    box(page, "minsup").fill("1")
    button(page, "Mine").click()
    expect(page.get_by_role("alert")).to_contain_text("more than 5,000,000 candidates")
    expect(page.get_by_role("alert")).not_to_contain_text("--")
    box(page, "Budget").fill("10000001")
    button(page, "Mine").click()
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 10,000,000")

    page.get_by_role("radio", name="Add probabilities").click()
    button(page, "Add probabilities").click()
    expect(page.get_by_text("with probabilities: 1 transaction")).to_contain_text("mean probability")


# Tabs may be away for any time, until the file `impatient` exists.
WITH_SLOW_WORK = """
import os, sys
from tests.room import work as slow
from ufpm_cli.main import main
from ufpm_ui.large import work
from ufpm_ui.shell import run_store

def sweep(sweep=run_store.sweep):
    run_store.ABANDONED_SECONDS = 1 if os.path.exists(os.environ["RUNS"] + "/impatient") else 1000
    sweep()

work.mined, work.made, run_store.sweep = slow.mine_when_told, slow.make_when_told, sweep
sys.exit(main())
"""


@pytest.fixture
def slow_app(tmp_path):
    """The address of a server whose runs last until the file `go` exists, and their log."""
    (tmp_path / "log").touch()
    command = (sys.executable, "-c", WITH_SLOW_WORK)
    with serving(command, env={**os.environ, "RUNS": str(tmp_path)}) as (url, _):
        yield url, lambda: (tmp_path / "log").read_text().split()


def test_a_long_run_belongs_to_its_tab(visit, slow_app, tmp_path):
    url, log = slow_app
    page = visit(f"{url}/large")
    button(page, "Mine").dblclick()
    expect(page.get_by_text("Mining: waiting")).to_be_visible()
    button(page, "Cancel").click()
    expect(page.get_by_text("Cancelled. There is no result.")).to_be_visible()
    eventually(lambda: log() == ["started", "ended"])

    button(page, "Mine").click()
    expect(page.get_by_text("Mining: waiting")).to_be_visible()
    page.get_by_role("link", name="Reference").click()
    expect(page).to_have_url(re.compile("/reference"))
    page.reload()
    expect(page.get_by_text("Glossary").first).to_be_visible()
    other = visit(f"{url}/large")
    button(other, "Mine").click()
    expect(other.get_by_text("Mining: waiting")).to_be_visible()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    (tmp_path / "impatient").touch()
    other.close()
    eventually(lambda: log()[2:] == ["started", "started", "ended"])
    (tmp_path / "go").touch()
    page.get_by_role("link", name="Large files").first.click()
    expect(page.get_by_text("20 frequent itemsets")).to_be_visible()
    assert log().count("started") == 3

    (tmp_path / "go").unlink()
    page.get_by_role("radio", name="Generate").click()
    box(page, "Transactions").fill("50")
    button(page, "Generate").click()
    expect(page.get_by_text("Making the data: waiting")).to_be_visible()
    page.get_by_role("link", name="Data", exact=True).click()
    page.get_by_role("textbox", name="Transactions").first.fill("tea:0.5 milk:0.9\ntea:1")
    expect(page.get_by_text("Read 2 transactions")).to_be_visible()
    (tmp_path / "go").touch()
    page.get_by_role("link", name="Large files").first.click()
    expect(page.get_by_text("Generated data is ready: 50 transactions")).to_be_visible()
    expect(page.get_by_text("Your data: 2 transactions")).to_be_visible()
    button(page, "Use it").click()
    expect(page.get_by_text("Generated data: 50 transactions")).to_be_visible()


def test_mine_straight_after_generate_mines_the_new_data(visit, proxy):
    data = generate(3000, 40, 8)
    found = len(mine(data, suggest_minsup(data)).itemsets)
    page = visit(f"{proxy.url}/large?source=generate&transactions=3000&items=40&length=8")
    expect(button(page, "Mine")).to_be_visible()
    button(page, "Generate").click()
    button(page, "Mine").click()
    expect(page.get_by_text(f"{found:,} frequent itemsets")).to_be_visible()


def test_the_answer_to_one_box_leaves_alone_what_is_being_typed_in_the_next(visit, proxy):
    page = visit(f"{proxy.url}/large?source=generate")
    box(page, "Transactions").fill("3000")
    box(page, "Items").fill("4")
    expect(page).to_have_url(re.compile("transactions=3000"))
    page.wait_for_selector("[data-test-script-state=notRunning]")
    page.keyboard.type("0")
    expect(box(page, "Items")).to_have_value("40")
