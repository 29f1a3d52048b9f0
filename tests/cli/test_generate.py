import math
from statistics import NormalDist

import pytest

from ufpm_cli.main import main
from ufpm_core import read
from ufpm_core.analysis.survey import summarise
from ufpm_core.formats import DATA_FORMATS
from ufpm_core.generate import DISTRIBUTIONS, generate

# Items, length, and the mean length and density of a million transactions in thesis Table A.2.
TABLE_A2 = [
    (10_000, 5, 5.498138, 0.00054981),
    (10_000, 25, 25.468359, 0.00254684),
    (1000, 12, 12.424088, 0.01242409),
    (100, 5, 5.371590, 0.05371590),
    (100, 12, 11.777158, 0.11777158),
    (100, 25, 22.511428, 0.22511428),
]


@pytest.fixture
def ufpm(capfd):
    return lambda *words: (main(["generate", *map(str, words)]), *capfd.readouterr())


@pytest.mark.parametrize(("items", "length", "mean_length", "density"), TABLE_A2)
def test_lengths_and_densities_agree_with_the_thesis(items, length, mean_length, density):
    summary = summarise(generate(40_000, items, length))
    assert (summary.mean_length, summary.density) == pytest.approx((mean_length, density), rel=0.004)
    assert summary.longest <= 2 * length


def test_the_codes_are_those_of_table_a1():
    assert len(DISTRIBUTIONS) == 15
    assert [DISTRIBUTIONS[code] for code in (1, 8, 15)] == [(0, 0.03**0.5), (0.5, 0.1**0.5), (1, 1)]


@pytest.mark.parametrize(("mean", "deviation"), [*DISTRIBUTIONS.values(), (0.9, 0.01), (0, 0.5), (0.2, 1e6)])
def test_probabilities_follow_the_truncated_normal(mean, deviation):
    values, cdf = (
        generate(3000, distribution=(mean, deviation)).probabilities,
        NormalDist(mean, deviation).cdf,
    )
    assert 0 < values.min() <= values.max() <= 1
    for point in (0.105, 0.505, 0.895):
        assert (values < point).mean() == pytest.approx((cdf(point) - cdf(0)) / (cdf(1) - cdf(0)), abs=0.01)


def test_extreme_deviations():
    assert generate(50, distribution=(1, 0)).is_certain
    assert set(generate(50, distribution=(0, 0)).probabilities) == {0.01}
    assert generate(2000, distribution=(0, math.inf)).probabilities.mean() == pytest.approx(0.5, abs=0.01)


def test_a_seed_gives_the_same_data_in_every_release(ufpm):
    status, out, err = ufpm("--transactions", 2, "--items", 9, "--length", 3, "--seed", 7)
    assert (status, out) == (0, "1:0.06 5:0.97 7:0.5 9:0.72\n2:0.09 4:0.46 6:0.37\n")
    assert err.startswith("Wrote 2 transactions")
    assert ufpm("--transactions", 2, "--items", 9, "--length", 3, "--seed", 8)[1] != out


def test_a_smaller_size_gives_the_first_rows_of_a_larger():
    assert list(generate(300, 50, 6).rows()) == list(generate(5000, 50, 6).rows(300))


@pytest.mark.parametrize("format", DATA_FORMATS)
def test_the_file_reads_back(ufpm, tmp_path, format):
    options = ("--transactions", 50, "--items", 8, "--mean", 0.8, "--deviation", 0.1, "--decimals", 4)
    assert ufpm(*options, "--format", format, "-o", tmp_path / "data")[0] == 0
    assert list(read(tmp_path / "data").rows()) == list(generate(50, 8, 8, (0.8, 0.1), decimals=4).rows())


def test_a_fimi_file_keeps_its_transactions(ufpm, tmp_path):
    (tmp_path / "in.dat").write_text("1 2 3\n2 5\n1 5 7 9\n")
    assert ufpm("--from", tmp_path / "in.dat", "--distribution", 4, "-o", tmp_path / "out")[0] == 0
    data = read(tmp_path / "out")
    assert [" ".join(row) for row in data.rows()] == ["1 2 3", "2 5", "1 5 7 9"]
    assert not data.is_certain


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("--transactions 0", "number of transactions"),
        ("--transactions 999999999", "at most 5,000,000 transactions"),
        ("--items 5000000", "At most 1,000,000 items"),
        ("--items 5 --length 6", "length"),
        ("--length nan", "length"),
        ("--distribution 16", "1 to 15"),
        ("--distribution 3 --mean 0.5", "either"),
        ("--distribution 3 --range 0.5-0.6", "either"),
        ("--range 0.6-0.5", "run upward"),
        ("--range 50-60", "within 0 to 1"),
        ("--range high", "Write a range as"),
        ("--range 0.555-0.6", "more decimals"),
        ("--mean 50", "between 0 and 1"),
        ("--deviation nan", "deviation"),
        ("--seed -1", "seed"),
        ("--decimals 0", "decimals"),
        ("--from example:thesis --items 5", "Leave out --items"),
    ],
)
def test_bad_settings_get_a_message_and_no_file(ufpm, tmp_path, words, named):
    status, _, err = ufpm(*words.split(), "-o", tmp_path / "out")
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert named in err


def test_what_was_dropped_from_a_file_is_said(ufpm, tmp_path):
    (tmp_path / "baskets.csv").write_text("tea,tea,milk\ntea,milk\n")
    status, _, err = ufpm("--from", tmp_path / "baskets.csv")
    assert status == 0
    assert err.startswith("Read 2 transactions and 2 items")
    assert "Note:" in err


@pytest.mark.parametrize("spelling", ["0.5-0.6", "50%-60%"])
def test_a_range_is_filled_evenly(ufpm, tmp_path, spelling):
    assert ufpm("--transactions", 2000, "--range", spelling, "--decimals", 4, "-o", tmp_path / "out")[0] == 0
    values = read(tmp_path / "out").probabilities
    assert 0.5 <= values.min() < 0.501
    assert 0.599 < values.max() <= 0.6
    assert [(values < end).mean() for end in (0.51, 0.55, 0.58)] == pytest.approx([0.1, 0.5, 0.8], abs=0.01)
