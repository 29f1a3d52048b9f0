"""The Data page's ways in, and its account of what was read."""

import re
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ufpm_core.formats import INPUT_FORMATS
from ufpm_core.formats.spelling import native_name
from ufpm_core.model.notation import counted
from ufpm_core.model.numbers import show
from ufpm_ui.data.editor import MAX_GRID_ITEMS, MAX_GRID_ROWS, Editor, Upload, is_small
from ufpm_ui.data.grid import add_item_box, show_grid
from ufpm_ui.shell.messages import message
from ufpm_ui.shell.workspace import workspace
from ufpm_ui.widgets.settings import bound_to

PANE_HEIGHT = 330
_PREVIEW_ROWS, _PREVIEW_ITEMS = 12, 30
_HINT = "One transaction on each line, such as\na:0.5 b:0.4\nor paste a table."
_TOO_LARGE = "This data is too large to show here.\nWhat you type will take its place."
_DETECT = "detect"
_OVERRIDES = {
    "id_column": "Id column",
    "item_column": "Item column",
    "probability_column": "Probability column",
    "sheet": "Sheet",
}


def pane_heading(title: str, stretch: bool = True) -> DeltaGenerator:
    """A line with the title on the left and room for the pane's controls."""
    line = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", height=40, border=False)
    line.markdown(f"**{title}**", width="stretch" if stretch else "content")
    return line


def text_pane(editor: Editor) -> None:
    with pane_heading("Type or paste"):
        _upload_button(editor)
        _overrides_button(editor)
    st.text_area(
        "Transactions",
        placeholder=_HINT if is_small(workspace().database) else _TOO_LARGE,
        label_visibility="collapsed",
        height=PANE_HEIGHT,
        **bound_to("data-text", editor.text, editor.enter_text),
    )


def _upload_button(editor: Editor) -> None:
    def take() -> None:
        if file := st.session_state["data-upload"]:
            editor.enter_upload(Upload(file.name, file.getvalue()))

    with st.popover("Upload"):
        st.file_uploader("Text, CSV or xlsx, gzipped or not", key="data-upload", on_change=take, width=380)


def _overrides_button(editor: Editor) -> None:
    choices = editor.choices
    with st.popover(
        "Read as" + " •" * bool(choices.format or choices.columns or choices.sheet), key="data-read-as"
    ):
        st.selectbox(
            "Format",
            (_DETECT, *INPUT_FORMATS),
            format_func=lambda key: INPUT_FORMATS.get(key, "whatever the content shows"),
            filter_mode=None,
            **bound_to(
                "data-format",
                choices.format or _DETECT,
                lambda key: editor.choose("format", None if key == _DETECT else key),
            ),
        )
        for name, label in _OVERRIDES.items():
            hint = "its name" if name == "sheet" else "a header, a number or none"
            shown = bound_to(f"data-{name}", getattr(choices, name) or "", partial(editor.choose, name))
            st.text_input(label, placeholder=hint, **shown)


def grid_pane(editor: Editor) -> None:
    if editor.grid:
        # The right of this line is left free for the grid's own tools.
        with pane_heading("Edit a cell, or", stretch=False):
            add_item_box(editor)
        show_grid(editor, editor.grid, PANE_HEIGHT)
        return
    pane_heading("The first transactions")
    lines = []
    for number, row in enumerate(workspace().database.rows(_PREVIEW_ROWS), 1):
        entries = [f"{native_name(item)}:{show(p)}" for item, p in list(row.items())[:_PREVIEW_ITEMS]]
        lines.append(f"t{number:<3}" + " ".join(entries) + " …" * (len(row) > _PREVIEW_ITEMS))
    st.code("\n".join(lines), language=None, height=PANE_HEIGHT - 40)
    st.caption(f"The grid edits up to {MAX_GRID_ROWS} transactions and {MAX_GRID_ITEMS} items.")


def what_was_read(editor: Editor) -> None:
    data = workspace().data
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="data-read"):
        if editor.problem:
            problem = (
                f"{_in_page_words(editor.problem)} Until then, the results are those of the earlier data."
            )
            message(f"{editor.upload.name}: {problem}" if editor.upload else problem, "error")
            st.button("Back to the data in use", on_click=editor.show_shared_data)
        elif editor.reading:
            message(" ".join([editor.reading.summary, *map(_in_page_words, editor.reading.notes)]))
        else:
            sizes = counted(len(data.database), "transaction"), counted(len(data.database.items), "item")
            message(f"{data.title}: {' and '.join(sizes)}. Change a probability to see its effect.")
        if editor.set_aside:
            st.button("Bring back what I typed", on_click=editor.restore)


def _in_page_words(text: str) -> str:
    """The readers name the command's options; here those are under Read as."""
    text = re.sub(r"--input-format (\w+)", r"Read as › Format › \1", text)
    for name, label in _OVERRIDES.items():
        text = text.replace(f"--{name.replace('_', '-')}", f"Read as › {label}")
    return text
