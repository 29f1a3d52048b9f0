"""A walkthrough as the JSON that the player reads. player/payload.js has its types."""

import json
from typing import Any
from weakref import WeakKeyDictionary

from walkthroughs.steps.geometry.marks import SIGNS, cell_marks, extras
from walkthroughs.steps.geometry.tree_layout import lay_out
from walkthroughs.steps.model import SKILLS, Entry, Look, Question, Step, TableView, TreeView, Walkthrough

_MADE: WeakKeyDictionary[Walkthrough, str] = WeakKeyDictionary()


def payload(walkthrough: Walkthrough) -> str:
    if walkthrough not in _MADE:
        _MADE[walkthrough] = json.dumps(_plain(walkthrough), ensure_ascii=False, separators=(",", ":"))
    return _MADE[walkthrough]


def _plain(walkthrough: Walkthrough) -> dict[str, Any]:
    numbers: dict[TreeView | TableView, int] = {}
    feedback: dict[str, int] = {}

    def look(shown: Look) -> dict[str, Any]:
        marks = {"changed": shown.changed, "lit": shown.lit, "item": shown.item, "keys": shown.keys}
        marks_and_cells = _filled({**marks, "cells": cell_marks(shown)})
        return {"view": numbers.setdefault(shown.view, len(numbers)), "time": shown.time, **marks_and_cells}

    def question(asked: Question) -> dict[str, Any]:
        fields = {
            **asked._asdict(),
            "tolerance": float(asked.tolerance),
            "mistakes": [
                {
                    "value": float(mistake.value),
                    "feedback": feedback.setdefault(mistake.feedback, len(feedback)),
                }
                for mistake in asked.mistakes
            ],
            "marks": [look(shown) for shown in asked.marks],
            "hidden": [look(shown) for shown in asked.hidden],
            "step": None,
            "about": None,
        }
        return _filled(fields) | {"answer": float(asked.answer)}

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
        return _filled(fields)

    steps = [step(told) for told in walkthrough.steps]
    return {
        "title": walkthrough.title,
        "subtitle": walkthrough.subtitle,
        "code": [line._asdict() for line in walkthrough.code],
        "steps": steps,
        "skills": SKILLS,
        "signs": {state: sign._asdict() for state, sign in SIGNS.items()},
        "feedback": list(feedback),
        "views": [_view(view) for view in numbers],
    }


def _view(view: TreeView | TableView) -> dict[str, Any]:
    fields = {**vars(view), "histories": [list(map(_entry, history)) for history in view.histories]}
    if isinstance(view, TableView):
        return fields | extras(view)._asdict()
    layout = lay_out(view)
    links = [link and link._asdict() for link in layout.links]
    return fields | {"layout": {**vars(layout), "face": layout.face._asdict(), "links": links}}


def _entry(entry: Entry) -> dict[str, Any]:
    return {"time": entry.time, **_filled(entry._asdict())}


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    """Without the empty fields, which the player fills in."""
    return {name: value for name, value in fields.items() if value}
