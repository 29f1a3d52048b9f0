"""Mining with the reference: drain its events into a Result."""

import time
from collections import Counter, defaultdict

import numpy as np

from ufpm_core import reference
from ufpm_core.model.database import Database
from ufpm_core.model.result import CandidateList, Itemset, Itemsets, Result
from ufpm_core.model.task import POLL_SECONDS, Progress, Task
from ufpm_core.reference import events


def mine_with_reference(
    database: Database, task: Task, progress: Progress, work_limit: int | None = None
) -> Result:
    """Raises LimitError past the task's budget, or past `work_limit` operations if that is given."""
    scanned: list[events.ItemScanned] = []
    seconds: dict[str, float] = defaultdict(float)
    last = reported = time.perf_counter()
    for event in reference.run(database.rows(), database.items, task, work_limit=work_limit):
        now = time.perf_counter()
        seconds[event.phase] += now - last
        last = now
        if now - reported > POLL_SECONDS:
            progress(event.phase, 0.0)
            # The callback may wait for long, which is no part of the algorithm's time.
            last = reported = time.perf_counter()
        if isinstance(event, events.ItemScanned):
            scanned.append(event)
    assert isinstance(event, events.Finished)

    code_of = {item: code for code, item in enumerate(database.items)}
    rows = [(sorted(code_of[item] for item in verdict.itemset), verdict) for verdict in event.verdicts]
    rows.sort(key=lambda row: (len(row[0]), row[0]))
    frequent = [(codes, float(verdict.support)) for codes, verdict in rows if verdict.frequent]
    best = max(scanned, key=lambda scan: scan.support, default=None)
    counted = task.algorithm.family.taught
    candidate_list = None
    if task.keep_candidates and counted:
        candidate_list = CandidateList(
            Itemsets.from_rows(database.items, [(codes, float(verdict.support)) for codes, verdict in rows]),
            np.array([float(verdict.bound) for _, verdict in rows]),
            np.array([verdict.frequent for _, verdict in rows], dtype=np.bool_),
        )
    return Result(
        algorithm=task.algorithm.key,
        engine="reference",
        order=task.order,
        minsup=task.minsup,
        transactions=len(database),
        itemsets=Itemsets.from_rows(database.items, frequent),
        best_item=Itemset((best.item,), float(best.support)) if best else None,
        phase_seconds=dict(seconds),
        candidates_by_size=dict(Counter(len(codes) for codes, _ in rows)) if counted else None,
        tree_nodes=event.tree_nodes if counted else None,
        total_nodes=event.total_nodes if counted else None,
        values_stored=event.values_stored if counted else None,
        candidate_list=candidate_list,
    )
