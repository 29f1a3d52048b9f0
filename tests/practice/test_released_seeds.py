"""People keep seeds, in links, on paper and with their scores. If this fails, mend the code, not the pins."""

import hashlib
import json
from dataclasses import replace
from pathlib import Path

import pytest

from ufpm_core.algorithms import TAUGHT
from walkthroughs import walk
from walkthroughs.practice import LEVELS, exercise
from walkthroughs.practice.exercises import MAX_SEED
from walkthroughs.practice.first_wording import first_prompt
from walkthroughs.practice.sitting import choose_sitting
from walkthroughs.worksheet import Batch

# Digests of the exercises, the worksheet variants and the sittings. A new algorithm adds its own line.
PINS = {
    "fp-growth": ("33eb009f7aada1d6", "83b4fe9a1747b838", "1326f187f0df6e38"),
    "uapriori": ("24f2c9f816900d45", "c7239a32c4d17497", "a0448515820185e0"),
    "uf": ("5d4587d0a70b9f61", "e75d7c022f156bd1", "ceb7d4b329754d71"),
    "ufp": ("086aa4da18496d86", "7f318b05c3674a27", "e6a675c3901b3bda"),
    "cufp": ("5ad2522d5a9c1d25", "bf5f031f5ae368ad", "b03078be3bc09cb1"),
    "cuf": ("900230732c29c676", "2ede84adf336d513", "0b3e34d316f6c3db"),
    "cuf-star": ("08fca380641cf0c9", "2f15907fec61f412", "072783115638c462"),
    "puf": ("08d9f9845fb6f0db", "a2137c95a35539cf", "337c0d8008bf21e2"),
    "tube-s": ("bb521aa8e03c622e", "c52873d4842964a7", "9ed443c288706b56"),
    "tube-p": ("c385e30b99a0819b", "34bc37ef995df1df", "440ecc4ac2b9ceb4"),
    "blimp": ("c385e30b99a0819b", "34bc37ef995df1df", "0a8a202134f4cb21"),
}
# The local storage of a browser that worked through two exercises on the first release.
FIRST_SCORES = Path(__file__).with_name("first_release_scores.json")


def written(given):
    rows = (" ".join(f"{item}:{float(p)}" for item, p in row.items()) for row in given.database.rows())
    return f"{float(given.minsup.amount)} | {' | '.join(rows)}"


def digest(lines):
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


def walkthrough_of(given):
    return walk(given.database, given.minsup, given.algorithm)


def first_prompts(given):
    return [first_prompt(question, given) for question in choose_sitting(walkthrough_of(given), given)]


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_a_seed_gives_the_same_exercise_variants_and_sitting_for_ever(algorithm):
    exercises = [exercise(algorithm, seed, level) for level in LEVELS for seed in (0, 1, 2, 2027, MAX_SEED)]
    variants = [variant for level in LEVELS for variant in Batch(algorithm, 2024, 3, level)]
    assert (
        digest(map(written, exercises)),
        digest(f"{variant.name} {written(variant.exercise)}" for variant in variants),
        digest(prompt for given in exercises[::2] for prompt in first_prompts(given)),
    ) == PINS.get(algorithm)


def test_one_exercise_and_its_question_ids_in_full():
    given = exercise("tube-s", 1, "easy")
    assert written(given) == "1.1 | a:0.7 d:0.5 | a:0.4 b:0.9 c:0.8 | a:0.9 b:0.5 d:0.7 | a:0.8 b:0.9 d:0.8"
    assert [question.id for question in choose_sitting(walkthrough_of(given), given)] == [
        "prune/item/c",
        "cap/entering/3/a",
        "cap/entering/3/d",
        "place/inserted/4/a>b/d",
        "factor/merged/4/a>b>d",
        "place/carried/d/a>b/d/a//a",
        "header/projected/d/b",
        "carry/carried/d,b/a/b/a",
        "prune/projected/d,b/a",
        "verdict/itemset/b,a",
        "support/itemset/d,a",
        "verdict/itemset/d,b",
    ]


def test_rewording_the_questions_leaves_the_sitting_as_it_was():
    given = exercise("uf", 7, "medium")
    walkthrough = walkthrough_of(given)
    reworded = walkthrough.with_steps(
        replace(step, questions=tuple(one._replace(prompt="What?", text="That") for one in step.questions))
        for step in walkthrough.steps
    )
    before, after = ([one.id for one in choose_sitting(told, given)] for told in (walkthrough, reworded))
    assert before == after


def test_each_score_of_the_first_release_finds_its_question():
    for key, score in json.loads(FIRST_SCORES.read_text(encoding="utf-8")).items():
        algorithm, level, seed = key.split("/")
        prompts = list(score["marks"])
        assert first_prompts(exercise(algorithm, int(seed), level))[: len(prompts)] == prompts
