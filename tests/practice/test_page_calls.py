"""What the Practice page is told."""

import json

import pytest

from walkthroughs.calls import answer
from walkthroughs.homework import Assignment
from walkthroughs.practice.building import TASKS, model_answer


def ask(name, **arguments):
    return json.loads(answer(name, arguments))


@pytest.mark.parametrize(
    ("written", "key", "problem"),
    [
        (("CUF*", "HARD", " 007"), "cuf-star/hard/7", ""),
        (("puf", "expert", "3"), "puf/easy/3", "The level must be one of"),
        (("exact", "medium", "9" * 18), "tube-s/medium/1", "shows Tube-S, medium, seed 1 instead"),
    ],
)
def test_a_link_opens_as_much_of_its_exercise_as_can_be_read(written, key, problem):
    opened = ask("practice.questions", choice=dict(zip(("algorithm", "level", "seed"), written, strict=True)))
    assert opened["key"] == "/".join(opened["choice"].values()) == key
    assert problem in opened["problem"]
    assert bool(problem) == bool(opened["problem"])


def test_work_on_one_s_own_data_is_kept_apart_for_each_setting():
    settings = [{"minsup": "2"}, {"minsup": "20%"}, {"minsup": "3"}, {"minsup": "2", "order": "support"}]
    choices = [{"algorithm": "puf", "level": "own", "seed": "1", "settings": one} for one in settings]
    first, same, *others = (ask("practice.sheet", choice=choice)["key"] for choice in choices)
    assert first == same
    assert len({first, *others}) == 3


def test_homework_gives_only_the_sources_of_tasks_that_are_not_set():
    def given(tasks):
        assignment = Assignment("Week 5", ("tube-s",), dict.fromkeys(tasks, 1), seed=7)
        (part,) = ask("homework.parts", word=assignment.word, student="AB 12")["parts"]
        assert [task["key"] for task in part["sheet"]["tasks"]] == list(tasks)
        return part["sheet"]["given"], model_answer(assignment.problem("ab12", "tube-s"))

    assert given(TASKS)[0] == {}
    shown, right = given(["pruning", "candidates"])
    assert shown == {"projection": right["projection"]}
