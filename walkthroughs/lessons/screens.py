"""What the browser is given: the home page, the course's outline, and each part with all its frames."""

import json
import tomllib
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

from ufpm_core.model.numbers import show
from walkthroughs.browser import payload
from walkthroughs.lessons.course import LECTURES, Handle, Part, Step, course, read_part
from walkthroughs.lessons.excerpts import walk_excerpt
from walkthroughs.lessons.facts import Facts, facts
from walkthroughs.lessons.pool import Pool
from walkthroughs.lessons.templates import CONTENT, draw, fill

Json = dict[str, Any]


def home() -> Json:
    fields = tomllib.loads((CONTENT / "home.toml").read_text(encoding="utf-8"))
    picture = read_part(data={}, **fields.pop("picture"))
    return fields | {"screen": screen(picture)}


def outline() -> Json:
    lessons = [
        vars(lesson) | {"parts": [{"key": part.key, "name": part.name} for part in lesson.parts]}
        for lesson in course().values()
    ]
    return {"lectures": list(LECTURES.values()), "lessons": lessons}


@cache
def screen(part: Part) -> Json:
    """`frames` has each step for each position of the handles. The last handle moves fastest."""
    known = facts(part.data)
    if part.excerpt:
        walkthrough = json.loads(payload(walk_excerpt(part.excerpt, known)))
        whole = {"data": f"example:{part.data.example}", "algorithm": part.excerpt.algorithm}
        return {"say": fill(part.excerpt.say, known), "walkthrough": walkthrough, "whole": whole}
    pool = Pool()
    numbers = [pool.add(frame(step, moved)) for step, moved in positions(part)]
    return {
        "handles": [_handle(handle, known) for handle in part.handles],
        "steps": [{"name": step.name, "answers": _answers(step)} for step in part.steps],
        "frames": numbers,
        "pool": pool.values,
    }


def positions(part: Part) -> Iterator[tuple[Step, Facts]]:
    for values in product(*(handle.values for handle in part.handles)):
        for step in part.steps:
            data = step.data
            for handle, value in zip(part.handles, values, strict=True):
                data = handle.set_in(data, value)
            yield step, facts(data)


def frame(step: Step, known: Facts) -> Json:
    return {"say": fill(step.say, known), "pictures": draw(step.pictures, known)}


def _handle(handle: Handle, known: Facts) -> Json:
    start: Fraction = known.p(*handle.name.split()) if handle.is_bar else getattr(known, handle.name)
    return {
        "name": handle.name,
        "label": " in ".join(reversed(handle.name.split())),
        "is_bar": handle.is_bar,
        "values": [show(value) for value in handle.values],
        "start": handle.values.index(start),
    }


def _answers(step: Step) -> list[Json]:
    """In the order of their texts, which says nothing of which is right."""
    known = facts(step.data)
    answers = [
        {"text": fill(text, known), "feedback": fill(feedback, known), "right": right}
        for text, feedback, right in step.answers
    ]
    return sorted(answers, key=lambda answer: str(answer["text"]).casefold())
