"""The scoreboard of the static site, which has only the reference engine."""

from typing import Any

from ufpm_core.algorithms import ALGORITHMS, TAUGHT
from ufpm_core.analysis import DEFAULT_ALGORITHMS, compare
from ufpm_core.analysis.experiments import CONTENDERS
from walkthroughs.calls import call, progress
from walkthroughs.calls.settings import Settings, resolve
from walkthroughs.compare.charts.counts import scoreboard_charts
from walkthroughs.compare.charts.page import chart_html
from walkthroughs.compare.scoreboard import headline, score_table
from walkthroughs.compare.together import MOST_TREES, with_trees

# A second or two for each algorithm in a browser, where a run cannot be interrupted.
_BUDGET = 500_000


@call
def choices() -> dict[str, Any]:
    """For each view, the algorithms that it takes, how many of them, and those that it opens with."""
    views = {
        "scoreboard": (TAUGHT, len(TAUGHT), DEFAULT_ALGORITHMS),
        "trees": (with_trees(), MOST_TREES, CONTENDERS),
    }
    return {
        view: {
            "allowed": {key: ALGORITHMS[key].name for key in allowed},
            "clustering": [key for key in allowed if ALGORITHMS[key].family.clusters],
            "most": most,
            "usual": usual,
        }
        for view, (allowed, most, usual) in views.items()
    }


@call
def scores(settings: Settings, algorithms: list[str]) -> dict[str, Any]:
    """The headline as text; the table and the charts as HTML in which users' text is escaped."""
    work = resolve(settings)
    found = compare(
        work.database,
        work.minsup,
        algorithms,
        work.order,
        "reference",
        clusters=work.clusters,
        budget=_BUDGET,
        keep="counts",
        steady=True,
        progress=progress,
    )
    charts = "".join(map(chart_html, scoreboard_charts(found, "")))
    return {"headline": headline(found), "table": score_table(found).as_html("large"), "charts": charts}
