"""Assignments and hand-ins: what version 1 means for ever, and what is refused."""

import json
import subprocess
import sys

import pytest

from tests.oracle import AWKWARD_NAMES
from ufpm_core import InputError, read
from walkthroughs.homework import Assignment, OwnTable, hand_in, student_key
from walkthroughs.homework.deliveries import Delivered
from walkthroughs.homework.marking import mark_class
from walkthroughs.practice.building import model_answer

WEEK_5 = Assignment("Week 5", ["PUF", "tube-s"], {"header": 2, "tree": 6}, seed=7, level="easy")


def table_of(given, student, algorithm="puf"):
    part = given.problem(student, algorithm)
    rows = (" ".join(f"{item}:{float(p)}" for item, p in row.items()) for row in part.database.rows())
    return f"{float(part.task.minsup)} | {' | '.join(rows)}"


def test_version_1_opens_and_marks_the_same_for_ever():
    """Links and files are out with classes. If this fails, mend the code and leave these values."""
    word = (
        "1.eNoNjMEKgzAQRH-lzHl7aKEt5Ed6KD2kOGowiZJdBRH_vXt9780cWPulICCqpqEWVoNgY9M0V4SbwJJlevAmp8vDZczD3"
        "JKNRRE-WNbema0_XhVfQYltcnHAGn32FIyMHRvC_RQo2SG8BJkbs78y6o7zD5B4Kww"
    )
    assert Assignment.from_word(f"http://example.org/practice?homework={word}") == WEEK_5
    assert (WEEK_5.code, table_of(WEEK_5, "ab12")) == (
        "7f38b2d5",
        "1.0 | b:0.9 d:0.5 | a:0.9 b:0.4 d:0.9 | a:0.2 d:0.5 | a:0.4 b:0.6 c:0.2 d:0.8",
    )
    assert json.loads(WEEK_5.to_json()) == {
        "ufpm": "assignment",
        "version": 1,
        "title": "Week 5",
        "algorithms": ["puf", "tube-s"],
        "marks": {"tree": 6, "header": 2},
        "seed": 7,
        "level": "easy",
    }
    fields = {
        "ufpm": "hand-in",
        "version": 1,
        "assignment": "7f38b2d5",
        "title": "Week 5",
        "student": "AB 12",
    }
    fields |= {
        "saved": "2026-03-01T10:00:00+00:00",
        "answers": {
            "puf": {
                "tree": {
                    "nodes": [
                        {"parent": 0, "item": "b", "values": [0.9]},
                        {"parent": 1, "item": "d", "values": [0.45]},
                        {"parent": 0, "item": "a", "values": [1.5]},
                        {"parent": 3, "item": "b", "values": [0.6]},
                        {"parent": 4, "item": "d", "values": [1.29]},
                        {"parent": 3, "item": "d", "values": [0.1]},
                    ]
                }
            }
        },
    }
    (script,) = mark_class(WEEK_5, [Delivered("a.json", json.dumps(fields).encode())]).scripts
    assert [task.marks for task in script.tasks] == [6, 0, 0, 0]


def test_each_student_has_a_table_of_their_own_whatever_their_spaces_and_case():
    assert table_of(WEEK_5, "AB 12") == table_of(WEEK_5, " ab12\t") == table_of(WEEK_5, "\uff21b12")
    assert len({table_of(WEEK_5, f"s{number}") for number in range(20)}) == 20
    for bad in ("", "  ", "x" * 65, "a\x00b", "\ud800"):
        with pytest.raises(InputError, match="student id"):
            student_key(bad)


def test_a_fixed_table_keeps_its_names_ids_and_order_in_the_link():
    rows = [dict.fromkeys(AWKWARD_NAMES, 0.123456789), {"x:y": 1}]
    table = OwnTable.of(read(rows).with_ids(["<i>", "T 2"]), "5%", ["牛奶", "A&B"])
    given = Assignment("<b>=1", ["uf"], {"tree": 1}, table=table)
    for opened in (Assignment.from_word(given.word), Assignment.from_json(given.to_json().encode())):
        assert (opened.title, opened.code) == (given.title, given.code)
        assert opened.problem("ann", "uf").order[:2] == ("牛奶", "A&B")
        assert table_of(opened, "ann", "uf") == table_of(given, "bo", "uf")
        assert opened.problem("ann", "uf").database.label(0) == "<i>"


def test_a_table_with_nothing_to_project_cannot_ask_for_a_projection():
    with pytest.raises(InputError, match="leave out these tasks: pruning"):
        Assignment("x", ["puf"], {"tree": 1, "pruning": 1}, table=OwnTable.of(read([{"a": 1}, {"b": 1}]), 1))


def test_the_pruned_tree_is_not_shown_to_those_who_must_project():
    with pytest.raises(InputError, match="gives the projection away"):
        Assignment("x", ["puf"], {"projection": 1, "candidates": 1})


def test_a_link_that_is_cut_anywhere_is_refused():
    word = WEEK_5.word
    for length in range(len(word)):
        with pytest.raises(InputError, match="cut short"):
            Assignment.from_word(word[:length])
    with pytest.raises(InputError, match="another version"):
        Assignment.from_word("2" + word[1:])


@pytest.mark.parametrize("name", ["version", "title", "algorithms", "marks", "seed", "level", "table"])
def test_a_changed_assignment_gets_a_clear_error(name):
    for value in (None, -2, "", [], [[]], {}, {"tree": "6"}, {"rows": [3], "ids": []}):
        with pytest.raises(InputError, match="cannot be opened"):
            Assignment.from_json(json.dumps({**json.loads(WEEK_5.to_json()), name: value}))


def test_a_hand_in_holds_answers_and_no_score():
    answer = model_answer(WEEK_5.problem("ab12", "puf"))
    name, text = hand_in(WEEK_5, " AB  12", {"puf": answer, "cuf": answer})
    fields = json.loads(text)
    assert (name, fields["student"], fields["answers"]) == ("week-5-ab12.json", "AB 12", {"puf": answer})
    assert set(fields) == {"ufpm", "version", "assignment", "title", "student", "saved", "answers"}


def test_the_student_s_side_needs_nothing_that_a_browser_lacks():
    fixed = Assignment("x", ["puf"], {"tree": 1}, table=OwnTable.of(read("example:thesis")))
    script = f"""
import sys
from walkthroughs.homework import Assignment, hand_in
for given in map(Assignment.from_word, {[WEEK_5.word, fixed.word]!r}):
    given.problem("ann", "puf"), hand_in(given, "ann", {{}})
assert not set(sys.modules) & {{"pandas", "pyarrow", "numba", "typst", "PIL", "pptx", "pygraphviz"}}
"""
    subprocess.run([sys.executable, "-c", script], check=True)
