"""Four refinements that the thesis describes in passing (sections 3.1.1 and 3.2.1), worked on small data."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from math import floor, prod
from typing import NamedTuple

from ufpm_core import Database, mine
from ufpm_core.generate import generate
from ufpm_core.reference.events import ItemJudged, Items, PathFound, ProjectionStarted
from ufpm_core.reference.scans import Transactions
from walkthroughs.lessons.facts import Facts

_DEPTH = 2


class Trimmed(NamedTuple):
    itemset: Items
    least: Fraction
    most: Fraction


def trimmed_pairs(known: Facts, threshold: str) -> Iterator[Trimmed]:
    """What is known of each pair's expected support when the entries below the threshold are gone."""
    rows = [{item: p for item, p in row.items() if p >= Fraction(threshold)} for row in known.rows.values()]
    kept = Transactions(rows, known.items)
    dropped = {item: known.support((item,)) - kept.expected_support((item,))[1] for item in known.items}
    for pair in combinations(known.items, 2):
        least = kept.expected_support(pair)[1]
        yield Trimmed(pair, least, least + sum(dropped[item] for item in pair))


class Decrement(NamedTuple):
    transaction: str
    of_prefix: Fraction
    of_candidate: Fraction
    counter: Fraction


def decrements(known: Facts, candidate: str) -> Iterator[Decrement]:
    """The candidate's counter after each transaction, until it is below minsup."""
    counter = known.support(candidate[:-1])
    for name in known.rows:
        products = known.product(name, candidate[:-1]), known.product(name, candidate)
        counter -= products[0] - products[1]
        yield Decrement(name, *products, counter)
        if counter < known.minsup:
            return


class Sized(NamedTuple):
    nodes: int | None
    support: Fraction


def rounding(transactions: int, items: int) -> list[Sized]:
    """The UF-tree and the first pair of generated data: with two decimals, and rounded half up to one."""
    exact = generate(transactions, items, length=items)
    tenths = [{item: floor(10 * p + Fraction(1, 2)) for item, p in row.items()} for row in exact.rows()]
    rounded = Database.from_rows({item: Fraction(p, 10) for item, p in row.items() if p} for row in tenths)
    return [
        Sized(
            mine(data, 1, "uf", engine="reference", max_length=1).tree_nodes,
            Transactions(list(data.rows()), data.items).expected_support(data.items[:2])[1],
        )
        for data in (exact, rounded)
    ]


class DepthLimit(NamedTuple):
    trees: int
    trees_without_limit: int
    frequent: dict[frozenset[str], Fraction]


def depth_limit(known: Facts) -> DepthLimit:
    """UF-growth that lists the subsets of each path of a second projection, and projects no deeper."""
    sums: dict[frozenset[str], Fraction] = defaultdict(Fraction)
    sums |= {frozenset([item]): known.support((item,)) for item in known.items}
    for judged in known.recorded("uf", ItemJudged):
        if len(judged.suffix) < _DEPTH:
            sums[frozenset((*judged.suffix, judged.item))] = judged.bound
    for path in known.recorded("uf", PathFound):
        for size in range(len(path.ancestors) if len(path.suffix) == _DEPTH else 0):
            for nodes in combinations(path.ancestors, size + 1):
                itemset = frozenset((*path.suffix, *(node.item for node in nodes)))
                sums[itemset] += prod((node.factor for node in nodes), start=path.node.cap)
    depths = [len(started.suffix) for started in known.recorded("uf", ProjectionStarted)]
    frequent = {itemset: support for itemset, support in sums.items() if support >= known.minsup}
    return DepthLimit(sum(depth <= _DEPTH for depth in depths), len(depths), frequent)
