"""Worksheets and banks: the choices, the zip and a preview."""

import base64
from functools import partial
from typing import Any

import streamlit as st

from ufpm_core import UfpmError
from ufpm_core.algorithms import ALGORITHMS, TAUGHT
from ufpm_ui.shell import runs
from ufpm_ui.shell.messages import message
from ufpm_ui.teach import setting
from ufpm_ui.widgets import controls
from walkthroughs.worksheet import MAX_VARIANTS, USUAL_MARKS, Batch
from walkthroughs.worksheet.tasks import TASK_NAMES, suited_to

_CLASS_SIZE = 30
_PAGE = "width:min(100%,36rem);border:1px solid var(--line);border-radius:4px"


def show() -> None:
    st.text(
        "The zip holds each worksheet and its worked key, their LaTeX source, and question banks for Moodle "
        "and Canvas."
    )
    with controls.row("bottom"):
        names = {key: ALGORITHMS[key].name for key in TAUGHT}
        algorithm = ALGORITHMS[controls.menu("Algorithm", "algorithm", names, "tube-s", width=150)]
        seeded = setting.seed_and_level(
            "seed", "The same seed gives the same sheets. Keep it from the class."
        )
        variants = (
            setting.number("Variants", "variants", _CLASS_SIZE, range(1, MAX_VARIANTS + 1)) if seeded else 1
        )
    setting.table_pickers(not seeded, algorithm.family.clusters)
    marks = setting.marks("sheet-", {task: USUAL_MARKS[task] for task in suited_to(algorithm)}, TASK_NAMES)

    def batch(variants: int) -> Batch:
        return Batch(algorithm.key, variants=variants, marks=marks, **(seeded or setting.own_table()))

    def file() -> tuple[str, Any]:
        origin = f"{seeded['level']}-seed-{seeded['seed']}" if seeded else "worksheet"
        return f"{algorithm.key}-{origin}.zip", batch(variants).zipped

    with controls.row():
        runs.download_button("Download the zip", "worksheets", file, type="primary")
    try:
        _show_preview(batch(1))
    except UfpmError as error:
        message(error.worded("page"), "error")


def _show_preview(batch: Batch) -> None:
    kind = controls.switch("Preview", "preview", {"Worksheet": "First worksheet", "Key": "Its key"})
    pages = runs.computed("preview", (batch, kind), "Typesetting", partial(batch.preview, kind == "Key"))
    images = "".join(
        f'<img alt="{kind} of variant 1, page {number}" style="{_PAGE}" '
        f'src="data:image/png;base64,{base64.b64encode(page).decode()}">'
        for number, page in enumerate(pages or (), 1)
    )
    st.html(f'<div style="display:flex;flex-wrap:wrap;gap:1rem">{images}</div>')
