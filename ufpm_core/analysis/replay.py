"""One itemset under UApriori, UFP-growth or CUFP-growth, read from the reference engine's events."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from ufpm_core import reference
from ufpm_core.analysis.explanation_types import Account, Share, Stage, Value, Working
from ufpm_core.analysis.threshold_checks import judgement
from ufpm_core.model.database import Database
from ufpm_core.model.task import Progress, Task
from ufpm_core.reference import events
from ufpm_core.reference.events import Event, Items, Node


def replayed(database: Database, task: Task, itemset: Items, most_shares: int, progress: Progress) -> Account:
    """The itemset has two or more frequent items, in the global order."""
    by_level = task.algorithm.family.by_level
    task = replace(task, max_length=len(itemset))

    def watched() -> Iterable[Event]:
        only = itemset if by_level else itemset[-1:]
        for event in reference.run(database.rows(), database.items, task, only):
            progress(event.phase, 0.0)
            yield event

    if by_level:
        return _by_level(watched(), task, itemset)
    return _in_global_tree(watched(), task, itemset[::-1], most_shares)


def _by_level(told: Iterable[Event], task: Task, itemset: Items) -> Account:
    failed: list[Stage] = []
    for event in told:
        if isinstance(event, events.ItemsetsJoined) and event.itemset == itemset and event.missing:
            return Account(
                task.algorithm, fate="unjoined", decided_by=event.missing, stages=tuple(failed[:1])
            )
        if judged := judgement(event):
            if judged.itemset == itemset:
                stages = (Stage(*judged),)
                return Account(
                    task.algorithm, fate="kept", decided_by=itemset, stages=stages, bound=judged.value
                )
            if not judged.kept:
                failed.append(Stage(*judged))
    return Account(task.algorithm, fate="pruned", decided_by=failed[0].itemset, stages=(failed[0],))


def _in_global_tree(told: Iterable[Event], task: Task, way: Items, most_shares: int) -> Account:
    nodes: dict[int, Node] = {}
    behind: dict[int, list[int]] = defaultdict(list)
    stages: list[Stage] = []
    by_path = None

    def share(node: int, value: Value) -> Share:
        path, above = [], node
        while above:
            path.append(nodes[above].item)
            above = nodes[above].parent
        return Share(tuple(behind[node]), len(behind[node]), tuple(path[::-1]), (value,), value)

    for event in told:
        if isinstance(event, events.ItemInserted):
            nodes[event.change.after.id] = event.change.after
            behind[event.change.after.id].append(event.transaction)
        judged = judgement(event)
        if not judged or judged.itemset != way[: len(judged.itemset)]:
            continue
        # CUFP-growth reads any itemset straight from its arrays; UFP-growth must grow it.
        if isinstance(event, events.ItemsetBounded):
            parts = [(path.nodes[0], path.total) for path in event.paths]
        elif isinstance(event, events.ArraysSummed) and judged.itemset == way:
            parts = list(event.entries)
        else:
            continue
        stages.append(Stage(*judged))
        if judged.itemset == way:
            by_path = Working(tuple(share(*part) for part in parts[:most_shares]), len(parts), judged.value)
        if by_path or not judged.kept:
            return Account(
                task.algorithm,
                fate="kept" if judged.kept else "pruned",
                decided_by=judged.itemset,
                stages=tuple(stages),
                bound=judged.value if by_path else None,
                by_path=by_path,
            )
    missing = way[: len(stages) + 2] if task.algorithm.has_bounds else way
    return Account(task.algorithm, fate="absent", decided_by=missing, stages=tuple(stages))
