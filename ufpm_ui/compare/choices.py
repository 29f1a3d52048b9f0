"""What the visitor chose on the Compare page. It outlasts a change of view or page, and is in the address."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from ufpm_core.algorithms import ALGORITHMS, TAUGHT
from ufpm_core.analysis import DEFAULT_ALGORITHMS
from ufpm_core.analysis.experiments import CONTENDERS
from ufpm_ui.shell.workspace import workspace
from ufpm_ui.widgets import settings
from walkthroughs.compare.together import MOST_TREES, WITH_TREES

VIEWS = {
    "scoreboard": "Scoreboard",
    "trees": "Trees in step",
    "candidates": "Candidates",
    "why": "Why this itemset?",
    "lattice": "Lattice",
    "sweeps": "Sweeps",
    "experiments": "Experiments",
}


@dataclass
class Choices:
    view: str = "scoreboard"
    algorithms: tuple[str, ...] = DEFAULT_ALGORITHMS
    trees: tuple[str, ...] = CONTENDERS
    itemset: str = ""
    itemset_data: str = ""  # the data that it was typed for
    others: dict[str, Any] = field(default_factory=dict)  # the lesser widgets' values


def choices() -> Choices:
    if "compare-choices" not in st.session_state:
        st.session_state["compare-choices"] = _from_address()
    found: Choices = st.session_state["compare-choices"]
    return found


def _from_address() -> Choices:
    visitor, opened = workspace(), Choices()

    def keys(name: str, allowed: tuple[str, ...]) -> tuple[str, ...]:
        given = visitor.opening.pop(name, "").split(",")
        return tuple(key for key in allowed if key in given)

    if (view := visitor.opening.pop("view", None)) in VIEWS:
        opened.view = view
    opened.algorithms = keys("algorithms", TAUGHT) or opened.algorithms
    opened.trees = keys("trees", WITH_TREES)[:MOST_TREES] or opened.trees
    opened.itemset, opened.itemset_data = visitor.opening.pop("itemset", ""), visitor.data.word
    return opened


def remembered(name: str, default: Any, allowed: Any = None) -> dict[str, Any]:
    """Arguments for a widget that keeps its value while it is off the page."""
    values = choices().others
    value = values.get(name, default)
    if allowed is not None and value not in allowed:
        value = default
    return settings.bound_to(f"compare-{name}", value, lambda chosen: values.__setitem__(name, chosen))


def view_switch() -> None:
    chosen = choices()
    st.segmented_control(
        "View",
        VIEWS,
        format_func=VIEWS.__getitem__,
        required=True,
        label_visibility="collapsed",
        **settings.bound_to("compare-view", chosen.view, lambda view: setattr(chosen, "view", view)),
    )
    if chosen.view != Choices.view:
        workspace().page_query["view"] = chosen.view


def algorithms_picker() -> None:
    """The trees in step have a choice of their own, since only three fit."""
    chosen = choices()
    name, allowed = ("trees", WITH_TREES) if chosen.view == "trees" else ("algorithms", TAUGHT)
    current: tuple[str, ...] = getattr(chosen, name)

    def choose(keys: list[str]) -> None:
        setattr(chosen, name, tuple(key for key in allowed if key in keys))

    st.multiselect(
        "Algorithms",
        allowed,
        format_func=lambda key: ALGORITHMS[key].name,
        max_selections=MOST_TREES if name == "trees" else None,
        placeholder="Choose algorithms",
        label_visibility="collapsed",
        **settings.bound_to(f"compare-{name}", list(current), choose),
    )
    if current != getattr(Choices, name):
        workspace().page_query[name] = ",".join(current)
