"""The menu of the thesis's figures."""

import streamlit as st

from ufpm_core.algorithms import ALGORITHMS
from ufpm_core.model.task import ORDERS
from ufpm_ui.shell.workspace import RUNNING_EXAMPLE, workspace
from ufpm_ui.widgets.settings import bound_to
from walkthroughs.steps.thesis_figures import FIGURES

_BY_TITLE = {f"{f.number} {ALGORITHMS[f.algorithm].name}, {f.shows}": f for f in FIGURES}


def figure_menu() -> None:
    def jump(title: str | None) -> None:
        if title:
            visitor, figure = workspace(), _BY_TITLE[title]
            visitor.use_example(RUNNING_EXAMPLE)
            visitor.algorithm, visitor.order = figure.algorithm, ORDERS[0]
            visitor.go_to(figure.place)

    st.selectbox(
        "Go to a thesis figure",
        _BY_TITLE,
        placeholder="Go to a thesis figure",
        label_visibility="collapsed",
        filter_mode=None,
        **bound_to("figure", None, jump),
    )
