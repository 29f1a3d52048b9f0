"""The walkthrough of the visitor's data, and what to offer when it cannot be shown whole."""

from dataclasses import dataclass

import streamlit as st

from ufpm_core.algorithms import ALGORITHMS
from ufpm_ui.shell.messages import message
from ufpm_ui.shell.workspace import workspace
from ufpm_ui.widgets.player import show_player
from ufpm_ui.widgets.settings import bar, bound_to
from walkthroughs import Walkthrough, walk
from walkthroughs.steps.limits import TooLongError
from walkthroughs.steps.places import Place


@dataclass
class _Choices:
    """What the visitor chose when the plain walkthrough could not be shown."""

    certain: bool = False
    only: tuple[str, ...] | None = None


def _choices() -> _Choices:
    if "walkthrough-choices" not in st.session_state:
        opening = workspace().opening
        only = opening.get("only")
        st.session_state["walkthrough-choices"] = _Choices(
            "certain" in opening, None if only is None else (only,) if only else ()
        )
    choices: _Choices = st.session_state["walkthrough-choices"]
    return choices


def open_step(algorithm: str, place: Place) -> None:
    """Go to the Step through page, at this place."""
    workspace().algorithm = algorithm
    workspace().go_to(place)
    st.switch_page("pages/steps.py")


def show_walkthrough() -> Walkthrough | None:
    """The player on the workspace's data, algorithm and settings. Returns what it shows."""
    visitor, choices = workspace(), _choices()
    query = visitor.page_query
    query["algorithm"] = visitor.algorithm
    certain = ALGORITHMS[visitor.algorithm].needs_certain_data and not visitor.database.is_certain
    if certain and not choices.certain:
        _offer_certain_data(choices)
        return None
    if certain:
        query["certain"] = "1"

    def part(only: tuple[str, ...] | None) -> Walkthrough:
        settings = visitor.minsup, visitor.algorithm, visitor.order
        return walk(visitor.database, *settings, certain=certain, clusters=visitor.clusters, only=only)

    try:
        walkthrough = part(None)
    except TooLongError as error:
        only = _offer_parts(error, choices)
        if only is None:
            return None
        query["only"] = "".join(only)
        walkthrough = part(only)
    show_player(walkthrough, link=("steps", query))
    return walkthrough


def _offer_certain_data(choices: _Choices) -> None:
    message("FP-growth is for certain data, and this data has probabilities below 1.")
    with bar():
        st.button(
            "Open thesis Table 2.1", type="primary", on_click=workspace().use_example, args=("table-2.1",)
        )
        st.button("Treat all items as certain", on_click=setattr, args=(choices, "certain", True))


def _offer_parts(error: TooLongError, choices: _Choices) -> tuple[str, ...] | None:
    with bar():
        if error.items is None:
            message(str(error))
            st.page_link(
                "pages/large.py", label="Mine it all, or step through a sample, on the Large files page"
            )
            return None
        message(f"{error} Raise minsup, or step through one part of it.")
        st.button("The construction alone", on_click=setattr, args=(choices, "only", ()))
        chosen = choices.only[0] if choices.only and choices.only[0] in error.items else None
        st.selectbox(
            "One item’s projection",
            error.items,
            placeholder="One item’s projection",
            label_visibility="collapsed",
            width=200,
            **bound_to("walkthrough-item", chosen, lambda item: setattr(choices, "only", item and (item,))),
        )
    return choices.only if chosen or choices.only == () else None
