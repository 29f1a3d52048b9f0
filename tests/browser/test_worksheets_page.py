"""The lecturer's page: worksheets, setting homework, and marking it."""

import re
import zipfile
import zlib

from playwright.sync_api import expect

from tests.browser.files import download
from tests.homework.students import slip, table, work
from ufpm_core import read
from walkthroughs.export.archive import zipped
from walkthroughs.homework import Assignment, OwnTable
from walkthroughs.practice.feedback import FEEDBACK
from walkthroughs.worksheet import Batch


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_released_link_gives_the_files_of_the_command_and_a_typed_number_counts(visit, tmp_path):
    page = visit("/worksheets?algorithm=puf&level=easy&seed=7&variants=300")
    expect(page.get_by_alt_text("Worksheet of variant 1, page 1")).to_be_visible()
    page.get_by_role("button", name="Download the zip").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="Cancel")).to_have_count(0)
    page.get_by_role("spinbutton", name="Variants").fill("2")
    assert unzipped(download(page, "Download the zip", tmp_path)) == Batch("puf", 7, 2, "easy").files()
    page.reload()
    expect(page.get_by_role("spinbutton", name="Variants")).to_have_value("2")


def test_a_worksheet_from_the_current_data(visit, tmp_path):
    page = visit("/worksheets?algorithm=puf&sheet-caps=0&sheet-mining=0")
    expect(page).to_have_url(re.compile(r"seed=\d"))
    page.get_by_role("radio", name="My table").click()
    expect(page.get_by_role("spinbutton", name="Variants")).to_have_count(0)
    page.get_by_role("spinbutton", name="Tree").fill("9")
    page.get_by_role("textbox", name="minsup").fill("2.5")
    marks, own = {"scan": 2, "tree": 9, "projection": 4}, OwnTable.of(read("example:thesis"), 2.5)
    assert (
        unzipped(download(page, "Download the zip", tmp_path)) == Batch("puf", marks=marks, table=own).files()
    )


def test_homework_is_set_and_marked(visit, tmp_path):
    page = visit("/worksheets?view=homework&algorithms=puf&homework-seed=3&seed=4")
    download(page, "Make the link and the file", tmp_path)
    expect(page.get_by_text("The link to “Homework”")).to_be_visible()
    page.get_by_role("textbox", name="Title").fill("Week 4")
    page.keyboard.press("Tab")
    expect(page.get_by_role("code")).to_have_count(0)
    page.get_by_role("textbox", name="Title").fill("Week <5>")
    file = download(page, "Make the link and the file", tmp_path)
    given = Assignment.from_json(file.read_bytes())
    assert (given.title, given.algorithms, given.seed) == ("Week <5>", ("puf",), 3)
    expect(page.get_by_role("code")).to_contain_text(f"/practice?homework={given.word}")
    expect(page).to_have_url(
        re.compile(f"made={zlib.crc32(page.get_by_role('code').inner_text().encode()):x}")
    )
    page.reload()
    expect(page.get_by_role("code")).to_contain_text(given.word)

    page.get_by_role("radio", name="Mark homework").click()
    assignment, files, folder = (page.locator("input[type=file]").nth(number) for number in range(3))
    hand_ins = {
        "lee_1_8_a.json": work(given, "*ann*"),
        "ost_2_9_b.json": work(given, "bo", slip),
        "c.pdf": b"%PDF",
    }
    (tmp_path / "submissions.zip").write_bytes(zipped(hand_ins))
    files.set_input_files(tmp_path / "submissions.zip")
    expect(page.get_by_text("Now give the assignment")).to_be_visible()
    assignment.set_input_files(file)
    expect(page.get_by_role("table", name="Set aside")).to_contain_text("c.pdf")
    expect(page.get_by_role("table", name="Commonest mistakes")).to_contain_text(FEEDBACK["larger-cap"])
    page.reload()
    expect(page.get_by_role("table", name="Gradebook")).to_contain_text("*ann*")
    gradebook = table(unzipped(download(page, "Download the gradebook", tmp_path))["gradebook.csv"])
    assert [(row["Name"], row["Total (20)"] == "20") for row in gradebook] == [("lee", True), ("ost", False)]

    unpacked = tmp_path / "class/Ann Lee_7_assignsubmission_file"
    unpacked.mkdir(parents=True)
    (unpacked / "a.json").write_bytes(work(given, "ann"))
    folder.set_input_files(tmp_path / "class")
    expect(page.get_by_role("table", name="Gradebook")).to_contain_text("Ann Lee")

    large = [tmp_path / f"{number}.zip" for number in range(3)]
    for path in large:
        with path.open("wb") as sparse:
            sparse.truncate(90_000_000)
    files.set_input_files(large)
    expect(page.get_by_role("alert")).to_contain_text("up to 200 MB")
    expect(page.get_by_role("table")).to_have_count(0)

    files.set_input_files({"name": "late.json", "mimeType": "", "buffer": work(given, "cy")})
    expect(page.get_by_text("Marked 2 hand-ins")).to_be_visible()
