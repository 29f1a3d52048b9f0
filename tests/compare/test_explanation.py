from fractions import Fraction
from itertools import combinations

import pytest

from tests.oracle import AWKWARD_NAMES, all_supports, random_case
from ufpm_core import InputError, mine, read, record
from ufpm_core.algorithms import TAUGHT
from ufpm_core.analysis import branch, explain
from ufpm_core.analysis.itemsets import find_itemset, spell_itemset
from ufpm_core.analysis.survey import suggest_itemset
from ufpm_core.analysis.threshold_checks import judgement
from ufpm_core.generate import generate

UNCERTAIN = [key for key in TAUGHT if key != "fp-growth"]


def accounts(data, itemset, **options):
    return {account.algorithm.key: account for account in explain(data, itemset, **options).accounts}


def fractions(text):
    return [Fraction(word) for word in text.split()]


def test_examples_4_1_and_4_3_by_transaction():
    long, short = accounts("example:thesis", "b,c,d,e"), accounts("example:thesis", "b,d,f")
    first = [
        found[key].by_transaction.shares[0].value
        for found in (long, short)
        for key in ("puf", "tube-s", "tube-p")
    ]
    assert first == fractions("0.2684 0.04962716 0.0050996 0.2867 0.126148 0.108946")


def test_examples_4_2_and_4_4_by_path():
    support = explain("example:thesis", "b,c,d,e").support
    terms = "0.0049837 0.20522808 0.19278 0.07894656 0.54773376 0.45318528 0.1223236 0.09573606"
    assert [share.value for share in support.shares] == fractions(terms)
    assert support.total == Fraction("1.70091704")
    found = accounts("example:thesis", "b,c,d,e")
    tube_s, tube_p = found["tube-s"].by_path, found["tube-p"].by_path
    assert [share.transactions for share in tube_s.shares] == [(0, 1, 2, 7), (4, 6, 8, 9)]
    assert [list(s.numbers) for s in tube_s.shares] == [
        fractions("2.147 .81 .81"),
        fractions("2.495 .82 .82"),
    ]
    assert [list(s.numbers) for s in tube_p.shares] == [fractions("2.147 .94 .7"), fractions("2.495 .71 .98")]
    assert [found["puf"].by_path.total, tube_s.total, tube_p.total] == fractions("4.642 3.0862847 3.148747")
    assert found["tube-p"].bound == Fraction("3.7138374")


def test_example_5_1():
    found = accounts("example:example-5.1", "a,b,c,d")
    verdicts = [(found[key].bound, found[key].fate) for key in ("cuf-star", "tube-s", "tube-p")]
    assert verdicts == list(zip(fractions("0.2304 0.3072 0.3072"), ("pruned", "kept", "kept"), strict=True))


def test_the_formulas_alone_would_give_fewer_candidates():
    itemsets = [items for size in range(2, 7) for items in combinations("abcdef", size)]
    found = [accounts("example:thesis", items, algorithms=["tube-s", "tube-p"]) for items in itemsets]
    assert [6 + sum(both[key].by_path.total >= 2 for both in found) for key in found[0]] == [36, 33]
    assert [6 + sum(both[key].is_candidate for both in found) for key in found[0]] == [38, 36]


@pytest.mark.parametrize("seed", range(14))
def test_every_bound_and_verdict_is_the_engines(seed):
    rows, minsup = random_case(seed)
    database, supports, order = read(rows), all_supports(rows), ("name", "support")[seed % 2]
    runs = {key: list(record(database, minsup, key, order)) for key in UNCERTAIN}
    sums = {
        key: {frozenset(j.itemset): j.value for j in map(judgement, run) if j} for key, run in runs.items()
    }
    candidates = {key: {frozenset(v.itemset) for v in run[-1].verdicts} for key, run in runs.items()}
    itemsets = [items for size in range(1, 6) for items in combinations(database.items, size)]
    for items in itemsets[:: len(itemsets) // 16 + 1]:
        explanation = explain(database, items, minsup, UNCERTAIN, order)
        support = supports.get(frozenset(items), 0)
        assert (explanation.support.total, explanation.frequent) == (support, support >= minsup)
        for key, account in zip(UNCERTAIN, explanation.accounts, strict=True):
            assert account.is_candidate == (frozenset(items) in candidates[key])
            assert account.bound == (sums[key].get(frozenset(items)) if len(items) > 1 else support)
            for stage in account.stages:
                assert len(stage.itemset) == 1 or stage.value == sums[key][frozenset(stage.itemset)]
            levels = [working.total for working in (account.by_transaction, account.by_path) if working]
            chain = [support, *levels, *([] if account.bound is None else [account.bound])]
            assert chain == (sorted(chain) if account.algorithm.has_bounds else [support] * len(chain))


@pytest.mark.parametrize("order", ["name", "support"])
def test_large_data_gets_the_fast_engines_bounds(order, monkeypatch):
    monkeypatch.setattr(branch, "MAX_PRECISE_ENTRIES", 0)
    monkeypatch.setattr(branch, "MAX_UNCOMPILED_ENTRIES", 0 if order == "name" else 10**9)
    database = generate(3000, items=25, length=7)
    for key in ("uf", "cuf-star", "tube-s", "tube-p"):
        listed = mine(database, 2, key, order, "fast", keep_candidates=True).candidate_list
        itemsets = list(listed.itemsets)
        for line in range(len(itemsets) - 1, 25, -len(itemsets) // 5):
            explanation = explain(database, itemsets[line].items, 2, [key], order, most_shares=2)
            assert explanation.accounts[0].bound == pytest.approx(listed.bounds[line])
            assert explanation.support.total == pytest.approx(itemsets[line].expected_support)
            assert len(explanation.support.shares) == min(2, explanation.support.terms)


def test_the_ways_in_which_an_itemset_is_never_generated():
    def fate(data, itemset, key, **options):
        account = accounts(data, itemset, algorithms=[key], **options)[key]
        assert account.bound is None
        return account.fate, "".join(account.decided_by)

    assert fate("example:thesis", "b,g", "puf") == ("dropped", "g")
    assert fate("example:thesis", "a,e,f", "puf") == ("pruned", "fa")
    assert fate("example:blimp", "a,g", "tube-p") == ("skipped", "g")
    apart = [{"a": 1, "c": 1}, {"b": 1, "c": 1}]
    assert fate(apart, "a,b,c", "cuf", minsup=1) == ("absent", "cba")
    assert fate(apart, "a,b,c", "ufp", minsup=1) == ("absent", "cba")
    assert fate(apart, "a,b,c", "uapriori", minsup=1) == ("pruned", "ab")
    assert fate([{"a": 1, "b": 1}, {"a": 1, "c": 1}], "a,b,c", "uapriori", minsup=1) == ("unjoined", "bc")


def test_an_algorithm_that_does_not_apply_is_marked():
    found = accounts("example:thesis", "b,c", algorithms=["fp-growth", "puf"])
    assert [account.status for account in found.values()] == ["certain data only", "ok"]
    assert accounts("example:table-2.1", "b,c", algorithms=["fp-growth"])["fp-growth"].bound == 3


@pytest.mark.parametrize("text", ["b,c", "{b, c}", " b c ", "b;c", "b,c,", "b,c,b", '"b","c"'])
def test_an_itemset_as_people_type_it(text):
    assert find_itemset(text, ("a", "b", "c")) == ("b", "c")


@pytest.mark.parametrize(
    ("text", "says"), [("b,z", "no item 'z'"), ("B", "Did you mean b"), ("{}", "Name an")]
)
def test_a_bad_itemset_is_named(text, says):
    with pytest.raises(InputError, match=says):
        find_itemset(text, ("a", "b"))


def test_awkward_names_read_back():
    names = (*AWKWARD_NAMES, "a,b", "whole milk", "{x}")
    assert find_itemset(spell_itemset(names), names) == names
    assert find_itemset("whole milk, root", names) == ("whole milk", "root")


def test_the_suggested_itemset_occurs():
    assert suggest_itemset(read("example:thesis")) == ("b", "c", "d", "e")
    assert suggest_itemset(read([{"a": 1}, {"b": 0.5, "c": 0.5}])) == ("a",)
