"""Compare the algorithms on the current data."""

import streamlit as st

from ufpm_core.algorithms import ALGORITHMS
from ufpm_ui import compare
from ufpm_ui.shell.frame import use_style
from ufpm_ui.widgets import settings

chosen = compare.choices()
with settings.bar():
    compare.view_switch()
    if chosen.view != "experiments":
        compare.algorithms_picker()
    # Three trees need the height of the second row.
    folded = st.popover("Data, minsup and order") if chosen.view == "trees" else None
if chosen.view != "experiments":
    with folded or st.container(), settings.bar():
        settings.shared_settings()
        shown = chosen.trees if chosen.view == "trees" else chosen.algorithms
        if any(ALGORITHMS[key].family.clusters for key in shown):
            settings.clusters_picker()
        if chosen.view == "why":
            compare.itemset_picker()
use_style("compare")
with st.container(key="compare-body"):
    compare.show_view()
