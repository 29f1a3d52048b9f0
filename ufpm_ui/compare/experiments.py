"""Reproduce a figure or table of the sources."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from ufpm_core.algorithms import ALGORITHMS, TAUGHT
from ufpm_core.analysis.figures import DENSITIES, FIGURES, IN_BRIEF, TIGHTNESS, Figure
from ufpm_core.analysis.scores import find_algorithms, with_own
from ufpm_core.model.task import DEFAULT_BUDGET
from ufpm_core.model.threshold import Minsup
from ufpm_ui.compare.choices import Choice
from ufpm_ui.shell import address, runs
from ufpm_ui.shell.messages import message
from ufpm_ui.shell.worker import Work
from ufpm_ui.shell.workspace import current
from ufpm_ui.widgets import exhibits
from ufpm_ui.widgets.components import toolbar
from ufpm_ui.widgets.controls import box, menu, row, switch
from walkthroughs.compare.reports import Report, figure_title, reproduce

_RUN = "compare-experiments"
_SIZES = {"reduced": "Reduced size", "full": "Full size"}
_BUDGETS = (100_000, 1_000_000, DEFAULT_BUDGET, 10_000_000, 20_000_000)


@dataclass(frozen=True)
class _Choices:
    figure: Figure
    algorithms: tuple[str, ...]
    full: bool
    budget: int
    minsup: str  # empty for the source's
    data: str  # the word of the current data, if the figure takes it


def show() -> None:
    with row():
        st.text("Reproduce", width="content")
        titles = {key: figure_title(figure) for key, figure in FIGURES.items()}
        key = menu(
            "Figure or table",
            "figure",
            titles,
            IN_BRIEF.key,
            filter_mode="fuzzy",
            label_visibility="collapsed",
        )
    figure = FIGURES[key]
    if figure == DENSITIES:
        _show_report(reproduce(figure))
        return
    if _takes_data(figure):
        toolbar("data", "minsup")
    _pickers(figure)
    if not (done := runs.outcome(_RUN)):
        exhibits.aside(_expectation(figure))
        return
    if done.inputs != _chosen():
        message("These results are of the earlier choices. Press Run for the new ones.")
    _show_report(done.value)


def _takes_data(figure: Figure) -> bool:
    return bool(figure.data_name) or figure == TIGHTNESS


def _algorithms(figure: Figure) -> Choice:
    usual = with_own(figure.algorithms)
    if figure == TIGHTNESS:
        return Choice("ranked", usual, list(dict.fromkeys([*figure.algorithms, *TAUGHT])))
    allowed = [key for key in TAUGHT if ALGORITHMS[key].rule and not ALGORITHMS[key].needs_certain_data]
    return Choice("rivals" if figure.paper else "contenders", usual, allowed)


def _pickers(figure: Figure) -> None:
    with row():
        _algorithms(figure).show()
        if figure != TIGHTNESS:
            switch("Size", "size", _SIZES)
        if not _takes_data(figure):
            st.text("minsup", width="content")
            box("minsup", "threshold", placeholder="automatic", width=110, label_visibility="collapsed")
        budgets = {budget: f"Up to {budget:,} candidates" for budget in _BUDGETS}
        menu("Budget", "budget", budgets, DEFAULT_BUDGET, width=245, label_visibility="collapsed")
        st.button(
            "Run", key="run", type="primary", width=90, on_click=runs.start, args=(_RUN, "Running", _work)
        )


def _chosen() -> _Choices:
    figure = FIGURES[address.value("figure", IN_BRIEF.key, among=FIGURES)]
    work = current() if _takes_data(figure) else None
    return _Choices(
        figure,
        _algorithms(figure).keys(),
        address.value("size", "") == "full",
        address.value("budget", DEFAULT_BUDGET, among=_BUDGETS),
        str(work.minsup) if work else address.value("threshold", "").strip(),
        work.word if work else "",
    )


def _work() -> tuple[_Choices, Work[Report]]:
    chosen = _chosen()
    algorithms = find_algorithms(chosen.algorithms)
    minsup = Minsup.parse(chosen.minsup) if chosen.minsup else None
    work = partial(
        reproduce, chosen.figure, algorithms, full=chosen.full, minsup=minsup, budget=chosen.budget
    )
    return chosen, partial(work, data=current().database, name=current().title) if chosen.data else work


def _expectation(figure: Figure) -> str:
    if figure == TIGHTNESS:
        return "Run ranks the algorithms on the current data, beside the thesis’s order."
    source = "It runs on the current data, so upload yours on Large files first. " * bool(figure.data_name)
    return (
        f"{source}The reduced size takes seconds, and the full one up to an hour. "
        "A run goes on if you reload or look at another page."
    )


def _show_report(report: Report) -> None:
    with row():
        if report.extent:
            exhibits.aside(report.extent)
        for name, text in report.numbers.items():
            about = name.removeprefix(f"{report.stem}-").replace("-", " ")
            exhibits.download_csv(f"{about.capitalize()} CSV", name, [text])
    # With one chart the picture comes first; with many, what they add up to.
    charts_first = len(report.charts) <= 2
    for chart in report.charts if charts_first else ():
        exhibits.chart(chart)
    for name, table in report.tables.items():
        exhibits.table(table, name, "wordy" * table.wordy)
    for chart in () if charts_first else report.charts:
        exhibits.chart(chart)
