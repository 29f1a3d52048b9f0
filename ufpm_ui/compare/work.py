"""The comparison of the current data, settings and algorithms, which every view asks about."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import TypeVar

from ufpm_core.algorithms import ALGORITHMS
from ufpm_core.analysis import Score
from ufpm_ui.compare import choices
from ufpm_ui.shell import runs
from ufpm_ui.shell.messages import message
from ufpm_ui.shell.workspace import current
from walkthroughs.compare.scoreboard import settings_line, unfinished
from walkthroughs.compare.views import Comparison

T = TypeVar("T")

# Past this, no view is ready in the few seconds that work may take without being asked for.
_LARGE_ENTRIES = 4_000_000


def comparison() -> Comparison:
    work = current()
    return Comparison(work.database, work.minsup, choices.algorithms().keys(), work.order, work.clusters)


def computed(key: str, label: str, work: Callable[..., T], *more: Hashable, passes: int = 1) -> T | None:
    """The result of a method of Comparison, for the current data, settings and algorithms, and for `more`."""
    now = comparison()
    inputs = current().word, now.minsup, now.algorithms, now.order, now.clusters, more
    is_large = passes * len(now.database.codes) > _LARGE_ENTRIES
    return runs.computed(f"compare-{key}", inputs, label, partial(work, now, *more), ask=is_large)


def settings(minsup: bool = True, order: bool = True) -> str:
    """For a chart's files. Leave out a setting that the chart itself varies."""
    now = comparison()
    clusters = now.clusters if any(ALGORITHMS[key].family.clusters for key in now.algorithms) else None
    named = now.minsup if minsup else None, now.order if order else None, clusters
    return settings_line(current().title, now.database, *named)


def name_unfinished(scores: Iterable[Score]) -> None:
    if lines := unfinished(scores):
        message("\n".join(lines))
