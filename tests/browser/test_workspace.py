"""No reload, link, second tab or restart loses a visitor's work."""

import gzip
import os
import random
import re
from dataclasses import dataclass

import pytest
from playwright.sync_api import Page, expect

from tests.browser.editing import (
    PAGES,
    arrived,
    box,
    cell,
    chosen,
    go,
    menu,
    pick,
    player,
    press,
    query,
    recent,
    second_tab,
    set_minsup,
    upload,
    wait_for_data,
)
from ufpm_core import read
from ufpm_core.formats import data_text

TEA = "tea:0.9 milk:0.8\ntea:0.7"
JAM = "jam:0.6\njam:0.5 bun:1"
RUNNING_EXAMPLE = data_text(read("example:thesis"))


@pytest.fixture
def page(visit, proxy):
    """A visitor who has just entered a table."""
    page = visit(f"{proxy.url}/data")
    expect(box(page)).to_have_value(RUNNING_EXAMPLE)
    box(page).fill(TEA)
    return page


def test_a_second_tab_opens_on_the_table_and_then_goes_its_own_way(page):
    other = second_tab(page, "Step through")
    expect(player(other).locator(".data")).to_contain_text("tea")
    go(other, "Data")
    cell(other, "tea", "t1").fill("0.1")
    wait_for_data(other, TEA.replace("0.9", "0.1"))
    page.reload()
    expect(box(page)).to_have_value(TEA)
    cell(page, "tea", "t1").fill("0.2")
    other.reload()
    expect(cell(other, "tea", "t1")).to_have_value("0.1")
    expect(recent(other)).to_have_text(["Your data (2)", "Your data"])


def test_a_table_stays_in_the_menu_whatever_takes_its_place(page):
    set_minsup(page, "0.5")
    pick(page, "random")
    expect(chosen(page)).to_have_text("A random example")
    go(page, "Step through")
    pick(page, "3.2 UF-growth", "Go to a thesis figure")
    expect(player(page).locator(".caption")).to_contain_text("51 nodes")
    pick(page, "BLIMP paper")
    page.reload()
    pick(page, "Your data")
    expect(player(page).locator(".data")).to_contain_text("tea")
    expect(page.get_by_role("textbox", name="minsup")).to_have_value("0.5")


def test_a_typo_is_kept_and_undo_goes_back_through_it_all(page):
    typo = "a:0.5\nb:0.4\nb:*high*\nc:1\nd:1"
    problem = page.get_by_text("Line 3: the probability of 'b' is '*high*'")
    box(page).fill(typo)
    page.reload()
    expect(problem).to_be_visible()
    go(page, "Step through")
    page.get_by_role("link", name="Mend it").click()
    expect(box(page)).to_have_value(typo)
    pick(page, "Table 2.1")
    page.get_by_role("button", name="Undo").dblclick()
    expect(problem).to_be_visible()
    press(page, "Undo")
    expect(box(page)).to_have_value(TEA)
    wait_for_data(page, TEA)
    press(page, "Redo")
    expect(box(page)).to_have_value(typo)


def test_a_reload_that_overtakes_the_address_keeps_the_latest_table(page):
    before = page.url
    box(page).fill("jam:0.5")
    wait_for_data(page, "jam:0.5")
    # As the browser leaves it when the address changes after a reload has begun.
    page.evaluate(
        "url => { history.replaceState(null, '', url); location.reload(); window.old = true; }", before
    )
    page.wait_for_function("!window.old")
    expect(box(page)).to_have_value("jam:0.5")


def test_a_link_is_complete_in_itself_and_a_bare_address_resumes_the_work(page, proxy):
    set_minsup(page, "0.5")
    pick(page, "PUF", "Algorithm")
    expect(player(page).locator(".name")).to_contain_text(re.compile("PUF.*minsup 0.5"))
    player(page).get_by_role("button", name="Build").click()
    step = player(page).get_attribute("data-step")

    page.goto(f"{proxy.url}/steps?step=40")
    expect(player(page)).to_have_attribute("data-step", "40")
    expect(page).to_have_url(f"{proxy.url}/steps?data=example:thesis&minsup=2&algorithm=tube-s&step=40")
    pick(page, "CUF*", "Algorithm")
    page.keyboard.press("End")

    later = page.context.new_page()
    page.close()
    later.goto(f"{proxy.url}/steps")
    expect(player(later).locator(".name")).to_contain_text(re.compile("PUF.*minsup 0.5"))
    expect(player(later)).to_have_attribute("data-step", step)
    wait_for_data(later, TEA)


def test_tables_have_names_and_all_can_be_forgotten(page):
    box(page).fill(JAM)
    press(page, "My tables")
    page.get_by_role("textbox", name="Name of Your data", exact=True).fill("<i>Exam 2019")
    expect(recent(page)).to_have_text(["Your data (2)", "<i>Exam 2019"])
    other = second_tab(page, "Step through")
    page.evaluate("localStorage.setItem('ufpm-practice-1', '{}')")
    page.bring_to_front()
    press(page, "My tables")
    press(page, "Forget my data…")
    press(page, "Forget it")
    for tab in (page, other):
        expect(chosen(tab)).to_contain_text("the running example")
        expect(recent(tab)).to_have_count(0)
        stored = tab.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")
        assert not re.search('tea:|jam:|Exam|practice|"1\\.', stored)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_homework_is_forgotten_only_when_that_is_asked_for(page):
    page.evaluate("localStorage['ufpm.homework.code.puf.key'] = '{}'")
    for too in (False, True):
        press(page, "My tables")
        press(page, "Forget my data…")
        page.get_by_role("checkbox", name="Remove the homework").set_checked(too)
        with page.expect_event("load"):
            press(page, "Forget it")
        assert page.evaluate("'ufpm.homework.code.puf.key' in localStorage") is not too


def test_a_tab_that_comes_back_to_a_page_of_widgets_brings_what_it_entered_since(page):
    go(page, "Large files")
    expect(page.get_by_text("Your data: 2 transactions")).to_be_visible()
    page.get_by_role("radio", name="Generate").click()
    expect(page).to_have_url(re.compile("source=generate"))
    go(page, "Data")
    box(page).fill(f"{JAM}\n{TEA}")
    go(page, "Large files")
    expect(page.get_by_text("Your data (2): 4 transactions")).to_be_visible()
    expect(page.get_by_role("radio", name="Generate")).to_be_checked()
    set_minsup(page, "lots")
    expect(page.get_by_text("It is still 2.")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(1)
    page.get_by_role("textbox", name="minsup").fill("0.9")
    press(page, "Mine")
    expect(page.get_by_text(re.compile("3 frequent itemsets")).first).to_be_visible()


def test_what_version_1_stored_opens(new_page, app_url):
    page = new_page()
    page.add_init_script("""
      localStorage["ufpm.table.x"] ??= '{"version":1,"table":{"id":"x","name":"Mine","data":"example:thesis",'
        + '"status":"waiting","text":"tea:0.9 milk:0.8\\\\ntea:0.7","minsup":"0.5","used":1}}';
      localStorage["ufpm.table.y"] = "{cut off";
      localStorage["ufpm.last"] ??= '{"version":1,"table":"x","place":[1,0],'
        + '"settings":{"data":"example:thesis","minsup":"0.5","algorithm":"puf"}}';
    """)
    page.goto(f"{app_url}/data")
    expect(box(page)).to_have_value(TEA)
    expect(recent(page)).to_have_text(["Mine"])
    expect(player(page).locator(".name")).to_contain_text(re.compile("PUF.*minsup 0.5"))
    expect(player(page)).to_have_attribute("data-chapter", "Build")


def test_the_keys_work_after_any_menu(visit):
    page = visit("/steps?step=20")
    expect(player(page)).to_have_attribute("data-step", "20")
    for name in ("Algorithm", "Go to a thesis figure", "Data", "Item order"):
        menu(page, name).click()
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        expect(page.locator(".page [data-stale]")).to_have_count(0)
        page.keyboard.press("Space")
        expect(player(page).get_by_role("button", name="Pause")).to_be_visible()
        page.keyboard.press("Home")
        expect(player(page)).to_have_attribute("data-step", "1")
    set_minsup(page, "1")
    page.keyboard.press("Shift+F")
    expect(player(page)).to_contain_class("presenting")


def test_the_first_action_after_a_restart_counts(visit, restartable):
    proxy, down = restartable
    steps = visit(f"{proxy.url}/steps?algorithm=tube-s&step=40")
    pick(steps, "BLIMP paper")
    pick(steps, "Tube-P", "Algorithm")
    expect(player(steps).locator(".name b")).to_have_text("Tube-P")
    data = visit(f"{proxy.url}/data")
    # Too much for a link, so the server holds it, and has to be given the text again.
    chance = random.Random(1)
    entries = (" ".join(f"i{chance.getrandbits(60)}:0.1" for _ in range(200)) for _ in range(10))
    long_text = "".join(f"tea:0.5 {line}\n" for line in entries)
    box(data).fill(long_text)
    expect(data).to_have_url(re.compile("data=held"))
    uploaded = data.context.new_page()
    uploaded.goto(data.url)
    upload(uploaded, "large.gz", gzip.compress(b"a:0.5 b:0.25\n" * 20_000))
    expect(uploaded.get_by_text("Read 20,000 transactions")).to_be_visible()
    compare = visit(f"{proxy.url}/compare?data=example:blimp&view=lattice")
    expect(compare.get_by_role("radio", name="Lattice")).to_be_checked()
    set_minsup(compare, "0.9")

    practice = visit(f"{proxy.url}/practice?seed=7")
    expect(practice.get_by_role("button", name="Next exercise").first).to_be_visible()

    with down():
        pick(steps, re.compile("^CUF$"), "Algorithm")
    expect(player(steps).locator(".name")).to_contain_text(re.compile(r"CUF\s*minsup 1.1"))
    expect(chosen(steps)).to_contain_text("BLIMP paper")

    press(steps, "Export")
    expect(steps.get_by_role("button", name=re.compile(r"^Download \d+ slides"))).to_be_enabled()

    set_minsup(data, "3")
    expect(data.get_by_role("heading", name="1 frequent itemset")).to_be_visible()
    expect(box(data)).to_have_value(long_text)

    practice.get_by_role("button", name="Next exercise").first.click()
    expect(practice).to_have_url(re.compile("seed=8"))

    uploaded.reload()
    expect(uploaded.get_by_role("alert").filter(has_text="has expired").first).to_be_visible()
    expect(chosen(uploaded)).to_have_text("large.gz")

    compare.get_by_role("radio", name="Candidates").click(timeout=90_000)
    expect(compare).to_have_url(re.compile("view=candidates"))
    assert query(compare.url).items() >= {"data": "example:blimp", "minsup": "0.9"}.items()
    compare.go_back()
    expect(compare.get_by_role("radio", name="Lattice")).to_be_checked()


@dataclass
class Tab:
    page: Page
    text: str
    is_own: bool
    trail: list[str]  # the titles of the pages that Back goes through


class Walk:
    """A visitor who seldom waits, and a model of what they must see."""

    def __init__(self, page, chance, proxy, down):
        self.chance, self.proxy, self.down = chance, proxy, down
        self.tab = Tab(page, RUNNING_EXAMPLE, False, ["Data"])
        self.tabs = [self.tab]
        self.tables = set()  # the text of each that must stay in reach
        self.entered = 0

    def _line(self):
        self.entered += 1
        return f"m{self.entered}:0.{self.chance.randint(1, 9)}\n"

    def _on(self, title):
        if self.tab.trail[-1] != title:
            go(self.tab.page, title)
            self.tab.trail.append(title)

    def _take(self, text, is_own=True):
        if self.tab.is_own:
            self.tables.add(self.tab.text)
        self.tab.text, self.tab.is_own = text, is_own

    def paste(self):
        self._on("Data")
        self._take(self._line() + self._line() + self.chance.choice(["", "", "typo:high\n"]))
        box(self.tab.page).fill(self.tab.text)

    def type(self):
        self._on("Data")
        expect(box(self.tab.page)).to_have_value(self.tab.text)
        line = self._line()
        box(self.tab.page).press("Control+End")
        self.tab.page.keyboard.type(line)
        self.tables.discard(self.tab.text)
        self.tab.text, self.tab.is_own = self.tab.text + line, True

    def pick(self):
        pick(self.tab.page, "Table 2.2")
        self._take(data_text(read("example:table-2.2")), is_own=False)

    def turn(self):
        self._on(self.chance.choice([title for title in PAGES if title != "Large files"]))

    def reload(self):
        self.tab.page.reload()
        expect(chosen(self.tab.page)).to_be_attached()

    def back(self):
        if len(self.tab.trail) > 1:
            self.tab.trail.pop()
            self.tab.page.go_back()
            arrived(self.tab.page, self.tab.trail[-1])

    def other_tab(self):
        if len(self.tabs) == 1:
            page = second_tab(self.tab.page, "Data")
            expect(chosen(page)).to_be_attached()
            self.tabs.append(Tab(page, self.tab.text, self.tab.is_own, ["Data"]))
        self.tab = next(tab for tab in self.tabs if tab is not self.tab)
        self.tab.page.bring_to_front()

    def cut(self):
        self._on("Data")
        with self.proxy.cut():
            self.paste()
        self._reconnect()

    def restart(self):
        self._on("Data")
        with self.down():
            self.paste()
        self._reconnect()

    def _reconnect(self):
        for tab in self.tabs:
            app = tab.page.get_by_test_id("stApp")
            expect(app).to_have_attribute("data-test-connection-state", "CONNECTED", timeout=90_000)

    def check(self):
        page, text, title = self.tab.page, self.tab.text, self.tab.trail[-1]
        if title == "Data":
            expect(box(page)).to_have_value(text)
        if "typo" in text:
            expect(page.get_by_role("alert").filter(has_text=re.compile("before"))).to_be_visible()
            return
        wait_for_data(page, text)
        if title != "Compare":
            expect(player(page).locator(".name")).to_be_visible()
            expect(page.locator(".page [data-stale]")).to_have_count(0)
            for item in re.findall(r"m\d+", text)[-1:]:
                expect(player(page)).to_contain_text(item)

    def check_reach(self):
        for tab in self.tabs:
            self.tab = tab
            self.tab.page.bring_to_front()
            self.check()
            self.pick()
        self._on("Data")
        page, found = self.tab.page, set()
        for table in recent(page).evaluate_all("options => options.map(option => option.value)"):
            menu(page, "Data").select_option(table)
            found.add(box(page).input_value())
        assert found >= self.tables


@pytest.mark.parametrize("seed", os.environ.get("UFPM_WALK_SEEDS", "1").split(","))
def test_a_random_walk_shows_the_data_last_entered_and_leaves_none_out_of_reach(visit, restartable, seed):
    proxy, down = restartable
    chance = random.Random(int(seed))
    walk = Walk(visit(f"{proxy.url}/data"), chance, proxy, down)
    walk.check()
    actions = [*["paste", "type", "turn"] * 5, *["pick", "reload", "back", "other_tab"] * 3, "cut", "restart"]
    chance.shuffle(actions)
    for action in actions:
        print(action)
        getattr(walk, action)()
        if chance.random() < 0.5:
            walk.check()
    walk.check_reach()


def test_a_chapter_clicked_straight_after_typing_minsup_counts(visit, proxy):
    page = visit(f"{proxy.url}/steps?step=1")
    expect(player(page)).to_have_attribute("data-step", "1")
    page.get_by_role("textbox", name="minsup").fill("1.5")
    player(page).get_by_role("button", name="Mine", exact=True).click()
    expect(player(page).locator(".name")).to_contain_text("minsup 1.5")
    expect(player(page)).to_have_attribute("data-chapter", "Mine")
