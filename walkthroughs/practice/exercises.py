"""Small data sets from a seed, each sure to hold what its algorithm has to teach.

People keep seeds, in links and on printed worksheets. So nothing here may change what a seed gives:
the draws come from hashlib and `Random.random` alone, and the conditions are facts of the algorithms.
"""

import hashlib
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from ufpm_core import Database, InputError, LimitError, reference
from ufpm_core.algorithms import TAUGHT, Algorithm, find_algorithm
from ufpm_core.model.task import Task
from ufpm_core.model.threshold import Minsup
from ufpm_core.reference import events

MAX_SEED = 10**15
# A sum this near minsup, but not on it, would turn on how a student rounds.
_TOO_NEAR = Fraction(1, 100)
# No built-in algorithm needs over 200 draws on average, but a new one may never meet the conditions.
_MOST_DRAWS = 10_000

_Rows = list[dict[str, Fraction]]


@dataclass(frozen=True)
class Level:
    name: str
    transactions: int
    items: str  # scan 1 drops one of them
    percents: range  # the probabilities
    minsup_tenths: range
    certain_minsup: int
    longest: int  # some candidate has this many items
    most_candidates: int


LEVELS = {
    "easy": Level("Easy", 4, "abcd", range(20, 100, 10), range(6, 13), 2, 2, 7),
    "medium": Level("Medium", 5, "abcde", range(20, 100, 10), range(7, 14), 2, 3, 13),
    "hard": Level("Hard", 7, "abcdef", range(20, 100, 5), range(8, 16), 3, 3, 22),
}


@dataclass(frozen=True)
class Exercise:
    """Items are ordered by name, and UFP-growth has its default k."""

    database: Database
    minsup: Minsup
    algorithm: str  # its key
    seed: int
    level: str


def exercise(algorithm: str, seed: int, level: str = "medium") -> Exercise:
    """A small table and a minsup, the same for ever for these arguments.

    algorithm: the key or name of the algorithm that it must exercise.
    seed: a whole number from 0 to MAX_SEED.
    level: "easy", "medium" or "hard".
    """
    chosen, level = read_algorithm(algorithm), read_level(level)
    if not isinstance(seed, int) or not 0 <= seed <= MAX_SEED:
        raise _bad_seed(seed)
    return _search(chosen, int(seed), level)


def read_algorithm(algorithm: str) -> Algorithm:
    chosen = find_algorithm(algorithm)
    if chosen.key not in TAUGHT:
        raise InputError(f"There are no exercises for {chosen.name}. Choose from {', '.join(TAUGHT)}.")
    return chosen


def read_level(level: str) -> str:
    if level not in LEVELS:
        raise InputError(f"The level must be one of {', '.join(LEVELS)}, not '{str(level)[:40]}'.")
    return level


def read_seed(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,20}", text.strip()) or int(text) > MAX_SEED:
        raise _bad_seed(text)
    return int(text)


def _bad_seed(seed: object) -> InputError:
    return InputError(f"The seed must be a whole number from 0 to {MAX_SEED:,}, not '{str(seed)[:40]}'.")


@lru_cache(maxsize=256)
def _search(algorithm: Algorithm, seed: int, level: str) -> Exercise:
    digest = hashlib.sha256(f"exercise 1/{level}/{seed}".encode()).digest()
    generator, size = random.Random(), LEVELS[level]
    # Python keeps the sequence of `random()` for a named seeder, but may change which is the default.
    generator.seed(int.from_bytes(digest, "big"), version=2)
    for _ in range(_MOST_DRAWS):
        rows, minsup = _draw(generator.random, size, algorithm)
        if _is_well_formed(rows, minsup, size) and _teaches(rows, Task(algorithm, minsup), size):
            database = replace(Database.from_rows(rows), minsup=Minsup(minsup))
            return Exercise(database, Minsup(minsup), algorithm.key, seed, level)
    raise LimitError(
        f"None of {_MOST_DRAWS:,} tables of the level {size.name} shows what {algorithm.name} has to teach: "
        "a merge, a pruned sum and, if it has bounds, a false positive. Try another level."
    )


def _draw(chance: Callable[[], float], level: Level, algorithm: Algorithm) -> tuple[_Rows, Fraction]:
    def one_of(options: Sequence[int]) -> int:
        return options[int(chance() * len(options))]

    # The rare item is never last, so that leaving it in would change what follows it.
    rare = level.items[one_of(range(len(level.items) - 1))]
    # UF-growth merges only equal probabilities, so its data must repeat some.
    repeats = 0.5 if algorithm.merges_on_probability else 0
    rows: _Rows = [{} for _ in range(level.transactions)]
    for item in level.items:
        percent = one_of(level.percents)
        for row in rows:
            if chance() < (0.25 if item == rare else 0.75):
                percent = percent if chance() < repeats else one_of(level.percents)
                row[item] = Fraction(1) if algorithm.needs_certain_data else Fraction(percent, 100)
    if algorithm.needs_certain_data:
        return rows, Fraction(level.certain_minsup)
    return rows, Fraction(one_of(level.minsup_tenths), 10)


def _is_well_formed(rows: _Rows, minsup: Fraction, level: Level) -> bool:
    """Every transaction has two items or more, every item occurs, and just one is infrequent."""
    if any(len(row) < 2 for row in rows):
        return False
    supports = [sum(row[item] for row in rows if item in row) for item in level.items]
    return all(supports) and sum(support < minsup for support in supports) == 1


def _teaches(rows: _Rows, task: Task, level: Level) -> bool:
    changes: list[events.Change] = []
    sums: list[Fraction] = []  # all that are held against minsup while mining
    for event in reference.run(rows, tuple(level.items), task):
        match event:
            case events.ItemInserted():
                changes.append(event.change)
            case events.ItemJudged() | events.ItemsetBounded():
                sums.append(event.bound)
            case events.ArraysSummed() | events.CandidateCounted():
                sums.append(event.support)
    assert isinstance(event, events.Finished)
    algorithm, longer = task.algorithm, [verdict for verdict in event.verdicts if len(verdict.itemset) > 1]
    decided = [*sums, *(verdict.support for verdict in longer)]
    return (
        len(event.verdicts) <= level.most_candidates
        and any(len(verdict.itemset) >= level.longest for verdict in longer)
        and any(verdict.frequent for verdict in longer)
        and any(value < task.minsup for value in sums)
        and not (algorithm.has_bounds and all(verdict.frequent for verdict in longer))
        and not any(0 < abs(value - task.minsup) < _TOO_NEAR for value in decided)
        and (not algorithm.family.builds_tree or _merges_and_branches(changes, algorithm))
    )


def _merges_and_branches(changes: list[events.Change], algorithm: Algorithm) -> bool:
    """Paths merge, and some item has two nodes: in a UF-tree, below one parent."""
    made = [change.after for change in changes if change.before is None]
    kinds = {(node.item, node.parent if algorithm.merges_on_probability else None) for node in made}
    return len(kinds) < len(made) < len(changes)
