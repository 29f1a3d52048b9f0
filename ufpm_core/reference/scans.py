"""The passes over the transactions: count single items, build the tree, verify the candidates."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from fractions import Fraction
from math import prod

from ufpm_core.model.order import arrange
from ufpm_core.model.task import Task
from ufpm_core.reference import events
from ufpm_core.reference.events import Event, Items, Operands, Term, Verdict
from ufpm_core.reference.tree import ROOT, ZERO, Tree
from ufpm_core.rules import Rule

Row = Mapping[str, Fraction]


class Transactions:
    """The data of one run, by row and by item."""

    def __init__(self, rows: Sequence[Row], items: Items) -> None:
        self.rows = rows
        self.items = items
        self._holders: dict[str, set[int]] = {item: set() for item in items}
        for number, row in enumerate(rows):
            for item in row:
                self._holders[item].add(number)

    def expected_support(self, itemset: Items) -> tuple[tuple[Term, ...], Fraction]:
        """Eq. 2.3: over the transactions that hold the itemset, the sum of its products."""
        terms = []
        for number in sorted(set.intersection(*(self._holders[item] for item in itemset))):
            probabilities = tuple(self.rows[number][item] for item in itemset)
            terms.append(Term(number, probabilities, prod(probabilities[1:], start=probabilities[0])))
        return tuple(terms), sum((term.product for term in terms), ZERO)


def scan_items(data: Transactions, task: Task) -> Generator[Event, None, dict[str, Fraction]]:
    """Scan 1. Returns the frequent items, in the global order, with their expected supports."""
    frequent = {}
    for item in data.items:
        terms, support = data.expected_support((item,))
        yield events.ItemScanned(item, terms, support, support >= task.minsup)
        if support >= task.minsup:
            frequent[item] = support
    frequent = {item: frequent[item] for item in arrange(frequent, task.order)}
    yield events.ItemsOrdered(tuple(frequent), tuple(item for item in data.items if item not in frequent))
    return frequent


def operands(probabilities: Sequence[Fraction]) -> Iterator[Operands]:
    """What a rule may know of each item of an ordered transaction."""
    top1, top2, top3 = [*sorted(probabilities, reverse=True), ZERO, ZERO, ZERO][:3]
    before1 = before2 = ZERO
    for p in probabilities:
        yield Operands(p, before1, before2, top1, top2, top3)
        before1, before2 = max(before1, p), max(before2, min(before1, p))


def build_tree(tree: Tree, data: Transactions, order: Items, rule: Rule) -> Iterator[Event]:
    """Scan 2: insert what is left of each transaction as a path from the root."""
    rank = {item: position for position, item in enumerate(order)}
    for number, row in enumerate(data.rows):
        kept = sorted((item for item in row if item in rank), key=rank.__getitem__)
        entries = tuple((item, row[item]) for item in kept)
        yield events.TransactionStarted(number, entries, tuple(item for item in row if item not in rank))
        parent = ROOT
        for item, known in zip(kept, operands([p for _, p in entries]), strict=True):
            change = tree.add(parent, item, *rule.enter(*known))
            yield events.ItemInserted(number, item, known, change)
            parent = change.after.id
    yield events.TreeBuilt(tuple(tree.nodes[1:]), tuple((item, tree.header[item]) for item in order))


def verify(
    data: Transactions, order: Items, bounds: Mapping[Items, Fraction], minsup: Fraction
) -> Generator[Event, None, list[Verdict]]:
    """Scan 3: the true expected support of each candidate, shortest first."""
    rank = {item: position for position, item in enumerate(order)}
    verdicts = []
    for itemset in sorted(bounds, key=lambda items: (len(items), [rank[item] for item in items[::-1]])):
        terms, support = data.expected_support(itemset)
        yield events.CandidateVerified(itemset, terms, support, support >= minsup, bounds[itemset])
        verdicts.append(Verdict(itemset, bounds[itemset], support, support >= minsup))
    return verdicts


def known_frequent(supports: Mapping[Items, Fraction]) -> list[Verdict]:
    """Verdicts for itemsets whose supports are exact already."""
    return [Verdict(itemset, support, support, True) for itemset, support in supports.items()]


def singles(supports: Mapping[str, Fraction]) -> list[Verdict]:
    return known_frequent({(item,): support for item, support in supports.items()})
