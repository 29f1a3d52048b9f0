import csv
from fractions import Fraction

import pytest

from tests.oracle import all_supports, random_case
from ufpm_core import InputError, LimitError, mine, read
from ufpm_core.algorithms import TAUGHT
from ufpm_core.analysis import (
    candidate_matrix,
    compare,
    compare_orders,
    explain,
    spaced,
    sweep,
)
from ufpm_core.analysis.lattice import lattice
from ufpm_core.generate import generate
from walkthroughs.compare.matrix import MOST_ROWS, Excerpt, matrix_csv

COUNTS = ("candidates", "false_positives", "tree_nodes", "total_nodes", "values_stored")


def counts(found):
    return [getattr(found, name) for name in COUNTS]


@pytest.mark.parametrize("seed", range(6))
def test_each_count_is_the_engines(seed):
    rows, minsup = random_case(seed, scale=1 if seed < 2 else None)
    order = ("name", "support")[seed % 2]
    for key, score in zip(TAUGHT, compare(rows, minsup, TAUGHT, order), strict=True):
        if key == "fp-growth" and not read(rows).is_certain:
            assert (score.status, score.candidates) == ("certain data only", None)
            continue
        result = mine(rows, minsup, key, order, "reference")
        assert counts(score) == counts(result)
        assert (score.frequent, score.false_by_size) == (len(result.itemsets), result.false_positives_by_size)


def test_an_algorithm_over_budget_leaves_the_others():
    scores = compare("example:thesis", budget=40)
    assert [score.status for score in scores] == ["over budget"] * 3 + ["ok"] * 2
    assert [score.candidates for score in scores] == [None, None, None, 38, 36]


def test_large_data_runs_on_one_engine_and_marks_what_is_for_small_data():
    scores = compare(generate(3000, 30, 6), "5%", ["ufp", "uf", "tube-p"], budget=10_000)
    assert [(score.status, score.engine) for score in scores] == [
        ("small data only", None),
        *[("ok", "fast")] * 2,
    ]


@pytest.mark.parametrize("bad", [{"minsup": "x"}, {"order": "size"}, {"engine": "x"}, {"algorithms": []}])
def test_a_bad_setting_is_an_error_not_a_mark(bad):
    with pytest.raises(InputError):
        compare("example:thesis", **bad)


@pytest.mark.parametrize(
    ("seed", "engine"), [(seed, engine) for seed in (2, 5, 9) for engine in ("reference", "fast")]
)
def test_the_matrix_holds_each_engine_bound(seed, engine):
    rows, minsup = random_case(seed)
    keys, supports = ["uf", "cuf", "cuf-star", "tube-s", "tube-p"], all_supports(rows)
    matrix = candidate_matrix(rows, minsup, keys, engine=engine)
    everything = list(matrix.rows())
    for column, key in enumerate(keys):
        listed = mine(rows, minsup, key, engine="reference", keep_candidates=True).candidate_list
        kept = [row for row in everything if row.cells[column].standing in ("frequent", "false positive")]
        assert [row.itemset for row in kept] == [itemset.items for itemset in listed.itemsets]
        assert [row.cells[column].bound for row in kept] == pytest.approx(listed.bounds)
    for row in everything:
        support = supports.get(frozenset(row.itemset), 0)
        assert (row.support, row.frequent) == (pytest.approx(float(support)), support >= minsup)
    disputed = [row for row in everything if len({cell.standing for cell in row.cells}) > 1]
    assert list(matrix.rows("disagree")) == disputed
    assert matrix.count("false") == sum(not row.frequent for row in everything)


def test_a_cut_matrix_knows_its_full_size():
    database = generate(2000, 60, 6)
    matrix = candidate_matrix(database, 3, ["cuf", "tube-p"])
    excerpt, lines = Excerpt.of(matrix), list(csv.DictReader(matrix_csv(matrix, "all")))
    assert len(lines) == excerpt.counts["all"]
    false = sum(line["Tube-P standing"] == "false positive" for line in lines)
    assert false == mine(database, 3, "tube-p").false_positives
    assert (
        excerpt.counts["all"] == mine(database, 3, "cuf").candidates > len(excerpt.rows["all"]) == MOST_ROWS
    )


def test_the_lattice_agrees_with_the_explanations():
    graph = lattice(candidate_matrix("example:thesis", algorithms=["tube-s"]), "abefg").graph
    assert (len(graph), graph.number_of_edges()) == (31, 75)
    standings = set()
    for itemset, [cell] in graph.nodes(data="cells"):
        why = explain("example:thesis", itemset, algorithms=["tube-s"])
        [account] = why.accounts
        kept = "frequent" if why.frequent else "false positive"
        rejected = "never generated" if account.bound is None else "pruned"
        assert cell.standing == (kept if account.is_candidate else rejected)
        standings.add(cell.standing)
    assert len(standings) == 4
    with pytest.raises(LimitError):
        lattice(candidate_matrix("example:thesis"), "abcdefgh")


def test_a_sweep_is_the_engine_at_each_point():
    minsups = spaced(Fraction(1), Fraction(3), 7)
    points = sweep("example:thesis", minsups, ["puf", "tube-p"])
    assert list(points) == minsups
    for minsup, scores in points.items():
        assert list(map(counts, scores)) == [
            counts(mine("example:thesis", minsup, key)) for key in ("puf", "tube-p")
        ]


def test_a_sweep_marks_the_points_over_budget():
    points = sweep("example:thesis", [1, 2, "40%"], ["cuf", "tube-p"], budget=40)
    assert [[score.finished for score in scores] for scores in points.values()] == [[0, 0], [0, 1], [1, 1]]


def test_the_published_counts_in_both_orders():
    found = {
        order: [s.candidates for s in scores] for order, scores in compare_orders("example:thesis").items()
    }
    assert found == {"name": [47, 41, 43, 38, 36], "support": [47, 41, 35, 35, 35]}


@pytest.mark.parametrize("algorithm", ["uapriori", "uf", "ufp", "cufp", "cuf", "tube-p"])
def test_the_matrix_writes_each_cells_own_value(algorithm):
    excerpt = Excerpt.of(candidate_matrix("example:thesis", algorithms=[algorithm, "cuf"]))
    for row, texts in zip(excerpt.rows["all"], excerpt.table("all").rows, strict=True):
        if row.cells[0].bound is not None:
            assert float(texts[2].split()[-1]) == pytest.approx(row.cells[0].bound, rel=1e-5)


@pytest.mark.parametrize("order", [None, "support", "p,m,b"])
def test_an_order_of_ones_own_reaches_every_view(order):
    [score] = compare("example:han", None, ["uf"], order)
    assert counts(score) == counts(mine("example:han", None, "uf", order))
    why = explain("example:han", "c,f,m", algorithms=["uf"], order=order)
    expected = {None: "fcabmp", "support": "cfabmp", "p,m,b": "pmbcfa"}[order]
    assert "".join(why.frequent_items) == expected
    assert [why.labels[share.transactions[0]] for share in why.support.shares] == ["100", "200", "500"]
