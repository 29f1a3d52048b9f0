"""Small inputs that other mining tools get wrong, for every algorithm and engine."""

import subprocess
import sys

import pytest

from tests.formats.test_spellings import lines
from ufpm_core import InputError, LimitError, mine
from ufpm_core.algorithms import ALGORITHMS
from ufpm_core.formats import nothing_frequent, read_content

FOUR = "a:0.9 b:0.5 / a:0.8 b:0.5 / a:0.6 / c:0.7"
LONG = "tid,item,p / 1,a,0.9 / 2,a,0.7 / 1,b,0.8"
SWAPPED = "b:0.8 a:0.6 / a:0.8 b:0.6"
RESPELT = "a:0.5 b:0.8 / a:0.50 b:0.80 / a:.5 b:.8"
THIRTY = " ".join(map(str, range(30)))
CASES = [
    ("a:0.7 b:0.7", "0.49", {"a": 0.7, "b": 0.7, "a b": 0.49}),
    ("a:0.1 / " * 10, "1", {"a": 1}),
    ("a:1 / " * 7 + "b:1 / " * 43, "14%", {"a": 7, "b": 43}),
    (FOUR, "0.5", {"a": 2.3, "b": 1, "c": 0.7, "a b": 0.85}),
    (FOUR, "50%", {"a": 2.3}),
    (FOUR, "1.0", {"a": 2.3, "b": 1}),
    (FOUR, "3", {}),
    ("a:0.6 b:0.5 / " * 2, "1", {"a": 1.2, "b": 1}),
    ("a:0.9 / " * 3, "2", {"a": 2.7}),
    ("a:0.1 b:0.9 c:0.9 / " * 2 + "a:1 / " * 2, "1.5", {"a": 2.2, "b": 1.8, "c": 1.8, "b c": 1.62}),
    (SWAPPED, "0.9", {"a": 1.4, "b": 1.4, "a b": 0.96}),
    (RESPELT, "1.2", {"a": 1.5, "b": 2.4, "a b": 1.2}),
    ("a,a,b / b", "2", {"b": 2}),
    ("a:0,5 b:0,4", "0.4", {"a": 0.5, "b": 0.4}),
    ("a:0 b:0.5", "0.5", {"b": 0.5}),
    ("tea,NA,, / tea,,, / NA,,,", "2", {"tea": 2, "NA": 2}),
    (",a,b / 0,True,True / 1,True,False / 2,False,True", "1", {"a": 2, "b": 2, "a b": 1}),
    (LONG, "0.7", {"a": 1.6, "b": 0.8, "a b": 0.72}),
    ("a\tb:0.9\t0.8 /  / a:0.7", "35%", {"a": 1.6, "b": 0.8, "a b": 0.72}),
]
RUNS = [
    (key, engine)
    for key, algorithm in ALGORITHMS.items()
    for engine in ("auto", "reference", "fast")
    if engine != "fast" or algorithm.family.compiled
]


def data(text):
    return read_content(lines(text)).database


@pytest.mark.parametrize(("algorithm", "engine"), RUNS)
def test_right_results(algorithm, engine):
    for text, minsup, expected in CASES:
        if ALGORITHMS[algorithm].needs_certain_data and not data(text).is_certain:
            with pytest.raises(InputError, match="certain data"):
                mine(data(text), minsup, algorithm, engine=engine)
            continue
        for order in ("name", "support"):
            result = mine(data(text), minsup, algorithm, order, engine)
            assert {" ".join(items): value for items, value in result.itemsets} == pytest.approx(expected), (
                text
            )


@pytest.mark.parametrize(("algorithm", "engine"), RUNS)
def test_thirty_certain_items_are_refused_unless_the_length_is_limited(algorithm, engine):
    with pytest.raises(LimitError, match="max_length"):
        mine(data(THIRTY), 1, algorithm, engine=engine, budget=100_000)
    assert len(mine(data(THIRTY), 1, algorithm, engine=engine, max_length=2).itemsets) == 465


@pytest.mark.parametrize("engine", ["reference", "fast"])
def test_equal_paths_share_their_nodes(engine):
    assert mine(data(SWAPPED), 0.9, "puf", "support", engine).tree_nodes == 2
    assert mine(data(RESPELT), 1.2, "uf", engine=engine).tree_nodes == 2


def test_tied_items_keep_their_order_under_any_hash_seed(monkeypatch):
    script = (
        "from ufpm_core import record; from ufpm_core.formats import read_content;"
        f"print(list(record(read_content({lines(SWAPPED)!r}).database, 0.9, 'puf', 'support')))"
    )
    records = set()
    for seed in "123":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        records.add(subprocess.check_output([sys.executable, "-c", script]))
    assert len(records) == 1


def test_an_empty_result_names_the_best_item():
    assert "The best item, a, reaches 2.3" in nothing_frequent(mine(data(FOUR), 3))
