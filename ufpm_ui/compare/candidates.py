"""The candidate matrix."""

import pandas as pd
import streamlit as st

from ufpm_core.analysis import Matrix, candidate_matrix
from ufpm_core.analysis.matrix import Selection
from ufpm_core.model.task import Progress
from ufpm_ui.compare import parts, why
from ufpm_ui.compare.choices import choices, remembered
from ufpm_ui.shell.messages import message
from ufpm_ui.shell.workspace import workspace
from ufpm_ui.widgets import settings
from walkthroughs.compare.matrix import Excerpt, cell_shade

_SELECTIONS: dict[Selection, str] = {
    "all": "All candidates",
    "disagree": "Where they disagree",
    "false": "False positives",
}
_ROW_HEIGHT, _ROWS_IN_VIEW, _WIDEST = 30, 16, 340


def current_matrix(progress: Progress) -> Matrix:
    visitor = workspace()
    settings = visitor.minsup, choices().algorithms, visitor.order
    return candidate_matrix(visitor.database, *settings, clusters=visitor.clusters, progress=progress)


def show() -> None:
    excerpt = parts.computed("matrix", "Mining", lambda progress: Excerpt.of(current_matrix(progress)))
    if excerpt is None:
        return
    parts.name_unfinished(excerpt.left_out)
    if not excerpt.columns:
        return
    with settings.bar():
        selection: Selection = st.segmented_control(
            "Rows",
            _SELECTIONS,
            format_func=lambda key: f"{_SELECTIONS[key]} ({excerpt.counts[key]:,})",
            required=True,
            label_visibility="collapsed",
            **remembered("rows", "all"),
        )
        parts.aside(f"{excerpt.key} Click a cell to see why.")
    rows, total = excerpt.rows[selection], excerpt.counts[selection]
    if not rows:
        message("There are none.")
        return
    if total > len(rows):
        message(f"Only the first {len(rows):,} of {total:,} itemsets are listed, the shortest first.")

    def explain() -> None:
        for line, _ in st.session_state["compare-matrix"].selection.cells:
            why.ask_about(rows[line].itemset)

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
