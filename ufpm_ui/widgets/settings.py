"""The widgets for the shared settings. Put them in `bar()`; each shows and changes the workspace."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ufpm_core.algorithms import ALGORITHMS, TAUGHT
from ufpm_ui.widgets.components import toolbar


def bar() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", gap="xsmall")


def bound_to(key: str, value: Any, change: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments that make a widget show `value` and hand the visitor's choice to `change`."""
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}


def algorithm_menu(binding: dict[str, Any], labelled: bool = False) -> None:
    st.selectbox(
        "Algorithm",
        TAUGHT,
        format_func=lambda key: ALGORITHMS[key].name,
        label_visibility="visible" if labelled else "collapsed",
        filter_mode=None,
        width=150,
        **binding,
    )


def clusters_picker() -> None:
    toolbar("k")


def order_picker() -> None:
    toolbar("order")


def minsup_picker() -> None:
    toolbar("minsup")


def shared_settings() -> None:
    toolbar("data", "minsup", "order")
