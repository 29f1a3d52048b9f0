"""Set homework: the choices, and the link and the file that they give."""

import re
import zlib
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import urljoin

import streamlit as st

from ufpm_core import UfpmError
from ufpm_core.algorithms import ALGORITHMS
from ufpm_ui.shell import address, runs
from ufpm_ui.shell.messages import message
from ufpm_ui.teach import setting
from ufpm_ui.widgets import controls
from walkthroughs.homework.assignment import MAX_TITLE, USUAL_MARKS, Assignment
from walkthroughs.homework.hand_ins import file_stem
from walkthroughs.homework.reports import assignment_file
from walkthroughs.practice.building import BUILT, TASKS


def show() -> None:
    st.text(
        "Students open a link, enter their id, build the trees, and upload a hand-in file to your course "
        "site. It needs no accounts."
    )
    with controls.row("bottom"):
        title = controls.box("Title", "title", "Homework", max_chars=MAX_TITLE, width=260)
        binding = address.bind("algorithms", ["tube-s"], among=BUILT)
        algorithms = st.multiselect(
            "A part for each of", BUILT, format_func=lambda key: ALGORITHMS[key].name, width=460, **binding
        )
    with controls.row("bottom"):
        # Students can read this seed in their link, so it must not be that of the worksheets' keys.
        seeded = setting.seed_and_level("homework-seed", "With a student’s id, it decides their table.")
    setting.table_pickers(not seeded)
    marks = setting.marks("task-", USUAL_MARKS, TASKS)
    here = urljoin(st.context.url or "", "practice")
    about = "This app as they reach it, or your copy of the static site."
    practice = controls.box("The Practice page that students use", "practice", here, help=about, width=560)

    def assignment() -> Assignment:
        return Assignment(title, algorithms, marks, **(seeded or setting.own_table()))

    def file() -> tuple[str, Any]:
        given = assignment()
        address.update({"made": _checksum(given, practice)})
        return f"{file_stem(title)}-assignment.json", partial(assignment_file, given)

    with controls.row():
        runs.download_button("Make the link and the file", "assignment", file, type="primary")
    # A box tells its text only once it is left, so a link that followed the boxes could be copied too soon.
    with suppress(UfpmError):
        if address.value("made", "") == _checksum(given := assignment(), practice):
            _show_link(given, practice, here)


def _checksum(given: Assignment, practice: str) -> str:
    return f"{zlib.crc32(given.link(practice).encode()):x}"


def _show_link(given: Assignment, practice: str, here: str) -> None:
    st.text(
        f"The link to “{given.title}”, out of {given.out_of}. To mark it you need this link or the file, "
        "and any change above makes a different assignment."
    )
    st.code(given.link(practice), language=None, wrap_lines=True)
    if re.match(r"\s*\w+://(localhost|127\.[\d.]+|\[::1\])[:/]", practice):
        message(
            "That address works only on a computer that runs UFPM Lab itself. Give the class’s own above."
        )
    st.link_button("Try it as a student", given.link(here))
