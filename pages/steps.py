"""Step through one algorithm on the current data."""

import streamlit as st

from ufpm_ui.teach.export_menu import export_menu
from ufpm_ui.widgets import settings
from ufpm_ui.widgets.thesis_figures import figure_menu
from ufpm_ui.widgets.walkthrough import show_walkthrough

toolbar = settings.bar()
with toolbar:
    settings.algorithm_picker()
    settings.shared_settings()
    figure_menu()
with st.container(key="fills-window"):
    walkthrough = show_walkthrough()
with toolbar:
    export_menu(walkthrough)
