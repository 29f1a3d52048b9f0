"""The counts against minsup, and in both item orders."""

from dataclasses import replace
from fractions import Fraction

import streamlit as st

from ufpm_core.analysis import spaced
from ufpm_core.model.threshold import Minsup
from ufpm_ui.compare.hovering import hover_chart
from ufpm_ui.compare.work import computed, settings
from ufpm_ui.shell import address
from ufpm_ui.shell.workspace import current
from ufpm_ui.widgets import exhibits
from ufpm_ui.widgets.controls import row, switch
from walkthroughs.compare.charts.counts import against_minsup, by_order
from walkthroughs.compare.measures import MEASURE_NAMES
from walkthroughs.compare.scoreboard import order_sentence, runs_csv, scores_csv
from walkthroughs.compare.views import Comparison

_SMALL_ENTRIES = 1_000


def show() -> None:
    work = current()
    transactions = len(work.database)
    # Below the current minsup large data can take very long. Either way, that minsup is one of the points.
    first = Fraction(1, 2) if len(work.database.codes) <= _SMALL_ENTRIES else Fraction(1)
    with (toolbar := row()):
        measure = switch("Count", "measure", MEASURE_NAMES)
        typed = _end("from", "minsup from", first), _end("to", "to", first + Fraction(19, 10))
    lowest, highest = map(Minsup.parse, typed)
    minsups = spaced(lowest.absolute(transactions), highest.absolute(transactions))
    found = computed("sweeps", "Sweeping", Comparison.swept, tuple(minsups), passes=len(minsups))
    if found is None:
        return
    with toolbar:
        exhibits.download_csv("Sweep CSV", "sweep", scores_csv(found.by_minsup))
        in_orders = [((order,), score) for order, scores in found.by_order.items() for score in scores]
        exhibits.download_csv("Orders CSV", "orders", runs_csv(("order",), in_orders))
    left, right = st.columns((3, 2), gap="large")
    with left:
        named, percent_of = settings(minsup=False), transactions if lowest.percent else None
        hover_chart(against_minsup(found.by_minsup, measure, named, work.absolute_minsup, percent_of))
    with right:
        orders = by_order(found.by_order, measure, settings(order=False))
        exhibits.chart(replace(orders, notes=[order_sentence(found.by_order)]))


def _end(name: str, label: str, times_minsup: Fraction) -> str:
    """A bare number takes minsup's unit as it is typed, and keeps it. Until then the end follows minsup."""
    minsup = current().minsup
    amount = minsup.amount * times_minsup
    usual = str(Minsup(min(amount, Fraction(100)) if minsup.percent else amount, minsup.percent))

    def write(text: str) -> str:
        is_bare = text.strip()[-1:].isdigit()
        return text.strip() + "%" * (is_bare and current().minsup.percent) or usual

    st.text(label, width="content")
    binding = address.bind(name, usual, write=write, typed=True)
    return str(st.text_input(label, label_visibility="collapsed", width=90, **binding))
