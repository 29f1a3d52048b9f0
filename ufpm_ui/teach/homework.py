"""Set homework: the choices, and the link and the file that they give."""

import re
from functools import partial
from typing import Any
from urllib.parse import urljoin

import streamlit as st

from ufpm_core import UfpmError
from ufpm_core.algorithms import ALGORITHMS
from ufpm_ui.shell import address, runs
from ufpm_ui.shell.messages import message
from ufpm_ui.teach import setting
from walkthroughs.homework.assignment import MAX_TITLE, USUAL_MARKS, Assignment
from walkthroughs.homework.hand_ins import file_stem
from walkthroughs.homework.reports import assignment_file
from walkthroughs.practice.building import BUILT, TASKS

_TITLE, _ALGORITHMS, _MARKS = "Homework", ["tube-s"], "task-"
# Students can read this seed in their link, so it must not be the one that gives the worksheets' keys.
_SEED = "homework-seed"


def show() -> None:
    st.text(
        "Students open a link, enter their id, build the trees, and upload a hand-in file to your course "
        "site. It needs no accounts."
    )
    own = setting.uses_own_table()
    with setting.row():
        st.text_input("Title", max_chars=MAX_TITLE, width=260, **address.bind("title", _TITLE, typed=True))
        algorithms = address.bind("algorithms", _ALGORITHMS, among=BUILT)
        st.multiselect(
            "A part for each of", BUILT, format_func=lambda key: ALGORITHMS[key].name, width=460, **algorithms
        )
    with setting.row():
        setting.source_switch()
        if not own:
            setting.seed_pickers(_SEED, "With a student’s id, it decides that student’s table.")
    with st.container():
        if own:
            setting.table_pickers()
    setting.marks_pickers(_MARKS, USUAL_MARKS, TASKS)
    practice = st.text_input(
        "The Practice page that the students use",
        help="This app as they reach it, or your copy of the static site.",
        width=560,
        **address.bind("practice", urljoin(st.context.url or "", "practice"), typed=True),
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        runs.download_button("Download the assignment", "assignment", _file, type="primary")
    try:
        _show_link(assignment(), practice)
    except UfpmError as error:
        message(error.worded("page"), "error")


def assignment() -> Assignment:
    algorithms = address.value("algorithms", _ALGORITHMS, among=BUILT)
    return Assignment(
        address.value("title", _TITLE),
        algorithms,
        setting.marks(_MARKS, USUAL_MARKS),
        **setting.source(_SEED),
    )


def _file() -> tuple[str, Any]:
    given = assignment()
    return f"{file_stem(given.title)}-assignment.json", partial(assignment_file, given)


def _show_link(given: Assignment, practice: str) -> None:
    st.text(
        f"The link for the class. It is out of {given.out_of}. To mark it you need this link or the file, "
        "and any change above makes a different assignment."
    )
    st.code(given.link(practice), language=None, wrap_lines=True)
    if re.match(r"\s*\w+://(localhost|127\.[\d.]+|\[::1\])[:/]", practice):
        message(
            "That address works only on a computer that runs UFPM Lab itself. Give the class’s own above."
        )
    st.link_button("Try it as a student", given.link(urljoin(st.context.url or "", "practice")))
