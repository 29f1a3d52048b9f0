"""Type, paste, edit or upload the data that every page uses, and see what it gives."""

import streamlit as st

from ufpm_ui.data.editor import editor
from ufpm_ui.data.inputs import grid_pane, text_pane, what_was_read
from ufpm_ui.data.outputs import data_downloads, itemsets_pane
from ufpm_ui.shell.frame import use_style
from ufpm_ui.widgets import settings
from ufpm_ui.widgets.walkthrough import show_walkthrough

use_style("data")
state = editor()
with settings.bar():
    settings.algorithm_picker()
    settings.shared_settings()
    st.button("Random small example", on_click=state.make_random)
    data_downloads()
with st.container(gap="xsmall", key="data-panes"):
    text, grid, itemsets = st.columns([36, 38, 26], gap="small")
    what_was_read(state)
with text.container(gap="xsmall"):
    text_pane(state)
with grid.container(gap="xsmall"):
    grid_pane(state)
with itemsets.container(gap="xsmall", key="data-result"):
    itemsets_pane()
show_walkthrough()
