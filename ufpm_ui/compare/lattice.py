"""The lattice of itemsets."""

import streamlit as st

from ufpm_core.analysis.itemsets import find_itemset, spell_itemset
from ufpm_core.analysis.lattice import MAX_ITEMS
from ufpm_core.analysis.survey import strongest_items
from ufpm_core.model.database import natural_key
from ufpm_ui.compare import why
from ufpm_ui.compare.work import computed, name_unfinished, settings
from ufpm_ui.shell import address
from ufpm_ui.shell.messages import literal
from ufpm_ui.shell.workspace import current, once_for_each_table
from ufpm_ui.widgets import exhibits
from ufpm_ui.widgets.controls import row, switch
from walkthroughs.compare.charts.lattice import lattice_chart
from walkthroughs.compare.views import Comparison

_ROOMY = 6  # items whose lattice has room for large labels
_MOST_OFFERED = 20_000
_strongest_items = once_for_each_table(strongest_items)


def show() -> None:
    with row():
        place = st.container(width="content")
        items = _items()
    found = computed("lattice", "Mining", Comparison.lattice, items) if items else None
    if found is None:
        return
    name_unfinished(found.left_out)
    if not (names := {score.algorithm.key: literal(score.algorithm.name) for score in found.columns}):
        return
    with place:
        column = list(names).index(switch("Algorithm", "shown", names))
    wide, narrow = (lattice_chart(found, column, settings(), turned) for turned in (False, True))
    exhibits.chart(wide, narrow, why.ask_about)
    exhibits.aside("Click an itemset to see why.")


def _items() -> tuple[str, ...]:
    database = current().database

    def parse(text: str) -> list[str]:
        return list(find_itemset(text, database.items))[:MAX_ITEMS] if text else []

    usual = list(database.items if len(database.items) <= _ROOMY else why.suggested_itemset(database, _ROOMY))
    offered = {*_strongest_items(database, _MOST_OFFERED), *address.value("items", usual, parse=parse)}
    chosen = st.multiselect(
        "Items",
        sorted(offered, key=natural_key),
        max_selections=MAX_ITEMS,
        placeholder=f"Choose up to {MAX_ITEMS} items",
        label_visibility="collapsed",
        **address.bind("items", usual, parse=parse, write=lambda items: spell_itemset(tuple(items))),
    )
    return tuple(sorted(chosen))
