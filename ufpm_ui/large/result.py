"""The lower part of the Large files page: filters, the table, the chart and the downloads."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from numpy.typing import NDArray

from ufpm_core import Result
from ufpm_core.algorithms import ALGORITHMS
from ufpm_core.formats import nothing_frequent, write_result
from ufpm_core.model.notation import braces, counted
from ufpm_core.model.numbers import show
from ufpm_core.model.result import Itemsets
from ufpm_core.patterns.closed_maximal import holding, matching
from ufpm_ui.large.mining import Mined
from ufpm_ui.shell.messages import literal, message
from ufpm_ui.widgets.downloads import download_button
from ufpm_ui.widgets.settings import bar
from walkthroughs.steps.text.algorithms import ACCENT

MAX_ROWS = 1000
_MAX_LISTED_ITEMS = 2000
_HEIGHT = 340
_GREY, _AMBER = "#8a8f98", "#d99a00"
_DOWNLOADS = {"CSV": ("csv", "csv"), "JSON": ("json", "json"), "SPMF": ("spmf", "txt")}
_SORTS = ("Highest support", "Most items", "Fewest items")

Rows = NDArray[np.int64]


def show_result(mined: Mined) -> None:
    result = mined.result
    if not len(result.itemsets):
        message(nothing_frequent(result))
        return
    st.markdown(_headline(result))
    with bar():
        rows = _filtered(mined)
        sort = st.selectbox(
            "Sort by", _SORTS, format_func="{} first".format, label_visibility="collapsed", width=190
        )
    listing, chart = st.columns((3, 2))
    with listing:
        _show_table(mined, _first_rows(result.itemsets, rows, sort))
        with bar():
            shown = f"{len(rows):,} of {counted(len(result.itemsets), 'itemset')} match."
            cut = f" The table holds the first {MAX_ROWS:,}; a download holds them all."
            st.caption(shown + cut * (len(rows) > MAX_ROWS))
            for label, (format, suffix) in _DOWNLOADS.items():
                text = partial(_as_text, result, rows, format)
                download_button(label, f"itemsets.{suffix}", text, icon=":material/download:")
    with chart:
        _show_charts(result, rows)


def _headline(result: Result) -> str:
    facts = [f"{literal(ALGORITHMS[result.algorithm].name)} in {show(result.seconds, digits=2)} s"]
    if result.candidates is not None:
        facts += [
            counted(result.candidates, "candidate"),
            counted(result.false_positives or 0, "false positive"),
            f"{counted(result.tree_nodes or 0, 'node')} in the global tree, {result.total_nodes:,} in all",
        ]
    return " · ".join((f"**{counted(len(result.itemsets), 'frequent itemset')}**", *facts))


def _filtered(mined: Mined) -> Rows:
    itemsets = mined.result.itemsets
    sizes = itemsets.sizes
    singles = np.argsort(-itemsets.supports[sizes == 1], kind="stable")[:_MAX_LISTED_ITEMS]
    text = st.text_input("Search", placeholder="Search item names", label_visibility="collapsed")
    items = st.multiselect(
        "Holding the items",
        [itemsets.names[code] for code in np.sort(itemsets.codes[singles])],
        placeholder="Holding the items",
        accept_new_options=True,
        label_visibility="collapsed",
    )
    chosen_sizes = st.multiselect(
        "Size", range(1, int(sizes[-1]) + 1), placeholder="Any size", label_visibility="collapsed"
    )
    within = f" of at most {counted(mined.max_length, 'item')}" if mined.max_length else ""
    closed = st.checkbox("Closed", help=f"No larger itemset{within} has the same expected support.")
    maximal = st.checkbox("Maximal", help=f"No larger itemset{within} is frequent.")
    keep = matching(itemsets, text)
    if items:
        keep &= holding(itemsets, items)
    if chosen_sizes:
        keep &= np.isin(sizes, chosen_sizes)
    if closed:
        keep &= mined.kinds.closed
    if maximal:
        keep &= mined.kinds.maximal
    return np.flatnonzero(keep)


def _first_rows(itemsets: Itemsets, rows: Rows, sort: str) -> Rows:
    supports, sizes = itemsets.supports[rows], itemsets.sizes[rows]
    by_size = dict(zip(_SORTS, (0, -1, 1), strict=True))[sort] * sizes
    if len(rows) > MAX_ROWS:
        # Sorting millions would take seconds, so first drop those that cannot be near the top.
        rough = by_size - supports / (2 * supports.max())
        near = rough <= np.partition(rough, MAX_ROWS)[MAX_ROWS]
        rows, supports, by_size = rows[near], supports[near], by_size[near]
    return rows[np.lexsort((-supports, by_size))[:MAX_ROWS]]


def _show_table(mined: Mined, rows: Rows) -> None:
    itemsets = mined.result.itemsets.take(rows)
    st.dataframe(
        {
            "Itemset": [braces(items) for items, _ in itemsets],
            "Size": itemsets.sizes,
            "Expected support": [float(show(support, mined.result.minsup)) for _, support in itemsets],
            "Closed": np.where(mined.kinds.closed[rows], "yes", "no"),
            "Maximal": np.where(mined.kinds.maximal[rows], "yes", "no"),
        },
        column_config={
            "Itemset": st.column_config.TextColumn(width=360),
            "Expected support": st.column_config.NumberColumn(format="%.15g"),
        },
        height=_HEIGHT,
        row_height=28,
        alt="The frequent itemsets",
    )


def _as_text(result: Result, rows: Rows, format: str) -> Iterator[str]:
    if len(rows) < len(result.itemsets):
        # False positives are reckoned from the itemsets, and would be wrong for a part of them.
        result = replace(result, itemsets=result.itemsets.take(rows), candidates_by_size=None)
    return write_result(result, format)


def _show_charts(result: Result, rows: Rows) -> None:
    """False positives get an axis of their own, since there can be a thousand times as many."""
    itemsets, false = result.itemsets, result.false_positives_by_size
    bars = [_bars("Frequent itemsets", np.bincount(itemsets.sizes)[1:].tolist(), ACCENT)]
    if len(rows) < len(itemsets):
        bars.append(_bars("Match the filters", np.bincount(itemsets.sizes[rows])[1:].tolist(), _AMBER, "/"))
    charts = [bars]
    if false and result.false_positives:
        charts.append([_bars("False positives", list(false.values()), _GREY)])
    for series in charts:
        figure = go.Figure(series).update_layout(
            height=(_HEIGHT + 50) // len(charts),
            margin={"l": 0, "r": 0, "t": 38, "b": 0},
            xaxis={"title": "Itemset size", "title_standoff": 12, "dtick": 1, "fixedrange": True},
            yaxis={"fixedrange": True},
            legend={"orientation": "h", "yref": "container", "y": 1, "yanchor": "top", "itemclick": False},
            showlegend=True,
            uniformtext={"minsize": 11, "mode": "hide"},
        )
        st.plotly_chart(figure, config={"displayModeBar": False}, alt=f"{series[0].name} by size")


def _bars(name: str, counts: list[int], colour: str, pattern: str = "") -> go.Bar:
    return go.Bar(
        name=name,
        x=list(range(1, len(counts) + 1)),
        y=counts,
        text=[f"{count:,}" if count else "" for count in counts],
        textposition="outside",
        cliponaxis=False,
        marker={"color": colour, "pattern": {"shape": pattern, "fillmode": "overlay"}},
        hovertemplate="%{y:,} of size %{x}",
    )
