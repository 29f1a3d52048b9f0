"""Make the walkthrough of one run."""

import threading
from collections.abc import Sequence

from cachetools import LRUCache, cached

from ufpm_core import Database, InputError
from ufpm_core.algorithms import AlgorithmLike
from ufpm_core.formats import Source
from ufpm_core.mining import prepare
from ufpm_core.model.task import DEFAULT_CLUSTERS, Task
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


class NotebookWalkthrough(Walkthrough):
    """A notebook shows it as the player."""

    def _repr_html_(self) -> str:
        return notebook_html(self)


def walk(
    data: Source = "example:thesis",
    minsup: MinsupLike | None = None,
    algorithm: AlgorithmLike = "tube-s",
    order: str = "name",
    *,
    certain: bool = False,
    clusters: int = DEFAULT_CLUSTERS,
    only: Sequence[str] | None = None,
) -> Walkthrough:
    """Every step of one algorithm on the data. A notebook shows the result as the player.

    data: a path, text, rows, a DataFrame or an example's name; see `ufpm_core.read`.
    minsup: a count such as 2 or a share such as "20%". An example brings its own.
    algorithm: a key, a name or a Rule.
    order: "name" or "support", the order of the items along a path.
    certain: treat every probability as 1.
    clusters: UFP-growth's k.
    only: `[]` gives the construction alone, and `["f"]` the projection on f alone.
    """
    database, task = prepare(data, minsup, algorithm, order, certain=certain, clusters=clusters)
    if not task.algorithm.family.taught:
        raise InputError("The exact miner has no walkthrough. UF-growth is exact too, and has one.")
    check_data_size(database)
    if unknown := set(only or ()) - set(database.items):
        raise InputError(f"The data has no item '{min(unknown)}'.")
    return _walk(database, task, None if only is None else tuple(only))


@cached(
    LRUCache(_CACHED_STEPS, getsizeof=lambda walkthrough: len(walkthrough.steps) + 50),
    key=lambda database, task, only: (database.fingerprint, task, only),
    condition=threading.Condition(),
)
def _walk(database: Database, task: Task, only: Items | None) -> Walkthrough:
    rows = list(database.rows())
    events = events_within_limits(rows, database.items, task, only)
    builder = StepBuilder(rows, database.items, task, only)
    scan.open_scene(builder)
    for event in events:
        builder.event = event
        tell(event, builder)
    steps = annotate(list(with_questions(builder.steps, builder)), database, task)
    if only:
        steps = [step for step in steps if step.place >= builder.places.built]
    subtitle = f"minsup {Minsup(task.minsup).describe(len(rows))}, order by {task.order}"
    return NotebookWalkthrough(task.algorithm.name, subtitle, tuple(steps), pseudocode(task.algorithm))
