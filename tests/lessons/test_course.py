import re
import tomllib
from fractions import Fraction

import jinja2
import pytest

from tests.oracle import all_supports
from ufpm_core.examples import example
from walkthroughs.lessons import LECTURES, course
from walkthroughs.lessons.course import CONTENT
from walkthroughs.lessons.excerpts import excerpt, span
from walkthroughs.lessons.facts import Data, facts, fill
from walkthroughs.lessons.gauges import gauges
from walkthroughs.lessons.reference import reference
from walkthroughs.lessons.still_tree import figure_svg
from walkthroughs.steps.places import Places

LESSONS = course()
every_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)

# Digits that are names, not results.
NAMES = re.compile(
    r"\b[tMCL]\d+\b|\b([Ss]can|lesson|section|Eq\.|Example) \d+(\.\d+)*|^\d\. |probability is 1\b",
    re.MULTILINE,
)


def templates(lesson):
    for part in lesson.parts:
        texts = [part.text, part.aside, part.change.outcome if part.change else ""]
        texts += [text for answer in part.answers for text in (answer.text, answer.feedback)]
        yield from ((part, text) for text in texts)


def typed_numbers(template):
    """Outside formulas, whose only digits may be single ones in subscripts and exponents."""
    prose = re.sub(r"\{\{.*?\}\}|\{%.*?%\}", "", template, flags=re.DOTALL)
    prose = re.sub(r"\$\$?[^$]+\$\$?", lambda math: re.sub(r"(?<![\d.])[123](?![\d.])", "", math[0]), prose)
    return re.findall(r"\d[\d.]*", NAMES.sub("", prose)) + re.findall(r"\{\{[\s\d.']+\}\}", template)


def changing(lesson):
    (part,) = (part for part in lesson.parts if part.change)
    return part


def test_nine_lessons_make_two_lectures():
    assert [lesson.number for lesson in LESSONS.values()] == list(range(1, 10))
    assert [lesson.lecture for lesson in LESSONS.values()] == [1] * 4 + [2] * 5
    assert len(LECTURES) == 2


def test_stored_links_keep_their_lessons():
    keys = "worlds uapriori fp-tree uf-tree cuf puf tube-s tube-p choosing"
    assert list(LESSONS) == keys.split()


def test_a_typed_result_would_be_noticed():
    assert typed_numbers("t1 has 51 nodes, {{ 0.44 }} and $M_2 = 0.43$") == ["51", "0.43", "{{ 0.44 }}"]


@every_lesson
def test_no_result_is_typed_into_a_lesson(lesson):
    for text in (lesson.title, lesson.idea, *(text for _, text in templates(lesson))):
        assert typed_numbers(text) == []


def test_no_result_is_typed_into_the_reference():
    sections = tomllib.loads((CONTENT / "reference.toml").read_text(encoding="utf-8"))
    del sections["sources"]  # years and pages
    assert {name: typed_numbers(text) for name, text in sections.items()} == {name: [] for name in sections}


@every_lesson
def test_every_text_fills_and_its_claims_hold(lesson):
    for part, text in templates(lesson):
        assert not re.search(r"\{\{|\{%|Fraction|None|\d/\d", part.say(text))


@pytest.mark.parametrize(
    ("template", "error"),
    [
        ("{{ suport('a') }}", jinja2.UndefinedError),
        ("{{ bound('tube-s', 'abcde') }}", TypeError),
        ("{{ given(support('a') < minsup) }}", ValueError),
        ("{{ times(p('t3', 'd'), p('t3', 'c'), gives=cap('puf', 't3', 'd')) }}", ValueError),
    ],
)
def test_a_slip_in_a_content_file_is_an_error(template, error):
    with pytest.raises(error):
        fill(template, Data())


@every_lesson
def test_the_question_has_one_right_answer_among_different_ones(lesson):
    check = lesson.parts[-1]
    assert sum(answer.right for answer in check.answers) == 1
    assert len({check.say(answer.text) for answer in check.answers}) == len(check.answers) >= 3
    assert len({answer.feedback for answer in check.answers}) == len(check.answers)


@pytest.mark.parametrize(
    ("key", "right"),
    [("worlds", "0.4"), ("fp-tree", "1"), ("puf", "0.476"), ("tube-s", "0.81"), ("tube-p", "0.14742")],
)
def test_the_right_answers_agree_with_working_by_hand(key, right):
    check = LESSONS[key].parts[-1]
    assert [check.say(answer.text) for answer in check.answers if answer.right] == [right]


@every_lesson
def test_every_step_that_a_lesson_names_exists(lesson):
    for part in (part for part in lesson.parts if part.watch):
        places = [step.place for step in excerpt(part.watch, part.data).steps]
        assert 1 <= len(places) <= 20
        for text in part.watch.steps:
            assert set(span(text, Places(facts(part.data).database.items))) <= set(places), text


@every_lesson
def test_a_moved_probability_gives_true_numbers_and_turns_a_verdict(lesson):
    part, verdicts = changing(lesson), set()
    for p in (*part.settings[:-1:11], part.settings[-1]):
        moved = part.moved(p)
        known, bars = facts(moved.data), gauges(moved)
        truth = all_supports(list(known.database.rows()))
        assert known.p(part.change.transaction, part.change.item) == p
        supports = [truth[frozenset(itemset)] for itemset in part.change.itemsets]
        assert [bar.value for bar in bars[: len(supports)]] == supports
        assert all(bar.value >= supports[-1] for bar in bars[len(supports) :])
        assert moved.say(part.change.outcome).strip()
        assert len(excerpt(moved.watch, moved.data).steps) == len(part.watch.steps)
        verdicts.add(tuple(bar.verdict for bar in bars))
    assert len(verdicts) > 1


def test_exactly_one_value_shrinks_the_uf_tree():
    part = changing(LESSONS["uf-tree"])
    sizes = {p: facts(part.moved(p).data).nodes("uf") for p in part.settings}
    assert {p: nodes for p, nodes in sizes.items() if nodes != 51} == {Fraction("0.38"): 50}


def test_the_uf_lesson_quotes_the_published_sizes():
    idea = LESSONS["uf-tree"].parts[0]
    assert re.findall(r"\d+", idea.say(idea.text)) == ["51", "52", "16"]


def test_a_figure_shows_the_whole_fp_tree():
    for part in (part for part in LESSONS["fp-tree"].parts if part.figure):
        items = re.findall(r">([a-f])</text>", figure_svg(part.figure, part.data))
        assert "".join(sorted(items)) == "bccdddeeefffff"


def test_moving_a_probability_leaves_the_example_alone():
    facts(changing(LESSONS["cuf"]).moved(Fraction(1)).data)
    assert next(example("thesis").rows())["d"] == facts(Data()).p("t1", "d") == Fraction("0.43")


def test_the_worlds_add_up_to_the_short_cut():
    part = LESSONS["worlds"].parts[1]
    *worlds, total = excerpt(part.watch, part.data).steps
    shortcut, ledger = ([history[0].texts for history in look.view.histories] for look in total.stage)
    assert len(worlds) == 16
    assert sum(Fraction(row[-1]) for row in ledger[:-1]) == Fraction("0.66")
    assert ledger[-1][-1] == shortcut[-1][-1] == "0.66"


def test_the_reference_has_the_numbers_of_examples_4_1_to_4_4():
    for number in ("0.0049837", "0.0496272", "0.0050996", "1.70092", "3.08628", "4.642"):
        assert number in reference()["formulas"]
    assert re.findall(r"about\s+([\d.]*\d)", reference()["differences"]) == ["3.14875", "3.71384"]
