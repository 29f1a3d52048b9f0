"""UFP-growth as thesis section 3.2.2 describes it: up to k clusters inside each node."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, chain, islice, repeat
from math import prod

from ufpm_core.model.task import Task
from ufpm_core.reference import events, scans
from ufpm_core.reference.events import Cluster, Event, Items, Node, PathBound
from ufpm_core.reference.tree import ZERO, Tree
from ufpm_core.rules import UF


def ufp(data: scans.Transactions, task: Task, only: Collection[str]) -> Iterator[Event]:
    supports = yield from scans.scan_items(data, task)
    order = tuple(supports)
    tree = Tree(exact=False)
    seen: dict[int, Counter[Fraction]] = defaultdict(Counter)
    clusters: dict[int, tuple[Cluster, ...]] = {}
    for event in scans.build_tree(tree, data, order, UF):
        if isinstance(event, events.ItemInserted):
            node = event.change.after.id
            seen[node][event.operands.p] += 1
            values = tuple(sorted(seen[node].items(), reverse=True))
            clusters[node] = cluster(values, task.clusters)
            event = events.ValueClustered(
                event.transaction, event.item, event.operands, event.change, values, clusters[node]
            )
        yield event
    bounds: dict[Items, Fraction] = {}

    def extend(suffix: Items, paths: list[dict[str, Node]]) -> Iterator[Event]:
        """Try each item that stands above the suffix on one of its paths."""
        if not task.may_extend(len(suffix)):
            return
        kept = {}
        for item in order[: order.index(suffix[-1])]:
            itemset = (*suffix, item)
            if holding := [path for path in paths if item in path]:
                shares = tuple(path_bound([path[i] for i in itemset], clusters) for path in holding)
                bound = sum((share.total for share in shares), ZERO)
                yield events.ItemsetBounded(itemset, shares, bound, bound >= task.minsup)
                if bound >= task.minsup:
                    bounds[itemset], kept[itemset] = bound, holding
        for itemset, holding in reversed(kept.items()):
            yield from extend(itemset, holding)

    for item in filter(only.__contains__, reversed(order)):
        paths = [{n.item: n for n in (*tree.ancestors(node), node)} for node in tree.nodes_of(item)]
        yield from extend((item,), paths)
    verdicts = yield from scans.verify(data, order, bounds, task.minsup)
    stored = 2 * sum(map(len, clusters.values()))
    yield events.Finished((*scans.singles(supports), *verdicts), len(tree), len(tree), stored)


def path_bound(nodes: Sequence[Node], clusters: Mapping[int, Sequence[Cluster]]) -> PathBound:
    """Pair the n highest values of each node, where the first and deepest node holds n transactions."""
    columns = (
        islice(chain.from_iterable(repeat(*cluster) for cluster in clusters[node.id]), nodes[0].transactions)
        for node in nodes
    )
    values = tuple(zip(*columns, strict=True))
    products = tuple(prod(row[1:], start=row[0]) for row in values)
    return PathBound(tuple(node.id for node in nodes), values, products, sum(products, ZERO))


def cluster(values: Sequence[tuple[Fraction, int]], k: int) -> tuple[Cluster, ...]:
    """The optimal k-means split of descending (value, count) pairs. A tie keeps the higher cluster small.

    >>> [(str(top), size) for top, size in cluster([(Fraction(v), 1) for v in (9, 8, 2)], 2)]
    [('9', 2), ('2', 1)]
    """
    sizes = [0, *accumulate(count for _, count in values)]
    sums = [ZERO, *accumulate(value * count for value, count in values)]

    def gain(start: int, end: int) -> Fraction:
        """The squared error is a constant minus the sum of these."""
        return (sums[end] - sums[start]) ** 2 / (sizes[end] - sizes[start])

    @cache
    def best(start: int, parts: int) -> tuple[Fraction, tuple[int, ...]]:
        if parts == 1:
            return gain(start, len(values)), (len(values),)
        splits = (
            (gain(start, end) + rest, (end, *ends))
            for end in range(start + 1, len(values) - parts + 2)
            for rest, ends in [best(end, parts - 1)]
        )
        return max(splits, key=lambda split: split[0])

    ends = best(0, k)[1] if k < len(values) else tuple(range(1, len(values) + 1))
    spans = zip((0, *ends[:-1]), ends, strict=True)
    return tuple(Cluster(values[start][0], sizes[end] - sizes[start]) for start, end in spans)
