"""Where the reference engine holds a sum against minsup, whichever algorithm it runs."""

from fractions import Fraction
from typing import NamedTuple

from ufpm_core.reference import events
from ufpm_core.reference.events import Event, Items


class Judgement(NamedTuple):
    itemset: Items  # in the order in which the algorithm put it together
    value: Fraction
    kept: bool


def judgement(event: Event | None) -> Judgement | None:
    """The verdict on an itemset of two or more items while mining, if this event is one."""
    match event:
        case events.ItemJudged():
            return Judgement((*event.suffix, event.item), event.bound, event.kept)
        case events.ItemsetBounded():
            return Judgement(event.itemset, event.bound, event.kept)
        case events.ArraysSummed() | events.CandidateCounted():
            return Judgement(event.itemset, event.support, event.frequent)
    return None
