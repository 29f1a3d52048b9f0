"""From an assignment to a gradebook, through the files that course sites deliver."""

import zipfile

import pytest

from tests.homework.students import slip, table, work
from ufpm_cli.main import main
from ufpm_core import LimitError
from walkthroughs.export.archive import zipped
from walkthroughs.homework import Assignment, deliveries, reports
from walkthroughs.homework.assignment import USUAL_MARKS
from walkthroughs.homework.deliveries import Delivered, from_uploads
from walkthroughs.homework.marking import mark_class
from walkthroughs.practice.building import mark, model_answer
from walkthroughs.practice.feedback import FEEDBACK

GIVEN = Assignment("Week 5", ["puf"], USUAL_MARKS, seed=3)


def marked(files):
    return mark_class(GIVEN, from_uploads(files.items()))


def test_from_the_assignment_to_the_gradebook(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    line = "homework --title Trees --algorithms puf,tube-s --tasks tree=10,header --seed 4 -o trees.json"
    assert main(line.split()) == 0
    link = capfd.readouterr().out.strip()
    given = Assignment.from_word(link)
    delivered = {
        "Ann Lee_11_assignsubmission_file/trees-s10.json": work(given, "S10"),
        "Bo Öst_12_assignsubmission_file/trees-s2.json": work(given, "s2", slip),
        "Cy_13_assignsubmission_file/trees-s3.json": work(given, "s3", lambda _: {}),
        "Di_14_assignsubmission_file/trees-s4.json": work(given, "s4")[:200],
        # Another student's answers, under an id that has another table.
        "Ed_15_assignsubmission_file/trees-s5.json": work(given, "S10").replace(b'"S10"', b'"s5"'),
    }
    (tmp_path / "class.zip").write_bytes(zipped(delivered))
    assert main(["mark", "trees.json", "class.zip", "-o", "marks"]) == 0
    assert "Di_14_assignsubmission_file/trees-s4.json: damaged" in capfd.readouterr().err

    bo, cy, ed, ann = table((tmp_path / "marks/gradebook.csv").read_bytes())
    assert list(ann.values())[:8] == ["S10", "Ann Lee", "11", "24", "10", "2", "10", "2"]
    assert (cy["Total (24)"], bo["Name"], bo["PUF: Header table (2)"]) == ("0", "Bo Öst", "2")
    assert float(ed["Total (24)"]) < 12 < float(bo["Total (24)"]) < 24
    part = given.problem("s2", "puf")
    tree = mark(part, slip(part), ["tree", "header"])["tree"]
    assert float(bo["PUF: Tree (10)"]) == pytest.approx(10 * tree.share, abs=0.005)
    assert FEEDBACK["larger-cap"] in (tmp_path / "marks/mistakes.csv").read_text("utf-8")
    feedback = (tmp_path / "marks/feedback/Bo Öst_12_assignsubmission_file_feedback.html").read_text("utf-8")
    assert tree.faults[0].says in feedback
    assert "Ann" not in feedback

    # The link does for the file, and the unpacked folder for the zip.
    with zipfile.ZipFile("class.zip") as archive:
        archive.extractall("class")
    assert main(["mark", link, "class", "-o", "again"]) == 0
    again = table((tmp_path / "again/gradebook.csv").read_bytes())
    assert [{**row, "File": ""} for row in again] == [{**row, "File": ""} for row in (bo, cy, ed, ann)]
    # Neither another assignment nor other marks replace what is there.
    assert main([*line.split(), "--seed", "5"]) == main(["mark", link, "class", "-o", "marks"]) == 2


@pytest.mark.parametrize(
    ("path", "uploader"),
    [
        ("c.zip/Ann Lee_123_assignsubmission_file/w.json", ("Ann Lee", "123", False)),
        ("c.zip/Ann Lee_123_assignsubmission_file_/w.json", ("Ann Lee", "123", False)),
        ("Participant_9_assignsubmission_file_w_1_2_x.json", ("Participant", "9", False)),
        ("submissions.zip/leeann_123_4567_w.json", ("leeann", "123", False)),
        ("leeann_LATE_123_4567_w_1_2_x.json", ("leeann", "123", True)),
        ("LATE_anon_x9Yz2_4567_w.json", ("", "anon_x9Yz2", True)),
        ("class_2026_03_01.zip/leeann_123_4567_mine.zip/w.json", ("leeann", "123", False)),
        ("marks_2026_03_01/week-5-s1.json", ("", "", False)),
        ("week-5-s1.json", ("", "", False)),
    ],
)
def test_the_names_that_course_sites_give(path, uploader):
    """After Moodle's mod/assign/classes/downloader.php and Canvas's lib/content_zipper.rb."""
    assert Delivered(path, b"").uploader[:3] == uploader


def test_a_bad_file_is_named_and_never_stops_the_rest():
    good, other = work(GIVEN, "ann"), Assignment("Week 4", ["puf"], USUAL_MARKS)
    broken = zipped({"w.json": work(GIVEN, "bo")})
    bad = {
        "empty.json": (b"", "damaged"),
        "cut.json": (good[:-20], "damaged"),
        "later.json": (work(GIVEN, "bo", version=2), "damaged"),
        "no-id.json": (good.replace(b'"ann"', b'" "'), "damaged"),
        "date.json": (work(GIVEN, "bo", saved="0001-01-01T00:00:00+23:00"), "damaged"),
        "answer.json": (work(GIVEN, "bo", lambda _: {"tree": {"nodes": [{"parent": 7}]}}), "damaged"),
        "part.json": (work(GIVEN, "bo", lambda _: [1]), "damaged"),
        "cut.zip": (broken[:-30], "damaged"),
        "bits.zip": (broken[:60] + b"\0" * 20 + broken[80:], "damaged"),
        "week-4.json": (work(other, "bo"), "foreign"),
        "half-a-letter.json": (work(other, "bo", title="\ud800"), "foreign"),
        "assignment.json": (GIVEN.to_json().encode(), "foreign"),
        "essay.pdf": (b"%PDF-1.7\n\xff\xfe", "foreign"),
        "deep.json": (b"[" * 100_000, "foreign"),
        "huge.json": (b" " * 3_000_000 + good, "foreign"),
    }
    files = {name: content for name, (content, _) in bad.items()}
    files |= {"__MACOSX/._a.json": b"\0", "mine.zip": zipped({"a.json": b"\xef\xbb\xbf" + good})}
    result = marked({"class.zip": zipped(files)})
    assert [(script.hand_in.student, script.total) for script in result.scripts] == [("ann", 20)]
    named = table(reports.report_files(result)["set-aside.csv"])
    assert {row["File"].split("/")[1]: row["Problem"] for row in named} == {
        name: bad[name][1] for name in bad
    }


def test_of_one_student_s_files_the_last_saved_counts():
    early = work(GIVEN, "ann", saved="2026-03-01T10:00:00+00:00")
    late = work(GIVEN, "A NN", slip, saved="2026-03-01T11:00:00+00:00")
    result = marked({"a (1).json": late, "a.json": early, "copy.json": late})
    (script,) = result.scripts
    assert script.total < 20
    assert script.notes == ["An earlier file with this id would get 20."]
    assert [file.kind for file in result.set_aside] == ["repeated"] * 2


def test_one_id_from_two_accounts_loses_neither_and_is_flagged():
    result = marked({"leeann_1_50_w.json": work(GIVEN, "ann"), "ostbo_LATE_2_51_w.json": work(GIVEN, "ann")})
    files = reports.report_files(result)
    flag = "Another account handed in this id too."
    assert [(row["Name"], row["Notes"]) for row in table(files["gradebook.csv"])] == [
        ("leeann", flag),
        ("ostbo", f"Late. {flag}"),
    ]
    assert sum(name.startswith("feedback/") for name in files) == 2


def test_names_stay_text_and_name_no_other_file():
    students = ["=1+1", "<b>x</b>", "../../x", "..\\x", "牛奶", 'a,"b']
    files = reports.report_files(
        marked({f"{n}.json": work(GIVEN, student) for n, student in enumerate(students)})
    )
    assert {row["Student id"] for row in table(files["gradebook.csv"])} == {"'=1+1", *students[1:]}
    feedback = {name: page.decode() for name, page in files.items() if name.startswith("feedback/")}
    assert len(feedback) == len(students)
    assert all(
        name.count("/") == 1 and ".." not in name and "<b>" not in page for name, page in feedback.items()
    )


def test_the_commonest_mistakes_count_students():
    result = marked({f"{n}.json": work(GIVEN, f"s{n}", slip if n else model_answer) for n in range(4)})
    # Where the new cap is the larger, keeping the larger looks just like replacing the old one.
    assert result.commonest_mistakes() == [("larger-cap", 2), ("cap-replaced", 1)]


def test_a_zip_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(deliveries, "MAX_UNPACKED", 2_000_000)
    with pytest.raises(LimitError, match="mark them in parts"):
        marked({"class.zip": zipped({f"{n}.json": b" " * 900_000 for n in range(3)})})
