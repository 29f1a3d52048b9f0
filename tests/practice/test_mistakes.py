"""Each usual error is named by the value that it gives."""

from fractions import Fraction

import pytest

from tests.oracle import AWKWARD_NAMES, random_case
from ufpm_core import Rule, rules
from ufpm_core.algorithms import TAUGHT
from walkthroughs import walk
from walkthroughs.browser import standalone_html
from walkthroughs.practice import exercise, questions_of
from walkthroughs.practice.asking import MOST_ASKED_IN_A_CHAPTER
from walkthroughs.practice.feedback import FEEDBACK, OF_QUESTIONS


def asked(walkthrough, words):
    (question,) = [question for question in questions_of(walkthrough) if words in question.prompt]
    return question


def running_example(algorithm):
    return walk(algorithm=algorithm, certain=algorithm == "fp-growth")


@pytest.mark.parametrize(
    ("words", "right", "wrong", "name"),
    [
        ("item cap of d in t3", "0.476", "0.34", "parent"),
        ("item cap of d in t3", "0.476", "0.5508", "whole-transaction"),
        ("t8 merges into the node a – b – c – d – e.", "0.81", "2.61", "factors-summed"),
        ("a’s header sum in the {f}-projected", "1.1399", "2.93", "own-cap"),
        ("expected support of {f,b}", "2.1405", "3.0851", "bound-for-support"),
    ],
)
def test_the_running_example(words, right, wrong, name):
    question = asked(running_example("tube-s"), words)
    assert question.answer == Fraction(right)
    assert [mistake.name for mistake in question.mistakes if mistake.value == Fraction(wrong)] == [name]


def test_uf_nodes_merged_on_the_item_alone():
    walkthrough = running_example("uf")
    question = asked(walkthrough, "Insert b:0.68 of t2")
    tree = walkthrough.steps[question.step].stage[0].view
    (sibling,) = [mistake.value for mistake in question.mistakes if mistake.name == "item-alone"]
    assert question.text == "A new node below a:0.44"
    assert (tree.items[sibling], tree.parents[sibling]) == ("b", question.answer)


def test_an_infrequent_item_left_in():
    walkthrough = walk([{"a": 0.5, "b": 0.9, "c": 0.8}, {"a": 0.7, "c": 0.6}, {"c": 0.9}], 1, "puf")
    cap = asked(walkthrough, "item cap of c in t1")
    assert cap.answer == Fraction("0.4")
    assert ("infrequent-used", "0.72") in [(mistake.name, mistake.text) for mistake in cap.mistakes]
    for words in ("does scan 1 drop b", "is a pruned from the {c}"):
        question = asked(walkthrough, words)
        assert (question.text, question.mistakes[0].name) == ("Yes", "infrequent-kept")


def test_the_tolerance_narrows_to_keep_a_mistake_out():
    question = asked(walk([{"a": 0.51, "b": 0.5, "c": 0.4}], 0.1, "puf"), "item cap of c")
    assert (question.text, question.tolerance) == ("0.204", Fraction("0.0005"))
    assert (question.mistakes[0].name, question.mistakes[0].text) == ("parent", "0.2")


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_no_mistake_passes_for_right_on_any_data(algorithm):
    for seed in range(8):
        rows, minsup = random_case(seed, 1 if algorithm == "fp-growth" else None)
        names = dict(zip("abcde", AWKWARD_NAMES, strict=False))
        rows = [{names[item]: p for item, p in row.items() if item in names} for row in rows]
        order = ("name", "support")[seed % 2]
        questions = questions_of(walk([row for row in rows if row], minsup, algorithm, order))
        assert questions
        for question in questions:
            if question.kind == "number":
                assert abs(Fraction(question.text) - question.answer) <= question.tolerance
            for mistake in question.mistakes:
                assert abs(mistake.value - question.answer) > question.tolerance
                assert FEEDBACK[mistake.name] in mistake.feedback


OWN_RULE = Rule(lambda p, before1, *_: (p * (before1 or 1), p), lambda *given: rules.TUBE_P.carry(*given))


@pytest.mark.parametrize(
    ("words", "wrong", "name"),
    [
        ("the cap of d in t3", "0.34", "parent"),
        ("the cap of d in t3", "0.5508", "whole-transaction"),
        ("the cap of d in t3", "0.68", "probability-for-cap"),
    ],
)
def test_a_rule_of_ones_own_has_named_mistakes(words, wrong, name):
    question = asked(walk(algorithm=OWN_RULE), words)
    assert [mistake.name for mistake in question.mistakes if mistake.value == Fraction(wrong)] == [name]


def test_every_feedback_is_met():
    own_rules = (OWN_RULE, Rule(rules.item_cap_and_m2, rules.carry_with_suffix_factor))
    walkthroughs = [running_example(algorithm) for algorithm in (*TAUGHT, *own_rules)]
    for given in (exercise(algorithm, seed, "hard") for algorithm in ("tube-s", "uf") for seed in range(4)):
        walkthroughs.append(walk(given.database, given.minsup, given.algorithm))
    met = {mistake.name for one in walkthroughs for asked in questions_of(one) for mistake in asked.mistakes}
    assert met == set(OF_QUESTIONS)


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_the_offline_file_holds_the_questions_in_under_a_megabyte(algorithm):
    walkthrough = running_example(algorithm)
    page = standalone_html(walkthrough)
    assert page.count('"prompt":') == len(questions_of(walkthrough)) > 60
    assert len(page.encode()) < 1_000_000


def test_a_long_chapter_is_asked_about_from_end_to_end():
    walkthrough = walk([{"a": 0.5, "b": 0.7}] * 300, 100, "puf")
    build = [step for step in walkthrough.steps if step.chapter == "Build"]
    places = [index for index, step in enumerate(build) if step.questions]
    assert len(places) <= MOST_ASKED_IN_A_CHAPTER < len(build)
    assert places[0] < 20
    assert places[-1] > len(build) - 20
