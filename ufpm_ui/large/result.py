"""The lower part of the Large files page: which part of the result, its table, and its downloads."""

import html
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from ufpm_core import InputError, Result
from ufpm_core.algorithms import ALGORITHMS
from ufpm_core.formats import nothing_frequent
from ufpm_core.model.notation import counted
from ufpm_core.model.numbers import show
from ufpm_core.model.order import listed_items, write_order
from ufpm_core.model.threshold import Minsup
from ufpm_core.patterns.writing import RULE_FORMATS
from ufpm_ui.large import charts, work
from ufpm_ui.large.fields import Number, row
from ufpm_ui.large.mining import RUN
from ufpm_ui.large.work import MAX_ROWS, RULES, Listing, View
from ufpm_ui.shell import address, runs
from ufpm_ui.shell.messages import literal, message
from ufpm_ui.shell.workspace import current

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
_MAX_CELL = 400  # characters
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
        _show_downloads()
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
        st.html(_table(listing))
        st.caption(_caption(result, view, listing))
    with chart:
        if listing.total or view.kind != RULES:
            charts.show(result, view, listing)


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


def _sizes(result: Result) -> range:
    return range(1, len(result.itemsets.codes_of(len(result.itemsets) - 1)) + 1)


def _show_filters(result: Result) -> None:
    itemsets = result.itemsets
    kind = st.selectbox(
        "Show",
        _KINDS,
        format_func=_KINDS.__getitem__,
        filter_mode=None,
        width=170,
        **address.bind("show", "all", among=_KINDS, push=True),
    )
    if kind == RULES:
        st.text_input(
            "minconf", width=115, autocomplete="off", **address.bind("minconf", _DEFAULT_MINCONF, typed=True)
        )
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


def _show_downloads() -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="large-downloads"):
        for label, (format, suffix) in _DOWNLOADS.items():
            if format in RULE_FORMATS or address.value("show", "all") != RULES:
                file = partial(_file, format, suffix)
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


def _file(format: str, suffix: str) -> tuple[str, Any]:
    done, database = runs.result(RUN), current().database
    if not done or done.inputs.data != database.fingerprint:
        raise InputError("There is no result for this data. Press Mine.")
    view = _view(done.value)
    name = f"{'rules' if view.kind == RULES else 'itemsets'}.{suffix}"
    return name, partial(work.result_file, done.value, database, view, format)


def _caption(result: Result, view: View, listing: Listing) -> str:
    if view.kind == RULES:
        sentences = [f"{counted(listing.total, 'rule')}." + " Try a lower minconf." * (not listing.total)]
    else:
        sentences = [f"{listing.total:,} of {counted(len(result.itemsets), 'itemset')} match."]
    if listing.total > MAX_ROWS:
        sentences.append(f"The table holds the first {MAX_ROWS:,}; a download holds them all.")
    return " ".join((*sentences, _MEANINGS.get(view.kind, "")))


def _table(listing: Listing) -> str:
    def line(tag: str, cells: tuple[str, ...]) -> str:
        texts = (html.escape(cell[:_MAX_CELL]) + "…" * (len(cell) > _MAX_CELL) for cell in cells)
        return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"

    kind = "rules" if listing.header[0] == "If" else "itemsets"
    body = "".join(line("td", cells) for cells in listing.rows)
    return (
        f'<div class="ufpm-listing ufpm-{kind}" role="region" aria-label="The {kind}" tabindex="0"><table>'
        f"<thead>{line('th', listing.header)}</thead><tbody>{body}</tbody></table></div>"
    )
