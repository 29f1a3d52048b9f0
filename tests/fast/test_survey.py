"""The suggested minsup and the sample."""

import pytest

from ufpm_core import Database, mine, read
from ufpm_core.analysis.survey import sample, suggest_minsup, summarise
from ufpm_core.generate import generate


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
    assert len(result.itemsets) == itemsets
    assert len(sample(data)) == summarise(data).transactions == len(rows)


def test_a_sample_is_cut_from_real_transactions():
    data = generate(2000, 50, 10)
    part = sample(data)
    cut = [{item: p for item, p in row.items() if item in part.items} for row in data.rows()]
    assert (len(part), len(part.items)) == (10, 6)
    assert all(len(row) >= 3 and row in cut for row in part.rows())
    assert len(sample(read("example:thesis"))) == 10
