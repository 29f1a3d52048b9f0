import csv
import json

import pytest

from ufpm_cli.main import main


@pytest.fixture
def ufpm(capsysbinary):
    def run(line):
        status = main(line.split())
        out, err = capsysbinary.readouterr()
        return status, out.decode(), err.decode()

    return run


def test_compare_prints_the_scoreboard(ufpm):
    status, out, _ = ufpm("compare example:thesis")
    rows = [line.split()[:7] for line in out.splitlines()]
    assert status == 0
    assert ["CUF", "47", "20", "27", "16", "73", "16"] in rows
    assert ["Tube-P", "36", "20", "16", "16", "58", "32"] in rows
    assert ["Tube-P", "3", "7", "5", "1"] in rows


def test_compare_as_json_is_a_list_of_what_mine_gives(ufpm):
    def timeless(found):
        return {name: value for name, value in found.items() if "seconds" not in name}

    refused, *listed = json.loads(ufpm("compare example:thesis --algorithms all --format json")[1])
    assert len(listed) == 10
    for found in listed:
        mined = json.loads(ufpm(f"mine example:thesis --algorithm {found['algorithm']} --format json")[1])
        assert timeless(found) == timeless(mined)
    assert refused.keys() >= mined.keys()
    assert (refused["algorithm"], refused["status"], refused["itemsets"]) == (
        "fp-growth",
        "certain data only",
        None,
    )


def test_an_algorithm_over_budget_is_marked(ufpm, tmp_path):
    path = tmp_path / "scores.csv"
    status, _, err = ufpm(
        f"compare example:thesis --algorithm cuf --algorithm tube-p --budget 40 --format csv -o {path}"
    )
    lines = list(csv.DictReader(path.read_text().splitlines()))
    assert status == 0
    assert [(line["status"], line["candidates"]) for line in lines] == [("over budget", ""), ("ok", "36")]
    assert "CUF would make more than 40 candidates" in err


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("compare example:thesis --budget 5", "more than 5 candidates"),
        ("compare example:thesis --algorithms tube", "no algorithm 'tube'"),
        ("explain example:thesis --itemset b,z", "no item 'z'"),
        ("explain example:thesis --itemset b --algorithms exact", "takes no bounds"),
    ],
)
def test_bad_input_gets_a_message(ufpm, line, says):
    status, out, err = ufpm(line)
    assert (status, out) == (2, "")
    assert says in err


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        (
            "example:thesis --itemset b,c,d,e",
            "0.0049837 0.04962716 0.0050996 1.70091704 4.642 3.0862847 3.148747",
        ),
        ("example:thesis --itemset b,d,f", "0.2867 0.126148 0.108946"),
        ("example:example-5.1 --itemset a,b,c,d", "0.2304 0.3072"),
    ],
)
def test_explain_prints_the_thesis_examples_to_every_digit(ufpm, line, printed):
    assert set(ufpm(f"explain {line}")[1].split()) >= set(printed.split())


def test_explain_tells_the_formula_from_the_recursion(ufpm):
    _, out, _ = ufpm("explain example:thesis --itemset a,b,e --algorithms tube-s,puf")
    assert out.count("The formula gives 1.99101") == out.count("The formula gives") == 1
    assert "The formula alone would have pruned it." in out
    found = json.loads(ufpm("explain example:thesis --itemset a,b,e --algorithms tube-s --format json")[1])
    [tube_s] = found["algorithms"]
    assert [tube_s["by_path"], tube_s["by_recursion"]] == pytest.approx([1.99101, 2.09709], abs=1e-5)


def test_a_cut_working_says_so(ufpm):
    _, out, _ = ufpm("explain example:thesis --itemset b,c,d,e --rows 3")
    assert "Only 3 of 8 transactions are listed. The sum is of them all." in out
