"""Chapter 5 of MacKinnon's thesis (University of Manitoba, 2015): the same algorithms on many data sets."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product
from statistics import median
from typing import NamedTuple

from ufpm_core.algorithms import AlgorithmLike
from ufpm_core.analysis.scores import Score, compare, find_algorithms, part_of
from ufpm_core.errors import InputError, LimitError
from ufpm_core.generate import DISTRIBUTIONS, Uniform, generate, with_probabilities
from ufpm_core.model.database import Database
from ufpm_core.model.task import DEFAULT_BUDGET, Progress, no_progress
from ufpm_core.model.threshold import Minsup, MinsupLike

CONTENDERS = ("cuf-star", "tube-s", "tube-p")
MAX_SETTINGS = 700  # the thesis has 675
MAX_REPEATS = 20
# Section 5.2.4, by the number of items and the mean length.
THESIS_MINSUP = {
    (100, 5): "0.001%",
    (1000, 5): "0.001%",
    (10000, 5): "0.001%",
    (100, 12): "0.05%",
    (1000, 12): "0.008%",
    (10000, 12): "0.0004%",
    (100, 25): "1.1%",
    (1000, 25): "0.0275%",
    (10000, 25): "0.0001%",
}

Probabilities = int | Uniform  # a code of Table A.1, or a range as in the BLIMP paper


class Setting(NamedTuple):
    items: int
    length: float
    distribution: Probabilities
    transactions: int
    minsup: Minsup
    source: str = ""  # the name of the user's data; empty if it is generated


@dataclass(frozen=True)
class Grid:
    """Generated data sets: one for every combination.

    Args:
        sizes: Numbers of transactions.
        items: Numbers of items to draw from.
        lengths: Mean lengths of a transaction.
        distributions: Codes of the thesis's Table A.1, from 1 to 15, or ranges such as `Uniform(0.5, 0.6)`.
        minsup: A threshold, or a tuple of them. Without it, each data set takes the thesis's for its items
            and length.
        seed: The seed of the generator.
    """

    sizes: tuple[int, ...] = (10_000, 20_000)
    items: tuple[int, ...] = (100,)
    lengths: tuple[int, ...] = (5, 12)
    distributions: tuple[Probabilities, ...] = (2, 5, 8, 11, 14)  # each mean, at one variance
    minsup: MinsupLike | tuple[MinsupLike, ...] | None = None
    seed: int = 1

    def settings(self) -> list[Setting]:
        items, lengths, sizes = (sorted(set(axis)) for axis in (self.items, self.lengths, self.sizes))
        return _checked(
            Setting(count, length, distribution, size, minsup)
            for count, length, distribution, size in product(items, lengths, self.distributions, sizes)
            for minsup in _minsups(self._minsup(count, length))
        )

    def database(self, setting: Setting) -> Database:
        return generate(setting.transactions, setting.items, setting.length, setting.distribution, self.seed)

    def _minsup(self, items: int, length: int) -> MinsupLike | tuple[MinsupLike, ...]:
        given = THESIS_MINSUP.get((items, length)) if self.minsup is None else self.minsup
        if given is None:
            raise InputError(f"The thesis has no minsup for {items:,} items and length {length}. Give one.")
        return given


@dataclass(frozen=True)
class FileGrid:
    """Your own transactions, given each distribution's probabilities as the thesis does with real data.

    Args:
        data: The transactions, from `read`. Any probabilities that they have are replaced.
        minsup: A threshold, or a tuple of them.
        distributions: Codes of the thesis's Table A.1, from 1 to 15, or ranges such as `Uniform(0.5, 0.6)`.
        name: What to call the data.
        seed: The seed of the probabilities.
    """

    data: Database
    minsup: MinsupLike | tuple[MinsupLike, ...]
    distributions: tuple[Probabilities, ...] = tuple(DISTRIBUTIONS)
    name: str = "Your data"
    seed: int = 1

    def settings(self) -> list[Setting]:
        items, size = len(self.data.items), len(self.data)
        return _checked(
            Setting(items, len(self.data.codes) / size, distribution, size, minsup, self.name)
            for distribution, minsup in product(self.distributions, _minsups(self.minsup))
        )

    def database(self, setting: Setting) -> Database:
        return with_probabilities(self.data, setting.distribution, self.seed)


class Trial(NamedTuple):
    setting: Setting
    scores: dict[str, Score]  # by the algorithms' keys


def run_experiments(
    grid: Grid | FileGrid | None = None,
    algorithms: Iterable[AlgorithmLike] = CONTENDERS,
    *,
    repeats: int = 1,
    budget: int = DEFAULT_BUDGET,
    progress: Progress = no_progress,
) -> list[Trial]:
    """Make each data set of the grid, and mine it with each algorithm, with the items in name order.

    Times are the engine's own, from scan 1 to verification: no compiling and no generating.

    Args:
        grid: The data sets. The default is a small one, of twenty.
        algorithms: Keys or names such as "tube-s", or rules of your own. The default is the thesis's three.
        repeats: How often to time each run. A score's `times` holds them all, and `seconds` their median.
        budget: The most candidates of one run. Past it, the score is marked "over budget".
        progress: Called with the phase and the finished share of the grid. Raising from it cancels.
    """
    grid, chosen = grid or Grid(), find_algorithms(algorithms)
    if repeats not in range(1, MAX_REPEATS + 1):
        raise InputError(f"A run can be timed 1 to {MAX_REPEATS} times, not {repeats}.")
    if len({algorithm.key for algorithm in chosen}) < len(chosen):
        raise InputError("Two of the algorithms have the same key. Give each rule a name of its own.")
    trials = [Trial(setting, {}) for setting in grid.settings()]
    # The whole grid is run once before any of it is repeated, so a slow spell shows as a spread of times.
    for turn, number in product(range(repeats), range(len(trials))):
        name = f"data set {number + 1} of {len(trials)}" + f", run {turn + 1} of {repeats}" * (repeats > 1)
        report = part_of(progress, turn * len(trials) + number, repeats * len(trials), name)
        setting, scores = trials[number]
        if running := [each for each in chosen if not turn or scores[each.key].finished]:
            report("generating", 0.0)
            work = grid.database(setting), setting.minsup, running, "name", "fast"
            _add_runs(scores, compare(*work, budget=budget, keep="counts", progress=report))
    return trials


def _add_runs(scores: dict[str, Score], runs: Iterable[Score]) -> None:
    for run in runs:
        first = scores.setdefault(run.algorithm.key, run)
        if run.seconds is not None:
            times = (*first.times, run.seconds)
            scores[run.algorithm.key] = replace(first, times=times, seconds=median(times))


def _minsups(given: MinsupLike | tuple[MinsupLike, ...]) -> list[Minsup]:
    return [Minsup.parse(minsup) for minsup in (given if isinstance(given, tuple) else [given])]


def _checked(settings: Iterable[Setting]) -> list[Setting]:
    found = list(dict.fromkeys(settings))
    if not found:
        raise InputError("Choose at least one size, item count, length, distribution and minsup.")
    if len(found) > MAX_SETTINGS:
        raise LimitError(f"A grid can have up to {MAX_SETTINGS} data sets, not {len(found):,}.")
    return found
