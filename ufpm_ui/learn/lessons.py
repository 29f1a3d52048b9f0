"""Finding one's way through the course: the overview, the bar, the clicker and the address."""

from functools import cache
from typing import Any, NamedTuple

import streamlit as st

from ufpm_ui.learn.lesson_parts import is_asking, reveal_answer
from ufpm_ui.shell.messages import literal, message
from ufpm_ui.shell.scripts import component
from ufpm_ui.shell.workspace import workspace
from ufpm_ui.widgets.settings import bar, bound_to
from walkthroughs.lessons import LECTURES, Lesson, Part, course

_POSITION, _TURN = "lesson-position", "lesson-turn"


class Position(NamedTuple):
    lesson: str | None = None  # None is the overview
    part: int = 0

    @property
    def key(self) -> str:
        return f"lesson-{self.lesson}-{self.part}"

    @property
    def shown(self) -> Part | None:
        return course()[self.lesson].parts[self.part] if self.lesson else None


@cache
def _route() -> list[Position]:
    """The overview, every part of the course, and the overview again."""
    parts = (Position(key, part) for key, lesson in course().items() for part in range(len(lesson.parts)))
    return [Position(), *parts, Position()]


def _go(position: Position) -> None:
    st.session_state[_POSITION] = position


def current_position() -> Position:
    """From the address on a cold start, and into it on every run."""
    visitor = workspace()
    key, part = visitor.opening.pop("lesson", None), visitor.opening.pop("part", "1")
    if key in course():
        numbers = [str(number + 1) for number in range(len(course()[key].parts))]
        _go(Position(key, numbers.index(part) if part in numbers else 0))
    elif key is not None:
        message(f"There is no lesson '{key[:40]}'. Choose one below.", "error")
    _take_turn()
    position: Position = st.session_state.get(_POSITION, Position())
    if position.lesson:
        visitor.page_query["lesson"] = position.lesson
    if position.part:
        visitor.page_query["part"] = str(position.part + 1)
    return position


def follow_clicker(position: Position) -> None:
    """The browser asks for a screen by its number, and its token comes back with that screen."""

    def asked() -> dict[str, Any]:
        return st.session_state.get("clicker", {}).get("turn") or {}

    part = position.shown
    screen = {
        "number": _route().index(position),
        "player": position.key if part and part.watch else None,
        "asking": bool(part and is_asking(part, position.key)),
        "token": asked().get("token"),
    }
    # A component gets its data a moment after the screen is drawn. By this mark it knows when it is behind.
    st.container(key=f"screen-{screen['number']}-{screen['asking']}".lower()).space()
    component("clicker")(
        key="clicker", data=screen, on_turn_change=lambda: st.session_state.update({_TURN: asked()})
    )


def _take_turn() -> None:
    """Not in a callback: a quick press brings the bar's old values along, and must overrule them."""
    if turn := st.session_state.pop(_TURN, None):
        position = _route()[turn["to"]]
        _go(position)
        if turn["reveal"] and position.shown:
            reveal_answer(position.shown, position.key)


def show_overview() -> None:
    with st.container(key="lesson-overview"):
        st.title("From possible worlds to Tube-P", anchor=False)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Start the course", type="primary", on_click=_go, args=(_route()[1],))
            st.markdown(
                "Each lesson takes five to ten minutes and needs no other reading. "
                "A clicker, or the → key, goes through them all, a screen or a step at a time."
            )
        for (number, title), column in zip(
            LECTURES.items(), st.columns(len(LECTURES), gap="large"), strict=True
        ):
            column.header(f"Lecture {number}: {title}", anchor=False)
            for lesson in course().values():
                if lesson.lecture == number:
                    with column.container(border=True, gap=None):
                        label = f"**{literal(_title(lesson))}**"
                        st.button(label, type="tertiary", on_click=_go, args=(Position(lesson.key),))
                        st.markdown(lesson.idea)


def show_bar(position: Position) -> None:
    """The lesson, its parts, and the way back and on, which leads through every part of the course."""
    assert position.lesson
    parts = course()[position.lesson].parts
    here = _route().index(position)
    back, onward = _route()[here - 1], _route()[here + 1]
    with bar():
        st.selectbox(
            "Lesson",
            ["", *course()],
            format_func=lambda key: _title(course()[key]) if key else "All lessons",
            label_visibility="collapsed",
            filter_mode=None,
            width=370,
            **bound_to("lesson-menu", position.lesson, lambda key: _go(Position(key or None))),
        )
        st.segmented_control(
            "Part of the lesson",
            range(len(parts)),
            format_func=lambda part: literal(parts[part].name),
            required=True,
            label_visibility="collapsed",
            **bound_to(
                f"lesson-parts-{position.lesson}",
                position.part,
                lambda part: _go(position._replace(part=part)),
            ),
        )
        st.space("stretch")
        label = "Back" if position.part else "Previous lesson" if back.lesson else "All lessons"
        st.button(f"← {label}", key="lesson-back", on_click=_go, args=(back,))
        label = "Next" if onward.part else "Next lesson" if onward.lesson else "All lessons"
        st.button(f"{label} →", key="lesson-next", type="primary", on_click=_go, args=(onward,))


def _title(lesson: Lesson) -> str:
    return f"{lesson.number}. {lesson.title}"
