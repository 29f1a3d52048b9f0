"""A student's side of homework. Nothing here checks an answer or gives one away."""

from typing import Any

from ufpm_core.algorithms import ALGORITHMS
from walkthroughs import homework
from walkthroughs.calls import Download, call
from walkthroughs.homework import Assignment, student_key
from walkthroughs.practice.building import TASKS
from walkthroughs.practice.building.sheet import sheet


@call
def read(content: bytes) -> str:
    """The word in the link to an assignment's file."""
    return Assignment.from_json(content).word


@call
def describe(word: str) -> dict[str, Any]:
    assignment = Assignment.from_word(word)
    return {
        "title": assignment.title,
        "code": assignment.code,
        "algorithms": [ALGORITHMS[key].name for key in assignment.algorithms],
        "tasks": [{"title": TASKS[task], "marks": marks} for task, marks in assignment.marks.items()],
        "ownVariant": assignment.table is None,
    }


@call
def parts(word: str, student: str) -> dict[str, Any]:
    """The student's `key`, under which their work is kept, and a sheet for each algorithm."""
    assignment = Assignment.from_word(word)
    return {
        "key": student_key(student),
        "parts": [
            {
                "algorithm": key,
                "name": ALGORITHMS[key].name,
                "sheet": sheet(assignment.problem(student, key), assignment.marks),
            }
            for key in assignment.algorithms
        ],
    }


@call
def hand_in(word: str, student: str, answers: dict[str, Any]) -> Download:
    name, text = homework.hand_in(Assignment.from_word(word), student, answers)
    return Download.of_text(name, [text])
