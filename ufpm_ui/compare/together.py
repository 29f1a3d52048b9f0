"""Trees in step."""

import streamlit as st

from ufpm_core.algorithms import ALGORITHMS
from ufpm_ui.compare.choices import choices, remembered
from ufpm_ui.shell.messages import message
from ufpm_ui.shell.workspace import workspace
from ufpm_ui.widgets import settings
from ufpm_ui.widgets.player import show_player
from walkthroughs import Walkthrough
from walkthroughs.compare.together import walk_together
from walkthroughs.steps.limits import TooLongError


def show() -> None:
    visitor, trees = workspace(), choices().trees
    if not visitor.database.is_certain and any(ALGORITHMS[key].needs_certain_data for key in trees):
        message("FP-growth is for certain data. Open thesis Table 2.1, or choose another algorithm.")
        return

    def part(only: tuple[str, ...] | None) -> Walkthrough:
        data = visitor.database
        return walk_together(data, visitor.minsup, trees, visitor.order, clusters=visitor.clusters, only=only)

    try:
        joint = part(None)
    except TooLongError as error:
        if error.items is None:
            message(f"{error} The other views take data of any size.")
            return
        joint = part(_choose_part(error, error.items))
    with st.container(key="fills-window"):
        show_player(joint, key="together", options={"together": True})


def _choose_part(error: TooLongError, items: tuple[str, ...]) -> tuple[str, ...]:
    options = [(), *((item,) for item in items)]
    with settings.bar():
        message(f"{error} This is one part of it.")
        part: tuple[str, ...] = st.selectbox(
            "Part",
            options,
            format_func=lambda only: f"The projection on {only[0]}" if only else "The construction alone",
            label_visibility="collapsed",
            width=240,
            **remembered("part", (), options),
        )
    return part
