"""The scoreboard."""

import streamlit as st

from ufpm_core.analysis import Score, compare
from ufpm_core.model.task import Progress
from ufpm_ui.compare import parts
from ufpm_ui.compare.choices import choices
from ufpm_ui.shell.workspace import workspace
from walkthroughs.compare.charts.counts import false_by_size, stacked_candidates
from walkthroughs.compare.scoreboard import headline, score_table


def show() -> None:
    visitor = workspace()

    def work(progress: Progress) -> list[Score]:
        settings = visitor.minsup, choices().algorithms, visitor.order
        return compare(
            visitor.database,
            *settings,
            clusters=visitor.clusters,
            keep="counts",
            steady=True,
            progress=progress,
        )

    scores = parts.computed("scores", "Mining", work)
    if scores is None:
        return
    parts.headline(headline(scores))
    parts.table(score_table(scores), "large")
    if any(score.candidates for score in scores):
        left, right = st.columns(2, gap="large")
        with left:
            parts.plot(stacked_candidates(scores), "candidates", "The table’s candidates, as stacked bars")
        with right:
            parts.plot(false_by_size(scores), "sizes", "Each algorithm’s false positives by itemset size")
