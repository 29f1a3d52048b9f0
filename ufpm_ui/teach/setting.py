"""The choices that worksheets and homework share. They live in the address, and are read from it."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from ufpm_ui.shell import address
from ufpm_ui.shell.workspace import current
from ufpm_ui.widgets.components import toolbar
from walkthroughs.homework.setting import MAX_MARKS, OwnTable, new_seed
from walkthroughs.practice import LEVELS
from walkthroughs.worksheet import MAX_SEED

_SOURCES = {"each": "A table for each student", "own": "My table"}
_SEEDS, _MARKS = range(MAX_SEED + 1), range(MAX_MARKS + 1)


def row() -> Any:
    return st.container(horizontal=True, vertical_alignment="bottom")


def uses_own_table() -> bool:
    return address.value("table", "each", among=_SOURCES) == "own"


def source(seed_name: str) -> dict[str, Any]:
    """Either `table`, or `seed` and `level`."""
    if uses_own_table():
        work = current()
        return {"table": OwnTable.of(work.database, work.minsup, work.order, work.clusters)}
    return {
        "seed": address.value(seed_name, 0, among=_SEEDS),
        "level": address.value("level", "medium", among=LEVELS),
    }


def source_switch() -> None:
    binding = address.bind("table", "each", among=_SOURCES)
    st.segmented_control("Data", _SOURCES, format_func=_SOURCES.__getitem__, required=True, **binding)


def seed_pickers(seed_name: str, about_seed: str) -> None:
    # A new seed for each visitor, so that a student who opens this page does not meet the class's key.
    if address.value(seed_name, -1, among=_SEEDS) < 0:
        _renew_seed(seed_name)
    level = address.bind("level", "medium", among=LEVELS)
    st.selectbox(
        "Level", LEVELS, format_func=lambda key: LEVELS[key].name, filter_mode=None, width=120, **level
    )
    st.number_input(
        "Seed",
        0,
        MAX_SEED,
        help=about_seed,
        width=170,
        **address.bind(seed_name, -1, among=_SEEDS, typed=True),
    )
    st.button("New seed", key="new-seed", on_click=_renew_seed, args=(seed_name,))


def _renew_seed(seed_name: str) -> None:
    address.update({seed_name: new_seed()})


def table_pickers(clusters: bool = False) -> None:
    toolbar("data", "minsup", "order", *["k"] * clusters)


def marks(prefix: str, usual: Mapping[str, int]) -> dict[str, int]:
    chosen = {task: address.value(prefix + task, worth, among=_MARKS) for task, worth in usual.items()}
    return {task: worth for task, worth in chosen.items() if worth}


def marks_pickers(prefix: str, usual: Mapping[str, int], titles: Mapping[str, str]) -> None:
    with row():
        for task, worth in usual.items():
            st.number_input(
                titles[task],
                0,
                MAX_MARKS,
                width=130,
                **address.bind(prefix + task, worth, among=_MARKS, typed=True),
            )
        st.caption("Marks for each task. With 0, it is left out.", width="content")
