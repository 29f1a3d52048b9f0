"""The counts against minsup, and in both item orders."""

from fractions import Fraction

import streamlit as st

from ufpm_core.analysis import Score, compare_orders, spaced, sweep
from ufpm_core.analysis.scores import Measure
from ufpm_core.model.task import Progress
from ufpm_core.model.threshold import Minsup
from ufpm_ui.compare import parts
from ufpm_ui.compare.choices import choices, remembered
from ufpm_ui.shell.messages import message
from ufpm_ui.shell.workspace import workspace
from ufpm_ui.widgets import settings
from walkthroughs.compare.charts.counts import against_minsup, by_order
from walkthroughs.compare.measures import MEASURE_NAMES
from walkthroughs.compare.scoreboard import order_sentence, scores_csv, sweep_gaps

Swept = tuple[dict[Fraction, list[Score]], dict[str, list[Score]]]


def show() -> None:
    visitor, algorithms = workspace(), choices().algorithms
    database = visitor.database
    # Below the current minsup large data can take very long. Either way, that minsup is one of the points.
    first = Fraction(1, 2) if parts.is_small() else Fraction(1)
    toolbar = settings.bar()
    with toolbar:
        measure: Measure = st.segmented_control(
            "Count",
            MEASURE_NAMES,
            format_func=MEASURE_NAMES.__getitem__,
            required=True,
            label_visibility="collapsed",
            **remembered("measure", "candidates"),
        )
        ends = _end("minsup from", first), _end("to", first + Fraction(19, 10))
    lowest, highest = (Minsup.parse(text).absolute(len(database)) for text in ends)
    minsups = spaced(lowest, highest)

    def work(progress: Progress) -> Swept:
        return (
            sweep(database, minsups, algorithms, visitor.order, clusters=visitor.clusters, progress=progress),
            compare_orders(
                database, visitor.minsup, algorithms, clusters=visitor.clusters, progress=progress
            ),
        )

    found = parts.computed("sweeps", "Sweeping", work, tuple(minsups))
    if found is None:
        return
    points, orders = found
    with toolbar:
        parts.download_csv("sweep", scores_csv(points))
    left, right = st.columns((3, 2), gap="large")
    with left:
        figure = against_minsup(points, measure, visitor.absolute_minsup)
        parts.plot(figure, "sweep", "The count against minsup. Download CSV has the numbers.")
    with right:
        parts.plot(by_order(orders, measure), "orders", "The count in name order and in support order")
        parts.aside(order_sentence(orders))
    if gaps := sweep_gaps(points):
        message(gaps)


def _end(label: str, times_minsup: Fraction) -> str:
    """Each data set and minsup has a range of its own."""
    visitor = workspace()
    amount, percent = visitor.minsup.amount * times_minsup, visitor.minsup.percent
    usual = str(Minsup(min(amount, Fraction(100)) if percent else amount, percent))
    name = f"sweep-{label}-{visitor.database.fingerprint[:8]}-{visitor.minsup}"
    st.text(label, width="content")
    return str(st.text_input(label, label_visibility="collapsed", width=90, **remembered(name, usual)))
