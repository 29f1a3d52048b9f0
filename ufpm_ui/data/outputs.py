"""The Data page's ways out: the frequent itemsets, and downloads of them and of the data."""

from functools import partial
from itertools import islice

import streamlit as st

from ufpm_core import Database, LimitError, Result, UfpmError, mine
from ufpm_core.formats import nothing_frequent, write_data, write_result
from ufpm_core.model.notation import braces, counted
from ufpm_core.model.numbers import show
from ufpm_core.model.task import Progress
from ufpm_ui.data.editor import is_small
from ufpm_ui.data.inputs import PANE_HEIGHT, pane_heading
from ufpm_ui.shell.jobs import job
from ufpm_ui.shell.messages import message
from ufpm_ui.shell.workspace import workspace
from ufpm_ui.widgets.downloads import download_button

_BUDGET = 500_000
_SHOWN_ITEMSETS = 1_000
_DATA_FILES = {
    "native": ("Native text", "data.txt"),
    "wide": ("Wide CSV", "data-wide.csv"),
    "long": ("Long CSV", "data-long.csv"),
    "spmf": ("SPMF text", "data-spmf.txt"),
    "pami": ("PAMI text", "data-pami.txt"),
}
_RESULT_FILES = {
    "table": ("Text table", "itemsets.txt"),
    "csv": ("CSV", "itemsets.csv"),
    "json": ("JSON", "itemsets.json"),
    "spmf": ("SPMF lines", "itemsets-spmf.txt"),
}


def data_downloads() -> None:
    database = workspace().database
    with st.popover("Download data"):
        for format, (label, file_name) in _DATA_FILES.items():
            try:
                write_data(database, format)  # it refuses at once, and otherwise waits to be read
            except UfpmError as error:
                message(str(error))
            else:
                download_button(label, file_name, partial(write_data, database, format), width="stretch")


def itemsets_pane() -> None:
    visitor = workspace()
    database, minsup = visitor.database, visitor.absolute_minsup
    heading, ask = st.empty(), st.empty()
    # Large data waits to be asked, since minsup may still be that of a small example.
    small = is_small(database)
    start = small or st.session_state.get("data-mine", False)
    inputs = visitor.data.word, minsup
    result = job("data-itemsets", inputs, "Mining", partial(_mined, database), start=start, heavy=not small)
    with (
        heading,
        pane_heading(counted(len(result.itemsets), "frequent itemset") if result else "Frequent itemsets"),
    ):
        if result and len(result.itemsets):
            with st.popover("Download"):
                for format, (label, file_name) in _RESULT_FILES.items():
                    download_button(label, file_name, partial(write_result, result, format), width="stretch")
    if result:
        _show_itemsets(result)
    elif not small:
        ask.button("Find them at this minsup", key="data-mine", type="primary")


def _mined(database: Database, progress: Progress) -> Result:
    try:
        return mine(database, workspace().minsup, budget=_BUDGET, progress=progress)
    except LimitError as error:
        raise LimitError(
            "There are too many itemsets for this page. "
            "Raise minsup, or limit their size on the Large files page."
        ) from error


def _show_itemsets(result: Result) -> None:
    if not len(result.itemsets):
        message(nothing_frequent(result))
        return
    shown = list(islice(result.itemsets, _SHOWN_ITEMSETS))
    cut = len(result.itemsets) > len(shown)
    st.dataframe(
        {
            "Itemset": [braces(items) for items, _ in shown],
            "Expected support": [show(support, result.minsup) for _, support in shown],
        },
        height=PANE_HEIGHT - 40 * cut,
        row_height=26,
        hide_index=True,
        alt="The frequent itemsets and their expected supports",
    )
    if cut:
        st.caption(f"The first {_SHOWN_ITEMSETS:,}. A download has them all.")
