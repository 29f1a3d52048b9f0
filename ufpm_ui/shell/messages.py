"""Messages that may hold users' text. Streamlit's own would read it as Markdown."""

import html
import re
from typing import Literal

import streamlit as st


def message(text: str, kind: Literal["error", "note"] = "note") -> None:
    role = "alert" if kind == "error" else "status"
    st.html(f'<div class="ufpm-message ufpm-{kind}" role="{role}">{html.escape(text)}</div>')


def literal(text: str) -> str:
    r"""For a label that Streamlit reads as Markdown.

    >>> print(literal("CUF* <b>"))
    CUF\* \<b\>
    """
    # An invisible joiner stops what escapes do not: :emoji: codes, arrows and bare addresses.
    text = re.sub(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[-<>])(?=[->=])", "\u2060", text)
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)
