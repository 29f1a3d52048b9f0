"""The Worksheets page's settings, preview and zip."""

import base64
import threading
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st
from cachetools import LRUCache, cached

from ufpm_core import InputError
from ufpm_core.model.notation import counted
from ufpm_ui.shell.jobs import job
from ufpm_ui.shell.messages import message
from ufpm_ui.shell.workspace import workspace
from ufpm_ui.widgets.settings import algorithm_menu, bound_to
from walkthroughs.practice import LEVELS
from walkthroughs.worksheet import MAX_SEED, MAX_VARIANTS, Batch, new_seed

_CLASS_SIZE = 30
_CACHED_PREVIEWS = 24
_DRAWING = threading.Lock()
_PAGE = "width:min(100%,40rem);border:1px solid #7b8697;border-radius:4px"


def _from_address() -> Batch:
    # A new seed for each visitor, so that a student who opens this page does not meet the class's key.
    batch, opening = Batch(workspace().algorithm, new_seed(), _CLASS_SIZE), workspace().opening
    for name in ("level", "seed", "variants"):
        if (text := opening.pop(name, None)) is None:
            continue
        value: Any = int(text) if name != "level" and text.isdecimal() and len(text) < 20 else text
        try:
            batch = replace(batch, **{name: value})
        except InputError as error:
            message(f"{error} This page uses {getattr(batch, name)} instead.", "error")
    return batch


def batch_picker() -> Batch:
    visitor = workspace()
    with st.container():
        if "worksheets" not in st.session_state:
            st.session_state.worksheets = _from_address()
    batch: Batch = replace(st.session_state.worksheets, algorithm=visitor.algorithm)

    def change(**parts: Any) -> None:
        st.session_state.worksheets = replace(st.session_state.worksheets, **parts)

    def part(name: str) -> dict[str, Any]:
        return bound_to(f"worksheets-{name}", getattr(batch, name), lambda value: change(**{name: value}))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        choose = partial(setattr, visitor, "algorithm")
        algorithm_menu(bound_to("worksheets-algorithm", batch.algorithm, choose), labelled=True)
        st.selectbox(
            "Level",
            LEVELS,
            format_func=lambda key: LEVELS[key].name,
            filter_mode=None,
            width=130,
            **part("level"),
        )
        st.number_input("Variants", 1, MAX_VARIANTS, width=140, **part("variants"))
        st.number_input("Seed", 0, MAX_SEED, width=180, **part("seed"))
        st.button("New seed", on_click=lambda: change(seed=new_seed()))
        st.caption("The same seed always gives the same sheets. Keep it from the class.", width="content")
    visitor.page_query |= {name: str(value) for name, value in vars(batch).items()}
    return batch


def zip_on_request(batch: Batch) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        slot = st.empty()
        asked = slot.button(f"Make {counted(batch.variants, 'variant')}", type="primary")
        if content := job("worksheets", batch, "Making the worksheets", batch.zipped, start=asked):
            slot.download_button(
                f"Download the zip ({len(content) / 1e6:.1f} MB)",
                lambda: content,
                f"{batch.algorithm}-{batch.level}-seed-{batch.seed}.zip",
                "application/zip",
                on_click="ignore",
                type="primary",
            )


def show_preview(batch: Batch) -> None:
    kind = st.segmented_control(
        "Preview of variant 1", ("Worksheet", "Key"), default="Worksheet", required=True
    )
    pages = "".join(
        f'<img alt="{kind} of variant 1, page {number}" style="{_PAGE}" src="data:image/png;base64,{page}">'
        for number, page in enumerate(_preview(replace(batch, variants=1), kind == "Key"), 1)
    )
    st.html(f'<div style="display:flex;flex-wrap:wrap;gap:1rem">{pages}</div>')


@cached(LRUCache(_CACHED_PREVIEWS), condition=threading.Condition())
def _preview(batch: Batch, key: bool) -> list[str]:
    with _DRAWING:
        return [base64.b64encode(page).decode() for page in batch.preview(key)]
