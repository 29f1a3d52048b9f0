"""Homework. Nothing that the student's page calls checks an answer or gives one away."""

import base64
import io
from typing import Any

from ufpm_core.algorithms import ALGORITHMS
from walkthroughs import homework
from walkthroughs.calls import Download, call, progress
from walkthroughs.homework import Assignment, student_key
from walkthroughs.homework.deliveries import from_uploads
from walkthroughs.homework.hand_ins import file_stem
from walkthroughs.homework.marking import mark_class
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


@call
def mark(word: str, sizes: list[tuple[str, int]], content: bytes) -> dict[str, Any]:
    """For the lecturer. `content` holds the files, one after another, and `sizes` names them."""
    # The static site has this module, and lacks what the reports need.
    from walkthroughs.export.archive import zipped
    from walkthroughs.homework import reports

    assignment, stream = Assignment.from_word(word), io.BytesIO(content)
    marked = mark_class(assignment, from_uploads((name, stream.read(size)) for name, size in sizes), progress)
    packed = base64.b64encode(zipped(reports.report_files(marked))).decode()
    return {
        "summary": reports.summary(marked),
        "zip": {"name": f"{file_stem(assignment.title)}-marks.zip", "base64": packed}
        if marked.scripts
        else None,
        "tables": {
            "Set aside": reports.set_aside(marked),
            "Commonest mistakes": reports.mistakes(marked),
            "Gradebook": [row[:-1] for row in reports.gradebook(marked)],
        },
    }
