"""One screen of a lesson: text to read, steps to watch, a probability to move, or a question."""

from fractions import Fraction

import streamlit as st

from ufpm_core.numbers import exact
from ufpm_ui.messages import literal
from ufpm_ui.player import show_player
from walkthroughs.lessons import Lesson, Part
from walkthroughs.lessons.excerpts import excerpt
from walkthroughs.lessons.facts import facts
from walkthroughs.lessons.gauges import gauges_html


def show_part(lesson: Lesson, number: int) -> None:
    part, key = lesson.parts[number], f"lesson-{lesson.key}-{number}"
    if not part.watch:
        _read(lesson, part, key)
        return
    if part.change:
        part = _change(part, key)
    else:
        st.container(key="lesson-cue").markdown(part.say(part.text))
    assert part.watch
    with st.container(key="fills-window"):
        show_player(excerpt(part.watch, part.data), key=key, options={"turnsPage": True})


def _read(lesson: Lesson, part: Part, key: str) -> None:
    with st.container(key="lesson-reading"):
        opening = part is lesson.parts[0]
        st.caption(f"Lecture {lesson.lecture}, lesson {lesson.number}")
        st.title(literal(lesson.title if opening else part.name), anchor=False)
        text, aside = st.columns((6, 5), gap="large")
        with text:
            st.markdown(part.say(part.text))
            if part.answers:
                _ask(part, key)
        if part.aside:
            aside.container(key="lesson-aside").markdown(part.say(part.aside))


def _ask(part: Part, key: str) -> None:
    chosen = st.radio(
        "Your answer",
        range(len(part.answers)),
        index=None,
        format_func=lambda number: part.say(part.answers[number].text),
        label_visibility="collapsed",
        key=f"{key}-answer",
    )
    if chosen is not None:
        answer = part.answers[chosen]
        tell, verdict = (st.success, "Right.") if answer.right else (st.warning, "Not quite.")
        tell(f"**{verdict}** {part.say(answer.feedback)}")


def _change(part: Part, key: str) -> Part:
    """Returns the part with the probability as the visitor has set it."""
    assert part.change
    change, known = part.change, facts(part.data)
    original, key = known.p(change.transaction, change.item), f"{key}-probability"
    with st.container(key="lesson-change"):
        controls, bars = st.columns(2, gap="medium")
    with controls:
        st.markdown(part.say(part.text))
        with st.container(horizontal=True, vertical_alignment="center"):
            if known.database.is_certain:
                p = Fraction(st.toggle(f"{change.transaction} holds {change.item}", bool(original), key=key))
            else:
                cell = f"{change.item} in {change.transaction}"
                st.session_state.setdefault(key, float(original))
                st.markdown(f"**{cell}**", width="content")
                moved = st.slider(
                    f"Probability of {cell}", 0.01, 1.0, step=0.01, key=key, label_visibility="collapsed"
                )
                p = exact(round(moved, 2))
                st.button(
                    "Reset",
                    disabled=p == original,
                    on_click=st.session_state.update,
                    args=({key: float(original)},),
                )
        part = part.moved(p)
        st.container(key="lesson-outcome").markdown(part.say(change.outcome))
    bars.html(gauges_html(part))
    return part
