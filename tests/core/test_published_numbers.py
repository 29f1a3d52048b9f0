"""The numbers of the thesis and the BLIMP paper, with their errors mended."""

from fractions import Fraction

import pytest

from ufpm_core import InputError, mine, record
from ufpm_core.algorithms import ALGORITHMS
from ufpm_core.model.numbers import show
from ufpm_core.reference import events

TABLE_3_6 = (
    "a 2.93, b 5.4, c 5.71, d 6.28, e 7.38, f 3.7, ae 2.0938, bc 3.1738, bd 3.5662, be 4.0036, bf 2.1405, "
    "cd 3.8195, ce 4.3025, de 4.6706, df 2.2659, ef 2.9648, bcd 2.22522, bce 2.41792, bde 2.64708, "
    "cde 2.89891"
)


def listed(pairs):
    return ", ".join(f"{''.join(items)} {show(value)}" for items, value in pairs)


def of_kind(kind, algorithm, data="example:thesis"):
    return [event for event in record(data, algorithm=algorithm) if isinstance(event, kind)]


@pytest.mark.parametrize("order", ["name", "support"])
@pytest.mark.parametrize("algorithm", [key for key in ALGORITHMS if key != "fp-growth"])
def test_table_3_6(algorithm, order):
    assert listed(mine("example:thesis", algorithm=algorithm, order=order).itemsets) == TABLE_3_6


@pytest.mark.parametrize(
    ("algorithm", "by_size", "total_nodes", "by_support"),
    [
        ("cuf", [6, 14, 16, 9, 2], 73, (47, 12, 60)),
        ("cuf-star", [6, 14, 15, 5, 1], 66, (41, 12, 53)),
        ("puf", [6, 13, 14, 8, 2], 69, (35, 12, 45)),
        ("tube-s", [6, 13, 13, 5, 1], 62, (35, 12, 45)),
        ("tube-p", [6, 13, 11, 5, 1], 58, (35, 12, 45)),
        ("blimp", [6, 13, 11, 5, 1], 58, (35, 12, 45)),
    ],
)
def test_candidates_and_nodes(algorithm, by_size, total_nodes, by_support):
    result = mine("example:thesis", algorithm=algorithm)
    assert result.candidates_by_size == dict(enumerate(by_size, 1))
    assert (result.tree_nodes, result.total_nodes) == (16, total_nodes)
    assert result.false_positives == sum(by_size) - 20
    result = mine("example:thesis", algorithm=algorithm, order="support")
    assert (result.candidates, result.tree_nodes, result.total_nodes) == by_support


def test_uf_tree_size():
    sizes = [mine("example:thesis", algorithm="uf", order=order).tree_nodes for order in ("name", "support")]
    assert sizes == [51, 50]


def test_table_3_7_transaction_caps():
    caps = {event.transaction: show(event.change.cap) for event in of_kind(events.ItemInserted, "cuf")}
    assert " ".join(caps.values()) == "0.2867 0.5589 0.567 0.442 0.7476 0.5372 0.9408 0.8742 0.6241 0.5301"


@pytest.mark.parametrize(
    ("number", "caps", "m2"),
    [
        (1, "0.44 0.1672 0.022 0.1892 0.2684 0.2867", "0 0 0.38 0.38 0.43 0.44"),
        (2, "0.44 0.2992 0.4692 0.5589 0.4374 0.1863", "0 0 0.44 0.68 0.69 0.69"),
        (3, "0.26 0.182 0.35 0.476 0.567 0.2997", "0 0 0.26 0.5 0.68 0.7"),
        (4, "0.65 0.286 0.3705 0.442 0.3672", "0 0 0.44 0.57 0.65"),
        (5, "0.22 0.1056 0.4032 0.7476 0.7209", "0 0 0.22 0.48 0.84"),
        (6, "0.5 0.395 0.5293 0.5372", "0 0 0.5 0.67"),
        (7, "0.98 0.6958 0.8036 0.9408 0.9114", "0 0 0.71 0.82 0.96"),
        (8, "0.64 0.4096 0.6016 0.7614 0.8742", "0 0 0.64 0.64 0.81"),
        (9, "0.79 0.4424 0.6241 0.2765 0.0711", "0 0 0.56 0.79 0.79"),
        (10, "0.57 0.2394 0.2451 0.5301 0.2418", "0 0 0.42 0.43 0.57"),
    ],
)
def test_tables_3_8_and_4_1(number, caps, m2):
    changes = [e.change for e in of_kind(events.ItemInserted, "tube-s") if e.transaction == number - 1]
    assert " ".join(show(change.cap) for change in changes) == caps
    assert " ".join(show(change.factor) for change in changes) == m2


@pytest.mark.parametrize(
    ("algorithm", "header"),
    [
        ("cuf", "a 3.266, b 5.5714, c 6.1086, d 5.6666, e 6.1086, f 4.6972"),
        ("puf", "a 2.93, b 3.904, c 3.6915, d 4.5908, e 5.6212, f 3.0851"),
        ("tube-p", "a 2.93, b 3.904, c 3.6915, d 4.5908, e 5.6212, f 3.0851"),
    ],
)
def test_global_header_tables(algorithm, header):
    assert listed(of_kind(events.TreeBuilt, algorithm)[0].header) == header


@pytest.mark.parametrize(
    ("algorithm", "suffix", "header"),
    [
        ("uf", "ed", "a 1.16099, b 2.64708, c 2.89891"),
        ("cuf", "f", "a 1.8546, b 4.6972, c 4.6972, d 4.2552, e 4.6972"),
        ("tube-s", "f", "a 1.1399, b 3.0851, c 3.0851, d 2.7179, e 3.0851"),
        ("tube-s", "fe", "b 2.84786, c 2.84786, d 2.60918"),
        ("tube-s", "fed", "b 2.50482, c 2.50482"),
        ("tube-s", "fedc", "b 2.40462"),
        ("tube-p", "e", "a 3.1262, b 5.084, c 5.6212, d 5.1792"),
        ("tube-p", "ed", "a 1.74473, b 3.948, c 4.21402"),
    ],
)
def test_projected_header_tables(algorithm, suffix, header):
    judged = [event for event in of_kind(events.ItemJudged, algorithm) if event.suffix == tuple(suffix)]
    assert listed((event.item, event.bound) for event in judged) == header


def test_blimp_paper():
    kept = [event for event in of_kind(events.ItemJudged, "blimp", "example:blimp") if event.kept]
    assert listed(sorted((sorted((*event.suffix, event.item)), event.bound) for event in kept)) == (
        "abf 1.485, acf 1.485, ae 1.17, af 1.65, bc 1.21, be 1.17, bf 1.65, ce 1.17, cf 1.65"
    )
    result = mine("example:blimp", algorithm="blimp")
    assert listed(result.itemsets) == "a 2.7, b 1.5, c 1.5, e 1.7, f 2.3, g 1.1, ae 1.17, af 1.65"
    assert result.tree_nodes == 10


def test_table_3_2_with_its_two_corrections():
    counted = of_kind(events.CandidateCounted, "uapriori", "example:table-3.1")
    assert listed((event.itemset, event.support) for event in counted) == (
        "ab 1.4475, ac 0.8166, ad 1.1882, ae 0.7221, af 1.5209, bc 0.1825, bd 2.5489, be 1.2849, bf 0.8312, "
        "cd 0.265, ce 0.42, cf 0.8168, de 1.5911, df 0.8338, ef 0.6306, abd 0.739969, abe 0.503658, "
        "abf 0.40176, acf 0.640032, ade 0.209162, adf 0.208672, bde 0.637628, bdf 0.284048"
    )


def test_table_3_1_candidates():
    keys = ["uapriori", "cuf", "cuf-star", "puf", "tube-s", "tube-p"]
    results = [mine("example:table-3.1", algorithm=key) for key in keys]
    assert [result.candidates for result in results] == [29, 35, 28, 28, 24, 27]
    assert {len(result.itemsets) for result in results} == {18}


def test_ufp_with_one_value_a_cluster_still_has_false_positives():
    assert mine("example:thesis", algorithm="ufp", clusters=10).candidates == 28


@pytest.mark.parametrize(
    ("data", "algorithm", "itemset", "bound", "kept"),
    [
        ("example-5.1", "cuf-star", "dcba", "0.2304", False),
        ("example-5.1", "tube-s", "dcba", "0.3072", True),
        ("example-5.1", "tube-p", "dcba", "0.3072", True),
        ("section-5.1", "tube-s", "cba", "0.17", False),
        ("section-5.1", "tube-p", "cba", "0.765", True),
    ],
)
def test_no_bound_is_always_the_tightest(data, algorithm, itemset, bound, kept):
    judged = of_kind(events.ItemJudged, algorithm, f"example:{data}")
    [event] = [event for event in judged if (*event.suffix, event.item) == tuple(itemset)]
    assert (event.bound, event.kept) == (Fraction(bound), kept)


def test_fp_growth_wants_certain_data():
    with pytest.raises(InputError, match="certain"):
        mine("example:table-2.2", 3, "fp-growth")
    as_certain = mine("example:table-2.2", 3, "fp-growth", certain=True)
    assert list(as_certain.itemsets) == list(mine("example:table-2.1", algorithm="fp-growth").itemsets)
