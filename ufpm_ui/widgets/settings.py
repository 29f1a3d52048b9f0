"""The widgets for the shared settings. Put them in `bar()`; each shows and changes the workspace."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ufpm_core import InputError
from ufpm_core.algorithms import ALGORITHMS, TAUGHT
from ufpm_core.examples import EXAMPLES
from ufpm_core.model.numbers import show
from ufpm_core.model.task import ORDERS
from ufpm_core.model.threshold import Minsup
from ufpm_ui.shell.messages import message
from ufpm_ui.shell.workspace import MAX_CLUSTERS, workspace
from walkthroughs.steps.places import Places

_OWN, _NEW = "own", "new"


def bar() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", gap="xsmall")


def bound_to(key: str, value: Any, change: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments that make a widget show `value` and hand the visitor's choice to `change`."""
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}


def _attribute(name: str) -> dict[str, Any]:
    visitor = workspace()
    return bound_to(f"setting-{name}", getattr(visitor, name), lambda value: setattr(visitor, name, value))


def algorithm_menu(binding: dict[str, Any], labelled: bool = False) -> None:
    st.selectbox(
        "Algorithm",
        TAUGHT,
        format_func=lambda key: ALGORITHMS[key].name,
        label_visibility="visible" if labelled else "collapsed",
        filter_mode=None,
        width=150,
        **binding,
    )


def algorithm_picker() -> None:
    algorithm_menu(_attribute("algorithm"))
    if workspace().algorithm == "ufp":
        clusters_picker()


def clusters_picker() -> None:
    st.selectbox(
        "Clusters in a UFP node",
        range(1, MAX_CLUSTERS + 1),
        format_func="k = {}".format,
        label_visibility="collapsed",
        filter_mode=None,
        width=92,
        **_attribute("clusters"),
    )


def order_picker() -> None:
    st.selectbox(
        "Item order",
        ORDERS,
        format_func="Order by {}".format,
        label_visibility="collapsed",
        filter_mode=None,
        width=160,
        **_attribute("order"),
    )


def data_picker() -> None:
    """The examples, the visitor's own data if there is any, and the way to the Data page."""
    visitor = workspace()
    own = visitor.own[0] if visitor.own else None if visitor.data.example else visitor.data
    titles = {_OWN: own.title} if own else {}
    titles |= {key: example.title for key, example in EXAMPLES.items()}
    titles[_NEW] = "Type or upload your own…"

    def choose(key: str) -> None:
        if key == _NEW:
            st.session_state["wants-data-page"] = True
            return
        if key in EXAMPLES:
            visitor.use_example(key)
        elif visitor.own:
            visitor.use_data(visitor.own[0].database, visitor.own[0].title, visitor.own[1])
        visitor.go_to(Places.start)

    st.selectbox(
        "Data",
        titles,
        format_func=titles.__getitem__,
        label_visibility="collapsed",
        filter_mode=None,
        width=290,
        **bound_to("setting-data", visitor.data.example or _OWN, choose),
    )
    if st.session_state.pop("wants-data-page", False):
        st.switch_page("pages/data.py")


def minsup_picker() -> None:
    """A number, a switch between count and percent, and the other form. Bad text stays in the box."""
    visitor = workspace()
    minsup, transactions = visitor.minsup, len(visitor.database)
    typed, problem, when = st.session_state.get("minsup-problem", ("", "", None))
    if when is not minsup:
        typed, problem = str(Minsup(minsup.amount)), ""

    def enter(text: str) -> None:
        try:
            visitor.minsup = Minsup.parse(text + "%" * (minsup.percent and "%" not in text))
        except InputError as error:
            st.session_state["minsup-problem"] = text, f"{error} It is still {minsup}.", minsup

    def switch(unit: str) -> None:
        other = minsup.share(transactions) if unit == "%" else minsup.absolute(transactions)
        # Cut, not rounded, so that an itemset exactly on the threshold stays frequent.
        visitor.minsup = Minsup(Fraction(int(other * 10**10), 10**10) or other, percent=unit == "%")

    # One piece, so that a narrow screen does not part the name from the box.
    row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content")
    row.text("minsup", width="content")
    width = min(max(72, 30 + 8 * len(typed)), 140)
    row.text_input(
        "minsup", label_visibility="collapsed", width=width, **bound_to("setting-minsup", typed, enter)
    )
    row.segmented_control(
        "minsup as a count or a percentage",
        ("count", "%"),
        required=True,
        label_visibility="collapsed",
        disabled=not minsup.percent and minsup.amount > transactions,
        **bound_to("setting-unit", "%" if minsup.percent else "count", switch),
    )
    other = show(minsup.absolute(transactions)) if minsup.percent else f"{show(minsup.share(transactions))}%"
    row.text(f"= {other}", width="content")
    if problem:
        message(problem, "error")


def shared_settings() -> None:
    data_picker()
    minsup_picker()
    order_picker()
