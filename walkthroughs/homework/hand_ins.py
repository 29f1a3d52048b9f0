"""The file that a student uploads. It holds answers, and no score."""

import json
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

from ufpm_core import InputError
from walkthroughs.homework.assignment import MAX_TITLE, Assignment, student_key
from walkthroughs.homework.documents import ForeignError, document, field, read_document


class HandIn(NamedTuple):
    student: str  # as typed
    saved: datetime  # by the student's own clock
    answers: dict[str, Any]  # by algorithm

    @property
    def key(self) -> str:
        return student_key(self.student)


def file_stem(words: str) -> str:
    """A name that any file system takes.

    >>> file_stem("Week 5: CUF* / ../x")
    'week-5-cuf-x'
    """
    return re.sub(r"\W+", "-", words.lower()).strip("-")[:32] or "homework"


def hand_in(assignment: Assignment, student: str, answers: Mapping[str, object]) -> tuple[str, str]:
    """The file's name and its text."""
    name = f"{file_stem(assignment.title)}-{file_stem(student_key(student))}.json"
    fields = document(
        "hand-in",
        assignment=assignment.code,
        title=assignment.title,
        student=" ".join(student.split()),
        saved=datetime.now(UTC).isoformat(timespec="seconds"),
        answers={key: answers[key] for key in assignment.algorithms if key in answers},
    )
    return name, json.dumps(fields, ensure_ascii=False) + "\n"


def read_hand_in(content: bytes, assignment: Assignment) -> HandIn:
    fields = read_document(content, "hand-in")
    if (code := field(fields, "assignment", str)) != assignment.code:
        title = field(fields, "title", str)[:MAX_TITLE]
        raise ForeignError(f"It answers another assignment: “{title}”, with the code {code[:8]}.")
    student = field(fields, "student", str)
    student_key(student)
    try:
        saved = datetime.fromisoformat(field(fields, "saved", str)).astimezone(UTC)
    except (ValueError, OverflowError) as error:
        raise InputError("Its date has been changed.") from error
    return HandIn(" ".join(student.split()), saved, field(fields, "answers", dict))
