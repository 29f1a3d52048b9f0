"""Each kind of pattern against a brute force, and the published numbers."""

import csv
import io
import json
import random
from fractions import Fraction
from itertools import combinations
from math import ceil

import pytest

from tests.oracle import all_supports
from ufpm_core import InputError, LimitError, mine, read
from ufpm_core.patterns import (
    association_rules,
    distribution,
    mine_probabilistic,
    select,
    support_distribution,
    write_rules,
)
from ufpm_core.patterns.worlds import possible_worlds

# Certain, full of ties, fine-grained, and with differences too small for a float.
VALUES = [(1,), (0.5, 1, 1), (0.1, 0.3, 0.7, 1), (0.123456789, 0.7, 1), (1e-20, 1, 1, 0.999999999999999)]


def case(seed, rows=8, items="abcde"):
    chance, values = random.Random(seed), VALUES[seed % len(VALUES)]
    data = read(
        [
            {item: chance.choice(values) for item in chance.sample(items, chance.randint(1, len(items)))}
            for _ in range(chance.randint(2, rows))
        ]
    )
    supports = {tuple(sorted(itemset)): value for itemset, value in all_supports(list(data.rows())).items()}
    minsup = chance.choice([value for value in supports.values() if value > 0.01] or [1])
    frequent = {itemset: value for itemset, value in supports.items() if value >= minsup}
    return chance, data, mine(data, minsup, engine=("reference", "fast")[seed % 2]), frequent


def listed(result):
    return [itemset.items for itemset in result.itemsets]


@pytest.mark.parametrize("seed", range(60))
def test_selections_agree_with_the_brute_force(seed):
    chance, data, result, frequent = case(seed)
    above = {x: [value for y, value in frequent.items() if set(x) < set(y)] for x in frequent}
    kinds = {
        None: list(frequent),
        "closed": [x for x in frequent if frequent[x] not in above[x]],
        "maximal": [x for x in frequent if not above[x]],
    }
    for only, right in kinds.items():
        assert listed(select(result, data, only)) == sorted(right, key=lambda x: (len(x), x))
        wanted, unwanted = (chance.sample(data.items, chance.randint(0, 1)) for _ in range(2))
        right = [x for x in right if set(wanted) <= set(x) and not set(unwanted) & set(x)]
        right.sort(key=lambda x: (-frequent[x], len(x), x))
        top = chance.randint(1, 12)
        assert listed(select(result, data, only, wanted, unwanted, top)) == right[:top]


@pytest.mark.parametrize("seed", range(60))
def test_rules_agree_with_the_brute_force_on_the_threshold(seed):
    chance, data, result, frequent = case(seed)
    every = {
        (x, tuple(item for item in union if item not in x)): (value, value / frequent[x])
        for union, value in frequent.items()
        for size in range(1, len(union))
        for x in combinations(union, size)
    }
    minconf = chance.choice([confidence for _, confidence in every.values()] or [Fraction(1)])
    rules = list(association_rules(result, data, minconf))
    assert sorted(rule[:2] for rule in rules) == sorted(key for key in every if every[key][1] >= minconf)
    for rule in rules:
        support, confidence = every[rule[:2]]
        assert rule[2:] == pytest.approx((support, confidence, confidence * len(data) / frequent[rule[1]]))
    confidences = [round(rule.confidence, 12) for rule in rules]
    assert confidences == sorted(confidences, reverse=True)


@pytest.mark.parametrize("seed", range(40))
def test_probabilistic_itemsets_agree_with_the_possible_worlds(seed, monkeypatch):
    monkeypatch.setattr(distribution, "_UNCOMPILED_STEPS", 10**9 * (seed % 2))
    chance, data, _, _ = case(seed, rows=3, items="abc")
    worlds, minsup = list(possible_worlds(data)), chance.choice([0.5, 1, 1.5, 2])
    chances = {}
    for itemset in (x for size in (1, 2, 3) for x in combinations(data.items, size)):
        mass = [sum(w.likelihood for w in worlds if w.support(itemset) == n) for n in range(len(data) + 1)]
        found = support_distribution(data, itemset)
        assert found + [0] * (len(mass) - len(found)) == mass
        chances[itemset] = sum(mass[ceil(minsup) :])
    minprob = chance.choice([value for value in chances.values() if value > 0.001] or [Fraction(1)])
    result = mine_probabilistic(data, minsup, minprob)
    right = {itemset: value for itemset, value in chances.items() if value >= minprob}
    assert dict(zip(listed(result), result.itemsets.probabilities, strict=True)) == pytest.approx(right)


@pytest.mark.parametrize("minprob", [0.001, 0.5, 0.99])
def test_the_shortcuts_for_many_transactions_lose_nothing(minprob):
    chance = random.Random(1)
    scales = dict(zip("abcde", (10, 9, 6, 4, 3), strict=True))
    data = read([{x: chance.randint(1, most) / 10 for x, most in scales.items()} for _ in range(120)])
    every = (x for size in (1, 2, 3) for x in combinations(data.items, size))
    chances = {x: sum(support_distribution(data, x)[12:]) for x in every}
    result = mine_probabilistic(data, 12, minprob, max_length=3)
    right = {itemset: value for itemset, value in chances.items() if value >= minprob}
    assert dict(zip(listed(result), result.itemsets.probabilities, strict=True)) == pytest.approx(right)


def test_a_chance_far_below_the_usual_cut_off_is_kept():
    result = mine_probabilistic([{"a": 0.1}] * 30, 30, "1e-31")
    assert result.itemsets.probabilities.tolist() == pytest.approx([1e-30], rel=1e-9, abs=0)


def test_the_running_example():
    data = read("example:thesis")
    result = mine(data, algorithm="tube-s")
    assert [len(select(result, data, only).itemsets) for only in ("closed", "maximal")] == [20, 8]
    assert select(result, data, "maximal").false_positives == 18
    rules = {rule[:2]: rule for rule in association_rules(result, data, "70%")}
    assert len(rules) == 9
    assert rules[("f",), ("e",)][3:] == pytest.approx((0.801297, 1.08577), rel=1e-5)
    assert [len(mine_probabilistic(data, None, p).itemsets) for p in (0.5, 0.7, 0.9)] == [26, 19, 12]
    rows = mine_probabilistic(data, 2, 0.5).to_dict()["itemsets"]
    chances = {"".join(row["items"]): round(row["probability"], 6) for row in rows}
    assert [chances[x] for x in ("bf", "ae", "cf")] == [0.710918, 0.689985, 0.622321]


def test_written_rules_keep_awkward_names():
    data = read([["=1+1", '5" nail', "50%_off"]])
    rules = association_rules(mine(data, 1), data, 1)
    assert json.loads("".join(write_rules(rules, "json")))["rules"] == rules.to_dict()["rules"]
    rows = list(csv.reader(io.StringIO("".join(write_rules(rules, "csv")))))
    assert len(rows) == 1 + len(rules.to_frame()) == 13
    assert not any(cell.startswith("=") for row in rows for cell in row)


def test_bad_choices_and_too_many_rules_are_refused():
    data = read([list("abcdefgh")])
    result = mine(data, 1)
    with pytest.raises(LimitError, match="more than 1,000 rules"):
        association_rules(result, data, 1, budget=1000)
    for bad in (0, 70, "120%", "high"):
        with pytest.raises(InputError, match="minconf must be above 0 and at most 1"):
            association_rules(result, data, bad)
    with pytest.raises(InputError, match="no item 'z'"):
        select(result, data, with_items=["z"])
    nothing = mine(data, 2)
    assert len(association_rules(nothing, data, 1)) == 0
    assert listed(select(nothing, data, "closed", ["a"], top=3)) == []


def test_certain_takes_quantities_as_it_does_for_mine(tmp_path):
    (tmp_path / "shop.csv").write_text("tea,milk\n2,0\n1,3\n")
    assert listed(mine_probabilistic(tmp_path / "shop.csv", 2, 0.9, certain=True)) == [("tea",)]
