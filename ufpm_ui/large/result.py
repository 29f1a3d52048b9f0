"""The lower part of the Large files page: which part of the result, its table, and its downloads."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from ufpm_core import Result
from ufpm_core.algorithms import ALGORITHMS
from ufpm_core.formats import nothing_frequent
from ufpm_core.model.notation import counted
from ufpm_core.model.numbers import show
from ufpm_core.model.order import listed_items, write_order
from ufpm_core.model.threshold import Minsup
from ufpm_core.patterns.writing import RULE_FORMATS
from ufpm_ui.large import work
from ufpm_ui.large.charts import chart_of
from ufpm_ui.large.fields import Number
from ufpm_ui.large.work import MAX_ROWS, RULES, Listing, View
from ufpm_ui.shell import address, runs
from ufpm_ui.shell.messages import literal, message
from ufpm_ui.shell.workspace import current
from ufpm_ui.widgets import exhibits
from ufpm_ui.widgets.controls import box, menu, row
from walkthroughs.compare.scoreboard import settings_line

_KINDS = {
    "all": "All itemsets",
    "closed": "Closed itemsets",
    "maximal": "Maximal itemsets",
    RULES: "Association rules",
}
_MEANINGS = {
    "closed": "Closed: no larger itemset in the result has the same expected support.",
    "maximal": "Maximal: no larger itemset is in the result.",
    RULES: "Confidence is a ratio of expected supports.",
}
_DOWNLOADS = {"CSV": ("csv", "csv"), "JSON": ("json", "json"), "SPMF": ("spmf", "txt")}
_TOP = Number("top", "Top", None, 1, 10**9)
_DEFAULT_MINCONF = "70%"
_MAX_LISTED_ITEMS = 2000
_NO_ITEMS: list[str] = []
_ANY_SIZE: list[int] = []
_ITEM_LIST: dict[str, Any] = {"parse": lambda text: list(listed_items(text))}


def show_result(done: runs.Finished) -> None:
    result: Result = done.value
    if result.unsound:
        message("This rule is unsound, so itemsets may be missing.", "error")
    if not len(result.itemsets):
        message(nothing_frequent(result))
        return
    st.markdown(_headline(result))
    with row("bottom"):
        _show_filters(result)
        _show_downloads(result)
    view = _view(result)
    listing = runs.computed(
        "large-listing",
        (done.inputs, view),
        "Listing",
        partial(work.listing, result, current().database, view),
    )
    if listing is None:
        return
    table, chart = st.columns((3, 2))
    with table:
        st.html(listing.table.as_html("listing"))
        st.caption(_caption(result, view, listing))
    with chart:
        if listing.total or view.kind != RULES:
            exhibits.chart(chart_of(result, view, listing, _settings(result, view)))


def _headline(result: Result) -> str:
    settings = f"minsup {Minsup(result.minsup).describe(result.transactions)}"
    if result.minprob:
        settings += f" and minprob {show(result.minprob, digits=15)}"
    facts = [f"{ALGORITHMS[result.algorithm].name} in {show(result.seconds, digits=2)}\N{NO-BREAK SPACE}s"]
    if result.candidates is not None:
        facts += [
            counted(result.candidates, "candidate"),
            counted(result.false_positives or 0, "false positive"),
            f"{counted(result.tree_nodes or 0, 'node')} in the global tree, {result.total_nodes:,} in all",
        ]
    found = counted(len(result.itemsets), "frequent itemset")
    return f"**{found}** " + literal(" · ".join((f"at {settings}", *facts)))


def _settings(result: Result, view: View) -> str:
    """For the chart's files."""
    data, algorithm = current(), ALGORITHMS[result.algorithm]
    order = result.order if algorithm.rule else None
    choices = {
        "minprob": result.minprob and show(result.minprob),
        "minconf": view.minconf,
        "with": ", ".join(view.with_items),
        "without": ", ".join(view.without_items),
        "size": ", ".join(map(str, view.sizes)),
        "top": view.top,
    }
    made = "".join(f"; {name} {value}" for name, value in choices.items() if value)
    line = settings_line(data.title, data.database, Minsup(result.minsup), order)
    return f"{line} {algorithm.name}; {_KINDS[view.kind].lower()}{made}."


def _sizes(result: Result) -> range:
    return range(1, len(result.itemsets.codes_of(len(result.itemsets) - 1)) + 1)


def _show_filters(result: Result) -> None:
    itemsets = result.itemsets
    if menu("Show", "show", _KINDS, "all", push=True, width=170) == RULES:
        box("minconf", "minconf", _DEFAULT_MINCONF, width=115)
    singles = np.count_nonzero(itemsets.sizes == 1)
    strongest = np.argsort(-itemsets.supports[:singles], kind="stable")[:_MAX_LISTED_ITEMS]
    names = [itemsets.names[code] for code in np.sort(itemsets.codes[strongest])]
    for name, label in (("with", "With the items"), ("without", "Without the items")):
        binding = address.bind(name, _NO_ITEMS, write=write_order, **_ITEM_LIST)
        st.multiselect(
            label,
            names,
            placeholder="Any" if name == "with" else "None",
            accept_new_options=True,
            width=170,
            **binding,
        )
    binding = address.bind("size", _ANY_SIZE, parse=partial(_parse_sizes, _sizes(result)))
    st.multiselect("Size", _sizes(result), placeholder="Any", width=170, **binding)
    _TOP.show("All", help="Keep only this many, from the top of the table")


def _show_downloads(result: Result) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="large-downloads"):
        for label, (format, suffix) in _DOWNLOADS.items():
            if format in RULE_FORMATS or address.value("show", "all") != RULES:
                file = partial(_file, result, format, suffix)
                runs.download_button(label, f"large-{format}", file, icon=":material/download:")


def _view(result: Result) -> View:
    kind = address.value("show", "all", among=_KINDS)
    with_items, without_items = (
        tuple(address.value(name, _NO_ITEMS, **_ITEM_LIST)) for name in ("with", "without")
    )
    sizes = tuple(address.value("size", _ANY_SIZE, parse=partial(_parse_sizes, _sizes(result))))
    minconf = address.value("minconf", _DEFAULT_MINCONF) if kind == RULES else ""
    return View(kind, with_items, without_items, sizes, _TOP.value(), minconf)


def _parse_sizes(allowed: range, text: str) -> list[int]:
    return [size for size in map(int, text.split(",")) if size in allowed]


def _file(result: Result, format: str, suffix: str) -> tuple[str, Any]:
    view = _view(result)
    name = f"{'rules' if view.kind == RULES else 'itemsets'}.{suffix}"
    return name, partial(work.result_file, result, current().database, view, format)


def _caption(result: Result, view: View, listing: Listing) -> str:
    if view.kind == RULES:
        sentences = [f"{counted(listing.total, 'rule')}." + " Try a lower minconf." * (not listing.total)]
    else:
        sentences = [f"{listing.total:,} of {counted(len(result.itemsets), 'itemset')} match."]
    if listing.total > MAX_ROWS:
        sentences.append(f"The table holds the first {MAX_ROWS:,}; a download holds them all.")
    if result.minprob and view.kind != RULES and not view.with_items:
        sentences.append("Choose some items under With, to see the distribution of their support.")
    return " ".join((*sentences, _MEANINGS.get(view.kind, "")))
