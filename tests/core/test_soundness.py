import pytest

from tests.oracle import as_supports, brute_force
from ufpm_core import InputError, Rule, check_rule, mine, rules
from ufpm_core.algorithms import ALGORITHMS

BUILT_IN = {algorithm.rule: key for key, algorithm in ALGORITHMS.items() if algorithm.rule}

# Each with the fewest probabilities that can show its fault.
UNSOUND = {
    "a cap that is a shade too low": (
        Rule(lambda p, before1, *_: (p * (before1 or 1) * 999 / 1000, 0), rules.carry_cap),
        2,
    ),
    "the second highest for the highest": (
        Rule(lambda p, before1, before2, *_: (p * (before2 or before1 or 1), 0), rules.carry_cap),
        3,
    ),
    "the factor one projection early": (
        Rule(rules.item_cap_and_probability, lambda cap, factor, own, depth: (cap * own, own)),
        2,
    ),
    "a fault only in the third projection": (
        Rule(rules.item_cap, lambda cap, factor, own, depth: (cap / 2 if depth == 3 else cap, 0)),
        4,
    ),
}


@pytest.mark.parametrize("rule", BUILT_IN, ids=BUILT_IN.values())
def test_the_built_in_rules_pass(rule):
    verdict = check_rule(rule, trials=200)
    assert verdict
    assert verdict.counter_example is None
    assert "200 random databases" in repr(verdict)


@pytest.mark.parametrize(("rule", "least"), UNSOUND.values(), ids=UNSOUND)
@pytest.mark.parametrize("seed", range(3))
def test_an_unsound_rule_gets_a_smallest_counter_example_that_holds(rule, least, seed):
    verdict = check_rule(rule, seed=seed)
    case = verdict.counter_example
    assert not verdict
    assert sum(map(len, case.data)) == least
    assert brute_force(case.data, case.minsup)[frozenset(case.itemset)] == case.expected_support
    assert frozenset(case.itemset) not in as_supports(mine(case.data, case.minsup, rule, engine="reference"))
    assert verdict == check_rule(rule, seed=seed)


def test_the_message_holds_the_data_and_the_cause():
    assert repr(check_rule(UNSOUND["the factor one projection early"][0])) == (
        "Not sound. With minsup 0.25 and the data\n  t1  a:0.5 b:0.5\n"
        "{a,b} has the expected support 0.25, but it is lost: its bound is only 0.125."
    )
    assert "b's caps in the global tree sum to only" in repr(
        check_rule(UNSOUND["a cap that is a shade too low"][0])
    )


def test_a_bound_that_claims_to_be_exact_is_caught():
    verdict = check_rule(Rule(rules.probability_itself, rules.carry_cap, exact=True))
    assert not verdict
    assert "claims to be exact" in verdict.message


@pytest.mark.parametrize(
    ("enter", "words"),
    [
        (lambda p, before1, *_: (p / before1, 0), "raised ZeroDivisionError"),
        (lambda p: (p, p), "raised TypeError"),
        (lambda p, *_: (1.0 * p, 0), "returned the float"),
        (lambda p, *_: p, "must return two numbers"),
        (lambda p, *_: (p, None), "returned None where a number is needed"),
    ],
)
def test_a_broken_rule_gets_a_plain_result(enter, words):
    verdict = check_rule(Rule(enter, rules.carry_cap))
    assert not verdict
    assert verdict.counter_example is None
    assert words in verdict.message
    assert "enter(" in verdict.message


def test_wrong_arguments_are_refused():
    with pytest.raises(InputError, match="takes a Rule"):
        check_rule(rules.item_cap)
    with pytest.raises(InputError, match="at least 1"):
        check_rule(rules.PUF, trials=0)
