"""CUFP-growth (thesis section 3.2.3): each node holds exact sums for every itemset that ends in it."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from fractions import Fraction

from ufpm_core.errors import Aside, LimitError
from ufpm_core.model.task import Task
from ufpm_core.reference import events, scans
from ufpm_core.reference.events import Event, Items
from ufpm_core.reference.tree import ZERO, Tree
from ufpm_core.rules import UF

MAX_ARRAY = 2**13


def cufp(data: scans.Transactions, task: Task, only: Collection[str]) -> Iterator[Event]:
    supports = yield from scans.scan_items(data, task)
    order = tuple(supports)
    tree = Tree(exact=False)
    arrays: dict[int, dict[Items, Fraction]] = {}
    above: dict[Items, Fraction] = {}  # the product of each subset of the items inserted so far
    for event in scans.build_tree(tree, data, order, UF):
        if isinstance(event, events.TransactionStarted):
            above = {(): Fraction(1)}
        elif isinstance(event, events.ItemInserted):
            if len(above) > MAX_ARRAY:
                raise LimitError(
                    f"CUFP-growth's arrays double with each item of a path, and transaction "
                    f"{event.transaction + 1} needs more than {MAX_ARRAY:,} values in one node. Raise "
                    "minsup, limit the itemset size",
                    Aside("max_length"),
                    ", or use UF-growth or Tube-P.",
                )
            added = {(event.item, *subset): event.operands.p * product for subset, product in above.items()}
            above |= {itemset: value for itemset, value in added.items() if task.may_extend(len(itemset))}
            before = arrays.get(event.change.after.id, {})
            array = {itemset: before.get(itemset, ZERO) + value for itemset, value in added.items()}
            arrays[event.change.after.id] = array
            event = events.ArrayUpdated(
                event.transaction,
                event.item,
                event.operands,
                event.change,
                tuple(added),
                tuple(added.values()),
                tuple(array.values()),
            )
        yield event

    rank = {item: position for position, item in enumerate(order)}
    frequent: dict[Items, Fraction] = {}
    for item in filter(only.__contains__, reversed(order)):
        entries: dict[Items, list[tuple[int, Fraction]]] = defaultdict(list)
        for node in tree.nodes_of(item):
            for itemset, value in arrays[node.id].items():
                entries[itemset].append((node.id, value))
        del entries[item,]
        # In the order in which pattern growth would meet them.
        for itemset in sorted(entries, key=lambda items: ([-rank[i] for i in items[:-1]], rank[items[-1]])):
            support = sum((value for _, value in entries[itemset]), ZERO)
            yield events.ArraysSummed(itemset, tuple(entries[itemset]), support, support >= task.minsup)
            if support >= task.minsup:
                frequent[itemset] = support
    verdicts = (*scans.singles(supports), *scans.known_frequent(frequent))
    yield events.Finished(verdicts, len(tree), len(tree), sum(map(len, arrays.values())))
