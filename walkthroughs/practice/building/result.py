"""What marking finds."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from ufpm_core.reference.events import Items
from walkthroughs.practice.feedback import FEEDBACK
from walkthroughs.steps.places import Place


@dataclass(frozen=True)
class Fault:
    what: str  # a sentence
    place: Place  # of the step that explains it
    mistakes: Sequence[str] = ()  # each usual error that gives just this, the likeliest first
    nodes: Sequence[int] = ()  # where it shows, by the numbers of the NodeNotes
    items: Items = ()  # or the row in which it shows
    cost: int = 1

    @property
    def mistake(self) -> str:
        """A key of FEEDBACK, or empty."""
        return self.mistakes[0] if self.mistakes else ""

    @property
    def says(self) -> str:
        return f"{self.what} {FEEDBACK[self.mistake]}" if self.mistake else self.what


class NodeNote(NamedTuple):
    """The answer, over one node. The student's nodes come first, and then those that their tree lacks."""

    parent: int
    item: str
    state: Literal["right", "wrong", "extra", "misplaced", "missing", "belongs here"]
    should: Sequence[str] = ()  # by field; empty where the student's value is right


class RowNote(NamedTuple):
    items: Items
    state: Literal["right", "wrong", "extra", "missing"]
    should: str = ""


@dataclass(frozen=True)
class Marked:
    """One task."""

    out_of: int
    faults: Sequence[Fault]
    nodes: Sequence[NodeNote] = ()  # without the root
    rows: Sequence[RowNote] = ()
    followed: bool = False  # marked on the student's own earlier work, which has a mistake

    @property
    def lost(self) -> int:
        return sum(fault.cost for fault in self.faults)

    @property
    def earned(self) -> int:
        return max(self.out_of - self.lost, 0)

    @property
    def share(self) -> Fraction:
        return Fraction(self.earned, self.out_of)
