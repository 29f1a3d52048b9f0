"""Lessons, read from their content files. A lesson is a few parts, and a part fills one screen."""

import tomllib
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any

from walkthroughs.lessons.facts import Data, facts, fill

LECTURES = {1: "From uncertain data to trees", 2: "Small trees, tight bounds"}
CONTENT = files("walkthroughs.lessons") / "content"


@dataclass(frozen=True)
class Watch:
    """The steps that matter. Each is a name of `Places` with its arguments, or `first .. last`."""

    algorithm: str  # or "worlds", for the possible worlds of `itemset`
    steps: tuple[str, ...] = ()
    itemset: str = ""


@dataclass(frozen=True)
class Change:
    """One probability to move, and what responds: the itemsets' supports and the last one's bounds."""

    transaction: str
    item: str
    itemsets: tuple[str, ...]
    outcome: str
    bounds: tuple[str, ...] = ()


@dataclass(frozen=True)
class Answer:
    text: str
    feedback: str
    right: bool = False


@dataclass(frozen=True)
class Part:
    """Its texts are templates. Only a change's outcome and player follow the moved probability."""

    name: str
    data: Data
    text: str
    aside: str = ""
    figure: Watch | None = None  # one step, whose tree stands still above the aside
    watch: Watch | None = None
    change: Change | None = None
    answers: tuple[Answer, ...] = ()

    @property
    def right_answer(self) -> int | None:
        return next((number for number, answer in enumerate(self.answers) if answer.right), None)

    @property
    def settings(self) -> list[Fraction]:
        """What the change's probability can be set to."""
        certain = facts(self.data).database.is_certain
        return [Fraction(0), Fraction(1)] if certain else [Fraction(n, 100) for n in range(1, 101)]

    def say(self, template: str) -> str:
        return fill(template, self.data)

    def moved(self, p: Fraction) -> "Part":
        """The same part, on data with the change's probability set to p."""
        assert self.change
        cell = self.change.transaction, self.change.item
        unmoved = facts(self.data).unmoved().p(*cell) == p
        return replace(self, data=replace(self.data, moved=None if unmoved else (*cell, p)))


@dataclass(frozen=True)
class Lesson:
    key: str
    number: int
    lecture: int
    title: str
    idea: str
    parts: tuple[Part, ...]


@cache
def course() -> dict[str, Lesson]:
    """By key, in the order of teaching. 7-tube-s.toml is lesson 7, with the key tube-s."""
    lessons = []
    for file in CONTENT.iterdir():
        number, _, key = file.name.removesuffix(".toml").partition("-")
        if number.isdigit():
            fields = tomllib.loads(file.read_text(encoding="utf-8"))
            data = fields.pop("data", {})
            parts = tuple(_part(**{"data": data, **part}) for part in fields.pop("parts"))
            lessons.append(Lesson(key, int(number), parts=parts, **fields))
    return {lesson.key: lesson for lesson in sorted(lessons, key=lambda lesson: lesson.number)}


def _part(data: dict[str, Any], **fields: Any) -> Part:
    for name, kind in (("figure", Watch), ("watch", Watch), ("change", Change)):
        if name in fields:
            fields[name] = kind(**_hashable(fields[name]))
    answers = tuple(Answer(**answer) for answer in fields.pop("answers", ()))
    return Part(data=Data(**data), answers=answers, **fields)


def _hashable(table: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in table.items()}
