"""What surrounds every page: the style, errors as messages, and the address."""

from importlib.resources import files

import streamlit as st
from streamlit.navigation.page import Page

from ufpm_core import UfpmError
from ufpm_ui.shell import address, runs
from ufpm_ui.shell.messages import message
from walkthroughs.browser.linker import inline_style
from walkthroughs.steps.geometry import palette

_ICON = (files("walkthroughs.browser") / "common" / "icon.svg").read_text(encoding="utf-8")
_STYLES = [
    palette.css(),
    inline_style("compare/style.css"),
    *((files("ufpm_ui") / "assets" / name).read_text("utf-8") for name in ("page.css", "widgets.css")),
]


def show(page: Page) -> None:
    st.set_page_config(page_title=f"{page.title} – UFPM Lab", page_icon=_ICON, layout="wide")
    st.html(f"<style>{''.join(_STYLES)}</style>")
    with address.exchanged(page.url_path or "home"):
        runs.keep_tab()
        try:
            page.run()
        except UfpmError as error:
            message(error.worded("page"), "error")
