"""A walkthrough as the JSON that the player reads."""

import json
from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

from walkthroughs.steps.geometry.tree_layout import lay_out
from walkthroughs.steps.model import SKILLS, Look, Question, Step, TableView, TreeView, Walkthrough

_MADE: WeakKeyDictionary[Walkthrough, str] = WeakKeyDictionary()


def payload(walkthrough: Walkthrough) -> str:
    if walkthrough not in _MADE:
        _MADE[walkthrough] = json.dumps(_plain(walkthrough), ensure_ascii=False, separators=(",", ":"))
    return _MADE[walkthrough]


def _plain(walkthrough: Walkthrough) -> dict[str, Any]:
    numbers: dict[TreeView | TableView, int] = {}
    feedback: dict[str, int] = {}

    def look(shown: Look) -> Sequence[Any]:
        return _trimmed((numbers.setdefault(shown.view, len(numbers)), *shown[1:]))

    def question(asked: Question) -> dict[str, Any]:
        fields = {
            **asked._asdict(),
            "tolerance": float(asked.tolerance),
            "mistakes": [
                (float(mistake.value), feedback.setdefault(mistake.feedback, len(feedback)))
                for mistake in asked.mistakes
            ],
            "marks": [look(shown) for shown in asked.marks],
            "hidden": [look(shown) for shown in asked.hidden],
            "step": None,
        }
        return {name: value for name, value in fields.items() if value} | {"answer": float(asked.answer)}

    def step(told: Step) -> dict[str, Any]:
        fields = {
            "place": told.place,
            "chapter": told.chapter,
            "caption": told.caption,
            "stage": [look(shown) for shown in told.stage],
            "data": told.data and look(told.data),
            "tables": [look(shown) for shown in told.tables],
            "lines": told.lines,
            "trail": told.trail,
            "stop": told.stop,
            "note": told.note,
            "questions": [question(asked) for asked in told.questions],
        }
        return {name: value for name, value in fields.items() if value}

    steps = [step(told) for told in walkthrough.steps]
    return {
        "title": walkthrough.title,
        "subtitle": walkthrough.subtitle,
        "code": walkthrough.code,
        "steps": steps,
        "skills": SKILLS,
        "feedback": list(feedback),
        "views": [_view(view) for view in numbers],
    }


def _view(view: TreeView | TableView) -> dict[str, Any]:
    histories = [[_trimmed(entry) for entry in history] for history in view.histories]
    fields = {**vars(view), "histories": histories}
    if isinstance(view, TreeView):
        layout = lay_out(view)
        fields["layout"] = {**vars(layout), "face": layout.face._asdict()}
    return fields


def _trimmed(fields: tuple[Any, ...]) -> tuple[Any, ...]:
    """Without the empty fields at the end; the player fills them in."""
    end = len(fields)
    while fields[end - 1] in ("", (), None):
        end -= 1
    return fields[:end]
