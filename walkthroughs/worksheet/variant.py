"""One student's exercise, and the run that answers it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from ufpm_core import InputError, LimitError
from ufpm_core.algorithms import Algorithm
from ufpm_core.model.numbers import show
from ufpm_core.model.order import listed_items
from ufpm_core.reference import events
from ufpm_core.reference.events import Event
from walkthroughs.homework.setting import OwnTable
from walkthroughs.practice import Exercise
from walkthroughs.steps.geometry.tree_layout import text_width
from walkthroughs.steps.model import Step, Walkthrough
from walkthroughs.steps.text.arithmetic import Numbers
from walkthroughs.walking import walk

MAX_TRANSACTIONS, MAX_ITEMS, MAX_NAME, MAX_NODES, MAX_CANDIDATES = 20, 26, 40, 80, 100
_GRID_LETTERS = 40  # of the columns' headings, beyond which each transaction lists its own items
_CLUSTERING = (
    "A node splits all the probabilities that have reached it into k = {k} clusters, or fewer if it has "
    "fewer different values, and keeps each cluster’s maximum and size. Equal values stay together. The "
    "split is the one with the least sum of squared distances from the clusters’ means; in a tie, the "
    "higher cluster takes the fewer values. For an itemset’s bound, repeat each cluster’s maximum by its "
    "size. On each path whose last node holds n transactions, take each item’s n highest values in "
    "descending order, multiply them place by place, and add. The bound is the sum over the paths, and "
    "only an itemset whose bound reaches minsup is extended upwards."
)

E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class Variant:
    number: int  # from 1
    algorithm: Algorithm
    data: OwnTable
    exercise: Exercise | None = None  # if a seed gave the data

    @property
    def show(self) -> Numbers:
        return Numbers(self.data.minsup.absolute(len(self.data.database)))

    @property
    def name(self) -> str:
        """It matches a sheet to its key. The seed would let a student look the answers up."""
        code = self.data.database.content_fingerprint[:4].upper()
        return f"Variant {self.number} · {code}" if self.exercise else f"Table {code}"

    @cached_property
    def walkthrough(self) -> Walkthrough:
        data = self.data
        return walk(data.database, data.minsup, self.algorithm, data.order, clusters=data.clusters)

    def told(self, kind: type[E]) -> Iterator[tuple[E, Step]]:
        """Each event of this kind, with the first step that tells it."""
        previous = None
        for step in self.walkthrough.steps:
            if isinstance(step.event, kind) and step.event is not previous:
                yield step.event, step
            previous = step.event

    @property
    def setting(self) -> str:
        """All that an answer depends on, beyond the algorithm's name."""
        certain, support = self.algorithm.needs_certain_data, self.algorithm.support_word
        minsup = show(self.show.minsup, digits=15)
        words = [f"Mine these transactions with {self.algorithm.name} at minsup {minsup}."]
        if self.is_grid:
            words.append(f"Each filled cell is {'an item' if certain else 'the probability of an item'}.")
        elif not certain:
            words.append("Each item is followed by its probability.")
        words += [f"An itemset is frequent if its {support} is at least minsup.", self._order]
        if self.algorithm.family.clusters:
            words.append(_CLUSTERING.format(k=self.data.clusters))
        return " ".join(words)

    @property
    def _order(self) -> str:
        by_support = f"by descending {self.algorithm.support_word}, with ties by name"
        if listed := listed_items(self.data.order):
            rest = f", and any others {by_support}" * (len(listed) < len(self.data.database.items))
            return f"Take the items in the order {', '.join(listed)}{rest}."
        return f"Take the items {'in the order of their names' if self.data.order == 'name' else by_support}."

    @property
    def is_grid(self) -> bool:
        """Whether a column for each item fits."""
        return sum(max(text_width(item), 4) for item in self.data.database.items) <= _GRID_LETTERS

    @property
    def table(self) -> list[list[str]]:
        """The transactions, below a row of headings."""
        database, certain = self.data.database, self.algorithm.needs_certain_data
        rows = [["", *database.items] if self.is_grid else ["", "items"]]
        for number, row in enumerate(database.rows()):
            cells = {item: item if certain else show(p, digits=15) for item, p in row.items()}
            if self.is_grid:
                rows.append([database.label(number), *(cells.get(item, "") for item in database.items)])
            else:
                listed = (item if certain else f"{item}: {p}" for item, p in cells.items())
                rows.append([database.label(number), ",  ".join(listed)])
        return rows


def own_variant(algorithm: Algorithm, table: OwnTable) -> Variant:
    """FP-growth takes the items as certain. What no one could work out on paper is refused."""
    database = table.database
    _check(len(database), MAX_TRANSACTIONS, "transactions", "Use a smaller table.")
    _check(len(database.items), MAX_ITEMS, "items", "Use a smaller table.")
    _check(max(map(len, database.items), default=0), MAX_NAME, "letters in a name", "Shorten the names.")
    if algorithm.needs_certain_data:
        table = OwnTable.of(database.as_certain(), table.minsup, table.order)
    variant = Variant(1, algorithm, table)
    finished, _ = next(variant.told(events.Finished))
    if not any(event.frequent for event, _ in variant.told(events.ItemScanned)):
        raise InputError("No item reaches minsup, so there is nothing to ask. Lower minsup.")
    _check(finished.tree_nodes or 0, MAX_NODES, "nodes in the tree", "Raise minsup, or use a smaller table.")
    _check(len(finished.verdicts), MAX_CANDIDATES, "candidates", "Raise minsup.")
    return variant


def _check(size: int, limit: int, what: str, advice: str) -> None:
    if size > limit:
        raise LimitError(f"A worksheet takes up to {limit} {what}, and this has {size:,}. {advice}")
