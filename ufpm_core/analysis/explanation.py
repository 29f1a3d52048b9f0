"""Why is this itemset a candidate of one algorithm and not of another?"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import prod
from typing import Any

import numpy as np

from ufpm_core.algorithms import Algorithm, AlgorithmLike
from ufpm_core.analysis.branch import Branch
from ufpm_core.analysis.explanation_types import Account, Share, Stage, Working
from ufpm_core.analysis.itemsets import find_itemset
from ufpm_core.analysis.paths import prefixes
from ufpm_core.analysis.replay import replayed
from ufpm_core.analysis.scores import DEFAULT_ALGORITHMS, find_algorithms, part_of, status_of
from ufpm_core.errors import InputError, UfpmError
from ufpm_core.formats import Source
from ufpm_core.mining import mine, prepare
from ufpm_core.model.columns import Columns
from ufpm_core.model.database import Database
from ufpm_core.model.numbers import exact
from ufpm_core.model.order import OrderLike, arrange
from ufpm_core.model.task import DEFAULT_CLUSTERS, Progress, no_progress
from ufpm_core.model.threshold import MinsupLike
from ufpm_core.reference.events import Items

MOST_SHARES = 20


@dataclass(frozen=True)
class Explanation:
    itemset: Items  # in the global order, with any infrequent items last
    minsup: Fraction
    order: str
    items: Items  # all of the data's, by name
    frequent_items: Items  # in the global order
    support: Working
    accounts: tuple[Account, ...]
    labels: Mapping[int, str]  # of the transactions that the workings list

    @property
    def frequent(self) -> bool:
        return self.support.total >= self.minsup

    def to_dict(self) -> dict[str, Any]:
        """The totals and verdicts, without the workings."""
        algorithms = [
            {
                "algorithm": account.algorithm.key,
                "status": account.status,
                "candidate": account.is_candidate if account.fate else None,
                "fate": account.fate,
                "decided_by": list(account.decided_by),
                "by_transaction": account.by_transaction and float(account.by_transaction.total),
                "by_path": account.by_path and float(account.by_path.total),
                "by_recursion": None if account.bound is None else float(account.bound),
            }
            for account in self.accounts
        ]
        return {
            "items": list(self.itemset),
            "order": self.order,
            "minsup": float(self.minsup),
            "expected_support": float(self.support.total),
            "frequent": self.frequent,
            "algorithms": algorithms,
        }


def explain(
    data: Source,
    itemset: str | Iterable[str],
    minsup: MinsupLike | None = None,
    algorithms: Iterable[AlgorithmLike] = DEFAULT_ALGORITHMS,
    order: OrderLike = None,
    *,
    clusters: int = DEFAULT_CLUSTERS,
    most_shares: int = MOST_SHARES,
    progress: Progress = no_progress,
) -> Explanation:
    """One itemset's expected support, and each algorithm's bound by transaction, by path and by recursion.

    Args:
        data: Anything that `read` takes.
        itemset: Its items, as a list or as text such as "b,c,d".
        minsup: An expected support (2) or a share of the transactions ("20%"). An example has its own.
        algorithms: Keys or names such as "tube-s", or rules of your own. Each gets an account.
        order: The items' global order, as in `mine`.
        clusters: UFP-growth's k.
        most_shares: The most transactions or paths that a working lists. Its total is of them all.
        progress: Called with the phase and the finished share of the work. Raising from it cancels.

    >>> [tube_p] = explain("example:thesis", "b,c,d,e", algorithms=["tube-p"]).accounts
    >>> float(tube_p.by_path.total), float(tube_p.bound)
    (3.148747, 3.7138374)
    """
    chosen = find_algorithms(algorithms)
    if not all(algorithm.family.taught for algorithm in chosen):
        raise InputError("The exact miner takes no bounds. UF-growth is exact too, and can be explained.")
    database, task = prepare(data, minsup, "exact", order, clusters=clusters)
    given = find_itemset(itemset, database.items)
    scan = mine(database, task.minsup, max_length=1, progress=lambda phase, _: progress(phase, 0.0))
    supports = {items[0]: Fraction(support) for items, support in scan.itemsets}
    frequent_items = arrange(supports, task.order)
    rank = {item: position for position, item in enumerate(frequent_items)}
    dropped = tuple(item for item in database.items if item in given and item not in rank)
    wanted = (*sorted(filter(rank.__contains__, given), key=rank.__getitem__), *dropped)
    support = expected_support(database, wanted, most_shares)

    @cache
    def branch() -> Branch:
        ranks = tuple(rank[item] for item in wanted)
        known = prefixes(database, frequent_items, wanted[-1])
        return Branch(known, frequent_items, ranks, task.minsup, support.total >= task.minsup, most_shares)

    def account(algorithm: Algorithm, report: Progress) -> Account:
        report("bounds", 0.0)
        try:
            _, own = prepare(database, task.minsup, algorithm, order, clusters=clusters)
            if dropped or len(wanted) == 1:
                return _in_scan_1(algorithm, database, wanted, dropped)
            if algorithm.rule:
                return branch().account(algorithm, algorithm.rule)
            return replayed(database, own, wanted, most_shares, report)
        except UfpmError as error:
            return Account(algorithm, status_of(error, algorithm), str(error))

    accounts = tuple(
        account(algorithm, part_of(progress, position, len(chosen), algorithm.name))
        for position, algorithm in enumerate(chosen)
    )
    workings = (support, *(each for a in accounts for each in (a.by_transaction, a.by_path) if each))
    labels = {n: database.label(n) for each in workings for share in each.shares for n in share.transactions}
    return Explanation(
        wanted, task.minsup, task.order, database.items, frequent_items, support, accounts, labels
    )


def expected_support(database: Database, itemset: Items, most_shares: int = 0) -> Working:
    """Eq. 2.3, in fractions, over just the transactions that hold the itemset."""
    codes = [database.items.index(item) for item in itemset]
    holders, probabilities = Columns(database, np.array(codes)).holding(codes)
    lines = list(zip(*probabilities.tolist(), strict=True))
    shares = (
        Share((number,), 1, (), tuple(map(exact, line)), prod(map(exact, line)))
        for number, line in zip(holders[:most_shares].tolist(), lines, strict=False)
    )
    total = sum((prod(map(exact, line)) * times for line, times in Counter(lines).items()), Fraction(0))
    return Working(tuple(shares), len(lines), total)


def _in_scan_1(algorithm: Algorithm, database: Database, itemset: Items, dropped: Items) -> Account:
    single = (dropped or itemset)[:1]
    stage = Stage(single, expected_support(database, single).total, not dropped)
    # UApriori counts every item as a candidate.
    kept = itemset == single and (stage.kept or algorithm.family.by_level)
    return Account(
        algorithm,
        fate="kept" if kept else "dropped",
        decided_by=single,
        stages=(stage,),
        bound=stage.value if itemset == single else None,
    )
