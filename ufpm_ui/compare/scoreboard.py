"""The scoreboard."""

import streamlit as st

from ufpm_ui.compare.work import computed, settings
from ufpm_ui.shell.workspace import current
from ufpm_ui.widgets import exhibits
from walkthroughs.compare.charts.counts import scoreboard_charts
from walkthroughs.compare.scoreboard import headline, score_table, scores_csv
from walkthroughs.compare.views import Comparison


def show() -> None:
    scores = computed("scores", "Mining", Comparison.scores)
    if scores is None:
        return
    exhibits.headline(headline(scores))
    exhibits.table(
        score_table(scores), "scoreboard", "large", scores_csv({current().absolute_minsup: scores})
    )
    if charts := scoreboard_charts(scores, settings()):
        for column, chart in zip(st.columns(len(charts), gap="medium"), charts, strict=True):
            with column:
                exhibits.chart(chart)
