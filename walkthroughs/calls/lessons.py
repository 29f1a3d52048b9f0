"""Home, the course and Reference. Nothing that they ask for depends on the visitor."""

from typing import Any

from walkthroughs.calls import call
from walkthroughs.lessons import screens
from walkthroughs.lessons.course import course, find_part
from walkthroughs.lessons.reference import SECTIONS, section_html


@call
def home() -> dict[str, Any]:
    return screens.home()


@call
def outline() -> dict[str, Any]:
    return screens.outline()


@call
def screen(lesson: str, part: str) -> dict[str, Any]:
    return screens.screen(find_part(lesson, part))


@call
def reference() -> list[dict[str, str]]:
    return [{"key": key, "name": name, "html": section_html(key)} for key, name in SECTIONS.items()]


def prepared_calls() -> list[tuple[str, dict[str, str]]]:
    """Every call that those pages make, with its arguments. The static site answers them ahead."""
    parts = [{"lesson": key, "part": part.key} for key, lesson in course().items() for part in lesson.parts]
    return [
        *((f"lessons.{name}", {}) for name in ("home", "reference", "outline")),
        *(("lessons.screen", part) for part in parts),
    ]
