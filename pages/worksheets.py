"""The lecturer's page: worksheets and question banks, homework, and marking."""

import streamlit as st

from ufpm_ui.shell import address
from ufpm_ui.teach import homework, worksheets
from ufpm_ui.widgets.components import mount

VIEWS = {
    "sheets": ("Worksheets", worksheets.show),
    "homework": ("Set homework", homework.show),
    "marking": ("Mark homework", lambda: mount("marking")),
}

view = st.segmented_control(
    "What to do",
    VIEWS,
    format_func=lambda key: VIEWS[key][0],
    required=True,
    label_visibility="collapsed",
    **address.bind("view", "sheets", among=VIEWS, push=True),
)
VIEWS[view or "sheets"][1]()
