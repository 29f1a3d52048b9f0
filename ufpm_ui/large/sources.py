"""The upper part of the Large files page: get data, and see what it is like."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.typing import UploadedFile

from ufpm_core import Database
from ufpm_core.analysis.survey import sample, suggest_minsup, summarise
from ufpm_core.formats import read_content, write_data
from ufpm_core.generate import DEFAULT_DISTRIBUTION, DISTRIBUTIONS, MAX_ITEMS, generate, with_probabilities
from ufpm_core.model.notation import counted
from ufpm_core.model.numbers import show
from ufpm_core.model.task import Progress
from ufpm_core.model.threshold import Minsup
from ufpm_ui.shell.jobs import job
from ufpm_ui.shell.messages import message
from ufpm_ui.shell.streamlit_internals import drop_uploaded_files
from ufpm_ui.shell.workspace import DataSet, workspace
from ufpm_ui.widgets.downloads import download_button
from ufpm_ui.widgets.settings import bar
from ufpm_ui.widgets.walkthrough import open_step
from walkthroughs.steps.places import Places

# About what the largest upload holds. The command generates more.
MAX_ENTRIES = 25_000_000
_SMALL_ENTRIES = 2_000
_OWN_DISTRIBUTION = 0

Source = Callable[[], tuple[Database, str]]  # gives the data, and what to say of it


@dataclass
class _State:
    request: tuple[str, str, Source] | None = None  # an id, the data's title, and where it comes from
    uploader: int = 0  # a new number makes an empty uploader
    notes: tuple[str, str] = ("", "")  # the fingerprint of the data that was last brought in, and the text
    wants_suggestion: bool = False
    whole: tuple[DataSet, Minsup, str] | None = None  # set aside for the sample with this fingerprint


def _state() -> _State:
    state: _State = st.session_state.setdefault("large-data", _State())
    return state


def show_sources() -> None:
    """Upload and Generate, folded away once there is data of one's own."""
    visitor, state = workspace(), _state()
    with st.expander("Upload or generate data", expanded=bool(visitor.data.example)):
        uploading, generating, weighting = st.tabs(["Upload", "Generate", "Add probabilities"])
        with uploading:
            _upload(state)
        with generating:
            _generate(state)
        with weighting:
            _add_probabilities(state)
    if state.request:
        request, title, source = state.request

        def bring_in(progress: Progress) -> bool:
            database, notes = source()
            progress("done", 1.0)
            visitor.use_data(database, title)
            state.notes, state.request, state.whole = (database.fingerprint, notes), None, None
            # A share means the same on any data, and a count does not.
            state.wants_suggestion = not visitor.minsup.percent
            state.uploader += 1
            drop_uploaded_files()
            return True

        if job("large-source", request, "Getting the data", bring_in):
            st.rerun()


def _ask(state: _State, title: str, source: Source) -> None:
    state.request = secrets.token_hex(4), title, source


def _upload(state: _State) -> None:
    key = f"large-upload-{state.uploader}"

    def read(file: UploadedFile) -> tuple[Database, str]:
        reading = read_content(file.getvalue())
        return reading.database, " ".join((reading.summary, *reading.notes))

    def chosen() -> None:
        state.request = None
        if file := st.session_state[key]:
            _ask(state, file.name, partial(read, file))

    st.file_uploader(
        "Text, CSV or xlsx, gzipped or not. The Data page lets you choose the format and the columns.",
        key=key,
        on_change=chosen,
    )


def _generate(state: _State) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        transactions = st.number_input("Transactions", 1, MAX_ENTRIES, 100_000, 10_000, width=160)
        items = st.number_input("Items", 1, MAX_ITEMS, 1000, 100, width=130)
        length = st.number_input("Mean length", 1, 1000, 12, width=130)
        distribution, seed = _probability_settings("generate")
        making = partial(generate, transactions, items, length, distribution, seed, max_entries=MAX_ENTRIES)
        notes = f"Generated as in thesis section 5.2.1, with seed {seed}."
        if st.button("Generate", type="primary"):
            _ask(state, "Generated data", lambda: (making(), notes))


def _add_probabilities(state: _State) -> None:
    data = workspace().data
    if not data.database.is_certain:
        st.caption(
            "For certain data, such as a FIMI file: upload it, then give it random probabilities here."
        )
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        distribution, seed = _probability_settings("add")
        making = partial(with_probabilities, data.database, distribution, seed)
        if st.button("Add probabilities", type="primary"):
            notes = f"The probabilities are random, with seed {seed}."
            _ask(state, f"{data.title}, with probabilities", lambda: (making(), notes))


def _probability_settings(key: str) -> tuple[int | tuple[float, float], int]:
    labels = {
        code: f"{code:02}: mean {mean:g}, deviation {show(deviation, digits=2)}"
        for code, (mean, deviation) in DISTRIBUTIONS.items()
    }
    labels[_OWN_DISTRIBUTION] = "Another mean and deviation"
    distribution: int | tuple[float, float] = st.selectbox(
        "Probabilities (thesis Table A.1)",
        labels,
        index=list(labels).index(DEFAULT_DISTRIBUTION),
        format_func=labels.__getitem__,
        filter_mode=None,
        key=f"{key}-distribution",
        width=250,
    )
    if distribution == _OWN_DISTRIBUTION:
        distribution = (
            st.number_input("Mean", 0.0, 1.0, 0.5, 0.05, key=f"{key}-mean", width=100),
            st.number_input("Deviation", 0.0, None, 0.2, 0.05, key=f"{key}-deviation", width=100),
        )
    return distribution, st.number_input("Seed", 0, 2**32, 1, key=f"{key}-seed", width=90)


def show_summary() -> None:
    visitor, state = workspace(), _state()
    data, database = visitor.data, visitor.database
    if state.whole and state.whole[2] == database.fingerprint:
        with bar():
            message("This is the sample that you stepped through.")
            st.button("Back to the whole data", type="primary", on_click=_restore_whole)
    summary = job("large-summary", database.fingerprint, "Looking at the data", _summary, heavy=False)
    if summary:
        notes = state.notes[1] if state.notes[0] == database.fingerprint else ""
        with bar():
            message(f"{data.title}: {summary}\n{notes}".strip())
            if not data.example:
                download_button("Download the data", "data.txt", partial(write_data, database))
            if st.button("Step through a sample"):
                _step_through_sample()


def _summary(progress: Progress) -> str:
    database = workspace().database
    summary = summarise(database)
    mean = f"mean probability {show(summary.mean_probability, digits=3)}"
    facts = (
        counted(summary.transactions, "transaction"),
        counted(summary.items, "item"),
        f"mean length {show(summary.mean_length, digits=3)}",
        f"longest {summary.longest:,}",
        f"density {show(100 * summary.density, digits=3)}%",
        "all certain" if database.is_certain else mean,
    )
    return " · ".join(facts)


def suggested_minsup() -> Minsup | None:
    """It becomes the minsup of data that has just come in. An example brings its own."""
    visitor, state = workspace(), _state()
    database = visitor.database
    suggestion = database.minsup or job(
        "large-suggestion",
        database.fingerprint,
        "Finding a minsup to suggest",
        partial(suggest_minsup, database),
        heavy=is_heavy(database),
    )
    if state.wants_suggestion:
        visitor.minsup, state.wants_suggestion = suggestion or visitor.minsup, False
    return suggestion


def is_heavy(database: Database) -> bool:
    return len(database.codes) > _SMALL_ENTRIES


def _step_through_sample() -> None:
    visitor, state = workspace(), _state()
    part = sample(visitor.database)
    is_sample = state.whole and state.whole[2] == visitor.database.fingerprint
    if not (visitor.data.example or is_sample or part.fingerprint == visitor.database.fingerprint):
        state.whole = visitor.data, visitor.minsup, part.fingerprint
        visitor.use_data(part, f"A sample of {visitor.data.title}", suggest_minsup(part))
    open_step(visitor.algorithm, Places.start)


def _restore_whole() -> None:
    state = _state()
    if state.whole:
        data, minsup, _ = state.whole
        workspace().use_data(data.database, data.title, minsup)
        state.whole = None
