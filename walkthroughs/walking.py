"""Make the walkthrough of one run."""

import threading
from collections.abc import Sequence

from cachetools import LRUCache, cached

from ufpm_core import Database, InputError
from ufpm_core.algorithms import AlgorithmLike
from ufpm_core.formats import Source
from ufpm_core.mining import prepare
from ufpm_core.reference.events import Items
from ufpm_core.task import DEFAULT_CLUSTERS, Task
from ufpm_core.threshold import Minsup, MinsupLike
from walkthroughs.errata import annotate
from walkthroughs.limits import MAX_STEPS, check_data_size, events_within_limits
from walkthroughs.model import Walkthrough
from walkthroughs.practice import with_questions
from walkthroughs.pseudocode import pseudocode
from walkthroughs.script import Board, scan, tell

_CACHED_STEPS = 2 * MAX_STEPS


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

    `only=[]` gives the construction alone, and `only=["f"]` the projection on f alone.
    """
    database, task = prepare(data, minsup, algorithm, order, certain=certain, clusters=clusters)
    if task.algorithm.family == "exact":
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
    board = Board(rows, database.items, task, only)
    scan.open_scene(board)
    for event in events:
        board.event = event
        tell(event, board)
    steps = annotate(list(with_questions(board.steps, board)), database, task)
    if only:
        steps = [step for step in steps if step.place >= board.places.built]
    subtitle = f"minsup {Minsup(task.minsup).describe(len(rows))}, order by {task.order}"
    return Walkthrough(task.algorithm.name, subtitle, tuple(steps), pseudocode(task.algorithm, board.wording))
