"""Text as a file to download."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st


def download_button(label: str, file_name: str, write: Callable[[], Iterable[str]], **style: Any) -> None:
    """The text is written only when the button is pressed."""

    def content() -> bytes:
        written = b"".join(chunk.encode() for chunk in write())
        # Without this mark Excel reads other scripts as Windows text.
        marked = file_name.endswith(".csv") and not written.isascii()
        return "\ufeff".encode() + written if marked else written

    st.download_button(label, content, file_name, on_click="ignore", key=file_name, **style)
