"""A walkthrough as the JSON that the player reads. player/payload.js has its types."""

import json
from collections.abc import Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from walkthroughs.steps.collector import collector_paused
from walkthroughs.steps.geometry.marks import SIGNS, Mark, cell_marks, extras
from walkthroughs.steps.geometry.tree_layout import lay_out
from walkthroughs.steps.model import (
    SKILLS,
    Entry,
    Equation,
    Look,
    Question,
    Step,
    TableView,
    TreeView,
    Walkthrough,
)
from walkthroughs.steps.recursion import recursion_of
from walkthroughs.steps.text.glossary import GLOSSARY

Json = dict[str, Any]
K = TypeVar("K", bound=Hashable)

_MADE: WeakKeyDictionary[Walkthrough, str] = WeakKeyDictionary()
_SETTING = ("chapter", "lines", "trail", "stop", "note", "differs", "branches")


def payload(walkthrough: Walkthrough) -> str:
    if walkthrough not in _MADE:
        with collector_paused():
            packed = _Packer().walkthrough(walkthrough)
            _MADE[walkthrough] = json.dumps(
                packed, ensure_ascii=False, check_circular=False, separators=(",", ":")
            )
    return _MADE[walkthrough]


class _Numbering(dict[K, int]):
    """Numbers things in the order in which they are first looked up."""

    def __missing__(self, key: K) -> int:
        number = self[key] = len(self)
        return number


class _Packer:
    """Steps repeat most of what they show, so each thing is written once and referred to by its number."""

    def __init__(self) -> None:
        self.views = _Numbering[TreeView | TableView]()
        self.settings = _Numbering[tuple[Any, ...]]()
        self.captions = _Numbering[str]()
        self.equations = _Numbering[Equation]()
        self.feedback = _Numbering[str]()
        self.cell_marks = _Numbering[tuple[Mark, ...]]()
        self.look_numbers = _Numbering[tuple[Any, ...]]()
        self.looks: list[Json] = []

    def walkthrough(self, walkthrough: Walkthrough) -> Json:
        recursion = recursion_of(walkthrough.steps)
        steps = [self.step(step, recursion.paths.get(index)) for index, step in enumerate(walkthrough.steps)]
        return {
            "title": walkthrough.title,
            "subtitle": walkthrough.subtitle,
            "together": walkthrough.together,
            "code": [line._asdict() for line in walkthrough.code],
            "steps": steps,
            "settings": [_filled(dict(zip(_SETTING, values, strict=True))) for values in self.settings],
            "captions": list(self.captions),
            "equations": [{"label": label, "working": working} for label, working in self.equations],
            "looks": self.looks,
            "cell_marks": list(self.cell_marks),
            "views": [self.view(view) for view in self.views],
            "branches": [
                {name: value for name, value in vars(branch).items() if value not in (None, [])}
                for branch in recursion.branches
            ],
            "skills": SKILLS,
            "signs": {state: sign._asdict() for state, sign in SIGNS.items()},
            "glossary": [term._asdict() for term in GLOSSARY],
            "feedback": list(self.feedback),
        }

    def step(self, step: Step, branches: tuple[int, ...] | None) -> Json:
        time = step.stage[0].time
        setting = step.chapter, step.lines, step.trail, step.stop, step.note, step.differs, branches
        packed: Json = {
            "place": step.place,
            "time": time,
            "setting": self.settings[setting],
            "caption": self.captions[step.caption],
            "equations": [self.equations[equation] for equation in step.equations],
            "stage": [self.look(look, time) for look in step.stage],
            "tables": [self.look(look, time) for look in step.tables],
        }
        if step.data:
            packed["data"] = self.look(step.data, time)
        if step.picture:
            packed["picture"] = step.picture
        if step.questions:
            packed["questions"] = [self.question(question, time) for question in step.questions]
        return packed

    def look(self, look: Look, step_time: int) -> int:
        view, time, changed, lit, item, keys = look
        number = self.look_numbers[view, None if time == step_time else time, changed, lit, item, keys]
        if number == len(self.looks):
            packed: Json = {"view": self.views[view]}
            if time != step_time:
                packed["time"] = time
            if changed:
                packed["changed"] = changed
            if lit:
                packed["lit"] = lit
            if item:
                packed["item"] = item
            if cells := cell_marks(look):
                packed["cells"] = [self.cell_marks[tuple(cells.get(row, ()))] for row in lit]
            elif keys:
                packed["keys"] = keys
            self.looks.append(packed)
        return number

    def question(self, question: Question, time: int) -> Json:
        fields = {
            **question._asdict(),
            "tolerance": float(question.tolerance),
            "mistakes": [
                {"value": float(mistake.value), "feedback": self.feedback[mistake.feedback]}
                for mistake in question.mistakes
            ],
            "marks": [self.look(look, time) for look in question.marks],
            "hidden": [self.look(look, time) for look in question.hidden],
            "step": None,
            "about": None,
        }
        return _filled(fields) | {"answer": float(question.answer), "id": question.id}

    def view(self, view: TreeView | TableView) -> Json:
        fields = {**vars(view), "histories": [list(map(_entry, history)) for history in view.histories]}
        if isinstance(view, TreeView):
            layout = lay_out(view)
            links = [link and link._asdict() for link in layout.links]
            return fields | {"layout": {**vars(layout), "face": layout.face._asdict(), "links": links}}
        beside = {"beside": self.views[view.beside]} if view.beside and view.beside in self.views else {}
        always = {name: fields[name] for name in ("title", "columns", "histories")}
        return _filled(fields | extras(view)._asdict() | {"beside": None}) | always | beside


def _entry(entry: Entry) -> Json:
    packed: Json = {"time": entry.time, "texts": entry.texts}
    if any(entry[2:]):
        for name, value in zip(Entry._fields[2:], entry[2:], strict=True):
            if value:
                packed[name] = value
    return packed


def _filled(fields: Json) -> Json:
    """Without the empty fields, which the player fills in."""
    return {name: value for name, value in fields.items() if value}
