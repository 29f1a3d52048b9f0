"""Mine a large file, or generated data, on the fast engine."""

import streamlit as st

from ufpm_ui.large_data import show_sources, show_summary, suggested_minsup
from ufpm_ui.large_mining import mine_on_request
from ufpm_ui.large_result import show_result

st.title("Large files")
show_sources()
show_summary()
if mined := mine_on_request(suggested_minsup()):
    show_result(mined)
