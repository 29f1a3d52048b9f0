"""Seeded properties of the reference engine."""

from fractions import Fraction
from itertools import combinations, pairwise

import networkx as nx
import pytest

from tests.oracle import all_supports, as_supports, brute_force, random_case
from ufpm_core import InputError, LimitError, mine, record
from ufpm_core.algorithms import TAUGHT
from ufpm_core.model.numbers import show
from ufpm_core.model.threshold import Minsup
from ufpm_core.reference import events
from ufpm_core.reference.ufp import cluster

ORDERS = ["name", "support"]


def verdicts(rows, minsup, algorithm, order):
    *_, finished = record(rows, minsup, algorithm, order)
    return {frozenset(verdict.itemset): verdict for verdict in finished.verdicts}


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_agrees_with_brute_force(algorithm):
    for seed in range(60):
        rows, minsup = random_case(seed, scale=1 if algorithm == "fp-growth" else None)
        found = verdicts(rows, minsup, algorithm, ORDERS[seed % 2])
        assert {items: v.support for items, v in found.items() if v.frequent} == brute_force(rows, minsup)
        supports = all_supports(rows)
        assert all(verdict.bound >= supports.get(items, 0) for items, verdict in found.items())


@pytest.mark.parametrize("order", ORDERS)
def test_inclusions(order):
    for seed in range(60):
        rows, minsup = random_case(seed)
        cuf, star, puf, tube_s, tube_p = (
            set(verdicts(rows, minsup, key, order)) for key in ("cuf", "cuf-star", "puf", "tube-s", "tube-p")
        )
        assert tube_s | tube_p <= puf
        assert puf | star <= cuf


@pytest.mark.parametrize("algorithm", ["uf", "puf", "ufp", "cufp"])
def test_tree_size_equals_networkx_prefix_tree(algorithm):
    for seed in range(30):
        rows, minsup = random_case(seed)
        frequent = brute_force(rows, minsup)
        paths = [
            [
                (item, row[item] if algorithm == "uf" else 0)
                for item in sorted(row)
                if {item} in map(set, frequent)
            ]
            for row in rows
        ]
        root_and_nil = 2
        nodes = mine(rows, minsup, algorithm, engine="reference").tree_nodes
        assert nodes == len(nx.prefix_tree(paths)) - root_and_nil


@pytest.mark.parametrize("algorithm", TAUGHT)
@pytest.mark.parametrize("length", [1, 2, 3])
def test_max_length(algorithm, length):
    rows = [dict.fromkeys("abcde", 1)]
    expected = {items for items in brute_force(rows, 1) if len(items) <= length}
    assert set(as_supports(mine(rows, 1, algorithm, engine="reference", max_length=length))) == expected


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_an_explosion_is_refused(algorithm):
    with pytest.raises(LimitError, match="max_length="):
        mine([{str(item): 1 for item in range(30)}], 1, algorithm, engine="reference", budget=200_000)


def test_clusters_have_the_least_squared_error():
    def error(groups):
        return sum((value - sum(group) / len(group)) ** 2 for group in groups for value in group)

    for seed in range(40):
        values = sorted((Fraction(str(row.get("a", 0.5))) for row in random_case(seed, 10)[0]), reverse=True)
        counted = [(value, values.count(value)) for value in dict.fromkeys(values)]
        k = min(3, len(counted))
        rest = iter(values)
        groups = [[next(rest) for _ in range(size)] for _, size in cluster(counted, 3)]
        splits = ([0, *cuts, len(values)] for cuts in combinations(range(1, len(values)), k - 1))
        assert error(groups) == min(error([values[i:j] for i, j in pairwise(split)]) for split in splits)


def test_events_carry_their_operands():
    inserted = [event for event in record("example:thesis") if isinstance(event, events.ItemInserted)]
    event = inserted[4]
    assert (event.item, *map(show, event.operands[:2]), show(event.change.cap)) == (
        "e",
        "0.61",
        "0.44",
        "0.2684",
    )


@pytest.mark.parametrize("given", ["0", "-1", "nan", "", "two", "101%", "1,000", "1e999999", 0, float("inf")])
def test_bad_minsup(given):
    with pytest.raises(InputError, match="minsup"):
        Minsup.parse(given)


@pytest.mark.parametrize(
    ("given", "absolute"), [("2", 2), (0.5, "1/2"), ("0,5", "1/2"), (" 14 %", 7), (1e-05, "1/100000")]
)
def test_minsup_spellings(given, absolute):
    assert Minsup.parse(given).absolute(50) == Fraction(absolute)
