"""What there is to say about one itemset under one algorithm."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from ufpm_core.algorithms import Algorithm
from ufpm_core.analysis.scores import Status
from ufpm_core.reference.events import Items

Value = Fraction | float  # a float only where the working is too long for fractions

# kept: it is a candidate. dropped: an item fell in scan 1. skipped: the last item was never projected on.
# pruned: a sum fell below minsup. absent: the items never meet on a path. unjoined: UApriori's subset test.
Fate = Literal["kept", "dropped", "skipped", "pruned", "absent", "unjoined"]


class Share(NamedTuple):
    """What one transaction or one path adds: the product of `numbers`."""

    transactions: tuple[int, ...]  # the first few, if there are many
    holders: int  # the number of all its transactions
    path: Items
    numbers: tuple[Value, ...]
    value: Value
    operands: tuple[Value, ...] = ()  # of a transaction: what `Rule.enter` made the first number from


class Working(NamedTuple):
    shares: tuple[Share, ...]  # the first few, if there are many
    terms: int  # the number of all the shares
    total: Value  # of all the shares


class Stage(NamedTuple):
    """One sum that was held against minsup on the way to the itemset."""

    itemset: Items  # in the order in which the algorithm put it together
    value: Value
    kept: bool
    terms: tuple[Value, ...] = ()  # the caps of the nodes, if they are few


@dataclass(frozen=True)
class Account:
    algorithm: Algorithm
    status: Status = "ok"
    problem: str = ""
    fate: Fate | None = None  # None if the algorithm cannot run on this data
    decided_by: Items = ()  # the itemset itself, or the shorter one that ended the way to it
    stages: tuple[Stage, ...] = ()
    bound: Value | None = None  # the recursion's, if it reached the itemset
    by_transaction: Working | None = None
    by_path: Working | None = None

    @property
    def is_candidate(self) -> bool:
        return self.fate == "kept"
