"""The static site, on a plain file host and under a sub-path."""

import json
import re
import shutil

from playwright.sync_api import expect

from tests.browser.editing import accessibility_faults, box, menu, pick, player, press, upload
from tests.oracle import AWKWARD_NAMES, random_case
from tests.site.conftest import TITLE
from tests.site.hosting import hosting
from ufpm_core import read
from ufpm_core.algorithms import TAUGHT
from ufpm_core.model.threshold import Minsup
from walkthroughs import calls
from walkthroughs.calls import links

TABLE = "tid\ttea\tmilk\nT100\t0,9\t80%\nT200\t0,7\t0,6\nT300\t0,8\t"
LONG_WAIT = 90_000
ASK_PYTHON = """async (requests) => {
    const main = document.querySelector("script[type=module]").getAttribute("src");
    const { Python } = await import(new URL("python.js", new URL(main, location.href)));
    const { runtime, sizes } = JSON.parse(document.getElementById("settings").textContent);
    const python = new Python(new URL(`../${runtime}/`, location.href), sizes, null, () => {});
    const { signal } = new AbortController();
    const answers = await Promise.all(requests.map(([name, args]) => python.send(name, args, { signal })));
    return JSON.stringify(answers.map((answer) => answer.json));
}"""


def go(page, title):
    page.get_by_role("navigation", name="Pages").get_by_role("link", name=title, exact=True).click()
    expect(page).to_have_title(f"{title} – {TITLE}")


def kept_for_offline(page):
    page.wait_for_selector("html[data-offline]", state="attached", timeout=LONG_WAIT)


def test_paste_step_and_build_then_go_offline_and_reload(site_folder, visit):
    with hosting(site_folder.parent) as host:
        page = visit(f"{host.url}/course/data")
        requested = []
        page.context.on("request", lambda request: requested.append(request.url))
        box(page).fill(TABLE)
        expect(page.get_by_text("Read 3 transactions and 2 items")).to_be_visible(timeout=LONG_WAIT)
        page.get_by_role("textbox", name="minsup").fill("1")
        go(page, "Step through")
        expect(player(page)).to_contain_text("T300")
        player(page).get_by_role("button", name="Build").click()
        page.keyboard.press("ArrowRight")
        expect(player(page).locator(".node.changed")).to_contain_text("milk")
        step = player(page).get_attribute("data-step")
        expect(page).to_have_url(re.compile(rf"/course/steps/\?.*step={step}"))
        link = page.url
        kept_for_offline(page)

    page.reload()
    expect(player(page)).to_have_attribute("data-step", step, timeout=LONG_WAIT)
    expect(player(page)).to_contain_text("T300")
    go(page, "Lessons")
    go(page, "Compare")
    expect(page.get_by_role("heading", name="the same 3 frequent itemsets")).to_be_visible()
    page.get_by_role("radio", name="Trees in step").check()
    expect(player(page)).to_contain_text("Tube-P")

    # A link of the app's, with no slash.
    query = link.partition("?")[2]
    page.goto(f"{host.url}/course/practice?{query}&mode=build&level=own")
    builder = page.get_by_test_id("builder")
    expect(builder).to_be_visible(timeout=LONG_WAIT)
    for transaction in ("m.8t.9*.8", "↓+.6↓+.7*.6", "t.8"):
        for key in transaction:
            page.keyboard.press("ArrowDown" if key == "↓" else key)
        page.keyboard.press("Shift+Enter")
    expect(builder.locator(".drawn-node")).to_have_text([re.compile(v) for v in ("1.4", "1.14", "0.8")])
    expect(builder).to_contain_text(re.compile(r"Tree\s*✓"))
    assert requested
    assert all(url.removeprefix("blob:").startswith(host.url) for url in requested if "data:" not in url[:5])


def without_layouts(answer):
    if isinstance(answer, dict):
        return {
            name: without_layouts(json.loads(value) if name == "payload" else value)
            for name, value in answer.items()
            if not name.startswith("layout")
        }
    return list(map(without_layouts, answer)) if isinstance(answer, list) else answer


def test_the_sites_python_gives_the_apps_answers(site_url, visit):
    requests = []
    for number, algorithm in enumerate(TAUGHT):
        rows, minsup = random_case(number + 100, scale=10)
        names = dict(zip("abcdefg", AWKWARD_NAMES, strict=False))
        data = links.encode(read([{names[item]: p for item, p in row.items()} for row in rows]))
        own = {"data": data, "minsup": str(Minsup(max(minsup, 1))), "order": "support"}
        for settings in (own, {"data": "example:blimp"}):
            view = {"settings": {**settings, "algorithm": algorithm}, "certain": True}
            requests.append(("steps.walkthrough", {"view": view}))
    found = json.loads(visit(f"{site_url}/large/").evaluate(ASK_PYTHON, requests))
    for request, answer in zip(requests, found, strict=True):
        assert "payload" in answer
        assert without_layouts(answer) == without_layouts(json.loads(calls.answer(*request))), request


def test_the_prepared_pages_need_no_python(site_url, new_page):
    page = new_page(service_workers="block")
    page.context.route("**/runtime-*/*", lambda route: route.abort())
    page.goto(f"{site_url}/")
    expect(page.locator("[data-testid=home] .drawing-label").first).to_be_visible()
    assert accessibility_faults(page) == []
    page.goto(f"{site_url}/learn?lesson=tube-s")
    expect(page.get_by_test_id("lesson")).to_have_attribute("data-part", re.compile("^tube-s/"))
    go(page, "Reference")
    page.goto(f"{site_url}/steps?algorithm=tube-s&step=40")
    expect(player(page)).to_have_attribute("data-step", "40")
    pick(page, "PUF", "Algorithm")
    expect(player(page)).to_have_attribute("data-steps", "346")
    pick(page, "week 3")
    expect(page.get_by_role("alert").first).to_contain_text("Python could not be started")
    page.goto(f"{site_url}/worksheets")
    expect(page.get_by_text("This page is in the UFPM Lab app")).to_be_visible()


def test_without_python_a_prepared_tree_is_not_covered_and_no_old_percentage_stays(site_url, new_page):
    page = new_page(service_workers="block")
    page.context.route("**/packages.zip.dat", lambda route: None)
    page.goto(f"{site_url}/steps/")
    expect(page.get_by_role("button", name="= 20%")).to_be_visible()
    page.get_by_role("combobox", name="Algorithm").select_option("puf")
    expect(player(page)).to_contain_text("PUF gives each item")
    expect(page.locator("#status.awaited")).to_have_count(0)
    page.get_by_role("textbox", name="minsup").fill("5")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="= …")).to_be_visible()
    expect(page.locator("#status.awaited")).to_be_visible()
    page.context.unroute_all(behavior="ignoreErrors")


def test_a_page_that_waits_for_python_shows_how_far_it_is_and_reads_the_table_after_a_cut(site_url, new_page):
    page, held = new_page(service_workers="block"), []
    page.context.route("**/packages.zip.dat", lambda route: held.append(route))
    page.goto(f"{site_url}/data/")
    box(page).fill(TABLE)
    expect(page.locator("#status.awaited")).to_have_attribute("data-percent", re.compile(r"^[1-9]\d$"))
    page.context.set_offline(True)
    page.context.unroute_all(behavior="ignoreErrors")
    expect(page.get_by_text("Python could not be started").first).to_be_visible()

    page.context.set_offline(False)
    page.reload()
    expect(page.get_by_text("Read 3 transactions and 2 items")).to_be_visible(timeout=LONG_WAIT)
    expect(page.locator("#status")).to_be_empty()


def test_files_and_the_lecturers_table_in_a_frame(site_folder, site_url, visit):
    (site_folder.parent / "platform.html").write_text(
        '<iframe src="course/data/" width="1300" height="740"></iframe>'
    )
    page = visit(site_url.replace("/course", "/platform.html")).frames[1]
    pick(page, "week 3")
    expect(box(page)).to_have_value(re.compile("jam:0.6"), timeout=LONG_WAIT)
    expect(page.get_by_role("textbox", name="minsup")).to_have_value("0.5")
    upload(page, "shop.csv", "id;item;p\n1;thé;0,5\n1;milk;0,4\n2;thé;0,9\n".encode("cp1252"))
    expect(page.get_by_text("Read 2 transactions and 2 items")).to_be_visible()
    # numpy's default integer has only 32 bits here.
    press(page, "Download")
    with page.page.expect_download() as started:
        press(page, "Wide CSV")
    assert started.value.path().read_text("utf-8-sig") == "tid,milk,thé\nt1,0.4,0.5\nt2,,0.9\n"
    upload(page, "big.txt", b"a:0.5 b:0.5\n" * 100_000)
    expect(page.get_by_role("alert").first).to_contain_text("over the limit of 400 kB")
    upload(page, "table.parquet", b"PAR1" + bytes(40) + b"PAR1")
    expect(page.get_by_role("alert").first).to_contain_text(re.compile(r"Parquet.*\bapp\b"))
    expect(menu(page, "Data")).to_be_enabled()


def test_a_new_build_replaces_the_stored_one(site_folder, tmp_path, visit):
    folder = shutil.copytree(site_folder, tmp_path / "course")
    with hosting(tmp_path) as host:
        page = visit(f"{host.url}/course/")
        kept_for_offline(page)
        (old,) = folder.glob("course-*")
        new = old.rename(folder / "course-0123456789ab")
        for file in (*folder.rglob("index.html"), folder / "ufpm-site.json"):
            file.write_text(file.read_text().replace(old.name, new.name).replace("Mining", "Next year"))
        page.reload()
        kept_for_offline(page)
    page.reload()
    expect(page.locator("[data-testid=home] .drawing-label").first).to_be_visible()
    expect(page).to_have_title(re.compile("Next year"))
    stored = page.evaluate(
        "async () => (await (await caches.open((await caches.keys())[0])).keys()).map(r => r.url)"
    )
    assert any(new.name in url for url in stored)
    assert not any(old.name in url for url in stored)
