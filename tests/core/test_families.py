"""A family is one record, and what is missing from one fails at once."""

from dataclasses import replace

import pytest

from ufpm_core import LimitError, Rule, mine, rules
from ufpm_core.algorithms import ALGORITHMS, GROWTH, UFP, Algorithm, Family
from walkthroughs import walk
from walkthroughs.practice import exercises
from walkthroughs.steps.text.algorithms import TEACHING, teaching_of


def test_an_unknown_or_incomplete_family_is_refused():
    with pytest.raises(TypeError, match="must be a Family"):
        Algorithm("new", "New", "growth", rules.PUF)
    with pytest.raises(TypeError, match="must have a Rule"):
        Algorithm("new", "New", GROWTH)
    with pytest.raises(TypeError, match="builds_tree"):
        Family(name="new", compiled=False, taught=True)
    with pytest.raises(NotImplementedError, match="no miner"):
        mine("example:thesis", algorithm=Algorithm("new", "New", replace(UFP, name="new")))


def test_an_algorithm_with_no_rule_never_borrows_the_growth_trees_words(monkeypatch):
    new = Algorithm("new", "New", UFP)
    with pytest.raises(NotImplementedError, match="needs an entry"):
        walk(algorithm=new)
    monkeypatch.setitem(TEACHING, "new", replace(TEACHING["ufp"], mining_code=()))
    with pytest.raises(NotImplementedError, match="mining_code"):
        walk(algorithm=new)


def test_each_algorithm_has_its_own_colour():
    colours = [teaching_of(algorithm).colour for algorithm in ALGORITHMS.values()]
    assert len(set(colours)) == len(colours)


def test_the_search_for_an_exercise_ends(monkeypatch):
    """So loose a bound prunes nothing, and every exercise must."""
    loose = Rule(lambda p, *_: (9 + 0 * p, 0 * p), rules.carry_cap)
    monkeypatch.setitem(ALGORITHMS, "puf", Algorithm("puf", "Loose", GROWTH, loose, 1))
    monkeypatch.setattr(exercises, "_MOST_DRAWS", 200)
    with pytest.raises(LimitError, match="None of 200 tables"):
        exercises.exercise("puf", 1, "easy")
