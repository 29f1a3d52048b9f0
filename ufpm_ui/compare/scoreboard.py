"""The scoreboard."""

import streamlit as st

from ufpm_ui.compare import parts
from ufpm_ui.shell.workspace import current
from walkthroughs.compare.charts.counts import scoreboard_charts
from walkthroughs.compare.scoreboard import headline, score_table, scores_csv
from walkthroughs.compare.views import Comparison


def show() -> None:
    scores = parts.computed("scores", "Mining", Comparison.scores)
    if scores is None:
        return
    parts.headline(headline(scores))
    parts.table(score_table(scores), "scoreboard", "large", scores_csv({current().absolute_minsup: scores}))
    if charts := scoreboard_charts(scores, parts.settings()):
        for column, chart in zip(st.columns(len(charts), gap="medium"), charts, strict=True):
            with column:
                parts.chart(chart)
