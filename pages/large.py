"""Mine a large file, or generated data, on the fast engine."""

import streamlit as st

from ufpm_ui.large.mining import mine_on_request
from ufpm_ui.large.result import show_result
from ufpm_ui.large.sources import show_sources, show_summary, suggested_minsup

st.title("Large files")
show_sources()
show_summary()
if mined := mine_on_request(suggested_minsup()):
    show_result(mined)
