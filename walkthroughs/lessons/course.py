"""Lessons, read from their content files. A lesson is a few parts; a part fills one screen and has steps."""

import tomllib
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from ufpm_core.errors import InputError
from ufpm_core.model.numbers import show
from walkthroughs.lessons.data import Data
from walkthroughs.lessons.templates import CONTENT

LECTURES = {1: "From uncertain data to trees", 2: "Small trees, tight bounds", 3: "Beyond frequent itemsets"}
_TENTHS = tuple(Fraction(tenths, 10) for tenths in range(1, 11))


class Handle(NamedTuple):
    """What the visitor can move: a bar such as "t1 milk", or a threshold of `Data` such as "minsup"."""

    name: str
    values: tuple[Fraction, ...]
    is_bar: bool

    def set_in(self, data: Data, value: Fraction) -> Data:
        change: dict[str, Any] = (
            {"moved": (*data.moved, (self.name, value))} if self.is_bar else {self.name: show(value)}
        )
        return replace(data, **change)


class Answer(NamedTuple):
    text: str
    feedback: str
    right: bool


@dataclass(frozen=True)
class Step:
    """One press of the clicker. Its words and pictures are worked out for every position of the handles."""

    name: str
    data: Data
    say: str
    pictures: str
    answers: tuple[Answer, ...]


@dataclass(frozen=True)
class Excerpt:
    """Steps of the player. Each place is a name of `Places` with its arguments, or `first .. last`."""

    say: str
    algorithm: str
    places: tuple[str, ...]


@dataclass(frozen=True)
class Part:
    """It has steps of its own, or an excerpt."""

    key: str
    name: str
    data: Data
    handles: tuple[Handle, ...] = ()
    steps: tuple[Step, ...] = ()
    excerpt: Excerpt | None = None


@dataclass(frozen=True)
class Lesson:
    key: str
    number: int
    lecture: int
    title: str
    idea: str
    parts: tuple[Part, ...]
    numbered_parts: tuple[str, ...]  # links of version 1 number the parts: the key of each one's topic


@cache
def course() -> dict[str, Lesson]:
    """By key, in the order of teaching. 07-tube-s.toml is lesson 7, with the key tube-s."""
    lessons = {}
    for file in sorted(CONTENT.iterdir(), key=lambda file: file.name):
        number, _, key = file.name.removesuffix(".toml").partition("-")
        if number.isdigit():
            fields = tomllib.loads(file.read_text(encoding="utf-8"))
            data = fields.pop("data", {})
            parts = tuple(read_part(**{"data": data, **part}) for part in fields.pop("parts"))
            numbered = tuple(fields.pop("numbered_parts", ()))
            lessons[key] = Lesson(key, int(number), parts=parts, numbered_parts=numbered, **fields)
    return lessons


def find_part(lesson: str, key: str) -> Part:
    for part in course()[lesson].parts if lesson in course() else ():
        if part.key == key:
            return part
    raise InputError(f"There is no part '{key[:40]}' in a lesson '{lesson[:40]}'.")


def read_part(key: str, name: str, data: dict[str, Any], **fields: Any) -> Part:
    if "places" in fields:
        excerpt = Excerpt(fields["say"], fields["algorithm"], tuple(fields["places"]))
        return Part(key, name, Data(**data), excerpt=excerpt)
    handles = [Handle(bar, _TENTHS, True) for bar in fields.get("bars", ())]
    for threshold, stops in fields.get("sliders", {}).items():
        first, last, step = map(Fraction, stops.split())
        values = tuple(first + count * step for count in range((last - first) // step + 1))
        handles.append(Handle(threshold, values, False))
    steps = tuple(_step(**{"data": data, **step}) for step in fields["steps"])
    return Part(key, name, Data(**data), tuple(handles), steps)


def _step(data: dict[str, Any], say: str, pictures: str, name: str = "", **answers: Any) -> Step:
    choices = [Answer(text, feedback, False) for text, feedback in answers.get("wrong", ())]
    if answers:
        text, feedback = answers["right"]
        choices.append(Answer(text, feedback, True))
    return Step(name, Data(**data), say, pictures, tuple(choices))
