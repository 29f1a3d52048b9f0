"""The upper part of the Large files page: get data, and see what it is like."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from ufpm_core import Database, InputError
from ufpm_core.algorithms import TAUGHT
from ufpm_core.analysis.survey import SAMPLE_ITEMS, SAMPLE_TRANSACTIONS, sample, summarise
from ufpm_core.generate import DEFAULT_DISTRIBUTION, DISTRIBUTIONS, MAX_ITEMS, generate, with_probabilities
from ufpm_core.model.notation import counted
from ufpm_core.model.numbers import show
from ufpm_ui.large import work
from ufpm_ui.large.fields import Number
from ufpm_ui.shell import address, runs
from ufpm_ui.shell.messages import message
from ufpm_ui.shell.workspace import current, once_for_each_table, use_data
from ufpm_ui.widgets.components import mount
from ufpm_ui.widgets.controls import menu, row, switch

# What the largest upload holds. The command generates more.
MAX_ENTRIES, MAX_TRANSACTIONS = 25_000_000, 5_000_000
_SOURCES = {"upload": "Upload", "generate": "Generate", "probabilities": "Add probabilities"}
_OWN_DISTRIBUTION = 0
_TRANSACTIONS = Number("transactions", "Transactions", 100_000, 1, MAX_TRANSACTIONS)
_ITEMS = Number("items", "Items", 1000, 1, MAX_ITEMS)
_LENGTH = Number("length", "Mean length", 12, 1, 1000)
_MEAN = Number("mean", "Mean", 0.5, 0.0, 1.0)
_DEVIATION = Number("deviation", "Deviation", 0.2, 0.0, 1000.0)
_SEED = Number("seed", "Seed", 1, 0, 2**32)


class _NewData(NamedTuple):
    """What was asked for."""

    title: str
    replaces: str  # the word of the tab's data when it was asked for
    recipe: Any
    is_sample: bool = False


def show_sources() -> bool:
    """Returns whether new data is on its way."""
    with row(key="large-title"):
        st.title("Large files", width="content", anchor=False)
        source = switch("Source", "source", _SOURCES)
    with st.container():
        if source == "generate":
            _show_generate()
        elif source == "probabilities":
            _show_add_probabilities()
        else:
            mount("upload")
    with st.container():
        is_being_made = _take_new_data()
    return is_being_made or any("use" in request for request in address.pending())


def _word() -> str:
    return str(address.told()["settings"]["data"])


def _take_new_data() -> bool:
    """It never replaces data that was entered or chosen since. Returns whether it is still awaited."""
    if not (done := runs.outcome("large-data")):
        return runs.is_awaited("large-data")
    asked, (database, minsup) = done
    if asked.replaces != _word():
        with row():
            message(f"{asked.title} is ready: {counted(len(database), 'transaction')}.")
            st.button("Discard it", key="discard-made", on_click=runs.forget, args=("large-data",))
            if not st.button("Use it", key="use-made", type="primary"):
                return False
    # A percentage means the same on any data, and a count does not.
    keeps_minsup = str(address.told()["settings"].get("minsup")).endswith("%") and not asked.is_sample
    use_data(database, asked.title, None if keeps_minsup else minsup, sample=asked.is_sample)
    runs.forget("large-data")
    if asked.is_sample:
        miner = address.value("miner", "", among=TAUGHT)
        address.open_page("steps", {"step": 1, **({"algorithm": miner} if miner else {})})
    return False


def _ask_for(plan: Callable[[], tuple[_NewData, Callable[[], Database]]]) -> None:
    def make() -> tuple[_NewData, Any]:
        asked, making = plan()
        return asked, partial(work.made, making)

    runs.start("large-data", "Making the data", make)


def _show_generate() -> None:
    def plan() -> tuple[_NewData, Callable[[], Database]]:
        recipe = _TRANSACTIONS.value(), _ITEMS.value(), _LENGTH.value(), _distribution(), _SEED.value()
        return _NewData("Generated data", _word(), recipe), partial(
            generate, *recipe, max_entries=MAX_ENTRIES
        )

    with row("bottom"):
        for number in (_TRANSACTIONS, _ITEMS, _LENGTH):
            number.show()
        _show_probabilities()
        hint = "As in section 5.2.1 of MacKinnon’s thesis"
        st.button("Generate", key="generate", help=hint, on_click=_ask_for, args=(plan,))


def _show_add_probabilities() -> None:
    def plan() -> tuple[_NewData, Callable[[], Database]]:
        data, recipe = current(), (_distribution(), _SEED.value())
        asked = _NewData(f"{data.title}, with probabilities", _word(), recipe)
        return asked, partial(with_probabilities, data.database, *recipe)

    try:
        is_certain = current().database.is_certain
    except InputError:
        is_certain = False
    if not is_certain:
        st.caption("This gives random probabilities to certain data, such as a FIMI file. Upload one first.")
        return
    with row("bottom"):
        _show_probabilities()
        st.button("Add probabilities", key="add-probabilities", on_click=_ask_for, args=(plan,))


def _show_probabilities() -> None:
    labels = {
        code: f"{code:02}: mean {mean:g}, deviation {show(deviation, digits=2)}"
        for code, (mean, deviation) in DISTRIBUTIONS.items()
    }
    labels[_OWN_DISTRIBUTION] = "Another mean and deviation"
    chosen = menu("Probabilities (thesis Table A.1)", "distribution", labels, DEFAULT_DISTRIBUTION, width=250)
    for number in (_MEAN, _DEVIATION, _SEED) if chosen == _OWN_DISTRIBUTION else (_SEED,):
        number.show()


def _distribution() -> int | tuple[float, float]:
    code = address.value("distribution", DEFAULT_DISTRIBUTION, among=(*DISTRIBUTIONS, _OWN_DISTRIBUTION))
    return (_MEAN.value(), _DEVIATION.value()) if code == _OWN_DISTRIBUTION else code


def show_summary() -> None:
    def plan() -> tuple[_NewData, Callable[[], Database]]:
        data = current()
        return _NewData(f"A sample of {data.title}", _word(), None, True), partial(sample, data.database)

    def file() -> tuple[str, Any]:
        return "data.txt", partial(work.data_file, current().database)

    data = current()
    with row(key="large-summary"):
        message(f"{data.title}: {_summary(data.database)}")
        if data.example:
            return
        if len(data.database) > SAMPLE_TRANSACTIONS or len(data.database.items) > SAMPLE_ITEMS:
            st.button("Step through a sample", key="sample", on_click=_ask_for, args=(plan,))
        runs.download_button("Download the data", "large-data-file", file)


@once_for_each_table
def _summary(database: Database) -> str:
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
