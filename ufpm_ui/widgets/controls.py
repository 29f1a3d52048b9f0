"""Streamlit's controls, each showing and changing one value of the address."""

from collections.abc import Mapping
from typing import Any, Literal, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ufpm_ui.shell import address

T = TypeVar("T")


def row(align: Literal["center", "bottom"] = "center", key: str | None = None) -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment=align, gap="xsmall", key=key)


def switch(label: str, name: str, options: Mapping[T, str], push: bool = False) -> T:
    """Buttons side by side, with the first as the default. `push` makes each change a stop for Back."""
    binding = address.bind(name, next(iter(options)), among=options, push=push)
    chosen: T = st.segmented_control(
        label,
        options,
        format_func=options.__getitem__,
        required=True,
        label_visibility="collapsed",
        **binding,
    )
    return chosen


def menu(label: str, name: str, options: Mapping[T, str], default: T, push: bool = False, **style: Any) -> T:
    binding = address.bind(name, default, among=options, push=push)
    style = {"filter_mode": None, **style}
    chosen: T = st.selectbox(label, options, format_func=options.__getitem__, **style, **binding)
    return chosen


def box(label: str, name: str, default: str = "", **style: Any) -> str:
    return str(st.text_input(label, autocomplete="off", **style, **address.bind(name, default, typed=True)))
