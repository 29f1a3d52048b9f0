"""UApriori (thesis section 3.1.1): join, prune by subsets and count, level by level."""

from collections.abc import Collection, Iterator
from itertools import combinations, groupby

from ufpm_core.model.task import Task
from ufpm_core.reference import events, scans
from ufpm_core.reference.events import Event, Items, Verdict


def uapriori(data: scans.Transactions, task: Task, only: Collection[str]) -> Iterator[Event]:
    """An itemset is listed in the global order. Every item is in C1, and no bound is taken."""
    supports = yield from scans.scan_items(data, task)
    verdicts = []
    for item in data.items:
        _, support = data.expected_support((item,))
        verdicts.append(Verdict((item,), support, support, item in supports))
    level: list[Items] = [(item,) for item in supports if item in only]
    while len(level) > 1 and task.may_extend(len(level[0])):
        size = len(level[0]) + 1
        candidates = []
        for joined in join(level):
            yield joined
            if joined.missing is None:
                candidates.append(joined.itemset)
        level = []
        for itemset in candidates:
            terms, support = data.expected_support(itemset)
            yield events.CandidateCounted(itemset, terms, support, support >= task.minsup)
            verdicts.append(Verdict(itemset, support, support, support >= task.minsup))
            if support >= task.minsup:
                level.append(itemset)
        yield events.LevelFinished(size, len(candidates), tuple(level))
    yield events.Finished(tuple(verdicts), None, None, None)


def join(level: list[Items]) -> Iterator[events.ItemsetsJoined]:
    """Join the itemsets that differ only in their last item."""
    frequent = set(level)
    for _, siblings in groupby(level, key=lambda itemset: itemset[:-1]):
        for left, right in combinations(siblings, 2):
            itemset = (*left, right[-1])
            missing = next((part for part in combinations(itemset, len(left)) if part not in frequent), None)
            yield events.ItemsetsJoined(itemset, (left, right), missing)
