import csv
import random
from dataclasses import replace
from statistics import median

import pytest

from ufpm_core import InputError, mine
from ufpm_core.algorithms import ALGORITHMS
from ufpm_core.analysis import FileGrid, Grid, Score, check_claims, run_experiments
from ufpm_core.analysis.claims import CLAIMS, RANKED
from ufpm_core.analysis.experiments import CONTENDERS, Setting, Trial
from ufpm_core.analysis.figures import FIGURES, FULL_SIZES, IN_BRIEF, RANKING, find_figure
from ufpm_core.generate import DISTRIBUTIONS, Uniform, generate, with_probabilities
from ufpm_core.model.threshold import Minsup
from walkthroughs.compare.claims import claims_table
from walkthroughs.compare.reports import figure_title, report_of, reproduce

COUNTS = ("candidates", "false_positives", "tree_nodes", "total_nodes", "values_stored")
EXCEPTION = "agrees as a stated exception"


def trial(code, counts=(0, 0, 0), times=((), (), ()), items=100, length=12, size=10**6, keys=CONTENDERS):
    def score(key, count, own):
        if count is None:
            return Score(ALGORITHMS[key], "over budget")
        seconds = median(own) if own else 1
        return Score(ALGORITHMS[key], false_positives=count, total_nodes=count, seconds=seconds, times=own)

    scores = map(score, keys, counts, times)
    return Trial(Setting(items, length, code, size, Minsup.parse(1)), dict(zip(keys, scores, strict=True)))


def verdict(words, *trials):
    found = [finding.verdict for finding in check_claims(trials) if words in finding.claim.words]
    assert len(found) <= 1
    return found[0] if found else None


def test_the_runs_file_has_the_engines_counts():
    figure = replace(FIGURES["5.21"], distributions=(2, 14))
    trials = run_experiments(Grid((300, 600), (100,), (5,), figure.distributions, "0.1%"))
    lines = list(
        csv.DictReader(report_of(figure, [trials], False, 1).numbers["figure-5.21-runs"].splitlines())
    )
    assert len(lines) == 12
    for line in lines:
        database = generate(int(line["transactions"]), 100, 5, int(line["distribution"]))
        result = mine(database, "0.1%", line["algorithm"])
        assert [int(line[name]) for name in COUNTS] == [getattr(result, name) for name in COUNTS]
        for size, false in result.false_positives_by_size.items():
            assert int(line.get(f"false_positives_of_size_{size}", 0)) == false


def test_a_file_gets_each_distribution_and_each_run_is_repeated():
    data, ranges = generate(200, 12, 5), (4, Uniform(0.5, 0.6))
    trials = run_experiments(FileGrid(data, (2, "3%"), ranges), ["puf", "blimp", "uapriori"], repeats=3)
    assert len(trials) == 4
    for setting, scores in trials:
        result = mine(with_probabilities(data, setting.distribution), setting.minsup, "blimp")
        assert scores["blimp"].candidates == result.candidates
        assert (len(scores["puf"].times), scores["puf"].seconds) == (3, median(scores["puf"].times))
        assert (scores["uapriori"].status, scores["uapriori"].times) == ("small data only", ())


def test_experiments_can_be_cancelled():
    def cancel(phase, done):
        if done > 0.2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_experiments(Grid((300, 600), minsup="5%"), progress=cancel)


def test_a_shape_that_the_thesis_lacks_needs_a_minsup():
    with pytest.raises(InputError, match="Give one"):
        Grid(items=(50,)).settings()


def test_the_default_run_disagrees_with_no_count_of_the_thesis():
    trials = [trial for grid in IN_BRIEF.grids() for trial in run_experiments(grid)]
    findings = check_claims(trials, ["total_nodes", "false_positives"])
    against_cuf_star = {finding.verdict for finding in findings if "CUF*" in finding.claim.words}
    assert against_cuf_star == {"agrees", EXCEPTION}
    assert "disagrees" not in {finding.verdict for finding in findings}
    excepted = {contest.setting for finding in findings for contest in finding.having(EXCEPTION)}
    assert {(setting.items, setting.length) for setting in excepted} == {(100, 5)}
    assert {finding.verdict for finding in check_claims(trials, ["seconds"])} == {"inconclusive"}


@pytest.mark.parametrize(
    ("words", "found", "expected"),
    [
        ("Tube-P makes no more nodes than CUF*", trial(2, (100, 90, 101)), "agrees"),
        ("Tube-P makes no more nodes than CUF*", trial(2, (100, 90, 110)), "disagrees"),
        ("Tube-P makes no more nodes than CUF*", trial(2, (100, 90, 110), length=5), EXCEPTION),
        ("Tube-P makes no more nodes than CUF*", trial(2, (100, 90, 110), items=1000, length=5), "disagrees"),
        ("Tube-P makes no more nodes than CUF*", trial(2, (None, 90, 110)), "inconclusive"),
        ("Tube-P makes no more false positives than CUF*", trial(11, (100, 90, 110), length=5), EXCEPTION),
        ("Tube-P makes no more false positives than CUF*", trial(14, (100, 90, 110), length=5), "disagrees"),
        ("Tube-P makes no more false positives than CUF*", trial(2, (100, 90, 110), length=25), "disagrees"),
        # By mean, 15 and 9 would be high and neither, and 6 low. By rank they are high, high and neither.
        ("higher ranks, Tube-P makes no more nodes", trial(9, (100, 90, 80)), "agrees"),
        ("lower ranks, Tube-S makes no more nodes", trial(6, (100, 90, 80)), None),
        ("lower ranks, Tube-S makes no more nodes", trial(8, (100, 90, 80)), "disagrees"),
        ("lower ranks, Tube-S makes no more nodes", trial(8, (100, 90, 80), size=10_000), "inconclusive"),
    ],
)
def test_a_claim_keeps_its_conditions(words, found, expected):
    assert verdict(words, found) == expected


def test_a_failure_on_few_transactions_is_outweighed_only_by_many():
    claim, failure = "lower ranks, Tube-S makes no more nodes", trial(8, (100, 90, 80), size=10_000)
    for size, expected in ((10_000, "inconclusive"), (500_000, "agrees")):
        assert (
            verdict(claim, failure, *(trial(code, (100, 80, 90), size=size) for code in (1, 2))) == expected
        )


@pytest.mark.parametrize(
    ("cuf_star", "tube_s", "expected"),
    [
        ((2, 2.1, 2), (1, 1.1, 1), "agrees"),
        ((2, 2, 2.01), (2.1, 2.1, 2.11), "agrees"),
        ((1, 1.1, 1), (2, 2.1, 2), "disagrees"),
        ((1, 1, 2.5), (2, 2.1, 2), "inconclusive"),
        ((1,), (2,), "inconclusive"),
        ((0.0052,) * 3, (0.0134,) * 3, "inconclusive"),
    ],
)
def test_a_time_decides_only_beyond_its_noise(cuf_star, tube_s, expected):
    assert verdict("Tube-S matches or beats CUF*", trial(9, times=(cuf_star, tube_s, tube_s))) == expected


def test_noise_alone_never_disagrees():
    chance = random.Random(1)

    def times():
        return tuple(chance.lognormvariate(0, 0.08) for _ in range(3))

    for _ in range(20):
        trials = [trial(code, times=(times(), times(), times()), items=1000) for code in DISTRIBUTIONS]
        assert "disagrees" not in {finding.verdict for finding in check_claims(trials)}


def test_the_table_cites_the_section_and_shows_the_worst_case():
    trials = [trial(2, (100, 90, 110)), trial(5, (100, 90, 300)), trial(9, (100, 90, 50))]
    table = claims_table(check_claims(trials, ["total_nodes"]), "")
    [(_, section, outcome, found)] = [
        row for row in table.rows if "Tube-P makes no more nodes than CUF*" in row
    ]
    assert (section, outcome) == ("5.2.5, point 2", "✗ disagrees")
    assert found.startswith(
        "Holds on 1 of 3 data sets. Fails on 2: at worst 300 for Tube-P against 100 for CUF*"
    )
    assert all(claim.section and all(proviso.section for proviso in claim.provisos) for claim in CLAIMS)


@pytest.mark.parametrize(("blimp", "expected"), [(5, "agrees"), (59, "inconclusive")])
def test_the_blimp_papers_one_percent(blimp, expected):
    setting, scores = trial(Uniform(0.5, 0.6), (2544, blimp), length=23, keys=("puf", "blimp"))
    found = Trial(setting._replace(source="mushroom.dat"), scores)
    assert verdict("under 1%", found) == expected
    assert verdict("BLIMP makes no more false positives", found) == "agrees"


@pytest.mark.parametrize(
    ("key", "title", "minsups"),
    [
        ("5.2", "run time; 100 items, length 5", ["0.001%"]),
        ("5.7", "run time; 100 items, length 12", ["0.05%"]),
        ("5.13", "run time; 100 and 1,000 items, length 25", ["1.1%", "0.0275%"]),
        ("5.18", "run time; your data for mushroom", None),
        ("5.25", "total nodes; 10,000 items, length 5", ["0.001%"]),
        ("5.26", "total nodes; 100 and 1,000 items, length 12", ["0.05%", "0.008%"]),
        ("5.29", "total nodes; 10,000 items, length 25", ["0.0001%"]),
        ("5.32", "total nodes; your data for retail", None),
        ("5.38", "false positives by size; 100 items, length 12", ["0.05%"]),
        ("5.47", "false positives by size; 10,000 items, length 25", ["0.0001%"]),
        ("5.52", "false positives by size; your data for retail", None),
    ],
)
def test_the_figures_are_the_thesis(key, title, minsups):
    figure = find_figure(f"Figure {key}")
    assert figure_title(figure) == f"Figure {key}: {title}"
    for grid, minsup in zip(figure.grids(full=True), minsups, strict=True) if minsups else ():
        assert {(str(setting.minsup), setting.distribution) for setting in grid.settings()} == {
            (minsup, code) for code in range(1, 16)
        }
        assert grid.sizes == (FULL_SIZES[-1:] if "false" in title else FULL_SIZES)


def test_at_the_reduced_size_more_transactions_are_more_work():
    [grid] = replace(RANKING, distributions=RANKED[-1:]).grids()
    nodes = [scores["tube-s"].total_nodes for _, scores in run_experiments(grid, ["tube-s"])]
    assert nodes[0] < nodes[1] < nodes[2]


def test_a_reduced_file_keeps_minsup_as_a_share():
    data = generate(40_000, 20, 2)
    [reduced], [whole] = (FIGURES["5.50"].grids(full, 800, data) for full in (False, True))
    assert [(s.transactions, s.minsup.amount) for s in (reduced.settings()[0], whole.settings()[0])] == [
        (10_000, 200),
        (40_000, 800),
    ]
    assert list(reduced.data.rows(50)) == list(data.rows(50))


def test_table_5_1_ranks_the_running_example():
    rows = reproduce(FIGURES["table-5.1"]).tables["table-5.1"].rows
    assert [row[5] for row in rows[:7]] == ["20", "20", "36", "38", "41", "43", "47"]
    assert [row[3] for row in rows[2:7]] == [row[4] for row in rows[2:7]]


def test_table_5_2_gives_a_range_of_ranks_where_times_cannot_tell():
    def timed(rank, code):
        seconds = 1 if rank <= 3 else rank
        return trial(code, (rank,) * 3, [(seconds,) * 3] * 3, items=10_000, length=5)

    trials = [timed(rank, code) for rank, code in enumerate(RANKED, 1)]
    rows = report_of(RANKING, [trials], True, 1).tables["table-5.2"].rows
    assert rows[0] == ("μ 1, σ² 0.03", "13", "15", "15.00 s", "15", "15", "15")
    assert [row[4] for row in rows[-4:]] == ["4", *["1 to 3"] * 3]


@pytest.mark.parametrize("code", DISTRIBUTIONS)
def test_figure_5_1_is_the_density_of_what_is_generated(code):
    values = generate(4000, distribution=code, decimals=6).probabilities
    area = sum(DISTRIBUTIONS[code].density((step + 0.5) / 1000) for step in range(300, 700)) / 1000
    assert ((values > 0.3) & (values < 0.7)).mean() == pytest.approx(area, abs=0.01)
