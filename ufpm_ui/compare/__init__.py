"""The Compare page. Its choices are in the address, and only the view on show is computed."""

import streamlit as st

from ufpm_core.algorithms import ALGORITHMS
from ufpm_ui.compare import candidates, choices, experiments, lattice, scoreboard, sweeps, why
from ufpm_ui.shell.messages import message
from ufpm_ui.widgets.components import mount, toolbar
from ufpm_ui.widgets.controls import row, switch

_VIEWS = {
    "scoreboard": ("Scoreboard", scoreboard.show),
    "trees": ("Trees in step", lambda: mount("together", {"trees": choices.trees().keys()})),
    "candidates": ("Candidates", candidates.show),
    "why": ("Why this itemset?", why.show),
    "lattice": ("Lattice", lattice.show),
    "sweeps": ("Sweeps", sweeps.show),
    "experiments": ("Experiments", experiments.show),
}


def show() -> None:
    with (top := row()):
        view = switch("View", "view", {key: title for key, (title, _) in _VIEWS.items()}, push=True)
    if view != "experiments":
        with top:
            chosen = (choices.trees() if view == "trees" else choices.algorithms()).show()
        toolbar("data", "minsup", "order", *["k"] * any(ALGORITHMS[key].family.clusters for key in chosen))
        if not chosen:
            message("Choose at least one algorithm.")
            return
    with st.container(key="compare-body"):
        _VIEWS[view][1]()
