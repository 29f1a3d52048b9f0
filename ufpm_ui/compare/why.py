"""Why this itemset?"""

import html

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ufpm_core import InputError
from ufpm_core.analysis import Explanation
from ufpm_core.analysis.explanation_types import Account
from ufpm_core.analysis.itemsets import find_itemset, spell_itemset
from ufpm_core.analysis.survey import suggest_itemset
from ufpm_ui.compare.work import computed, settings
from ufpm_ui.shell import address
from ufpm_ui.shell.messages import literal, message
from ufpm_ui.shell.workspace import current, once_for_each_table
from ufpm_ui.widgets import exhibits
from ufpm_ui.widgets.controls import box, row
from walkthroughs.compare import why
from walkthroughs.compare.charts.bounds import bounds_axis
from walkthroughs.compare.measures import colour_of
from walkthroughs.compare.views import Comparison
from walkthroughs.steps.limits import TooLongError, check_data_size

suggested_itemset = once_for_each_table(suggest_itemset)


def ask_about(itemset: str) -> None:
    address.update({"view": "why", "itemset": itemset}, push=True)


def show() -> None:
    top = row()
    itemset = _itemset(top)
    found = computed("why", "Working it out", Comparison.explanation, itemset)
    if found is None:
        return
    with top:
        exhibits.headline(why.headline(found))
    left, right = st.columns(2, gap="medium")
    with left:
        exhibits.table(why.summary_table(found), "outcomes", "outcomes")
        exhibits.chart(bounds_axis(found, settings()))
    with right:
        has_steps = _has_steps()
        for account in found.accounts:
            _verdict(found, account, has_steps)
        if not has_steps:
            exhibits.aside("This data is too large to step through.")
    worked = [(account, tables) for account in found.accounts if (tables := why.workings(found, account))]
    support, *tabs = st.tabs(
        ["Expected support", *(literal(account.algorithm.name) for account, _ in worked)]
    )
    with support, st.container(width=760):
        exhibits.table(why.support_table(found), "expected-support")
    for tab, (account, tables) in zip(tabs, worked, strict=True):
        with tab, st.container(width=980):
            for working in tables:
                exhibits.table(working, "-".join([account.algorithm.key, *working.title.lower().split()]))


def _itemset(place: DeltaGenerator) -> str:
    """What was typed stays in the box. If the data lacks it, a suggested itemset is shown meanwhile."""
    database = current().database
    suggested = spell_itemset(suggested_itemset(database))
    # The suggestion is no default once an itemset is named: it would then be dropped from the address.
    usual = "" if address.value("itemset", "") else suggested
    width = min(max(220, 8 * len(address.value("itemset", suggested))), 800)
    with place:
        st.text("Itemset", width="content")
        typed = box("Itemset", "itemset", usual, label_visibility="collapsed", width=width)
    try:
        return spell_itemset(find_itemset(typed or suggested, database.items))
    except InputError as error:
        message(f"{error.worded('page')} Meanwhile, this is {suggested}.", "error")
        return suggested


def _verdict(found: Explanation, account: Account, has_steps: bool) -> None:
    algorithm = account.algorithm
    text = html.escape(f"{why.verdict(found, account)} {why.gap(found, account)}")
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        style = f"border-color:{colour_of(algorithm)}"
        st.html(f'<p class="ufpm-verdict" style="{style}"><b>{html.escape(algorithm.name)}</b>: {text}</p>')
        label = literal(f"See {algorithm.name}’s step")
        if account.fate and has_steps and st.button(label, key=f"step-of-{algorithm.key}", width=170):
            place = ",".join(map(str, why.place_of(found, account)))
            only = why.part_of_walkthrough(account)
            address.open_page("steps", {"algorithm": algorithm.key, "place": place, "only": only})


def _has_steps() -> bool:
    try:
        check_data_size(current().database)
    except TooLongError:
        return False
    return True
