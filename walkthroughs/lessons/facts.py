"""The numbers that content files and pictures may quote. Each public name of `Facts` is a name in templates.

Transactions are named as on the screen, 't1'. An itemset is a string of its items' first letters, 'bmt'.
"""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations
from math import ceil, prod
from typing import Any, NamedTuple, TypeVar

from ufpm_core import Database, record
from ufpm_core.model.notation import braces
from ufpm_core.model.numbers import show
from ufpm_core.model.task import DEFAULT_CLUSTERS
from ufpm_core.patterns import mine_probabilistic, support_distribution
from ufpm_core.reference import events
from ufpm_core.reference.events import Items
from ufpm_core.reference.scans import Transactions
from walkthroughs.lessons.data import STORY, Data, algorithm_of
from walkthroughs.steps.text.arithmetic import Numbers, transaction_name

SHORT_DIGITS = 3
E = TypeVar("E", bound=events.Event)


class _Run(NamedTuple):
    events: list[events.Event]
    bounds: dict[frozenset[str], Fraction]
    inserted: dict[tuple[str, str], events.Change]


class Facts:
    def __init__(self, data: Data) -> None:
        self.data = data
        self.rows = data.rows()
        self.minsup = data.threshold()
        self.minprob, self.minconf = Fraction(data.minprob), Fraction(data.minconf)
        self.items = tuple(sorted({item for row in self.rows.values() for item in row}))
        self.transactions = len(self.rows)
        self.entries = sum(map(len, self.rows.values()))
        self.clusters = DEFAULT_CLUSTERS
        self.show = Numbers(self.minsup)
        self._item_of = {item[0]: item for item in self.items}
        self._runs: dict[str, _Run] = {}

    @cached_property
    def database(self) -> Database:
        return Database.from_rows(self.rows.values())

    @cached_property
    def _scans(self) -> Transactions:
        return Transactions(list(self.rows.values()), self.items)

    def on(self, example: str = STORY, **corner: Any) -> "Facts":
        """The facts of other data."""
        return facts(Data(example, **corner))

    def but(self, **changes: Any) -> "Facts":
        """The facts of this data, with some settings changed."""
        return facts(replace(self.data, **changes))

    def named(self, itemset: Iterable[str]) -> Items:
        return tuple(self._item_of[item[0]] for item in itemset)

    def written(self, itemset: Iterable[str]) -> str:
        return braces(sorted(self.named(itemset)))

    def itemsets(self) -> list[Items]:
        """All of them, shortest first."""
        return [items for size in range(len(self.items)) for items in combinations(self.items, size + 1)]

    def p(self, transaction: str, item: str) -> Fraction:
        return self.rows[transaction].get(self._item_of[item[0]], Fraction(0))

    def product(self, transaction: str, itemset: Iterable[str]) -> Fraction:
        return prod((self.p(transaction, item) for item in itemset), start=Fraction(1))

    def terms(self, itemset: Iterable[str]) -> dict[str, events.Term]:
        """What each transaction that holds the itemset adds to its expected support."""
        terms, _ = self._scans.expected_support(self.named(itemset))
        return {transaction_name(term.transaction): term for term in terms}

    def support(self, itemset: Iterable[str]) -> Fraction:
        return self._scans.expected_support(self.named(itemset))[1]

    def is_frequent(self, itemset: Iterable[str]) -> bool:
        return self.support(itemset) >= self.minsup

    def verdict(self, itemset: Iterable[str]) -> str:
        return "frequent" if self.is_frequent(itemset) else "not frequent"

    def confidence(self, antecedent: Iterable[str], consequent: Iterable[str]) -> Fraction:
        return self.support((*antecedent, *consequent)) / self.support(antecedent)

    def lift(self, antecedent: Iterable[str], consequent: Iterable[str]) -> Fraction:
        return self.confidence(antecedent, consequent) * self.transactions / self.support(consequent)

    def chance(self, itemset: Iterable[str]) -> Fraction:
        """That the support reaches minsup."""
        return sum(support_distribution(self.database, self.named(itemset))[ceil(self.minsup) :], Fraction(0))

    def probabilistic_frequent(self) -> int:
        return len(mine_probabilistic(self.database, self.minsup, self.minprob, engine="reference").itemsets)

    def bound(self, algorithm: str, itemset: Iterable[str]) -> Fraction | None:
        """None if the recursion never reaches the itemset."""
        return self._run(algorithm).bounds.get(frozenset(self.named(itemset)))

    def cap(self, algorithm: str, transaction: str, item: str) -> Fraction:
        return self._change(algorithm, transaction, item).cap

    def factor(self, algorithm: str, transaction: str, item: str) -> Fraction:
        return self._change(algorithm, transaction, item).factor

    def node(self, algorithm: str, transaction: str, item: str) -> events.Node:
        """The item's node just after the transaction has passed through it."""
        return self._change(algorithm, transaction, item).after

    def nodes_of(self, algorithm: str, item: str) -> int:
        (built,) = self.recorded(algorithm, events.TreeBuilt)
        return sum(node.item == self._item_of[item] for node in built.nodes)

    def candidates(self, algorithm: str) -> int:
        return len(self._finished(algorithm).verdicts)

    def frequent(self) -> int:
        return self.candidates("uf")

    def false_positives(self, algorithm: str) -> int:
        return sum(not verdict.frequent for verdict in self._finished(algorithm).verdicts)

    def nodes(self, algorithm: str) -> int | None:
        return self._finished(algorithm).tree_nodes

    def values_stored(self, algorithm: str) -> int | None:
        return self._finished(algorithm).values_stored

    def recorded(self, algorithm: str, kind: type[E]) -> list[E]:
        return [event for event in self._run(algorithm).events if isinstance(event, kind)]

    def times(self, *operands: Fraction, gives: Fraction | None = None) -> str:
        """A product worked out. `gives` is the engine's value, which the working must agree with."""
        result = prod(operands, start=Fraction(1))
        self.given(gives in (None, result))
        return self.show.product(operands, result).replace(" ", "\N{NO-BREAK SPACE}")

    @staticmethod
    def short(ratio: Fraction, threshold: Fraction | None = None) -> str:
        """With few digits, but on its own side of the threshold."""
        return show(ratio, threshold, SHORT_DIGITS)

    @staticmethod
    def given(claim: bool) -> str:
        """Stands beside a sentence that is true only if the claim is."""
        if not claim:
            raise ValueError("A content file claims something that the engine does not bear out.")
        return ""

    def _change(self, algorithm: str, transaction: str, item: str) -> events.Change:
        return self._run(algorithm).inserted[transaction, self._item_of[item[0]]]

    def _finished(self, algorithm: str) -> events.Finished:
        return self.recorded(algorithm, events.Finished)[0]

    def _run(self, algorithm: str) -> _Run:
        if algorithm not in self._runs:
            order = ",".join(self.named(self.data.order)) or "name"
            run = _Run(list(record(self.database, self.minsup, algorithm_of(algorithm), order)), {}, {})
            for event in run.events:
                match event:
                    case events.ItemJudged():
                        run.bounds[frozenset((*event.suffix, event.item))] = event.bound
                    case events.ItemsetBounded():
                        run.bounds[frozenset(event.itemset)] = event.bound
                    case events.ItemInserted():
                        run.inserted[transaction_name(event.transaction), event.item] = event.change
            self._runs[algorithm] = run
        return self._runs[algorithm]


@lru_cache(maxsize=32)
def facts(data: Data) -> Facts:
    return Facts(data)
