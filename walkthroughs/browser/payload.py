"""A walkthrough as the JSON that the player reads. player/payload.js has its types."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import msgspec

from ufpm_core.model.collector import collector_paused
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
_STEP = ("place", "time", "setting", "caption", "equations", "data", "stage", "tables")
_SETTING = ("chapter", "lines", "trail", "stop", "note", "differs", "branches")


def payload(walkthrough: Walkthrough) -> str:
    if walkthrough not in _MADE:
        with collector_paused():
            _MADE[walkthrough] = msgspec.json.encode(_Packer().walkthrough(walkthrough)).decode()
    return _MADE[walkthrough]


class _Numbering(dict[K, int]):
    """Numbers things in the order in which they are first looked up."""

    def __missing__(self, key: K) -> int:
        number = self[key] = len(self)
        return number


class _Packer:
    """Steps repeat most of what they show, so each thing is written once and referred to by its number.

    Long lists of records go by columns, a list for each field: that is far quicker to write, and smaller.
    """

    def __init__(self) -> None:
        self.views = _Numbering[TreeView | TableView]()
        self.looks = _Numbering[tuple[Any, ...]]()
        self.cells: list[dict[int, tuple[Mark, ...]]] = []  # of each look
        self.feedback = _Numbering[str]()

    def walkthrough(self, walkthrough: Walkthrough) -> Json:
        recursion = recursion_of(walkthrough.steps)
        # In this order: steps number the looks, and looks the views.
        return {
            **self.steps(walkthrough.steps, recursion.paths),
            **self.numbered_looks(),
            **self.numbered_views(),
            "title": walkthrough.title,
            "subtitle": walkthrough.subtitle,
            "together": walkthrough.together,
            "code": [line._asdict() for line in walkthrough.code],
            "branches": [
                {name: value for name, value in vars(branch).items() if value not in (None, [])}
                for branch in recursion.branches
            ],
            "skills": SKILLS,
            "signs": {state: sign._asdict() for state, sign in SIGNS.items()},
            "glossary": [term._asdict() for term in GLOSSARY],
            "feedback": list(self.feedback),
        }

    def steps(self, steps: Sequence[Step], branches: dict[int, tuple[int, ...]]) -> Json:
        settings, captions, equations = _Numbering[Any](), _Numbering[str](), _Numbering[Equation]()
        records, pictures, questions = [], {}, {}
        for index, step in enumerate(steps):
            time = step.stage[0].time
            setting = (
                step.chapter,
                step.lines,
                step.trail,
                step.stop,
                step.note,
                step.differs,
                branches.get(index),
            )
            looks = self.numbers((*step.stage, *step.tables, *([step.data] if step.data else ())), time)
            staged = len(step.stage)
            records.append(
                (
                    step.place,
                    time,
                    settings[setting],
                    captions[step.caption],
                    tuple(map(equations.__getitem__, step.equations)),
                    looks.pop() if step.data else None,
                    looks[:staged],
                    looks[staged:],
                )
            )
            if step.picture:
                pictures[index] = step.picture
            if step.questions:
                questions[index] = [self.question(question, time) for question in step.questions]
        return {
            "steps": _columns(_STEP, records),
            "settings": _columns(_SETTING, settings),
            "captions": list(captions),
            "equations": _columns(Equation._fields, equations),
            "pictures": pictures,
            "questions": questions,
        }

    def numbers(self, looks: Iterable[Look], now: int) -> list[int]:
        """A look's time counts from its step's, so that other steps can share it."""
        known, numbers = self.looks, []
        for look in looks:
            view, time, changed, lit, item, keys = look
            number = known[view, time - now, changed, lit, item, keys]
            if number == len(self.cells):
                self.cells.append(cell_marks(look))
            numbers.append(number)
        return numbers

    def numbered_looks(self) -> Json:
        looks, marks = _columns(Look._fields, self.looks), _Numbering[tuple[Mark, ...]]()
        looks["view"] = [self.views[view] for view in looks["view"]]
        looks["cells"] = [
            [marks[cells.get(row, ())] for row in lit] if cells else None
            for cells, lit in zip(self.cells, looks["lit"], strict=True)
        ]
        looks["keys"] = [() if cells else keys for cells, keys in zip(self.cells, looks["keys"], strict=True)]
        return {"looks": looks, "cell_marks": list(marks)}

    def numbered_views(self) -> Json:
        histories = chain.from_iterable(view.histories for view in self.views)
        entries = _columns(Entry._fields, chain.from_iterable(histories))
        return {"views": [self.view(view) for view in self.views], "entries": entries}

    def question(self, question: Question, time: int) -> Json:
        fields = {
            **question._asdict(),
            "tolerance": float(question.tolerance),
            "mistakes": [
                {"value": float(mistake.value), "feedback": self.feedback[mistake.feedback]}
                for mistake in question.mistakes
            ],
            "marks": self.numbers(question.marks, time),
            "hidden": self.numbers(question.hidden, time),
            "step": None,
            "about": None,
        }
        return _filled(fields) | {"answer": float(question.answer), "id": question.id}

    def view(self, view: TreeView | TableView) -> Json:
        fields = {**vars(view), "histories": list(map(len, view.histories))}
        if isinstance(view, TreeView):
            layout = lay_out(view)
            links = [link and link._asdict() for link in layout.links]
            return fields | {"layout": {**vars(layout), "face": layout.face._asdict(), "links": links}}
        beside = {"beside": self.views[view.beside]} if view.beside and view.beside in self.views else {}
        always = {name: fields[name] for name in ("title", "columns", "histories")}
        return _filled(fields | extras(view)._asdict() | {"beside": None}) | always | beside


def _columns(fields: Sequence[str], records: Iterable[Sequence[Any]]) -> Json:
    columns = list(zip(*records, strict=True)) or [()] * len(fields)
    return dict(zip(fields, columns, strict=True))


def _filled(fields: Json) -> Json:
    """Without the empty fields, which the player fills in."""
    return {name: value for name, value in fields.items() if value}
