"""The candidate matrix."""

from functools import partial

import pandas as pd
import streamlit as st

from ufpm_core.analysis.itemsets import spell_itemset
from ufpm_core.analysis.matrix import Selection
from ufpm_ui.compare import parts, why
from ufpm_ui.shell import address
from ufpm_ui.shell.messages import message
from walkthroughs.compare.matrix import cell_shade
from walkthroughs.compare.views import Comparison

_SELECTIONS: dict[Selection, str] = {
    "all": "All candidates",
    "disagree": "Where they disagree",
    "false": "False positives",
}
_ROW_HEIGHT, _ROWS_IN_VIEW, _WIDEST = 30, 16, 340


def show() -> None:
    excerpt = parts.computed("matrix", "Mining", Comparison.excerpt)
    if excerpt is None:
        return
    parts.name_unfinished(excerpt.left_out)
    if not excerpt.columns:
        return
    with parts.bar():
        selection: Selection = st.segmented_control(
            "Rows",
            _SELECTIONS,
            format_func=lambda key: f"{_SELECTIONS[key]} ({excerpt.counts[key]:,})",
            required=True,
            label_visibility="collapsed",
            **address.bind("rows", "all", among=_SELECTIONS),
        )
        parts.aside(f"{excerpt.key} Click a cell to see why.")
        parts.download("CSV", "candidates.csv", partial(parts.comparison().matrix_csv, selection))
    rows, total = excerpt.rows[selection], excerpt.counts[selection]
    if not rows:
        message("There are none.")
        return
    if total > len(rows):
        message(f"Only the first {len(rows):,} of {total:,} are listed, the shortest first. The CSV has all.")

    def explain() -> None:
        for line, _ in st.session_state["compare-matrix"].selection.cells:
            why.ask_about(spell_itemset(rows[line].itemset))

    texts = pd.DataFrame([excerpt.texts(row) for row in rows], columns=excerpt.heads)
    shades = pd.DataFrame([("", "", *map(cell_shade, row.cells)) for row in rows], columns=excerpt.heads)
    # The grid sizes its columns by the first few rows, and would cut the digits of later ones.
    widths = {name: 24 + 7 * max(len(name), int(texts[name].str.len().max())) for name in excerpt.heads}
    st.dataframe(
        texts.style.apply(lambda _: shades, axis=None),
        height=_ROW_HEIGHT * min(len(rows), _ROWS_IN_VIEW) + 38,
        row_height=_ROW_HEIGHT,
        hide_index=True,
        column_config={
            name: st.column_config.TextColumn(width=min(width, _WIDEST)) for name, width in widths.items()
        },
        key="compare-matrix",
        on_select=explain,
        selection_mode="single-cell",
        alt="Each itemset’s expected support, and its bound under each algorithm",
    )
