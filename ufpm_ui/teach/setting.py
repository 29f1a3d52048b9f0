"""The choices that worksheets and homework share. They live in the address."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from ufpm_ui.shell import address
from ufpm_ui.shell.workspace import current
from ufpm_ui.widgets import controls
from ufpm_ui.widgets.components import toolbar
from walkthroughs.homework.setting import MAX_MARKS, OwnTable, new_seed
from walkthroughs.practice import LEVELS
from walkthroughs.worksheet import MAX_SEED

_SEEDS = range(MAX_SEED + 1)


def number(label: str, name: str, default: int, among: range, width: int = 130, **style: Any) -> int:
    binding = address.bind(name, default, among=among, typed=True)
    return int(st.number_input(label, among[0], among[-1], width=width, **style, **binding))


def seed_and_level(seed_name: str, about_seed: str) -> dict[str, Any]:
    """Empty if the class is to get the lecturer's own table."""
    if controls.switch("Data", "table", {"each": "A table for each student", "own": "My table"}) == "own":
        return {}

    def renew() -> None:
        address.update({seed_name: new_seed()})

    # A new seed for each visitor, so that a student who opens this page does not meet the class's key.
    if address.value(seed_name, -1, among=_SEEDS) < 0:
        renew()
    names = {key: level.name for key, level in LEVELS.items()}
    level = controls.menu("Level", "level", names, "medium", width=120)
    seed = number("Seed", seed_name, -1, _SEEDS, 170, help=about_seed)
    st.button("New seed", key="new-seed", on_click=renew)
    return {"seed": seed, "level": level}


def table_pickers(shown: bool, clusters: bool = False) -> None:
    """The container is always there, so that the widgets after it keep their positions."""
    with st.container():
        if shown:
            toolbar("data", "minsup", "order", *["k"] * clusters)


def own_table() -> dict[str, Any]:
    work = current()
    return {"table": OwnTable.of(work.database, work.minsup, work.order, work.clusters)}


def marks(prefix: str, usual: Mapping[str, int], titles: Mapping[str, str]) -> dict[str, int]:
    with controls.row("bottom"):
        chosen = {
            task: number(titles[task], prefix + task, usual[task], range(MAX_MARKS + 1)) for task in usual
        }
        st.caption("Marks for each task. With 0, it is left out.", width="content")
    return {task: worth for task, worth in chosen.items() if worth}
