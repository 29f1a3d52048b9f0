"""Build it yourself, and homework, by keyboard and by touch."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.oracle import AWKWARD_NAMES
from ufpm_core import Database
from walkthroughs.calls import links
from walkthroughs.homework import Assignment, OwnTable
from walkthroughs.homework.deliveries import Delivered
from walkthroughs.homework.marking import mark_class

KEYS = {
    "↓": "ArrowDown",
    "↑": "ArrowUp",
    "→": "ArrowRight",
    "←": "ArrowLeft",
    ";": "Enter",
    "¶": "Shift+Enter",
}
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
# Its minsup is 1, which drops b.
TUBE_S = "/practice?mode=build&algorithm=tube-s&level=medium&seed=1"
TRANSACTIONS = [
    "a.5c.4*.5d.7*.5 .4",  # a:0.5 c:0.4 d:0.7
    "d.7e0.9 * 0.7",  # d:0.7 e:0.9
    "c.9d.8*.9e.9*.9 .8",  # c:0.9 d:0.8 e:0.9
    "↓+.8↓+.4*.8↓+.9*.8e.5*.9 .8",  # a:0.8 b:0.6 c:0.4 d:0.9 e:0.5
    "↓+.6↓+.9*.6↓+.3*.9 .6↓+.4*.9",  # a:0.6 c:0.9 d:0.3 e:0.4
]


class Bench:
    def __init__(self, page):
        self.page, self.builder = page, page.get_by_test_id("builder")
        self.nodes = self.builder.locator(".own .drawn-node")
        self.findings, self.faults = self.builder.locator(".findings"), self.builder.locator(".faults li")
        expect(self.builder).to_be_visible()

    def button(self, name):
        return self.builder.get_by_role("button", name=name, exact=True)

    def keys(self, text):
        for key in text:
            self.page.keyboard.press(KEYS.get(key, key))

    def tap(self, *names):
        """Buttons by name. "own a" is a node of the student's tree."""
        for name in names:
            board, _, path = name.partition(" ")
            if board == "own":
                label = re.compile(f"^{re.escape(path)}(,|$)")
                self.builder.locator(".own").get_by_role("button", name=label).first.tap()
            else:
                self.button(name).last.tap()


def on_data(rows, minsup, algorithm):
    word = links.encode(Database.from_rows(rows))
    return f"/practice?mode=build&level=own&algorithm={algorithm}&minsup={minsup}&data={word}"


def test_a_whole_exercise_by_keyboard_alone(visit):
    bench = Bench(visit(TUBE_S))
    bench.keys(";;;".join(TRANSACTIONS[:2]) + ";;;" + "¶".join(TRANSACTIONS[2:]) + "¶")
    bench.keys("1.9;1.06+.9;1.34+.7+.72;.81+.63+.81;;")
    bench.keys("a.81 .8c.81 .8d.81 .8¶d.63¶c.81 .8d.81 .8¶")
    bench.keys(".81p1.62k2.25k" + "m.81*2 .8↓m1,62 .8¶")
    bench.keys("c1.62;d2.25;dc1.62*.8¶")
    expect(bench.findings).to_contain_text("Full marks 29 / 29")
    bench.keys("¶")
    expect(bench.page).to_have_url(re.compile(r"seed=2\b"))
    expect(bench.nodes).to_have_count(0)


def test_a_whole_exercise_by_touch_on_a_phone(visit):
    rows = [{"a": 0.5, "b": 0.8, "c": 0.5}, {"a": 0.5, "b": 0.6}, {"b": 0.8, "c": 0.5}]
    bench = Bench(visit(on_data(rows, 0.5, "uf"), **PHONE))
    cell = bench.builder.locator(".transactions [aria-current] td")
    for item in "abc":
        bench.tap(f"Add {item}")
        cell.nth("abc".index(item)).tap()
    expect(bench.nodes.last).to_be_in_viewport(ratio=1)
    bench.tap("Next transaction", "own a", "+1", "Add b", "point", "7", "Erase", "6", "Next transaction")
    bench.tap("Add b", "point", "8", "Add c", "point", "5", "Next: header table")
    assert bench.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    bench.tap("1", "b", "2", "point", "2", "c", "point", "5", "times", "2", "Next: projection")

    def project(item, probability):
        bench.tap(f"Add {item}", "point", probability, "Next value")
        bench.builder.locator(".source .in-hand .drawn-value").first.tap()

    project("a", "5")
    project("b", "8")
    bench.tap("Next c node")
    project("b", "8")
    bench.tap("Next: pruning", "point", "2", "5", "Prune a", "Keep b", "point", "8", "own b", "Merge", "1")
    bench.tap("Next: candidates", "Add b", "point", "8", "Mark my work")
    expect(bench.findings).to_contain_text("Full marks")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_mistake_is_shown_over_the_tree_and_goes_when_it_is_mended(visit, scheme):
    bench = Bench(visit(TUBE_S, color_scheme=scheme))
    bench.keys("¶".join(TRANSACTIONS[:2]) + "¶c.9e.9*.9¶")
    expect(bench.faults).to_have_text([re.compile("The d of t3 is missing")])
    expect(bench.builder.get_by_role("row", name="t3")).to_have_attribute("aria-current", "true")
    expect(bench.button("c – d, 0.72, –, missing")).to_be_visible()
    violations = Axe().run(bench.page, "[data-testid=stMain]").response["violations"]
    assert [
        (one["id"], one["nodes"][0]["html"]) for one in violations if one["impact"] in ("serious", "critical")
    ] == []
    if scheme == "dark":
        return
    bench.page.keyboard.press("Delete")
    bench.keys("d.72e.9*.8 .8")
    expect(bench.faults).to_have_text([re.compile(r"is 0.81, not 0.72.* 0.9 × 0.8. You took the parent’s")])
    with bench.page.context.expect_page() as opened:
        bench.faults.get_by_role("link", name="See the step").click()
    expect(opened.value.get_by_test_id("player").locator(".trail")).to_have_text("t3 › e")
    opened.value.close()
    bench.nodes.last.locator(".drawn-value").first.click()
    bench.keys(".81")
    expect(bench.findings).to_contain_text("Up to t3: right")


def test_long_names_can_be_read_on_a_phone(visit):
    names = ["cheese", "cherries", "chocolate", "whole-wheat bread", "whole-wheat pasta", "牛奶"]
    bench = Bench(visit(on_data([dict.fromkeys(names, 0.9)], 0.5, "tube-s"), **PHONE))
    expect(bench.button("Check")).to_be_in_viewport(ratio=1)
    assert bench.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    for name in names:
        expect(bench.button(f"Add {name}")).to_be_in_viewport(ratio=1)
        assert bench.button(f"Add {name}").evaluate("chip => chip.scrollWidth <= chip.clientWidth")
        bench.tap(f"Add {name}")
    bench.builder.locator(".fresh").evaluate("node => node.getAnimations().forEach((one) => one.finish())")
    node, dock = bench.nodes.last.bounding_box(), bench.builder.locator(".dock").bounding_box()
    assert node["y"] + node["height"] <= dock["y"]


def test_the_address_holds_the_current_data_and_undoes_no_later_change(visit, new_page):
    page = visit(on_data([{"tea": 0.9, "jam": 0.8}], 0.5, "puf").replace("/practice", "/steps"))
    expect(page.get_by_test_id("player")).to_be_visible()
    page.get_by_role("link", name="Practice", exact=True).click()
    page.get_by_role("radio", name="Build it yourself").click()
    page.get_by_role("combobox", name="Level").select_option("own")
    page.get_by_role("combobox", name="Algorithm").select_option("cuf")
    expect(page).to_have_url(re.compile("algorithm=cuf"))
    other = new_page()
    other.goto(page.url)
    expect(Bench(other).button("Add jam")).to_be_visible()
    expect(other.locator(".task-prompt")).to_contain_text("CUF-tree at minsup 0.5")

    page.get_by_role("link", name="Step through", exact=True).click()
    expect(page.get_by_test_id("player")).to_be_visible()
    page.get_by_role("combobox", name="Data").select_option("example:han")
    page.go_back()
    expect(Bench(page).button("Add f")).to_be_visible()
    expect(page).to_have_url(re.compile("data=example:han.*algorithm=cuf"))
    page.get_by_role("combobox", name="Level").select_option("easy")
    expect(page).not_to_have_url(re.compile("data=|minsup="))


def test_work_outlasts_a_reload_and_can_be_undone(visit):
    bench = Bench(visit(TUBE_S))
    bench.builder.get_by_label("Check as I go").uncheck()
    bench.keys("a.5c.2¶d.7e.6")
    bench.page.reload()
    expect(bench.button("d – e, 0.6")).to_have_attribute("aria-current", "true")
    expect(bench.builder.get_by_label("Check as I go")).not_to_be_checked()
    bench.button("Next transaction").dblclick()
    expect(bench.builder.get_by_role("row", name="t3")).to_have_attribute("aria-current", "true")
    bench.button("Start again").click()
    expect(bench.nodes).to_have_count(0)
    bench.page.keyboard.press("Control+z")
    bench.keys("c.123")
    expect(bench.nodes).to_have_count(5)
    bench.page.keyboard.press("Control+z")
    expect(bench.button("c")).to_have_attribute("aria-current", "true")
    bench.button("Undo (Ctrl+Z)").click()
    expect(bench.nodes).to_have_count(4)

    other = bench.page.context.new_page()
    other.goto(bench.page.url)
    Bench(other).keys("c.9")
    expect(bench.button("c, 0.9")).to_be_visible()
    expect(bench.findings).to_be_empty()


def test_names_stay_text_and_the_current_data_is_followed(visit):
    bench = Bench(visit(on_data([dict.fromkeys(AWKWARD_NAMES, 0.5)], 1, "fp-growth")))
    names = Database.from_rows([dict.fromkeys(AWKWARD_NAMES, 1)]).items
    for name in names:
        bench.button(f"Add {name}").click()
    bench.button("Check").click()
    expect(bench.findings).to_contain_text("Tree: right")
    expect(bench.nodes.locator("b")).to_have_text(list(names))
    bench.page.get_by_role("combobox", name="Data").select_option("example:han")
    expect(bench.builder.locator(".task-prompt")).to_contain_text("FP-tree at minsup 3")
    bench.page.get_by_role("combobox", name="Algorithm").select_option("uapriori")
    expect(bench.page.get_by_role("alert")).to_contain_text("UApriori has no tree to build")


def test_homework_from_its_file_to_its_marks(visit, tmp_path):
    table = OwnTable.of(Database.from_rows([{"a": 0.5, "b": 0.8}, {"a": 0.6, "b": 0.5}]), "0.5", "name")
    assignment = Assignment("Week <5>", ("puf", "cuf"), {"tree": 4, "pruning": 3}, table=table)
    path = tmp_path / "week.json"
    path.write_text(assignment.to_json(), encoding="utf-8")
    page = visit("/practice")
    calls = []
    page.locator("input[type=file]").set_input_files(path)
    expect(page.get_by_role("heading", level=1)).to_have_text("Week <5>")
    page.on("request", lambda request: calls.append(request.url))
    page.get_by_label("Your student id").fill(" AB 12")
    page.keyboard.press("Enter")
    bench = Bench(page)
    bench.keys("a.5b.4¶↓+.6↓+.3¶.7k¶a.4")
    page.reload()
    expect(bench.button("a, 0.4")).to_be_visible()
    expect(bench.builder).not_to_contain_text("Check")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download hand-in").click()
    expect(page.get_by_role("alert")).to_have_text("Still blank: CUF (pruning).")
    assert not [url for url in calls if "/call/practice" in url]
    content = saved.value.path().read_bytes()
    marks = mark_class(assignment, [Delivered(saved.value.suggested_filename, content)])
    assert [(script.hand_in.key, script.total) for script in marks.scripts] == [("ab12", 7)]

    # A part that is not on show follows another tab too, or its next edit would undo that tab's work.
    other = page.context.new_page()
    other.goto(page.url)
    page.get_by_role("radio", name="PUF").click()
    other.get_by_role("button", name="Start").click()
    Bench(other).keys("b.25")
    page.get_by_role("radio", name="CUF").click()
    expect(bench.button("a – b, 0.25")).to_be_visible()

    page.get_by_role("button", name="AB 12 · change").click()
    page.get_by_label("Your student id").fill("cd34")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("button", name="cd34 · change")).to_be_visible()
    expect(bench.nodes).to_have_count(0)
    page.goto(page.url[:-20])
    expect(page.get_by_role("alert")).to_contain_text("cut short")
