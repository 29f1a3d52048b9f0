import csv
import subprocess
import sys

import pytest

from ufpm_cli.main import main


@pytest.fixture
def ufpm(capfd):
    return lambda *words: (main(["experiment", *map(str, words)]), *capfd.readouterr())


@pytest.fixture
def baskets(tmp_path):
    rows = (" ".join(str(item) for item in range(1, 9) if (row * item) % 5) for row in range(1, 60))
    (tmp_path / "baskets.dat").write_text("\n".join(filter(None, rows)))
    return tmp_path / "baskets.dat"


def test_a_figure_is_written_with_its_numbers_and_says_that_it_is_reduced(ufpm, tmp_path):
    status, out, _ = ufpm("--figure", "5.33", "--minsup", "0.05%", "-o", tmp_path / "new")
    names = ("-claims-by-data-set.csv", "-claims.csv", "-runs.csv", ".pdf", ".svg")
    assert (status, sorted(path.name for path in (tmp_path / "new").iterdir())) == (
        0,
        [f"figure-5.33{name}" for name in names],
    )
    said = " ".join(out.split())
    assert "Reduced size" in said
    assert "minsup is 0.05% where the thesis has 0.001%" in said
    assert "5.2.6, point 3 ✓ agrees" in said
    assert "(reduced size)" in (tmp_path / "new" / "figure-5.33.svg").read_text(encoding="utf-8")


def test_a_file_stands_in_for_real_data_beside_an_unsound_rule(baskets, tmp_path):
    (tmp_path / "own.py").write_text(
        "from ufpm_core.rules import *\nLow = Rule(lambda p, a, b, c, d, e: (p * b, 0 * p), carry_cap)"
    )
    words = [baskets, "--figure", "blimp-3a", "--minsup", 3, "--bounds", tmp_path / "own.py", "-o", tmp_path]
    run = subprocess.run(
        [sys.executable, "-m", "ufpm_cli", "experiment", *map(str, words)], capture_output=True
    )
    assert run.returncode == 0, run.stderr
    runs = list(csv.DictReader((tmp_path / "blimp-3a-runs.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(line["data"], line["distribution"], line["name"]) for line in runs] == [
        ("baskets.dat", "0.5-0.6", name) for name in ("PUF", "BLIMP", "Low (unsound)")
    ]
    assert "Low (unsound)" in (tmp_path / "blimp-3a.svg").read_text(encoding="utf-8")


def test_the_list_has_every_figure(ufpm):
    keys = [line.split()[0] for line in ufpm("--list")[1].splitlines()]
    assert [key for key in keys if key[0] == "5"] == [f"5.{number}" for number in range(1, 53)]


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("--figure 5.53", "no figure '5.53'"),
        ("--figure 5.18", "needs a data file: mushroom"),
        ("DATA --figure 5.18", "Give a minsup"),
        ("DATA --figure 5.7", "reads no data"),
        ("--figure 5.7 --repeats 0", "1 to 20 times"),
        ("--figure 5.7 --budget 0", "budget"),
        ("--figure 5.7 --algorithms tube", "no algorithm 'tube'"),
        ("--figure 5.1 -o DATA", "Cannot make the folder"),
    ],
)
def test_bad_input_gets_a_message(ufpm, baskets, words, says):
    status, out, err = ufpm(*(baskets if word == "DATA" else word for word in words.split()))
    assert (status, out) == (2, "")
    assert says in err
