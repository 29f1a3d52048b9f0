"""One student's exercise, and the run that answers it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from ufpm_core.algorithms import ALGORITHMS, Algorithm
from ufpm_core.model.numbers import show
from ufpm_core.model.task import DEFAULT_CLUSTERS
from ufpm_core.reference.events import Event
from walkthroughs.practice import Exercise
from walkthroughs.steps.model import Step, Walkthrough
from walkthroughs.steps.text.arithmetic import Numbers, transaction_name
from walkthroughs.walking import walk

E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class Variant:
    number: int  # from 1
    exercise: Exercise

    @property
    def algorithm(self) -> Algorithm:
        return ALGORITHMS[self.exercise.algorithm]

    @property
    def show(self) -> Numbers:
        return Numbers(self.exercise.minsup.amount)

    @property
    def name(self) -> str:
        """It matches a sheet to its key. The seed would let a student look the answers up."""
        return f"Variant {self.number} · {self.exercise.database.fingerprint[:4].upper()}"

    @cached_property
    def walkthrough(self) -> Walkthrough:
        return walk(self.exercise.database, self.exercise.minsup, self.exercise.algorithm)

    def told(self, kind: type[E]) -> Iterator[tuple[E, Step]]:
        """Each event of this kind, with the first step that tells it."""
        previous = None
        for step in self.walkthrough.steps:
            if isinstance(step.event, kind) and step.event is not previous:
                yield step.event, step
            previous = step.event

    @property
    def setting(self) -> str:
        holds = "an item" if self.algorithm.needs_certain_data else "the probability of an item"
        words = (
            f"Mine these transactions with {self.algorithm.name} at minsup {self.exercise.minsup}. Each "
            f"filled cell is {holds}. An itemset is frequent if its {self.algorithm.support_word} is at "
            "least minsup. Take the items in the order of their names."
        )
        clusters = f" A node keeps up to k = {DEFAULT_CLUSTERS} clusters."
        return words + clusters * self.algorithm.family.clusters

    @property
    def table(self) -> list[list[str]]:
        """The transactions, below a row of headings."""
        database, certain = self.exercise.database, self.algorithm.needs_certain_data
        rows = [["", *database.items]]
        for number, row in enumerate(database.rows()):
            cells = {item: item if certain else show(p) for item, p in row.items()}
            rows.append([transaction_name(number), *(cells.get(item, "") for item in database.items)])
        return rows
