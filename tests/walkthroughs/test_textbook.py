"""What the textbooks draw: baskets, pattern bases and the closing table; and the map of the recursion."""

import gc

import pytest

from tests.oracle import brute_force, random_case
from tests.walkthroughs.test_steps import shown, step_at
from ufpm_core import mine, read
from ufpm_core.algorithms import TAUGHT
from ufpm_core.generate import generate
from ufpm_core.model.numbers import show
from ufpm_core.reference import events
from walkthroughs import walk
from walkthroughs.steps.places import Places
from walkthroughs.steps.recursion import recursion_of


def test_han_s_figure():
    walkthrough = walk("example:han", algorithm="fp-growth")
    built = step_at(walkthrough, Places.built)
    assert [" ".join(row) for row in shown(built.data)] == [
        "100 f c a m p", "200 f c a b m", "300 f b", "400 c b p", "500 f c a m p",
    ]  # fmt: skip
    header = built.tables[0]
    assert shown(header) == list(zip("fcabmp", "443333", strict=True))
    assert header.view.beside is built.stage[0].view
    opening = next(step for step in walkthrough.steps if step.trail == ("{p}",))
    assert shown(opening.tables[1]) == [("f c a m", "2"), ("c b", "1")]
    assert [row[:3] for row in shown(walkthrough.steps[-1].stage[1])] == [
        ("p", "(f c a m):2; (c b):1", "⟨c:3⟩"),
        ("m", "(f c a):2; (f c a b):1", "⟨f:3, c:3, a:3⟩"),
        ("b", "(f c a):1; (f):1; (c):1", "–"),
        ("a", "(f c):3", "⟨f:3, c:3⟩"),
        ("c", "(f):3", "⟨f:3⟩"),
        ("f", "–", "–"),
    ]


def test_all_electronics_closing_table():
    rows = shown(walk("example:all-electronics", algorithm="fp-growth").steps[-1].stage[1])
    assert {row[0]: row[2:] for row in rows} == {
        "I5": ("⟨I2:2, I1:2⟩", "{I5,I2}:2; {I5,I1}:2; {I5,I1,I2}:2"),
        "I4": ("⟨I2:2⟩", "{I4,I2}:2"),
        "I3": ("⟨I1:2⟩; ⟨I2:4, I1:2⟩", "{I3,I2}:4; {I3,I1}:4; {I3,I1,I2}:2"),
        "I1": ("⟨I2:4⟩", "{I1,I2}:4"),
        "I2": ("–", "–"),
    }


@pytest.mark.parametrize("algorithm", ["uf", "cuf", "tube-p"])
def test_pattern_bases_and_patterns_agree_with_the_engine_and_the_brute_force(algorithm):
    for seed in range(10):
        rows, minsup = random_case(seed)
        steps, frequent = walk(rows, minsup, algorithm).steps, brute_force(rows, minsup)
        for step in steps:
            if isinstance(step.event, events.PathFound):
                base = step.tables[1]
                path, weight = shown(base)[base.lit[0]]
                assert [node[0] for node in path.split()] == [node.item for node in step.event.ancestors]
                assert weight == show(step.event.node.cap, minsup)
        for item, _, _, cell in shown(steps[-1].stage[1]):
            expected = {
                items: value for items, value in frequent.items() if len(items) > 1 and max(items) == item
            }
            parts = [] if cell == "–" else cell.split("; ")
            more = int(parts.pop().split()[1]) if cell.endswith("more") else 0
            assert len(parts) + more == len(expected)
            for items, value in (part.split(":") for part in parts):
                assert value == show(expected[frozenset(items.strip("{}").split(","))], minsup)


@pytest.mark.parametrize("algorithm", ["uf", "ufp", "cufp", "cuf", "tube-s"])
def test_the_map_holds_each_candidate_once_and_in_the_order_of_play(algorithm):
    steps = walk(algorithm=algorithm).steps
    recursion, kept = recursion_of(steps), []

    def descend(branch, itemset):
        children = [recursion.branches[number] for number in branch.children]
        worked = [child.first for child in children if child.last > child.first]
        assert worked == sorted(worked)
        for child in children:
            assert branch.first <= child.first <= child.last <= branch.last
            assert steps[child.first].chapter == "Mine"
            if itemset and child.pruned_at is None:
                kept.append(tuple(sorted((*itemset, child.item))))
            descend(child, (*itemset, child.item))

    descend(recursion.branches[0], ())
    candidates = mine("example:thesis", algorithm=algorithm, keep_candidates=True).candidate_list.itemsets
    assert sorted(kept) == sorted(items for items, _ in candidates if len(items) > 1)
    assert set(recursion.paths) == {index for index, step in enumerate(steps) if step.chapter == "Mine"}


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_a_caption_is_one_short_sentence_over_a_few_equations(algorithm):
    for step in walk(algorithm=algorithm, certain=algorithm == "fp-growth").steps:
        assert len(step.caption) <= 110
        assert not any(sign in step.caption for sign in (". ", " = ", " × ", " + "))
        assert len(step.equations) <= 4


def test_the_bound_picture_follows_the_item_in_hand():
    inserted = [step for step in walk().steps if isinstance(step.event, events.ItemInserted)]
    for step in inserted:
        members = [bar["item"] for bar in step.picture["bars"] if "member" in bar["roles"]]
        assert members[-1] == step.event.item
    assert len(inserted) == len(read("example:thesis").codes) - 2 + len(read("example:thesis"))
    assert not any(step.picture for step in walk(algorithm="uf").steps)


def test_transactions_bear_their_ids_even_when_the_same_rows_were_walked_without():
    plain = read([{"a": 0.5, "b": 0.9}, {"a": 0.7, "b": 0.8}])
    assert "t2" in " ".join(step.text for step in walk(plain, 0.5).steps)
    steps = walk(plain.with_ids(["Ann", "<Bo>"]), 0.5).steps
    looks = [look for step in steps for look in (step.data, *step.stage)]
    words = str([step.text for step in steps] + [look.view.histories for look in looks])
    assert "<Bo>" in words
    assert "t2" not in words


@pytest.mark.parametrize("phase", ["mine", "steps", "questions"])
def test_a_walk_can_be_cancelled_in_each_phase_and_then_made_whole(phase):
    data, minsup = generate(12, 6, 4, seed=3), f"0.3{len(phase)}"

    def cancel(now, done):
        if now == phase:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        walk(data, minsup, progress=cancel)
    assert gc.isenabled()
    assert walk(data, minsup).steps[-1].caption.startswith("Done")
