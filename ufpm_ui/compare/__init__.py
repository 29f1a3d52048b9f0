"""The Compare page. Its choices are in the address, and only the view on show is computed."""

import streamlit as st

from ufpm_core.algorithms import ALGORITHMS
from ufpm_ui.compare import (
    candidates,
    choices,
    experiments,
    lattice,
    parts,
    scoreboard,
    sweeps,
    why,
)
from ufpm_ui.shell.frame import use_style
from ufpm_ui.shell.messages import message
from ufpm_ui.widgets.components import mount, toolbar

_ON_THE_DATA = {
    "scoreboard": scoreboard.show,
    "trees": lambda: mount("together", {"trees": list(choices.trees())}),
    "candidates": candidates.show,
    "why": why.show,
    "lattice": lattice.show,
    "sweeps": sweeps.show,
}


def show() -> None:
    use_style("compare")
    st.html(f"<style>{parts.style()}</style>")
    with parts.bar():
        view = choices.view_switch()
        chosen = () if view == "experiments" else choices.algorithms_picker()
    if view != "experiments":
        toolbar("data", "minsup", "order", *["k"] * any(ALGORITHMS[key].family.clusters for key in chosen))
    with st.container(key="compare-body"):
        if view == "experiments":
            experiments.show()
        elif chosen:
            _ON_THE_DATA[view]()
        else:
            message("Choose at least one algorithm.")
