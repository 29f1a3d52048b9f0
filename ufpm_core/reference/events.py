"""What the reference engine reports: facts, with their operands, in exact fractions.

Transactions are numbered from 0. A tree's nodes are numbered in the order they are made; 0 is the
root. A suffix lists its items in the order they were projected, so ("f", "e") is the {f,e}-projected
tree, and () the global one. A candidate is its suffix and one more item. A factor of 0 means none.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, NamedTuple

Items = tuple[str, ...]


class Node(NamedTuple):
    """A node at one moment."""

    id: int
    parent: int
    item: str
    cap: Fraction  # in a UF-tree, the exact expected support that the node adds to its header
    factor: Fraction  # in a UF-tree, the probability
    transactions: int
    suffix_cap: Fraction  # in a projected tree, the sum of the suffix nodes' caps before any factor


class Change(NamedTuple):
    """What was put into a node, and what became of it and of its item's header sum."""

    cap: Fraction
    factor: Fraction
    before: Node | None  # None if the node is new
    after: Node
    header: Fraction


class Operands(NamedTuple):
    """The arguments of `Rule.enter`."""

    p: Fraction
    before1: Fraction
    before2: Fraction
    top1: Fraction
    top2: Fraction
    top3: Fraction


class Term(NamedTuple):
    """One transaction's share of an expected support."""

    transaction: int
    probabilities: tuple[Fraction, ...]
    product: Fraction


class Verdict(NamedTuple):
    itemset: Items
    bound: Fraction
    support: Fraction
    frequent: bool


class Cluster(NamedTuple):
    maximum: Fraction
    size: int


class PathBound(NamedTuple):
    """One path's share of a UFP bound: a row of values for each transaction of its last node."""

    nodes: tuple[int, ...]
    values: tuple[tuple[Fraction, ...], ...]
    products: tuple[Fraction, ...]
    total: Fraction


@dataclass(frozen=True, slots=True)
class Event:
    phase: ClassVar[str]

    @property
    def work(self) -> int:
        """Roughly the arithmetic behind this event, in the time that one node takes."""
        return 1


@dataclass(frozen=True, slots=True)
class ItemScanned(Event):
    phase = "scan"
    item: str
    terms: tuple[Term, ...]
    support: Fraction
    frequent: bool


@dataclass(frozen=True, slots=True)
class ItemsOrdered(Event):
    phase = "scan"
    order: Items
    dropped: Items


@dataclass(frozen=True, slots=True)
class TransactionStarted(Event):
    phase = "build"
    transaction: int
    entries: tuple[tuple[str, Fraction], ...]  # the frequent items, in order
    dropped: Items


@dataclass(frozen=True, slots=True)
class ItemInserted(Event):
    phase = "build"
    transaction: int
    item: str
    operands: Operands
    change: Change


@dataclass(frozen=True, slots=True)
class TreeBuilt(Event):
    phase = "build"
    nodes: tuple[Node, ...]  # without the root
    header: tuple[tuple[str, Fraction], ...]


@dataclass(frozen=True, slots=True)
class ProjectionSkipped(Event):
    """The suffix's last item has a header sum below minsup, or else no node of it has an ancestor."""

    phase = "mine"
    suffix: Items
    header: Fraction
    below_minsup: bool


@dataclass(frozen=True, slots=True)
class ProjectionStarted(Event):
    phase = "mine"
    suffix: Items
    header: Fraction
    nodes: tuple[Node, ...]  # the node-links of the suffix's last item, in the source tree


@dataclass(frozen=True, slots=True)
class PathFound(Event):
    """One path of a conditional pattern base, in the source tree."""

    phase = "mine"
    suffix: Items
    node: Node
    ancestors: tuple[Node, ...]  # from the top down


@dataclass(frozen=True, slots=True)
class AncestorCarried(Event):
    phase = "mine"
    suffix: Items
    node: Node
    ancestor: Node
    change: Change  # in the projected tree


@dataclass(frozen=True, slots=True)
class ItemJudged(Event):
    """A sum in a projected header table. If it is kept, the suffix and the item are a candidate."""

    phase = "mine"
    suffix: Items
    item: str
    nodes: tuple[Node, ...]
    bound: Fraction
    kept: bool


@dataclass(frozen=True, slots=True)
class TreePruned(Event):
    """The projected tree without the dropped items. Further projections read this tree."""

    phase = "mine"
    suffix: Items
    dropped: Items
    nodes: tuple[Node, ...]
    origins: tuple[tuple[Node, ...], ...]  # for each node, those that were merged into it


@dataclass(frozen=True, slots=True)
class SupportCounted(Event):
    """An itemset's expected support, from the transactions."""

    itemset: Items
    terms: tuple[Term, ...]
    support: Fraction
    frequent: bool

    @property
    def work(self) -> int:
        return 1 + len(self.terms) * len(self.itemset) // 4


@dataclass(frozen=True, slots=True)
class CandidateVerified(SupportCounted):
    phase = "verify"
    bound: Fraction


@dataclass(frozen=True, slots=True)
class Finished(Event):
    phase = "verify"
    verdicts: tuple[Verdict, ...]  # one for each candidate
    tree_nodes: int | None
    total_nodes: int | None
    values_stored: int | None


@dataclass(frozen=True, slots=True)
class ItemsetsJoined(Event):
    """UApriori joins two frequent itemsets. The result is a candidate unless a subset is missing."""

    phase = "mine"
    itemset: Items
    parents: tuple[Items, Items]
    missing: Items | None


@dataclass(frozen=True, slots=True)
class CandidateCounted(SupportCounted):
    phase = "mine"


@dataclass(frozen=True, slots=True)
class LevelFinished(Event):
    phase = "mine"
    size: int
    candidates: int
    frequent: tuple[Items, ...]


@dataclass(frozen=True, slots=True)
class ValueClustered(ItemInserted):
    """UFP-growth adds a probability to a node, and splits the node's probabilities again."""

    values: tuple[tuple[Fraction, int], ...]  # each probability and how often it occurs, descending
    clusters: tuple[Cluster, ...]  # descending

    @property
    def work(self) -> int:
        distinct, middle_clusters = len(self.values), max(len(self.clusters) - 2, 0)
        return 1 + distinct + middle_clusters * distinct * distinct // 2


@dataclass(frozen=True, slots=True)
class ItemsetBounded(Event):
    """UFP-growth's bound, read from the global tree."""

    phase = "mine"
    itemset: Items
    paths: tuple[PathBound, ...]
    bound: Fraction
    kept: bool

    @property
    def work(self) -> int:
        return 1 + sum(len(path.values) for path in self.paths) * len(self.itemset) // 4


@dataclass(frozen=True, slots=True)
class ArrayUpdated(ItemInserted):
    """CUFP-growth adds to a node a product for each itemset of its item and some ancestors."""

    itemsets: tuple[Items, ...]
    added: tuple[Fraction, ...]
    totals: tuple[Fraction, ...]

    @property
    def work(self) -> int:
        return 1 + len(self.itemsets) // 3


@dataclass(frozen=True, slots=True)
class ArraysSummed(Event):
    """CUFP-growth's expected support: the itemset's entries in the nodes of its first listed item."""

    phase = "mine"
    itemset: Items
    entries: tuple[tuple[int, Fraction], ...]  # node and value
    support: Fraction
    frequent: bool
