"""Seeded exercises: what they hold, what they ask, and that a seed never changes."""

import re
from fractions import Fraction
from math import prod

import pytest

from tests.oracle import all_supports
from ufpm_core import InputError
from ufpm_core.algorithms import TAUGHT
from walkthroughs import walk
from walkthroughs.practice import LEVELS, exercise, questions_of
from walkthroughs.practice.exercises import MAX_SEED, read_seed
from walkthroughs.practice.sitting import QUESTIONS_IN_A_SITTING, choose_sitting

CAPPED = ("cuf", "cuf-star", "puf", "tube-s", "tube-p", "blimp")
BOUNDED = (*CAPPED, "ufp")
SEEDS = range(200)


class Solver:
    """Answers a question from its words and the transactions alone, with no tree."""

    def __init__(self, given):
        self.algorithm, self.minsup = given.algorithm, given.minsup.amount
        self.supports = all_supports(list(given.database.rows()))
        self.rows = [
            {item: row[item] for item in sorted(row) if self.support(item) >= self.minsup}
            for row in given.database.rows()
        ]

    def support(self, items):
        return self.supports.get(frozenset(items.split(",")), 0)

    def cap(self, item, row):
        if self.algorithm.startswith("cuf"):
            return prod(sorted(row.values())[-2:])
        return row[item] * max((p for other, p in row.items() if other < item), default=1)

    def factor(self, item, row):
        if self.algorithm == "cuf-star":
            return sorted([0, 0, *row.values()])[-3]
        if self.algorithm == "tube-s":
            return sorted([0, 0, *(p for other, p in row.items() if other < item)])[-2]
        return row[item]

    def sharing(self, item, number):
        """The transactions up to this one that pass through its node of the item."""
        paths = [
            [(other, self.algorithm == "uf" and p) for other, p in row.items() if other <= item]
            for row in self.rows[: int(number)]
        ]
        return [row for row, path in zip(self.rows, paths, strict=False) if path == paths[-1]]

    def header_range(self, items):
        """Factors and clusters depend on the tree, so a longer itemset's sum is only hemmed in."""
        support, last = self.support(items), items[0]
        holding = [row for row in self.rows if set(items.split(",")) <= set(row)]
        if self.algorithm not in CAPPED:
            return support, len(holding) if self.algorithm == "ufp" else support
        caps = sum(self.cap(last, row) for row in holding)
        return caps if self.algorithm in ("cuf", "puf") or items.count(",") == 1 else support, caps

    def check(self, question):
        """Whether the answer is right; None for a question about the shape of a projected tree."""

        def says(pattern):
            return (found := re.search(pattern, question.prompt)) and found.groups()

        if words := says(r"support of \{?([a-f,]+)"):
            return question.answer == self.support(*words)
        if words := says(r"is \{(.+)\} frequent"):
            return (question.text == "Yes") == (self.support(*words) >= self.minsup)
        if words := says(r"scan 1 drop (.)"):
            return (question.text == "Yes") == (self.support(*words) < self.minsup)
        if words := says(r"the (.+) of (.) in t(\d)"):
            value = self.cap if words[0].endswith("cap") else self.factor
            return question.answer == value(words[1], self.rows[int(words[2]) - 1])
        if words := says(r"t(\d) merges into .*(.)\. What is that node’s (.+) afterwards"):
            rows = self.sharing(words[1], words[0])
            join, value = (sum, self.cap) if words[2] == "cap" else (max, self.factor)
            return question.answer == join(value(words[1], row) for row in rows)
        if words := says(r"^Insert (.)\S* of t(\d)"):
            return question.text.startswith("A merge") == (len(self.sharing(*words)) > 1)
        if words := says(r"t(\d) add for \{(.+)\}"):
            return question.answer == prod(self.rows[int(words[0]) - 1][item] for item in words[1].split(","))
        if words := says(r"Does \{(.+)\} go into"):
            subsets = [",".join(set(words[0].split(",")) - {item}) for item in words[0].split(",")]
            return (question.text == "Yes") == (min(map(self.support, subsets)) >= self.minsup)
        if words := says(r"is (.)(?:’s header sum in| pruned from) the \{(.+)\}") or says(
            r"(?:give|up to for|is) \{(.+)\}"
        ):
            least, most = self.header_range(",".join(reversed(words)))
            if question.kind == "number":
                return least <= question.answer <= most
            return least < self.minsup if question.text == "Yes" else most >= self.minsup
        assert says("goes into the|How many nodes") == ()
        return None


def check_exercise(algorithm, seed, level):
    given = exercise(algorithm, seed, level)
    walkthrough, solver = walk(given.database, given.minsup, algorithm), Solver(given)
    questions = questions_of(walkthrough)
    assert [question.prompt for question in questions if solver.check(question) is False] == []
    assert len({question.prompt for question in questions}) == len(questions)
    # Scores are kept by id.
    assert len({question.id for question in questions}) == len(questions)

    twentieths = {p * 20 for row in given.database.rows() for p in row.values()}
    assert all(p % (1 if level == "hard" else 2) == 0 for p in twentieths)
    if algorithm != "uapriori":
        assert any(len(solver.sharing(min(row), n + 1)) > 1 for n, row in enumerate(solver.rows))

    sitting = choose_sitting(walkthrough, given)
    assert 5 <= len(sitting) <= QUESTIONS_IN_A_SITTING[level]
    invited = {
        (question.skill, mistake.name)
        for question in sitting
        for mistake in question.mistakes
        if walkthrough.steps[question.step].chapter != "Scan"
    }
    pruning = (
        ("verdict", "sum-too-high") if algorithm in ("uapriori", "cufp") else ("prune", "infrequent-kept")
    )
    assert pruning in invited
    assert (("place", "merge-missed") in invited) == (algorithm != "uapriori")
    assert (("place", "item-alone") in invited) == (algorithm == "uf")
    assert (("verdict", "bound-for-support") in invited) == (algorithm in BOUNDED)


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_answers_agree_with_the_brute_force_and_each_sitting_teaches(algorithm):
    for seed in SEEDS[TAUGHT.index(algorithm) :: len(TAUGHT)]:
        check_exercise(algorithm, seed, list(LEVELS)[seed % len(LEVELS)])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("exact", 1), "no exercises for Exact"),
        (("puf", 1, "expert"), "easy, medium, hard"),
        (("puf", -1), "whole number"),
        (("puf", MAX_SEED + 1), "whole number"),
        (("puf", Fraction(3, 2)), "whole number"),
    ],
)
def test_a_bad_request_is_refused(arguments, words):
    with pytest.raises(InputError, match=words):
        exercise(*arguments)


def test_a_typed_seed():
    assert read_seed(" 007 ") == 7
    with pytest.raises(InputError, match=r"not '1\.5'"):
        read_seed("1.5")
