"""The fast engine gives the reference's numbers."""

import random
from fractions import Fraction

import numpy as np
import pytest

from tests.oracle import as_supports, brute_force, random_case
from ufpm_core import Database, Rule, mine, rules
from ufpm_core.algorithms import ALGORITHMS
from ufpm_core.fast import trees, workers
from ufpm_core.generate import generate

TREES = [key for key, algorithm in ALGORITHMS.items() if algorithm.family.projects]
ORDERS = ["name", "support"]
COUNTS = ["candidates_by_size", "false_positives_by_size", "tree_nodes", "total_nodes", "values_stored"]


def assert_same_itemsets(fast, slow):
    assert fast.starts.tolist() == slow.starts.tolist()
    assert fast.codes.tolist() == slow.codes.tolist()
    np.testing.assert_allclose(fast.supports, slow.supports, rtol=1e-12)


def assert_engines_agree(data, minsup, algorithm, order="name", **options):
    slow = mine(data, minsup, algorithm, order, "reference", keep_candidates=True, **options)
    for keep in (False, True):
        fast = mine(data, minsup, algorithm, order, "fast", keep_candidates=keep, **options)
        assert fast.engine == "fast"
        assert_same_itemsets(fast.itemsets, slow.itemsets)
        assert [getattr(fast, count) for count in COUNTS] == [getattr(slow, count) for count in COUNTS]
        assert fast.best_item.items == slow.best_item.items
        assert fast.best_item.expected_support == pytest.approx(slow.best_item.expected_support)
        assert (fast.candidate_list is None) == (not keep or algorithm == "exact")
    if slow.candidate_list:
        assert_same_itemsets(fast.candidate_list.itemsets, slow.candidate_list.itemsets)
        np.testing.assert_allclose(fast.candidate_list.bounds, slow.candidate_list.bounds, rtol=1e-12)
        assert fast.candidate_list.frequent.tolist() == slow.candidate_list.frequent.tolist()
    return fast


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("algorithm", [*TREES, "exact"])
def test_small_cases_full_of_ties(algorithm, order):
    for seed in range(40):
        rows, minsup = random_case(seed, scale=1 if algorithm == "fp-growth" else None)
        result = assert_engines_agree(rows, minsup, algorithm, order)
        assert set(as_supports(result)) == set(brute_force(rows, minsup))


@pytest.mark.parametrize("algorithm", ["exact", "uf", "cuf-star", "tube-p"])
@pytest.mark.parametrize(
    ("transactions", "items", "length", "minsup"),
    [(150, 400, 5, "0.3"), (200, 40, 6, "0.8"), (120, 12, 8, "2")],
    ids=["sparse", "middling", "dense"],
)
def test_larger_cases(algorithm, transactions, items, length, minsup):
    for seed, order in enumerate(ORDERS):
        data = generate(transactions, items, length, seed=seed, decimals=1)
        assert len(assert_engines_agree(data, minsup, algorithm, order).itemsets) > items


@pytest.mark.parametrize("algorithm", ["exact", "uf", "tube-s"])
@pytest.mark.parametrize("length", [1, 2, 3])
def test_max_length(algorithm, length):
    result = assert_engines_agree("example:thesis", "0.5", algorithm, max_length=length)
    assert result.itemsets.sizes.max() == length


@pytest.mark.parametrize("algorithm", ["exact", "uf", "tube-p"])
def test_long_rows_in_any_order_and_empty_rows(algorithm):
    chance = random.Random(1)
    rows = [{str(item): chance.randint(1, 10) / 10 for item in chance.sample(range(130), 110)} for _ in "abc"]
    assert_engines_agree([{}, *rows, {}], "0.9", algorithm, "support", max_length=2)


@pytest.mark.parametrize("algorithm", ["exact", "uf", "cuf"])
def test_nothing_frequent(algorithm):
    assert len(assert_engines_agree("example:thesis", "1e90", algorithm).itemsets) == 0


@pytest.mark.parametrize("algorithm", ["exact", "uf", "tube-p"])
def test_ties_between_long_decimals(algorithm):
    """Too many digits to be settled by rounding, with minsup on a support and a hair to either side."""
    for seed in range(12):
        chance = random.Random(seed)
        values = [float(f"{value:.15g}") for value in (1 / 3, 2 / 3, 1 / 70, 1)]
        rows = [{item: chance.choice(values) for item in chance.sample("abcde", 4)} for _ in range(6)]
        support = chance.choice(sorted(brute_force(rows, "1e-30").values()))
        assert_engines_agree(rows, support, algorithm, "support")
        for minsup in (support + Fraction(1, 10**80), support - Fraction(1, 10**80)):
            result = mine(rows, minsup, algorithm, engine="fast")
            assert set(as_supports(result)) == set(brute_force(rows, minsup))


def test_probabilities_are_read_to_15_digits():
    rows = [{"a": 0.1 + 0.2, "b": 1 - 0.9}, {"a": 0.3, "b": 0.1}]
    result = assert_engines_agree(Database.from_rows(rows), "0.06", "uf")
    assert (result.tree_nodes, len(result.itemsets)) == (2, 3)


@pytest.mark.parametrize("algorithm", ["exact", "uf", "tube-s"])
def test_a_tie_over_a_million_rows(algorithm):
    rows = 1_000_000
    codes, probabilities = np.tile(np.int32([0, 1]), rows), np.tile([0.7, 0.1], rows)
    data = Database(("a", "b"), np.arange(0, 2 * rows + 1, 2), codes, probabilities)
    assert list(mine(data, 70_000, algorithm).itemsets)[-1] == (("a", "b"), 70_000)
    assert len(mine(data, "70000.0000000001", algorithm).itemsets) == 2


@pytest.mark.parametrize("algorithm", ["exact", "uf", "tube-p"])
def test_the_thread_count_changes_no_bit(algorithm, monkeypatch):
    data, outputs = generate(50_000, 150, 9, decimals=6), []
    for threads in (1, 2, 5):
        monkeypatch.setattr(workers, "thread_count", lambda threads=threads: threads)
        outputs.append({**mine(data, 3, algorithm).to_dict(), "seconds": 0, "phase_seconds": 0})
    assert max(len(itemset["items"]) for itemset in outputs[0]["itemsets"]) > 2
    assert outputs[0] == outputs[1] == outputs[2]


def test_an_unsound_rule_loses_the_same_itemsets():
    def too_low(p, before1, before2, top1, top2, top3):
        return p * before2, 0

    result = assert_engines_agree("example:thesis", 2, Rule(too_low, rules.carry_cap))
    assert len(result.itemsets) < 20


@pytest.mark.parametrize("algorithm", ["uf", "cuf-star", "tube-p"])
@pytest.mark.parametrize("way", ["pairs in parts", "one projection at a time"])
def test_each_way_of_summing_the_global_tree(algorithm, way, monkeypatch):
    monkeypatch.setattr("ufpm_core.fast.scan._ENTRIES_PER_PART", 50)
    monkeypatch.setattr(trees, "pairs_pay", lambda items, nodes: way == "pairs in parts")
    result = assert_engines_agree(generate(120, 12, 6, decimals=1), 1, algorithm)
    assert result.tree_nodes > 200


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("algorithm", ["uf", "tube-s"])
def test_a_tree_built_in_parts_is_the_same_tree(algorithm, order, monkeypatch):
    monkeypatch.setattr("ufpm_core.fast.scan._ENTRIES_PER_PART", 2)
    for seed in range(40):
        assert_engines_agree(*random_case(seed), algorithm, order)
