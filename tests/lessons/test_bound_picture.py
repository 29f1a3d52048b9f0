import random
from fractions import Fraction
from math import prod

import pytest

from ufpm_core import Database, Rule, record, rules
from ufpm_core.reference.events import ItemJudged
from walkthroughs.steps.bound_picture import MOST_BARS, bound_picture, item_in_hand

RULES = {
    "cuf": rules.CUF,
    "cuf-star": rules.CUF_STAR,
    "puf": rules.PUF,
    "tube-s": rules.TUBE_S,
    "tube-p": rules.TUBE_P,
    "own": Rule(rules.probability_itself, rules.carry_support),
    "no product": Rule(lambda p, before1, *_: ((p + before1) / 2, 0 * p), rules.carry_cap),
}
T1 = list(zip("abcdef", map(Fraction, ("0.44", "0.38", "0.05", "0.43", "0.61", "0.47")), strict=True))


def lit(picture, role):
    return "".join(bar["item"] for bar in picture["bars"] if role in bar["roles"])


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_the_areas_and_equations_are_the_references_numbers(rule):
    chance = random.Random(1)
    for _ in range(15):
        row = {item: Fraction(chance.randint(1, 10), 10) for item in "abcde"}
        judged = [e for e in record(Database.from_rows([row]), "1e-9", rule) if isinstance(e, ItemJudged)]
        assert len(judged) == 26
        for event in judged:
            itemset = (*event.suffix, event.item)
            picture, truth = bound_picture(list(row.items()), itemset, rule), prod(map(row.get, itemset))
            outer, inner = picture["bound"], picture["truth"]
            assert outer["width"] * outer["height"] == pytest.approx(event.bound)
            assert inner["width"] * inner["height"] == pytest.approx(truth)
            assert all(inner[side] <= outer[side] <= 1 for side in ("width", "height"))
            lines = picture["equations"]
            assert [Fraction(line["result"]) for line in lines] == [event.bound, truth, event.bound - truth]
            for line in lines:
                if line["terms"]:
                    assert prod(Fraction(text) for text, _ in line["terms"]) == Fraction(line["result"])


@pytest.mark.parametrize(
    ("rule", "cap", "factor", "bound"),
    [
        ("cuf", "ef", "", "0.2867"),
        ("cuf-star", "ef", "a", "0.0555051"),
        ("puf", "ae", "", "0.2684"),
        ("tube-s", "ae", "d", "0.0496272"),
        ("tube-p", "ae", "bc", "0.0050996"),
    ],
)
def test_the_lit_bars_are_those_of_the_thesis_examples(rule, cap, factor, bound):
    picture = bound_picture(T1, "bcde", RULES[rule])
    assert (lit(picture, "member"), lit(picture, "cap"), lit(picture, "factor")) == ("bcde", cap, factor)
    assert picture["equations"][0]["result"] == bound


def test_a_tie_lights_two_bars():
    picture = bound_picture([(item, Fraction(1, 2)) for item in "abc"], "abc", rules.TUBE_S)
    assert (lit(picture, "cap"), lit(picture, "factor")) == ("ac", "b")


def test_a_first_item_has_a_cap_and_no_truth_to_compare_it_with():
    picture = item_in_hand(T1, "a", rules.CUF)
    assert picture["truth"] is None
    assert [(line["label"], line["result"]) for line in picture["equations"]] == [("cap", "0.2867")]
    assert lit(item_in_hand(T1, "e", rules.CUF), "member") == "cde"


def test_a_factor_that_is_too_small_shows_as_a_shortfall():
    picture = bound_picture(T1, "ade", rules.TUBE_S, kept_factor=Fraction("0.33"))
    assert (picture["equations"][-1]["role"], picture["equations"][-1]["result"]) == ("short", "0.02684")


def test_a_long_transaction_shows_the_bars_in_use_and_counts_the_rest():
    entries = [(f"i{number}", Fraction(20 - number, 20)) for number in range(2 * MOST_BARS)]
    picture = item_in_hand(entries, "i9", rules.TUBE_S)
    assert [bar["item"] for bar in picture["bars"]] == ["i0", "i1", "i7", "i8", "i9"]
    assert picture["left_out"] == len(entries) - 5
