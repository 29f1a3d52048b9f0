"""The other patterns, and bounds of one's own, through the command."""

import json
import random
import re
import subprocess
import sys

import pandas as pd
import pytest
from mlxtend.frequent_patterns import association_rules, fpgrowth

from ufpm_core.bounds.example import Product
from walkthroughs import walk

OWN = """
from ufpm_core.rules import PUF, Rule, carry_cap, transaction_cap

Loose_Cap = Rule(transaction_cap, carry_cap)
TooTight = Rule(lambda p, b1, b2, t1, t2, t3: (p * b2 if b2 else p, 0), carry_cap)
"""


def ufpm(*words, status=0):
    done = subprocess.run(
        [sys.executable, "-m", "ufpm_cli", *map(str, words)], capture_output=True, text=True
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def test_choices_apply_in_order_and_leave_the_counts_alone():
    choices = "--only maximal --with e --without a --top 2 --algorithm tube-s --format json"
    done = ufpm("mine", "example:thesis", *choices.split())
    result = json.loads(done.stdout)
    assert [row["items"] for row in result["itemsets"]] == [list("ef"), list("cde")]
    assert (result["frequent"], result["false_positives"]) == (20, 18)
    assert "and kept 2." in done.stderr


@pytest.mark.parametrize("format", ["table", "csv", "json", "spmf"])
def test_minprob_adds_the_probability(format):
    text = ufpm("mine", "example:thesis", "--minprob", "70%", "--format", format).stdout
    assert 0.710918 in [round(float(number), 6) for number in re.findall(r"0\.\d+", text)]


def test_rules_equal_mlxtends_on_certain_data(tmp_path):
    chance = random.Random(3)
    rows = [[item for item in "abcdefg" if chance.random() < 0.6] or ["a"] for _ in range(64)]
    (tmp_path / "data.txt").write_text("".join(" ".join(f"{item}:1" for item in row) + "\n" for row in rows))
    done = ufpm("rules", tmp_path / "data.txt", "--minsup", "12.5%", "--minconf", "0.625", "--format", "json")
    ours = {
        (frozenset(rule["antecedent"]), frozenset(rule["consequent"])): (rule["confidence"], rule["lift"])
        for rule in json.loads(done.stdout)["rules"]
    }
    table = pd.DataFrame([{item: item in row for item in "abcdefg"} for row in rows])
    theirs = association_rules(fpgrowth(table, 0.125, use_colnames=True), len(rows), min_threshold=0.625)
    assert len(ours) == len(theirs) > 50
    for rule in theirs.itertuples():
        assert ours[rule.antecedents, rule.consequents] == pytest.approx((rule.confidence, rule.lift))


def test_the_example_bound_runs_on_both_engines():
    for engine in ("reference", "fast"):
        choices = f"--algorithm product --bounds example --engine {engine} --format json"
        result = json.loads(ufpm("mine", "example:thesis", *choices.split()).stdout)
        assert (result["false_positives"], len(result["itemsets"])) == (17, 20)


def test_an_unsound_rule_is_marked_wherever_it_shows(tmp_path):
    own = tmp_path / "own.py"
    own.write_text(OWN)
    done = ufpm("mine", "example:thesis", "--bounds", own, "--algorithm", "tootight", "--format", "json")
    assert json.loads(done.stdout)["unsound"]
    assert "Not sound" in done.stderr
    assert "Loaded Loose-Cap as 'loose-cap'.\n" in done.stderr


def test_a_file_of_bounds_runs_once(tmp_path):
    own = tmp_path / "own.py"
    own.write_text(OWN + "print('the file ran')")
    done = ufpm("mine", "example:thesis", "--bounds", own, "--algorithm", "loose-cap")
    assert (done.stdout + done.stderr).count("the file ran") == 1


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("x = 1", "names no rule"),
        ("\n1 / 0", "line 2: ZeroDivisionError"),
        ("def f(:", "SyntaxError"),
        ("from ufpm_core.rules import *\ntube_s = Rule(item_cap, carry_cap)", "Tube-S is built in"),
        ("from ufpm_core.rules import *\nHalf = Rule(lambda p, *_: (0.5 * p, 0), carry_cap)", "the float"),
    ],
)
def test_a_bad_file_of_bounds_is_named(code, message, tmp_path):
    (tmp_path / "own.py").write_text(code)
    assert message in ufpm("mine", "example:thesis", "--bounds", tmp_path / "own.py", status=2).stderr


def test_a_rule_is_stated_by_its_docstrings():
    code = {line.key: line.text for line in walk(algorithm=Product).code}
    assert code["carry"] == "each ancestor gets x's cap × its own F, and keeps F"
