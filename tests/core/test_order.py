"""An order of one's own, and the textbooks' tables that come with one."""

import random

import pytest

from tests.fast.test_agreement import assert_engines_agree
from tests.oracle import AWKWARD_NAMES, all_supports, as_supports, brute_force, random_case
from ufpm_core import InputError, mine, read, record
from ufpm_core.model.order import listed_items, parse_order
from ufpm_core.reference import events


def global_order(*arguments, **options):
    return next(event.order for event in record(*arguments, **options) if hasattr(event, "order"))


@pytest.mark.parametrize("algorithm", ["uf", "puf", "tube-p"])
def test_listed_items_come_first_in_both_engines_and_the_rest_follow_by_support(algorithm):
    for seed in range(25):
        rows, minsup = random_case(seed)
        items, supports = read(rows).items, all_supports(rows)
        listed = random.Random(seed).sample(items, 1 + seed % len(items))
        rest = sorted(set(items) - set(listed), key=lambda item: (-supports[frozenset(item)], item))
        expected = tuple(item for item in (*listed, *rest) if supports[frozenset(item)] >= minsup)
        assert global_order(rows, minsup, algorithm, listed) == expected
        result = assert_engines_agree(rows, minsup, algorithm, ",".join(listed))
        assert set(as_supports(result)) == set(brute_force(rows, minsup))


def test_any_name_can_be_listed():
    names = [*AWKWARD_NAMES, "nails, 5 cm", '"', "name", "support"]
    database = read([dict.fromkeys(names, 1)])
    for listed in (names, *([name] for name in names)):
        spelt = parse_order(listed, database)
        assert listed_items(spelt) == tuple(listed)
        assert parse_order(spelt, database) == spelt


@pytest.mark.parametrize(
    ("order", "complaint"),
    [("suport", "no item 'suport'"), ("a,b,a", "more than once"), ("", "name or support"), ([], "list")],
)
def test_a_bad_order_is_refused(order, complaint):
    with pytest.raises(InputError, match=complaint):
        mine("example:thesis", order=order)


@pytest.mark.parametrize(
    ("example", "order", "nodes", "itemsets", "item", "base"),
    [
        ("han", "f c a b m p", 11, 18, "p", [("f c a m", 2), ("c b", 1)]),
        ("all-electronics", "I2 I1 I3 I4 I5", 10, 13, "I5", [("I2 I1", 1), ("I2 I1 I3", 1)]),
    ],
)
def test_the_textbooks_tables(example, order, nodes, itemsets, item, base):
    data = f"example:{example}"
    assert global_order(data) == tuple(order.split())
    assert global_order(data, order="name") == tuple(sorted(order.split()))
    for engine in ("reference", "fast"):
        result = mine(data, algorithm="fp-growth", engine=engine)
        assert (result.tree_nodes, len(result.itemsets)) == (nodes, itemsets)
    assert base == [
        (" ".join(node.item for node in event.ancestors), event.node.transactions)
        for event in record(data, algorithm="fp-growth")
        if isinstance(event, events.PathFound) and event.suffix == (item,)
    ]
