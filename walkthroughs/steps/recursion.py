"""The map of mining's recursion: each itemset that is judged or extended, under the one that it grew from."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ufpm_core.reference import events
from ufpm_core.reference.events import Event, Items
from walkthroughs.steps.model import Step


@dataclass
class Branch:
    """Steps are given by their index."""

    item: str
    first: int  # where work on it starts, or where it is judged if no work follows
    last: int
    pruned_at: int | None = None
    children: list[int] = field(default_factory=list)  # in the order in which mining takes them


@dataclass
class Recursion:
    branches: list[Branch]  # the first is the root
    paths: dict[int, tuple[int, ...]]  # by step: the branches from below the root down to the step's own


def recursion_of(steps: Sequence[Step]) -> Recursion:
    branches = [Branch("", 0, len(steps) - 1)]
    paths: dict[Items, tuple[int, ...]] = {(): ()}
    entered: set[int] = set()
    by_step = {}

    def path_to(itemset: Items, index: int) -> tuple[int, ...]:
        for size in range(1, len(itemset) + 1) if itemset not in paths else ():
            if itemset[:size] not in paths:
                above = paths[itemset[: size - 1]]
                siblings = branches[above[-1] if above else 0].children
                # A projection judges its items from the top down, and extends them from the bottom up.
                siblings.insert(0 if above else len(siblings), len(branches))
                paths[itemset[:size]] = (*above, len(branches))
                branches.append(Branch(itemset[size - 1], index, index))
        return paths[itemset]

    for index, step in enumerate(steps):
        suffix, judged, kept = _subject(step.event)
        if not suffix:
            continue
        by_step[index] = path_to(suffix, index)
        for number in by_step[index]:
            branches[number].last = index
            if number not in entered:
                entered.add(number)
                branches[number].first = index
        if judged:
            branch = branches[path_to(judged, index)[-1]]
            branch.pruned_at = None if kept else index
    return Recursion(branches, by_step)


def _subject(event: Event | None) -> tuple[Items, Items, bool]:
    """The itemset that is being extended, the one that is judged if any, and whether that one is kept."""
    match event:
        case events.AncestorCarried() | events.PathFound() | events.ProjectionStarted() | events.TreePruned():
            return event.suffix, (), True
        case events.ItemJudged():
            return event.suffix, (*event.suffix, event.item), event.kept
        case events.ProjectionSkipped():
            return event.suffix, event.suffix, not event.below_minsup
        case events.ItemsetBounded():
            return event.itemset[:-1], event.itemset, event.kept
        case events.ArraysSummed():
            return event.itemset[:-1], event.itemset, event.frequent
    return (), (), True
