"""The editable grid: a row for each transaction and a column for each item."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st

from ufpm_ui.data.editor import Editor, Grid
from ufpm_ui.shell.messages import message

_LABEL = "transaction"


def show_grid(editor: Editor, grid: Grid, height: int) -> None:
    key = f"data-grid-{editor.grid_version}"
    # The widget reports all its edits since it was made, so it keeps the grid that it started from.
    if key not in st.session_state:
        st.session_state["data-grid-start"] = grid
    start: Grid = st.session_state["data-grid-start"]
    # Columns go by number, since Streamlit gives some names a meaning.
    cells = {str(n): [row.get(item) for row in start.rows] for n, item in enumerate(start.items)}
    labels = [f"t{number + 1}" for number in range(len(start.rows))]
    columns = {
        str(n): st.column_config.TextColumn(item, width=min(160, max(52, 24 + 8 * len(item))))
        for n, item in enumerate(start.items)
    }
    st.data_editor(
        pd.DataFrame({_LABEL: labels, **cells}, dtype="string"),
        column_config={_LABEL: st.column_config.TextColumn("", width=44, disabled=True), **columns},
        key=key,
        on_change=lambda: _apply(editor, start, st.session_state[key]),
        num_rows="dynamic",
        disabled=editor.grid_is_behind,
        hide_index=True,
        height=height,
        row_height=26,
        placeholder="",
        alt="The probability of each item in each transaction",
    )


def _apply(editor: Editor, start: Grid, edits: Mapping[str, Any]) -> None:
    def changed(row: Mapping[str, str], cells: Mapping[str, str | None]) -> dict[str, str]:
        typed = {item: cells.get(str(n), row.get(item)) for n, item in enumerate(start.items)}
        return {item: cell.strip() for item, cell in typed.items() if cell and cell.strip()}

    kept = [number for number in range(len(start.rows)) if number not in edits["deleted_rows"]]
    rows = [changed(start.rows[number], edits["edited_rows"].get(number, {})) for number in kept]
    # A new row becomes a transaction once it has a value.
    rows += filter(None, (changed({}, cells) for cells in edits["added_rows"]))
    editor.enter_grid(Grid(start.items, rows))
    if edits["deleted_rows"]:
        editor.grid_version += 1  # so that the labels count up again


def add_item_box(editor: Editor) -> None:
    def add() -> None:
        fault = st.session_state["data-item-fault"] = editor.add_item(st.session_state["data-item"])
        if not fault:
            st.session_state["data-item"] = ""

    st.text_input(
        "Add an item",
        placeholder="add an item by name",
        label_visibility="collapsed",
        width=190,
        key="data-item",
        on_change=add,
        disabled=editor.grid_is_behind,
    )
    if (fault := st.session_state.pop("data-item-fault", None)) and st.session_state["data-item"]:
        message(fault, "error")
