"""Make the walkthrough of one run."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import TypeVar

from cachetools import LRUCache, cached

from ufpm_core import Database, InputError
from ufpm_core.algorithms import AlgorithmLike
from ufpm_core.formats import Source
from ufpm_core.mining import prepare
from ufpm_core.model.collector import collector_paused
from ufpm_core.model.order import OrderLike, describe_order
from ufpm_core.model.task import DEFAULT_CLUSTERS, Progress, Task, no_progress
from ufpm_core.model.threshold import Minsup, MinsupLike
from ufpm_core.reference.events import Items
from walkthroughs.browser import notebook_html
from walkthroughs.practice import with_questions
from walkthroughs.steps.errata import annotate
from walkthroughs.steps.limits import MAX_STEPS, check_data_size, events_within_limits
from walkthroughs.steps.model import Walkthrough
from walkthroughs.steps.narration import StepBuilder, scan, tell
from walkthroughs.steps.text.pseudocode import pseudocode

_CACHED_STEPS = 2 * MAX_STEPS
_STEPS_A_REPORT = 10

T = TypeVar("T")


class NotebookWalkthrough(Walkthrough):
    """A notebook shows it as the player."""

    def _repr_html_(self) -> str:
        return notebook_html(self)


def walk(
    data: Source = "example:thesis",
    minsup: MinsupLike | None = None,
    algorithm: AlgorithmLike = "tube-s",
    order: OrderLike = None,
    *,
    certain: bool = False,
    clusters: int = DEFAULT_CLUSTERS,
    only: Sequence[str] | None = None,
    progress: Progress = no_progress,
) -> Walkthrough:
    """Every step of one algorithm on the data. A notebook shows the result as the player.

    data: a path, text, rows, a DataFrame or an example's name; see `ufpm_core.read`.
    minsup: a count such as 2 or a share such as "20%". An example brings its own.
    algorithm: a key, a name or a Rule.
    order: "name", "support" or a list such as "f,c,a": the order of the items along a path, as for `mine`.
    certain: treat every probability as 1.
    clusters: UFP-growth's k.
    only: `[]` gives the construction alone, and `["f"]` the projection on f alone.
    progress: called often with a phase and its finished share. Raising from it cancels the work.
    """
    database, task = prepare(data, minsup, algorithm, order, certain=certain, clusters=clusters)
    if not task.algorithm.family.taught:
        raise InputError("The exact miner has no walkthrough. UF-growth is exact too, and has one.")
    check_data_size(database)
    if unknown := set(only or ()) - set(database.items):
        raise InputError(f"The data has no item '{min(unknown)}'.")
    with collector_paused():
        return _walk(database, task, None if only is None else tuple(only), progress)


@cached(
    LRUCache(_CACHED_STEPS, getsizeof=lambda walkthrough: len(walkthrough.steps) + 50),
    key=lambda database, task, only, progress: (database.fingerprint, task, only),
    condition=threading.Condition(),
)
def _walk(database: Database, task: Task, only: Items | None, progress: Progress) -> Walkthrough:
    rows = list(database.rows())
    events = list(_watched(events_within_limits(rows, database.items, task, only), "mine", progress))
    builder = StepBuilder(rows, database.items, task, only, list(map(database.label, range(len(rows)))))
    scan.open_scene(builder)
    for event in _watched(events, "steps", progress, len(events)):
        builder.event = event
        tell(event, builder)
    asked = _watched(with_questions(builder.steps, builder), "questions", progress, len(builder.steps))
    steps = annotate(list(asked), database, task)
    if only:
        steps = [step for step in steps if step.place >= builder.places.built]
    subtitle = f"minsup {Minsup(task.minsup).describe(len(rows))}, order {describe_order(task.order)}"
    return NotebookWalkthrough(task.algorithm.name, subtitle, tuple(steps), pseudocode(task.algorithm))


def _watched(things: Iterable[T], phase: str, progress: Progress, count: float = inf) -> Iterator[T]:
    for done, thing in enumerate(things):
        if done % _STEPS_A_REPORT == 0:
            progress(phase, done / count)
        yield thing
