"""What surrounds every page: the style, errors as messages, and the address."""

from functools import cache
from importlib.resources import files
from urllib.parse import urlencode

import streamlit as st
from streamlit.navigation.page import Page

from ufpm_core import UfpmError
from ufpm_ui.shell.messages import message
from ufpm_ui.shell.scripts import component
from ufpm_ui.shell.workspace import workspace
from walkthroughs.steps.geometry import palette


@cache
def asset(name: str) -> str:
    return (files("ufpm_ui") / "assets" / name).read_text(encoding="utf-8")


def use_style(name: str) -> None:
    st.html(f"<style>{asset(f'{name}.css')}</style>")


def show(page: Page) -> None:
    st.set_page_config(page_title=f"{page.title} – UFPM Lab", page_icon=asset("icon.svg"), layout="wide")
    st.html(f"<style>{palette.css()}{asset('page.css')}</style>")
    visitor = workspace()
    visitor.page_query = {}
    # One slot, so that the page's elements keep their positions when the messages go.
    with st.container(key="link-problems"):
        while visitor.problems:
            message(visitor.problems.pop(0), "error")
    try:
        page.run()
    except UfpmError as error:
        message(str(error), "error")
    query = urlencode({**visitor.page_query, **visitor.query()}, safe=":,")
    component("address")(key="address", data={"page": page.url_path, "query": query})
