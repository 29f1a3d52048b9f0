import pytest

from tests.oracle import all_supports, random_case
from ufpm_core import Database, LimitError
from ufpm_core.examples import example
from ufpm_core.patterns.worlds import possible_worlds


@pytest.mark.parametrize("seed", range(15))
def test_weighted_supports_add_up_to_the_expected_support(seed):
    rows = [dict(list(row.items())[:3]) for row in random_case(seed)[0][:3]]
    worlds = list(possible_worlds(Database.from_rows(rows)))
    assert len({world.transactions for world in worlds}) == 2 ** sum(map(len, rows))
    assert sum(world.likelihood for world in worlds) == 1
    for itemset, support in all_supports(rows).items():
        assert sum(world.likelihood * world.support(itemset) for world in worlds) == support


def test_too_many_worlds_are_refused_at_once():
    with pytest.raises(LimitError, match="up to 16 probabilities; this data has 21"):
        possible_worlds(example("table-2.2"))
