"""Test a rule of one's own: does it ever lose a frequent itemset?"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations
from numbers import Rational

from ufpm_core import reference
from ufpm_core.algorithms import find_algorithm
from ufpm_core.errors import InputError
from ufpm_core.model.notation import braces
from ufpm_core.model.numbers import show
from ufpm_core.model.task import Task
from ufpm_core.reference import events
from ufpm_core.reference.events import Items
from ufpm_core.reference.scans import Transactions
from ufpm_core.rules import CapAndFactor, Number, Rule

DEFAULT_TRIALS = 500
_ITEMS = tuple("abcdef")
_MOST_TRANSACTIONS = 5
_PLAIN_PROBABILITIES = (Fraction(1, 2), Fraction(1))  # the plainest first

Rows = list[dict[str, Fraction]]


@dataclass(frozen=True)
class CounterExample:
    """Data on which the rule gets `itemset` wrong. `mine` and `walk` take `data` and `minsup` as they are."""

    data: list[dict[str, float]]
    minsup: Fraction
    itemset: Items
    expected_support: Fraction


@dataclass(frozen=True, repr=False)
class Soundness:
    """True if no trial failed, which is evidence and no proof."""

    sound: bool
    message: str
    counter_example: CounterExample | None = None  # None too if the rule could not be run

    def __bool__(self) -> bool:
        return self.sound

    def __repr__(self) -> str:
        return self.message


class _BrokenRuleError(Exception):
    """The rule raised, or returned something other than two exact numbers."""


def check_rule(rule: Rule, trials: int = DEFAULT_TRIALS, seed: int = 0) -> Soundness:
    """Mine small random databases with the rule, against a brute force, and shrink the first failure.

    rule: the Rule to try.
    trials: how many databases.
    seed: the same seed gives the same databases.

    >>> from ufpm_core.rules import PUF
    >>> check_rule(Rule(lambda p, *others: (p * p, 0), PUF.carry)).counter_example.data
    [{'a': 0.5, 'b': 0.3}]
    """
    if not isinstance(rule, Rule):
        raise InputError(f"check_rule takes a Rule(enter, carry), not a {type(rule).__name__}.")
    if trials < 1:
        raise InputError(f"The number of trials must be at least 1, not {trials}.")
    guarded = replace(rule, enter=_guarded(rule.enter, "enter"), carry=_guarded(rule.carry, "carry"))
    chance = random.Random(seed)
    try:
        for _ in range(trials):
            rows = _random_rows(chance)
            supports = _supports(rows)
            # On the threshold, the least shortfall of a bound loses the itemset.
            minsup = chance.choice(list(supports.values()))
            if (failure := _failure(guarded, rows, supports, minsup)) is not None:
                return _shrunk(guarded, rows, failure)
    except _BrokenRuleError as error:
        return Soundness(False, f"The rule cannot be checked. {error}")
    return Soundness(
        True, f"No frequent itemset was lost on {trials:,} random databases. That is evidence, not a proof."
    )


def _guarded(function: Callable[..., CapAndFactor], name: str) -> Callable[..., CapAndFactor]:
    def call(*arguments: Number) -> CapAndFactor:
        def broken(what: str) -> _BrokenRuleError:
            return _BrokenRuleError(f"{name}({', '.join(map(show, arguments))}) {what}")

        try:
            result = function(*arguments)
        except Exception as error:
            hint = " A value that does not exist is passed as 0." * isinstance(error, ZeroDivisionError)
            raise broken(f"raised {type(error).__name__}: {error}.{hint}") from error
        if not isinstance(result, tuple | list) or len(result) != 2:
            raise broken(f"returned {result!r}. It must return two numbers, the cap and the factor.")
        for value in result:
            if isinstance(value, float):
                raise broken(
                    f"returned the float {value}, and a float's rounding can lose an itemset that is exactly "
                    "on minsup. Use whole numbers: p / 2 for 0.5 * p, and 1 for 1.0."
                )
            if not isinstance(value, Rational):
                raise broken(f"returned {value!r} where a number is needed. Use 0 for no factor.")
        return Fraction(result[0]), Fraction(result[1])

    return call


def _random_rows(chance: random.Random) -> Rows:
    items = _ITEMS[: chance.randint(2, len(_ITEMS))]
    return [
        {item: Fraction(chance.randint(1, 10), 10) for item in chance.sample(items, size)}
        for _ in range(chance.randint(1, _MOST_TRANSACTIONS))
        for size in [chance.randint(len(items) // 2, len(items))]
    ]


def _supports(rows: Rows) -> dict[Items, Fraction]:
    """Of every itemset that occurs, the shortest first."""
    data = Transactions(rows, _ITEMS)
    itemsets = {
        part for row in rows for size in range(len(row)) for part in combinations(sorted(row), size + 1)
    }
    return {part: data.expected_support(part)[1] for part in sorted(itemsets, key=lambda i: (len(i), i))}


def _failure(rule: Rule, rows: Rows, supports: dict[Items, Fraction], minsup: Fraction) -> Soundness | None:
    *steps, finished = reference.run(rows, _ITEMS, Task(find_algorithm(rule), minsup))
    assert isinstance(finished, events.Finished)
    found = {verdict.itemset[::-1]: verdict.support for verdict in finished.verdicts if verdict.frequent}
    for itemset, support in supports.items():
        if found.get(itemset) == (support if support >= minsup else None):
            continue
        if itemset in found:
            fault = f"the rule, which claims to be exact, gives {show(found[itemset], support)}"
        else:
            fault = f"it is lost: {_why_lost(itemset[::-1], steps, minsup)}"
        lines = (" ".join(f"{item}:{show(row[item])}" for item in sorted(row)) for row in rows)
        data = "".join(f"\n  t{number}  {line}" for number, line in enumerate(lines, 1))
        message = (
            f"Not sound. With minsup {show(minsup, digits=15)} and the data{data}\n"
            f"{braces(itemset)} has the expected support {show(support, minsup)}, but {fault}."
        )
        floats = [{item: float(row[item]) for item in sorted(row)} for row in rows]
        return Soundness(False, message, CounterExample(floats, minsup, itemset, support))
    return None


def _why_lost(grown: Items, steps: list[events.Event], minsup: Fraction) -> str:
    """The shortest lost itemset is pruned itself, unless the global tree is never projected for it."""
    for step in steps:
        if isinstance(step, events.ItemJudged) and (*step.suffix, step.item) == grown:
            return f"its bound is only {show(step.bound, minsup)}"
    header = dict(next(step.header for step in steps if isinstance(step, events.TreeBuilt)))
    return f"{grown[0]}'s caps in the global tree sum to only {show(header[grown[0]], minsup)}"


def _shrunk(rule: Rule, rows: Rows, failure: Soundness) -> Soundness:
    for simpler in _simplifications(rows):
        supports = _supports(simpler)
        for minsup in dict.fromkeys(supports.values()):
            if (smaller := _failure(rule, simpler, supports, minsup)) is not None:
                return _shrunk(rule, simpler, smaller)
    return failure


def _simplifications(rows: Rows) -> Iterator[Rows]:
    """Without a transaction, an item or an entry; with earlier names; or with a plainer probability."""

    def with_row(number: int, *row: dict[str, Fraction]) -> Rows:
        return [*rows[:number], *row, *rows[number + 1 :]]

    def without(row: dict[str, Fraction], item: str) -> dict[str, Fraction]:
        return {other: p for other, p in row.items() if other != item}

    items = sorted({item for row in rows for item in row})
    entries = [(number, row, item) for number, row in enumerate(rows) for item in row]
    yield from (with_row(number) for number in range(len(rows)))
    yield from ([without(row, item) for row in rows] for item in items)
    yield from (with_row(number, without(row, item)) for number, row, item in entries)
    if tuple(items) != _ITEMS[: len(items)]:
        yield [{_ITEMS[items.index(item)]: p for item, p in row.items()} for row in rows]
    for number, row, item in entries:
        for plain in _PLAIN_PROBABILITIES:
            if row[item] == plain:
                break
            yield with_row(number, {**row, item: plain})
