"""The reference engine: pure Python, exact fractions, and an event for every step."""

from collections.abc import Collection, Iterable, Iterator

from ufpm_core.algorithms import CUFP, EXACT, GROWTH, UAPRIORI, UFP
from ufpm_core.errors import LimitError
from ufpm_core.model.task import Task
from ufpm_core.reference import events
from ufpm_core.reference.cufp import cufp
from ufpm_core.reference.events import Event, Items
from ufpm_core.reference.growth import growth
from ufpm_core.reference.scans import Row, Transactions
from ufpm_core.reference.uapriori import uapriori
from ufpm_core.reference.ufp import ufp

# The budget counts candidates of the fast engine; one operation here takes as long as this many.
CANDIDATES_PER_OPERATION = 10

_MINERS = {GROWTH: growth, EXACT: growth, UFP: ufp, CUFP: cufp, UAPRIORI: uapriori}


def run(
    rows: Iterable[Row],
    items: Items,
    task: Task,
    only: Collection[str] | None = None,
    work_limit: int | None = None,
) -> Iterator[Event]:
    """The events of one run, ending with Finished. `items` is in natural order.

    With `only`, mining starts from just those items, and the last event tells of just that part.
    """
    family = task.algorithm.family
    if family not in _MINERS:
        raise NotImplementedError(f"The family {family.name} has no miner in ufpm_core.reference")
    limit = work_limit or max(task.budget // CANDIDATES_PER_OPERATION, 10_000)
    too_much = LimitError(
        f"{task.algorithm.name} on the reference engine is for small data, and this needs more than "
        f"{limit:,} operations. Use a compiled algorithm (exact, UF-growth or a capped tree) on the fast "
        "engine. ",
        *task.mends(),
    )
    loaded, work = [], 0
    for row in rows:
        loaded.append(row)
        work += 1 + len(row)
        # Each entry will be scanned and inserted, so this much data leaves nothing for mining.
        if 4 * work > limit:
            raise too_much
    candidates = 0
    data = Transactions(loaded, items)
    for event in _MINERS[family](data, task, set(items if only is None else only)):
        work += event.work
        if work > limit:
            raise too_much
        if size := _candidate_size(event):
            candidates += 1
            if candidates > task.budget or size > task.longest_candidate:
                raise task.over_budget()
        yield event


def _candidate_size(event: Event) -> int:
    match event:
        case events.ItemJudged(kept=True):
            return len(event.suffix) + 1
        case events.ItemScanned(frequent=True):
            return 1
        case events.ItemsetBounded(kept=True) | events.ArraysSummed(frequent=True):
            return len(event.itemset)
        case events.ItemsetsJoined(missing=None):
            return len(event.itemset)
    return 0
