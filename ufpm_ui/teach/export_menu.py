"""The Export menu. It costs nothing while it is closed, and a file is made only when it is asked for."""

import re
import threading
from collections.abc import Callable, Hashable
from typing import Any

import streamlit as st
from cachetools import LRUCache, cached

from ufpm_core import UfpmError
from ufpm_core.model.notation import counted
from ufpm_ui.shell.messages import message
from ufpm_ui.shell.scripts import component
from walkthroughs import Walkthrough

_CACHED_BYTES = 64_000_000
_ABOUT = {
    "pdf": "16:9 slides, each with its trees, header table and caption.",
    "html": "The whole player, with predict mode, in one file that needs no network.",
    "svg": "One step as a drawing whose text can be edited.",
    "png": "One step as an image.",
    "dot": "One step as Graphviz source.",
    "tex": "One step as a LaTeX document, in forest and tabular.",
}
_TURNS = {to: threading.Lock() for to in _ABOUT}


@st.fragment
def export_menu(walkthrough: Walkthrough | None) -> None:
    menu = st.popover("Export", key="export", on_change="rerun", disabled=walkthrough is None)
    if walkthrough and menu.open:
        with menu, st.container(width=430, gap="xsmall"):
            try:
                _form(walkthrough)
            except UfpmError as error:
                message(str(error), "error")


def _form(walkthrough: Walkthrough) -> None:
    from walkthroughs.export import FORMATS, export

    total = len(walkthrough.steps)
    to = st.segmented_control(
        "Format",
        FORMATS,
        default=st.session_state.get("export-last-format", "pdf"),
        format_func=lambda key: "LaTeX" if key == "tex" else key.upper(),
        required=True,
        label_visibility="collapsed",
        width="stretch",
        key="export-format",
    )
    st.session_state["export-last-format"] = to
    st.text(_ABOUT[to])
    current = _current_step(total)
    if current is None:
        return
    choice = _choose_steps(to, current, total)
    made = export(walkthrough, to, **choice)
    for note in made.notes:
        message(note)
    name = re.sub(r"\W+", "-", walkthrough.title.lower().replace("*", " star"))
    if FORMATS[to].one_step:
        name, what = f"{name}-step-{made.numbers[0]}", f"step {made.numbers[0]:,}"
    else:
        what = counted(len(made.numbers), "slide") if to == "pdf" else "the player"
    request = (walkthrough, to, *choice.items())
    st.download_button(
        f"Download {what}",
        lambda: _content(request, to, made.content),
        f"{name}.{to}",
        FORMATS[to].mime,
        on_click="ignore",
        type="primary",
        width="stretch",
    )


def _current_step(total: int) -> int | None:
    """None until the browser has told it."""
    told = st.session_state.get("export-step", {}).get("step")
    component("export")(key="export-step", data={"step": told}, on_step_change=lambda: None)
    return min(max(told, 1), total) if isinstance(told, int) else None


def _choose_steps(to: str, current: int, total: int) -> dict[str, Any]:
    if to == "html":
        return {"step": current if st.checkbox(f"Open at step {current:,}") else 1}
    if to != "pdf":
        return {"step": st.number_input("Step", 1, total, current)}
    each = st.radio("A slide for each", ("transaction or projection", "step"), horizontal=True)
    with st.container(horizontal=True):
        first = st.number_input(
            f"From step (you are at {current:,})", 1, total, 1, key=f"export-from-{total}"
        )
        last = st.number_input("To step", 1, total, total, key=f"export-to-{total}")
    return {"steps": (min(first, last), max(first, last)), "stops": each != "step"}


@cached(
    # Each entry also keeps its walkthrough alive, so even a small file counts for much.
    LRUCache(_CACHED_BYTES, getsizeof=lambda content: len(content) + _CACHED_BYTES // 8),
    key=lambda request, to, make: request,
    condition=threading.Condition(),
)
def _content(request: Hashable, to: str, make: Callable[[], bytes]) -> bytes:
    """A class that asks for the same file gets one copy, and files of a kind are made one at a time."""
    with _TURNS[to]:
        return make()
