"""One screen of a lesson: text to read, steps to watch, a probability to move, or a question."""

from fractions import Fraction

import streamlit as st

from ufpm_core.model.numbers import exact, show
from ufpm_ui.shell.messages import literal
from ufpm_ui.shell.workspace import workspace
from ufpm_ui.widgets.player import show_player
from walkthroughs.lessons import Lesson, Part
from walkthroughs.lessons.excerpts import excerpt
from walkthroughs.lessons.facts import facts
from walkthroughs.lessons.gauges import gauges_html
from walkthroughs.lessons.still_tree import figure_svg


def show_part(lesson: Lesson, number: int, key: str) -> None:
    part = lesson.parts[number]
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
        if opening:
            st.container(key="lesson-idea").markdown(lesson.idea)
        text, aside = st.columns((6, 5), gap="large")
        with text:
            st.markdown(part.say(part.text))
            if part.answers:
                _ask(lesson, part, key)
        if part.aside:
            with aside.container(key="lesson-aside"):
                if part.figure:
                    drawing = figure_svg(part.figure, part.data)
                    st.image(drawing, width="stretch", alt="The tree, with the paths in use marked")
                st.markdown(part.say(part.aside))


def is_asking(part: Part, key: str) -> bool:
    """Whether there is a question whose right answer is not on the screen yet."""
    return bool(st.session_state.get(f"{key}-answer") != part.right_answer)


def reveal_answer(part: Part, key: str) -> None:
    st.session_state[f"{key}-answer"] = part.right_answer


def _ask(lesson: Lesson, part: Part, key: str) -> None:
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
        if answer.right:
            st.container(key="lesson-idea").markdown(f"**Remember.** {lesson.idea}")


def _change(part: Part, key: str) -> Part:
    """Returns the part with the probability as the visitor has set it, which the address keeps too."""
    assert part.change
    change, known, visitor = part.change, facts(part.data), workspace()
    original, key = known.p(change.transaction, change.item), f"{key}-probability"
    settings = {show(p): p for p in part.settings}
    start = settings.get(visitor.opening.pop("p", ""), original)
    with st.container(key="lesson-change"):
        controls, bars = st.columns(2, gap="medium")
    with controls:
        st.markdown(part.say(part.text))
        with st.container(horizontal=True, vertical_alignment="center"):
            if known.database.is_certain:
                st.session_state.setdefault(key, bool(start))
                p = Fraction(st.toggle(f"{change.transaction} holds {change.item}", key=key))
            else:
                st.session_state.setdefault(key, float(start))
                p = _slider(f"{change.item} in {change.transaction}", original, key)
        part = part.moved(p)
        st.container(key="lesson-outcome").markdown(part.say(change.outcome))
    bars.html(gauges_html(part))
    if p != original:
        visitor.page_query["p"] = show(p)
    return part


def _slider(cell: str, original: Fraction, key: str) -> Fraction:
    st.markdown(f"**{cell}**", width="content")
    moved = st.slider(f"Probability of {cell}", 0.01, 1.0, step=0.01, key=key, label_visibility="collapsed")
    p = exact(round(moved, 2))
    st.button(
        "Reset", disabled=p == original, on_click=st.session_state.update, args=({key: float(original)},)
    )
    return p
