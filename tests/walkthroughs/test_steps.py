"""What the steps show must be what the engine did."""

import json
import os
import re
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from math import prod

import pytest

from tests.oracle import AWKWARD_NAMES, random_case
from ufpm_core import InputError, Rule, mine, rules
from ufpm_core.algorithms import TAUGHT
from ufpm_core.examples import EXAMPLES
from ufpm_core.generate import generate
from ufpm_core.model.numbers import show
from ufpm_core.reference import events
from walkthroughs import walk
from walkthroughs.browser import payload
from walkthroughs.steps.errata import ERRATA
from walkthroughs.steps.geometry.tree_layout import lay_out, run_graphviz
from walkthroughs.steps.limits import TooLongError
from walkthroughs.steps.model import TreeView, at
from walkthroughs.steps.places import Places
from walkthroughs.steps.thesis_figures import FIGURES

NUMBER = r"\d+(?:\.\d+)?"
WORKING = re.compile(rf"(?<![\w.])({NUMBER}(?: [+×] {NUMBER})+) ([=≈]) ({NUMBER})")

# The number of steps on the running example, and a checksum of two runs' places in order.
RELEASED_PLACES = {
    "fp-growth": (522, "5fabdf7e"),
    "uapriori": (60, "3259fe65"),
    "uf": (429, "77b15706"),
    "ufp": (163, "4845d1eb"),
    "cufp": (140, "1826e33b"),
    "cuf": (354, "868cc236"),
    "cuf-star": (338, "a7275e65"),
    "puf": (346, "83124e0f"),
    "tube-s": (328, "9594ff2e"),
    "tube-p": (314, "b64c9480"),
    "blimp": (314, "b64c9480"),
}


def shown(look):
    return [entry.texts for history in look.view.histories if (entry := at(history, look.time))]


def step_at(walkthrough, place):
    return walkthrough.steps[walkthrough.index_at(place)]


def seeded_walkthroughs(algorithm):
    for seed in range(12):
        rows, minsup = random_case(seed, scale=1 if algorithm == "fp-growth" else None)
        order = ["name", "support"][seed % 2]
        yield walk(rows, minsup, algorithm, order), mine(rows, minsup, algorithm, order, "reference")


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_steps_are_in_order_and_end_on_the_result(algorithm):
    for walkthrough, result in seeded_walkthroughs(algorithm):
        places = [step.place for step in walkthrough.steps]
        assert places == sorted(set(places))
        expected = [("{" + ",".join(items) + "}") for items, _ in result.itemsets]
        assert [texts[0] for texts in shown(walkthrough.steps[-1].stage[0])] == expected
        if algorithm != "uapriori":
            assert len(shown(walkthrough.steps[-1].tables[-1])) == result.candidates
        keys = {line.key for line in walkthrough.code}
        assert all(keys.issuperset(step.lines) for step in walkthrough.steps)
        assert len(json.loads(payload(walkthrough))["steps"]["place"]) == len(places)


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_the_arithmetic_in_captions_is_right(algorithm):
    checked = 0
    running_example = walk(algorithm=algorithm, certain=algorithm == "fp-growth")
    for walkthrough in [running_example, *(seeded for seeded, _ in seeded_walkthroughs(algorithm))]:
        for step in walkthrough.steps:
            for working, sign, result in WORKING.findall(step.text):
                value = sum(prod(map(Fraction, term.split(" × "))) for term in working.split(" + "))
                tolerance = 0 if sign == "=" else Fraction(2, 10**5) * max(value, 1)
                assert abs(value - Fraction(result)) <= tolerance, step.text
                checked += 1
    assert checked > 20


@pytest.mark.parametrize("algorithm", ["cuf", "cuf-star", "puf", "tube-s", "tube-p"])
def test_a_header_table_is_the_sum_of_the_nodes_on_show(algorithm):
    for step in walk(algorithm=algorithm).steps:
        if isinstance(step.event, events.ItemInserted | events.ItemJudged | events.TreePruned):
            tree, header = step.stage[-1], step.tables[0]
            for item, total in shown(header):
                nodes = zip(tree.view.items, tree.view.histories, strict=True)
                caps = [at(history, tree.time) for name, history in nodes if name == item]
                assert sum(float(entry.texts[0]) for entry in caps if entry) == pytest.approx(
                    float(total), abs=1e-4
                )


def test_the_issue_caption_and_its_marked_cells():
    step = step_at(walk(algorithm="puf"), Places("abcdefg").inserted(0, "e"))
    assert step.equations == (("item cap", "e × highest before it = 0.61 × 0.44 = 0.2684"),)
    assert (step.data.lit, step.data.item, step.data.keys) == ((0,), "e", ("a",))


@pytest.mark.parametrize("key", TAUGHT)
def test_step_numbers_in_stored_links_keep_their_meaning(key):
    runs = [walk(algorithm=key, certain=key == "fp-growth")]
    runs.append(walk("example:table-3.1", algorithm=key, order="support", certain=key == "fp-growth"))
    places = repr([[step.place for step in run.steps] for run in runs])
    assert (len(runs[0].steps), f"{zlib.crc32(places.encode()):08x}") == RELEASED_PLACES[key]
    assert walk().steps[39].trail == ("t4",)


def test_every_figure_of_the_thesis_has_its_step():
    numbers = {figure.number.partition("(")[0] for figure in FIGURES}
    assert numbers == {f"3.{n}" for n in range(1, 12)} | {f"4.{n}" for n in range(1, 9)}
    steps = {figure.number: step_at(walk(algorithm=figure.algorithm), figure.place) for figure in FIGURES}
    for figure in FIGURES:
        assert steps[figure.number].place[:-1] == figure.place[:-1]
    assert len(shown(steps["3.2"].stage[0])) == 1 + 51
    assert len(shown(steps["3.6"].stage[0])) == 1 + 16
    assert shown(steps["4.3(a,b)"].tables[0])[0] == ("a", "1.1399")
    assert [item for item, _ in shown(steps["4.3(c,d)"].tables[0])] == list("bcde")
    assert shown(steps["4.7(c,d)"].tables[0]) == [("a", "1.74473"), ("b", "3.948"), ("c", "4.21402")]


def test_errata_appear_only_on_the_published_run():
    for erratum in ERRATA:
        walkthrough = walk(f"example:{erratum.example}", algorithm=erratum.algorithm)
        assert erratum.note in [step.note for step in walkthrough.steps]
    notes = " ".join(erratum.right() for erratum in ERRATA)
    for right in (
        "43",
        "f 0.57, e 0.43, d 0.42, c none",
        "1.1882",
        "0.284048",
        "2.50481664",
        "28 candidates",
    ):
        assert right in notes
    assert not any(step.note for step in walk(minsup=2.1).steps)


def test_nodes_do_not_overlap():
    tree = step_at(walk(algorithm="uf"), Places.built).stage[0].view
    layout = lay_out(tree)
    for number, (x, y) in enumerate(layout.centres):
        assert all(abs(x - u) > layout.node_width or y != v for u, v in layout.centres[:number])


def test_two_paths_keep_their_own_nodes():
    tree = step_at(walk([{"a": 1, "c": 0.5}, {"b": 1, "c": 0.5}], 1), Places.built).stage[0].view
    assert list(zip(tree.items, tree.parents, strict=True))[1:] == [("a", 0), ("c", 1), ("b", 0), ("c", 3)]


def test_a_tie_in_support_is_drawn_the_same_under_any_hash_seed():
    code = (
        "from walkthroughs import walk, browser;"
        "print(ascii(browser.payload(walk([{'b': .8, 'a': .6}, {'a': .8, 'b': .6}], .9, 'puf', 'support'))))"
    )
    drawn = {
        subprocess.check_output([sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(drawn) == 1


def test_awkward_names_reach_the_tree_as_they_are():
    walkthrough = walk([dict.fromkeys(AWKWARD_NAMES, 0.9)], 0.8)
    tree = step_at(walkthrough, Places.built).stage[0].view
    assert isinstance(tree, TreeView)
    assert set(tree.items[1:]) == set(AWKWARD_NAMES)


@pytest.mark.parametrize("algorithm", TAUGHT)
@pytest.mark.parametrize("example", EXAMPLES)
def test_every_example_plays_with_every_algorithm(example, algorithm):
    for minsup in (None, 1000):
        steps = walk(f"example:{example}", minsup, algorithm, certain=algorithm == "fp-growth").steps
        assert steps[-1].caption.startswith("Done")


def test_a_rule_of_ones_own_has_a_walkthrough():
    own = walk(algorithm=Rule(rules.item_cap_and_m2, rules.carry_with_suffix_factor))
    assert "among 38 candidates" in own.steps[-1].caption


def test_ten_thousand_steps_and_three_hundred_nodes():
    walkthrough = walk(generate(150, 12, 6, seed=1), 0.6, "tube-s")
    assert len(walkthrough.steps) > 10_000
    assert len(step_at(walkthrough, Places.built).stage[0].view.items) > 300


def test_past_the_limit_a_part_is_offered():
    rows = [dict.fromkeys("abcdefghijklmn", 1)]
    with pytest.raises(TooLongError, match="steps") as refusal:
        walk(rows, 1)
    assert refusal.value.items == tuple("abcdefghijklmn")
    construction, projection = walk(rows, 1, only=[]), walk(rows, 1, only=["e"])
    assert "Mine" not in {step.chapter for step in construction.steps}
    assert {step.trail[0] for step in projection.steps if step.chapter == "Mine"} == {"{e}"}
    assert all("only a part" in part.steps[-1].caption for part in (construction, projection))
    with pytest.raises(InputError, match="no item 'z'"):
        walk(rows, 1, only=["z"])


def test_too_large_a_tree_is_refused():
    with pytest.raises(TooLongError, match="nodes") as refusal:
        walk(generate(300, 30, 8, seed=1), 1, "uf")
    assert refusal.value.items is None


def test_graphviz_serves_many_threads():
    with ThreadPoolExecutor(8) as pool:
        drawn = set(pool.map(lambda _: run_graphviz("digraph { a -> {b c} }", "plain"), range(80)))
    assert len(drawn) == 1


def test_a_value_just_below_minsup_does_not_look_equal_to_it():
    step = walk([{"a": 1}, {"a": 0.99999999}], 2).steps[1]
    assert "= 1.99999999 < minsup 2" in step.text
    assert show(Fraction("1.99999999")) == "2"
