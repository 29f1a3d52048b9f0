"""Worksheets and banks: the choices, the zip and a preview."""

import base64
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ufpm_core import UfpmError
from ufpm_core.algorithms import ALGORITHMS, TAUGHT
from ufpm_ui.shell import address, runs
from ufpm_ui.shell.messages import message
from ufpm_ui.teach import setting
from walkthroughs.worksheet import MAX_VARIANTS, USUAL_MARKS, Batch
from walkthroughs.worksheet.tasks import TASK_NAMES, suited_to

_CLASS_SIZE, _VARIANTS = 30, range(1, MAX_VARIANTS + 1)
_SEED, _MARKS = "seed", "sheet-"
_PAGE = "width:min(100%,36rem);border:1px solid var(--line);border-radius:4px"


def show() -> None:
    st.text(
        "The zip holds each worksheet and its worked key, their LaTeX source, and question banks for Moodle "
        "and Canvas."
    )
    own = setting.uses_own_table()
    with setting.row():
        algorithm = address.bind("algorithm", "tube-s", among=TAUGHT)
        st.selectbox(
            "Algorithm",
            TAUGHT,
            format_func=lambda key: ALGORITHMS[key].name,
            filter_mode=None,
            width=150,
            **algorithm,
        )
        setting.source_switch()
        if not own:
            variants = address.bind("variants", _CLASS_SIZE, among=_VARIANTS, typed=True)
            st.number_input("Variants", 1, MAX_VARIANTS, width=130, **variants)
            setting.seed_pickers(_SEED, "The same seed always gives the same sheets. Keep it from the class.")
    with st.container():
        if own:
            setting.table_pickers(ALGORITHMS[_algorithm()].family.clusters)
    setting.marks_pickers(_MARKS, _usual_marks(), TASK_NAMES)
    with st.container(horizontal=True, vertical_alignment="center"):
        runs.download_button("Download the zip", "worksheets", _zip, type="primary")
    try:
        _show_preview(replace(_batch(), variants=1))
    except UfpmError as error:
        message(error.worded("page"), "error")


def _algorithm() -> str:
    return address.value("algorithm", "tube-s", among=TAUGHT)


def _usual_marks() -> dict[str, int]:
    return {task: USUAL_MARKS[task] for task in suited_to(ALGORITHMS[_algorithm()])}


def _batch() -> Batch:
    variants = 1 if setting.uses_own_table() else address.value("variants", _CLASS_SIZE, among=_VARIANTS)
    return Batch(
        _algorithm(), variants=variants, marks=setting.marks(_MARKS, _usual_marks()), **setting.source(_SEED)
    )


def _zip() -> tuple[str, Any]:
    batch = _batch()
    origin = "worksheet" if batch.table else f"{batch.level}-seed-{batch.seed}"
    return f"{batch.algorithm}-{origin}.zip", batch.zipped


def _show_preview(batch: Batch) -> None:
    kinds = ("Worksheet", "Key")
    label = "Preview" if batch.table else "Preview of variant 1"
    kind = st.segmented_control(label, kinds, required=True, **address.bind("preview", kinds[0], among=kinds))
    pages = runs.computed("preview", (batch, kind), "Typesetting", partial(batch.preview, kind == "Key"))
    images = "".join(
        f'<img alt="{kind} of variant 1, page {number}" style="{_PAGE}" '
        f'src="data:image/png;base64,{base64.b64encode(page).decode()}">'
        for number, page in enumerate(pages or (), 1)
    )
    st.html(f'<div style="display:flex;flex-wrap:wrap;gap:1rem">{images}</div>')
