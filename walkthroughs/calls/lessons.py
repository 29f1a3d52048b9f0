"""The course. Nothing that Lessons, Home or Reference asks for depends on the visitor."""

from typing import Any

from walkthroughs.calls import call
from walkthroughs.lessons import screens
from walkthroughs.lessons.course import course, find_part


@call
def outline() -> dict[str, Any]:
    return screens.outline()


@call
def screen(lesson: str, part: str) -> dict[str, Any]:
    return screens.screen(find_part(lesson, part))


def prepared_calls() -> list[tuple[str, dict[str, str]]]:
    """Every call that those three pages make, with its arguments. The static site answers them ahead."""
    parts = [{"lesson": key, "part": part.key} for key, lesson in course().items() for part in lesson.parts]
    pages: list[tuple[str, dict[str, str]]] = [
        ("home.page", {}),
        ("reference.sections", {}),
        ("lessons.outline", {}),
    ]
    return pages + [("lessons.screen", part) for part in parts]
