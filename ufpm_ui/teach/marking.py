"""Mark homework: the uploads, and the gradebook that they give."""

import html
from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from ufpm_core import InputError
from ufpm_ui.shell import address, runs
from ufpm_ui.shell.messages import message
from walkthroughs.homework import Assignment, reports
from walkthroughs.homework.hand_ins import file_stem
from walkthroughs.homework.marking import MarkedClass

_RUN = "marking"
_ASSIGNMENT, _HAND_INS = "marking-assignment", "marking-hand-ins"
_CELL = "padding:0.25em 1em 0.25em 0;border-bottom:1px solid var(--rule);text-align:left;vertical-align:top"


def show() -> None:
    st.text("Marking gives a gradebook, feedback for each student, and the class’s commonest mistakes.")
    left, right = st.columns(2)
    left.file_uploader("The assignment’s file", key=_ASSIGNMENT, max_upload_size=1, on_change=_uploaded)
    left.text_input("Or its link", **address.bind("link", "", typed=True))
    right.file_uploader(
        "The hand-ins: the zip from Moodle or Canvas, or the files of a folder",
        accept_multiple_files=True,
        key=_HAND_INS,
        on_change=_uploaded,
    )
    st.button("Mark", key="mark", type="primary", on_click=_mark)
    if done := runs.outcome(_RUN):
        _show_class(*done.value)


def _uploaded() -> None:
    """A click on Mark may come before an upload has ended, so the end of one marks too."""
    if st.session_state.get(_HAND_INS) and (st.session_state.get(_ASSIGNMENT) or address.value("link", "")):
        _mark()
    else:
        runs.forget(_RUN)


def _mark() -> None:
    runs.start(_RUN, "Marking", _work)


def _work() -> tuple[None, Any]:
    if given := st.session_state.get(_ASSIGNMENT):
        assignment = Assignment.from_json(given.getvalue())
    elif link := address.value("link", ""):
        assignment = Assignment.from_word(link)
    else:
        raise InputError("Give the assignment’s file or its link first.")
    uploads = [(file.name, file.getvalue()) for file in st.session_state.get(_HAND_INS) or ()]
    if not uploads:
        raise InputError("Upload the hand-ins first.")
    return None, partial(reports.mark_uploads, assignment, uploads)


def _show_class(marked: MarkedClass, zipped: bytes) -> None:
    message(reports.summary(marked), "note" if marked.scripts else "error")
    if marked.scripts:
        name = f"{file_stem(marked.assignment.title)}-marks.zip"
        st.download_button(
            "Download the gradebook and feedback",
            zipped,
            name,
            on_click="ignore",
            key="marks",
            type="primary",
        )
    for title, (heads, *rows) in (
        ("Set aside", reports.set_aside(marked)),
        ("Commonest mistakes", reports.mistakes(marked)),
        ("Gradebook", [row[:-1] for row in reports.gradebook(marked)]),
    ):
        if rows:
            st.html(_table(title, heads, rows))


def _table(title: str, heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Streamlit's own tables read names as Markdown, or hide them from a search of the page."""

    def line(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag} style={_CELL!r}>{html.escape(cell)}</{tag}>' for cell in cells)}</tr>"

    body = line("th", heads) + "".join(line("td", row) for row in rows)
    table = f'<table aria-label="{title}" style="border-collapse:collapse">{body}</table>'
    return f'<h3>{title}</h3><div style="overflow-x:auto" tabindex="0">{table}</div>'
