"""The middle of the Large files page: the settings of a run, and the run."""

from functools import partial
from typing import Any

import streamlit as st

from ufpm_core import InputError
from ufpm_core.algorithms import ALGORITHMS, TAUGHT
from ufpm_core.analysis.survey import suggest_minsup
from ufpm_core.model.task import DEFAULT_BUDGET, ORDERS
from ufpm_core.model.threshold import Minsup
from ufpm_ui.large import work
from ufpm_ui.large.fields import Number
from ufpm_ui.shell import address, runs
from ufpm_ui.shell.messages import message
from ufpm_ui.shell.workspace import current
from ufpm_ui.widgets.components import toolbar
from ufpm_ui.widgets.controls import box, menu, row

_RUN, _SUGGESTION = "large-mining", "large-minsup"
# A server is shared. The command takes a larger one.
MAX_BUDGET = 10_000_000
_EXACT = "exact"
_MAX_LENGTH = Number("longest", "Most items", None, 1, 1000)
_BUDGET = Number("budget", "Budget", DEFAULT_BUDGET, 1, MAX_BUDGET)


def _miners() -> dict[str, str]:
    trees = {key: ALGORITHMS[key].name for key in TAUGHT if ALGORITHMS[key].family.compiled}
    return {_EXACT: "Exact (fastest)", **trees}


def _miner() -> str:
    return address.value("miner", _EXACT, among=_miners())


def show_shared_settings() -> None:
    with st.container(horizontal=True, gap="xsmall", key="large-shared"):
        toolbar("data", "minsup", *["order"] * (_miner() != _EXACT), drafts=False)
        st.button(
            "Suggest a minsup",
            key="suggest",
            help="One that gives about a thousand itemsets, or fewer for small data",
            on_click=runs.start,
            args=(_SUGGESTION, "Finding a minsup", _plan_suggestion),
        )
    if suggested := runs.outcome(_SUGGESTION):
        runs.forget(_SUGGESTION)
        if suggested.inputs == current().database.fingerprint:
            address.update({"minsup": str(suggested.value)})


def show_run(data_is_coming: bool) -> runs.Finished | None:
    """The last result on this data, whatever its settings were. A click on Mine waits for new data."""
    with row("bottom"):
        _show_settings()
        if runs.button("Mine", "mine", wait=data_is_coming, type="primary", width=110):
            runs.start(_RUN, "Mining", _plan)
    data = current().database.fingerprint
    run = runs.find(_RUN)
    if run and not (run.is_running or run.refusal or run.inputs.data == data):
        return None
    done = runs.outcome(_RUN)
    with st.container():
        if done and done.inputs.data == data and not _is_current(done.inputs):
            message("This result is of the earlier settings. Press Mine for the new ones.")
    return done if done and done.inputs.data == data else None


def _show_settings() -> None:
    menu("Algorithm", "miner", _miners(), _EXACT, width=160)
    _MAX_LENGTH.show("No limit", help="In one itemset")
    hint = "Such as 0.9: keep the itemsets whose support reaches minsup with this probability"
    box("minprob", "minprob", placeholder="Not used", help=hint, width=115)
    _BUDGET.show(help="A run that would make more candidates than this stops without a result")


def _request() -> work.Request:
    data, miner = current(), _miner()
    order = ORDERS[0] if miner == _EXACT else data.order
    limits = _MAX_LENGTH.value(), _BUDGET.value()
    minprob = address.value("minprob", "").strip()
    return work.Request(data.database.fingerprint, data.minsup, miner, order, *limits, minprob)


def _is_current(request: work.Request) -> bool:
    try:
        return request == _request()
    except InputError:
        return False


def _plan() -> tuple[work.Request, Any]:
    # The toolbar puts a bad minsup right a moment later, and the run must not take the default meanwhile.
    if typed := address.told()["settings"].get("minsup"):
        Minsup.parse(typed)
    return (request := _request()), partial(work.mined, current().database, request)


def _plan_suggestion() -> tuple[str, Any]:
    database = current().database
    return database.fingerprint, partial(suggest_minsup, database)
