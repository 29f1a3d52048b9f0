"""Chapter 5 of MacKinnon's thesis (University of Manitoba, 2015), on data that is generated on demand."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from ufpm_core.analysis.scores import Score, compare, part_of
from ufpm_core.errors import InputError, LimitError
from ufpm_core.formats import csv_row
from ufpm_core.generate import DISTRIBUTIONS, generate
from ufpm_core.model.task import DEFAULT_BUDGET, Progress, no_progress
from ufpm_core.model.threshold import Minsup, MinsupLike

CONTENDERS = ("cuf-star", "tube-s", "tube-p")
MAX_SETTINGS = 700  # the thesis has 675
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


class Setting(NamedTuple):
    items: int
    length: int
    distribution: int  # a code of Table A.1
    transactions: int
    minsup: Minsup


@dataclass(frozen=True)
class Grid:
    """The data sets of an experiment: one for every combination.

    Args:
        sizes: Numbers of transactions.
        items: Numbers of items to draw from.
        lengths: Mean lengths of a transaction.
        distributions: Codes of the thesis's Table A.1, from 1 to 15.
        minsup: The threshold of every data set. Without it, each takes the thesis's for its items and length.
        seed: The seed of the generator.
    """

    sizes: tuple[int, ...] = (10_000, 20_000)
    items: tuple[int, ...] = (100,)
    lengths: tuple[int, ...] = (5, 12)
    distributions: tuple[int, ...] = (2, 5, 8, 11, 14)  # each mean, at one variance
    minsup: MinsupLike | None = None
    seed: int = 1

    def settings(self) -> list[Setting]:
        axes = [sorted(set(axis)) for axis in (self.items, self.lengths, self.distributions, self.sizes)]
        if not all(axes):
            raise InputError("Choose at least one size, item count, length and distribution.")
        found = [
            Setting(items, length, code, size, self._minsup(items, length))
            for items, length, code, size in product(*axes)
        ]
        if len(found) > MAX_SETTINGS:
            raise LimitError(f"A grid can have up to {MAX_SETTINGS} data sets, not {len(found):,}.")
        return found

    def _minsup(self, items: int, length: int) -> Minsup:
        given = THESIS_MINSUP.get((items, length)) if self.minsup is None else self.minsup
        if given is None:
            raise InputError(f"The thesis has no minsup for {items:,} items and length {length}. Give one.")
        return Minsup.parse(given)


class Trial(NamedTuple):
    setting: Setting
    scores: dict[str, Score]  # by the keys of CONTENDERS


def run_experiments(
    grid: Grid | None = None, *, budget: int = DEFAULT_BUDGET, progress: Progress = no_progress
) -> list[Trial]:
    """Generate each data set of the grid, and mine it with CUF*, Tube-S and Tube-P.

    Times are the fast engine's own, from scan 1 to verification: no compiling and no generating.

    Args:
        grid: The data sets. The default is a small one, of twenty.
        budget: The most candidates of one run. Past it, the score is marked "over budget".
        progress: Called with the phase and the finished share of the grid. Raising from it cancels.
    """
    grid = grid or Grid()
    settings, trials = grid.settings(), []
    for position, setting in enumerate(settings):
        report = part_of(progress, position, len(settings), f"data set {position + 1} of {len(settings)}")
        report("generating", 0.0)
        database = generate(
            setting.transactions, setting.items, setting.length, setting.distribution, grid.seed
        )
        scores = compare(
            database, setting.minsup, CONTENDERS, engine="fast", budget=budget, keep="counts", progress=report
        )
        trials.append(Trial(setting, dict(zip(CONTENDERS, scores, strict=True))))
    return trials


def experiments_csv(trials: list[Trial]) -> Iterator[str]:
    """A line for each algorithm on each data set."""
    longest = max(
        (size for trial in trials for s in trial.scores.values() for size in s.false_by_size), default=1
    )
    sizes = range(1, longest + 1)
    counts = (
        "seconds",
        "frequent",
        "candidates",
        "false_positives",
        "tree_nodes",
        "total_nodes",
        "values_stored",
    )
    about = (
        "transactions",
        "items",
        "length",
        "distribution",
        "mean",
        "deviation",
        "minsup",
        "algorithm",
        "status",
    )
    yield csv_row((*about, *counts, *(f"false_positives_of_size_{size}" for size in sizes)))
    for (items, length, code, transactions, minsup), scores in trials:
        data = (transactions, items, length, code, *DISTRIBUTIONS[code], float(minsup.absolute(transactions)))
        for key, score in scores.items():
            by_size = (score.false_by_size.get(size, 0) if score.finished else None for size in sizes)
            yield csv_row((*data, key, score.status, *(getattr(score, name) for name in counts), *by_size))
