"""Closed and maximal itemsets, the filters, the suggested minsup and the sample."""

import numpy as np
import pytest

from tests.oracle import brute_force, random_case
from ufpm_core import Database, mine, read
from ufpm_core.analysis.survey import sample, suggest_minsup, summarise
from ufpm_core.generate import generate
from ufpm_core.patterns.closed_maximal import classify, holding, matching


@pytest.mark.parametrize("engine", ["reference", "fast"])
def test_closed_and_maximal_agree_with_their_definitions(engine):
    not_closed = 0
    for seed in range(60):
        rows, minsup = random_case(seed, scale=[1, 2, 10][seed % 3])
        frequent, itemsets = brute_force(rows, minsup), mine(rows, minsup, engine=engine).itemsets
        for (items, _), closed, maximal in zip(itemsets, *classify(itemsets), strict=True):
            above = [support for other, support in frequent.items() if other > set(items)]
            assert (closed, maximal) == (frequent[frozenset(items)] not in above, not above)
            not_closed += not closed
    assert not_closed > 100


def test_filters():
    itemsets = mine([{"Green tea": 1, "teacup": 1, "milk": 1}], 1).itemsets

    def chosen(mask):
        return {"+".join(items) for items, _ in itemsets.take(np.flatnonzero(mask))}

    assert chosen(holding(itemsets, ["milk", "teacup"])) == {"milk+teacup", "Green tea+milk+teacup"}
    assert chosen(matching(itemsets, "{GREEN, cup}")) == {"Green tea+teacup", "Green tea+milk+teacup"}
    assert chosen(holding(itemsets, ["tea"])) == set()
    assert matching(itemsets, " ").all()


@pytest.mark.parametrize(
    "shape", [(20_000, 500, 8, 9), (3000, 30, 25, 13), (3000, 30, 25, 1), (2000, 20, 15, (1, 0))]
)
def test_the_suggested_minsup_gives_about_a_thousand_longer_itemsets(shape):
    data = generate(*shape)
    assert 1000 <= (mine(data, suggest_minsup(data)).itemsets.sizes > 1).sum() < 1300


@pytest.mark.parametrize(
    ("rows", "itemsets"),
    [([{}], 0), ([{"a": 0.5}, {"b": 0.25}], 2), ([dict.fromkeys(map(str, range(40)), 1)], 0)],
    ids=["no items", "no pairs", "all or nothing"],
)
def test_odd_data_gets_a_minsup_that_can_be_mined(rows, itemsets):
    data = Database.from_rows(rows)
    result = mine(data, suggest_minsup(data), engine="fast")
    assert len(result.itemsets) == len(classify(result.itemsets).closed) == itemsets
    assert len(sample(data)) == summarise(data).transactions == len(rows)


def test_a_sample_is_cut_from_real_transactions():
    data = generate(2000, 50, 10)
    part = sample(data)
    cut = [{item: p for item, p in row.items() if item in part.items} for row in data.rows()]
    assert (len(part), len(part.items)) == (10, 6)
    assert all(len(row) >= 3 and row in cut for row in part.rows())
    assert len(sample(read("example:thesis"))) == 10
