"""Why this itemset?"""

import html

import streamlit as st

from ufpm_core import InputError
from ufpm_core.analysis import Explanation, explain
from ufpm_core.analysis.explanation_types import Account
from ufpm_core.analysis.itemsets import find_itemset, spell_itemset, suggest_itemset
from ufpm_core.model.task import Progress
from ufpm_core.reference.events import Items
from ufpm_ui.compare import parts
from ufpm_ui.compare.choices import choices
from ufpm_ui.shell.messages import literal
from ufpm_ui.shell.workspace import workspace
from ufpm_ui.widgets import settings
from ufpm_ui.widgets.walkthrough import open_step
from walkthroughs.compare import why
from walkthroughs.compare.charts.bounds import bounds_axis
from walkthroughs.compare.measures import colour_of
from walkthroughs.steps.limits import TooLongError, check_data_size


def ask_about(itemset: Items) -> None:
    _type(spell_itemset(itemset))
    choices().view = "why"


def _type(text: str) -> None:
    choices().itemset, choices().itemset_data = text, workspace().data.word


def itemset_picker() -> None:
    """An itemset typed for other data stays only if this data has its items."""
    chosen, visitor = choices(), workspace()
    if not chosen.itemset or (chosen.itemset_data != visitor.data.word and not _fits(chosen.itemset)):
        _type(spell_itemset(suggest_itemset(visitor.database)))
    st.text("Itemset", width="content")
    st.text_input(
        "Itemset", label_visibility="collapsed", **settings.bound_to("compare-itemset", chosen.itemset, _type)
    )
    visitor.page_query["itemset"] = chosen.itemset


def _fits(text: str) -> bool:
    try:
        return bool(find_itemset(text, workspace().database.items))
    except InputError:
        return False


def show() -> None:
    visitor, chosen = workspace(), choices()

    def work(progress: Progress) -> Explanation:
        settings = visitor.minsup, chosen.algorithms, visitor.order
        return explain(
            visitor.database, chosen.itemset, *settings, clusters=visitor.clusters, progress=progress
        )

    found = parts.computed("why", "Working it out", work, chosen.itemset)
    if found is None:
        return
    parts.headline(why.headline(found))
    left, right = st.columns(2, gap="medium")
    with left:
        parts.table(why.summary_table(found))
        parts.plot(
            bounds_axis(found), "bounds", "The table’s bounds on one axis, with the support and minsup"
        )
    with right:
        has_steps = _has_steps()
        for account in found.accounts:
            _verdict(found, account, has_steps)
        if not has_steps:
            parts.aside("This data is too large to step through.")
    worked = [(account, tables) for account in found.accounts if (tables := why.workings(found, account))]
    support, *tabs = st.tabs(
        ["Expected support", *(literal(account.algorithm.name) for account, _ in worked)]
    )
    with support, st.container(width=760):
        parts.table(why.support_table(found))
    for tab, (_, tables) in zip(tabs, worked, strict=True):
        with tab, st.container(width=980):
            for working in tables:
                parts.table(working)


def _verdict(found: Explanation, account: Account, has_steps: bool) -> None:
    algorithm = account.algorithm
    text = html.escape(f"{why.verdict(found, account)} {why.gap(found, account)}")
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        style = f"border-color:{colour_of(algorithm)}"
        st.html(f'<p class="ufpm-verdict" style="{style}"><b>{html.escape(algorithm.name)}</b>: {text}</p>')
        label = literal(f"See {algorithm.name}’s step")
        if account.fate and has_steps and st.button(label, key=f"step-of-{algorithm.key}", width=170):
            open_step(algorithm.key, why.place_of(found, account))


def _has_steps() -> bool:
    try:
        check_data_size(workspace().database)
    except TooLongError:
        return False
    return True
