"""Sentences, tables and charts on a Streamlit page, with their downloads."""

import html
from collections.abc import Callable, Iterable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ufpm_ui.shell import runs
from ufpm_ui.shell.scripts import component
from walkthroughs.browser.linker import inline_style
from walkthroughs.compare.charts.files import CHART_FORMATS
from walkthroughs.compare.charts.model import Chart
from walkthroughs.compare.charts.page import chart_html
from walkthroughs.compare.tables import Table
from walkthroughs.compare.views import chart_file, text_file


def headline(text: str) -> None:
    st.html(f'<p class="ufpm-headline" role="status">{html.escape(text)}</p>')


def aside(text: str) -> None:
    st.html(f'<p class="ufpm-aside">{html.escape(text)}</p>')


def table(shown: Table, name: str, kind: str = "", csv: Iterable[str] | None = None) -> None:
    """`csv` stands in for the table's own text, where there are numbers with more digits."""
    with st.container(key=f"table-{name}"):
        st.html(shown.as_html(kind))
        with _files(f"of-table-{name}"):
            download_csv("CSV", name, csv or [shown.as_csv()])


def download_csv(label: str, name: str, lines: Iterable[str]) -> None:
    download(label, f"{name}.csv", partial(text_file, "".join(lines)))


def download(label: str, name: str, write: Callable[..., bytes | Iterable[str]]) -> None:
    runs.download_button(
        label, f"save-{name}", lambda: (name, write), type="tertiary", icon=":material/download:"
    )


def chart(shown: Chart, narrow: Chart | None = None, on_choice: Callable[[str], None] | None = None) -> None:
    with chart_frame(shown):
        drawing(f"drawing-{shown.name}", chart_html(shown, narrow), on_choice)


def drawing(key: str, markup: str, on_choice: Callable[[str], None] | None = None) -> None:
    """For markup with SVG, which `st.html` takes out, or with things to click."""

    def chosen() -> None:
        if on_choice and (choice := st.session_state[key].get("choice")):
            on_choice(choice)

    component("chart", inline_style("compare/style.css"))(key=key, data=markup, on_choice_change=chosen)


def chart_frame(shown: Chart) -> DeltaGenerator:
    """Where to draw the chart. Its downloads come after that, and the style sets them beside its title."""
    with st.container(key=f"chart-{shown.name}"):
        place = st.container()
        with _files(f"of-chart-{shown.name}"):
            for to in CHART_FORMATS:
                download(to.upper(), f"{shown.name}.{to}", partial(chart_file, shown, to))
    return place


def _files(name: str) -> DeltaGenerator:
    return st.container(key=f"files-{name}", horizontal=True, gap="xsmall", width="content")
