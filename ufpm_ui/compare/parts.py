"""What the views share: running the work, and putting up tables and charts."""

import html
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from ufpm_core.analysis import Score
from ufpm_core.model.task import Progress
from ufpm_ui.compare.choices import choices
from ufpm_ui.shell.jobs import job
from ufpm_ui.shell.messages import message
from ufpm_ui.shell.workspace import workspace
from walkthroughs.compare.scoreboard import ADVICE
from walkthroughs.compare.tables import Table

T = TypeVar("T")

# Data within both of these is done before a place in the queue would be worth having.
_SMALL_ENTRIES = 1_000
_SMALL_LENGTH = 12


def is_small() -> bool:
    database = workspace().database
    return len(database.codes) <= _SMALL_ENTRIES and np.diff(database.starts).max() <= _SMALL_LENGTH


def computed(key: str, label: str, work: Callable[[Progress], T], *more: Hashable) -> T | None:
    """The result of `work` for the current data, settings and algorithms, and for `more`."""
    visitor = workspace()
    settings = visitor.absolute_minsup, visitor.order, visitor.clusters, choices().algorithms
    inputs = visitor.database.fingerprint, settings, more
    # One slot whatever the job shows, so that the elements after it keep their positions.
    with st.container(key=f"compare-job-{key}"):
        return job(f"compare-{key}", inputs, label, work, heavy=not is_small())


def headline(text: str) -> None:
    st.html(f'<p class="ufpm-headline" role="status">{html.escape(text)}</p>')


def aside(text: str) -> None:
    st.html(f'<p class="ufpm-aside">{html.escape(text)}</p>')


def table(shown: Table, kind: str = "") -> None:
    st.html(shown.as_html(kind))


def plot(figure: go.Figure, key: str, alt: str) -> None:
    config = {"displaylogo": False, "modeBarButtons": [["toImage"]]}
    st.plotly_chart(figure, key=f"chart-{key}", config=config, alt=alt)


def name_unfinished(scores: Iterable[Score]) -> None:
    lines = (f"{s.algorithm.name}: {s.status}. {ADVICE[s.status]}" for s in scores if not s.finished)
    if text := "\n".join(dict.fromkeys(lines)):
        message(text)


def download_csv(name: str, lines: Iterable[str]) -> None:
    st.download_button("Download CSV", "".join(lines), f"{name}.csv", "text/csv", on_click="ignore")
