"""The middle of the Large files page: the settings of a run, and the run."""

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from ufpm_core import Result, mine
from ufpm_core.algorithms import ALGORITHMS, TAUGHT
from ufpm_core.model.task import DEFAULT_BUDGET, Progress
from ufpm_core.model.threshold import Minsup
from ufpm_core.patterns.closed_maximal import Kinds, classify
from ufpm_ui.large.sources import is_heavy
from ufpm_ui.shell.jobs import job
from ufpm_ui.shell.workspace import workspace
from ufpm_ui.widgets import settings

# A server is shared. The command takes any budget.
MAX_BUDGET = 10_000_000
_COMPILED = ["exact", *(key for key in TAUGHT if ALGORITHMS[key].family.compiled)]


class Mined(NamedTuple):
    result: Result
    kinds: Kinds
    max_length: int | None


@dataclass
class _Choices:
    """Kept apart from the widgets, which forget when the visitor goes to another page."""

    algorithm: str = "exact"
    max_length: int | None = None
    budget: int = DEFAULT_BUDGET


def mine_on_request(suggestion: Minsup | None) -> Mined | None:
    """The result for the settings as they stand, once Mine has been pressed."""
    visitor = workspace()
    choices: _Choices = st.session_state.setdefault("large-choices", _Choices())
    with settings.bar():
        _show_settings(choices, suggestion)
        pressed = st.button("Mine", type="primary", width=110)
    database, request = visitor.database, (visitor.minsup, choices.algorithm, visitor.order)
    max_length, budget = choices.max_length, choices.budget

    def work(progress: Progress) -> Mined:
        result = mine(database, *request, max_length=max_length, budget=budget, progress=progress)
        if choices.algorithm in TAUGHT:
            visitor.algorithm = choices.algorithm
        return Mined(result, classify(result.itemsets, progress), max_length)

    inputs = (database.fingerprint, request, max_length, budget)
    return job("large-mining", inputs, "Mining", work, start=pressed, heavy=is_heavy(database))


def _show_settings(choices: _Choices, suggestion: Minsup | None) -> None:
    visitor = workspace()

    def bound(name: str) -> dict[str, Any]:
        return settings.bound_to(f"large-{name}", getattr(choices, name), partial(setattr, choices, name))

    st.selectbox(
        "Algorithm",
        _COMPILED,
        format_func=lambda key: "Exact (fastest)" if key == "exact" else ALGORITHMS[key].name,
        label_visibility="collapsed",
        filter_mode=None,
        width=160,
        **bound("algorithm"),
    )
    settings.minsup_picker()
    if suggestion:
        st.button(
            f"Suggested: {suggestion}",
            help="A minsup that gives a result of a readable size",
            on_click=setattr,
            args=(visitor, "minsup", suggestion),
        )
    if choices.algorithm != "exact":
        settings.order_picker()
    with st.popover("Limits"):
        st.number_input(
            "Most items in an itemset (--max-length)",
            1,
            placeholder="No limit",
            value=None,
            **bound("max_length"),
        )
        st.number_input("Most candidates (--budget)", 1, MAX_BUDGET, step=1_000_000, **bound("budget"))
