"""Run several algorithms on the same data, and keep what each one cost."""

import time
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from ufpm_core.algorithms import Algorithm, AlgorithmLike, find_algorithm, own_keys
from ufpm_core.errors import InputError, LimitError, RuleError, UfpmError
from ufpm_core.formats import Source
from ufpm_core.mining import check_engine, mine, prepare
from ufpm_core.model.order import OrderLike
from ufpm_core.model.result import Result
from ufpm_core.model.task import DEFAULT_BUDGET, DEFAULT_CLUSTERS, BudgetError, Progress, no_progress
from ufpm_core.model.threshold import MinsupLike

DEFAULT_ALGORITHMS = ("cuf", "cuf-star", "puf", "tube-s", "tube-p")
# One pause of the machine would decide the ranking of such short runs, and nobody waits for their repeats.
_SHORT_SECONDS, _STEADY_RUNS = 0.01, 3

Status = Literal["ok", "over budget", "small data only", "certain data only"]
Measure = Literal["candidates", "false_positives", "tree_nodes", "total_nodes", "values_stored", "seconds"]


@dataclass(frozen=True)
class Score:
    """One algorithm's counts. Each is None where it has no meaning, or if the algorithm did not finish."""

    algorithm: Algorithm
    status: Status = "ok"
    error: UfpmError | None = field(default=None, compare=False)  # why it did not finish
    engine: str | None = None
    frequent: int | None = None
    candidates: int | None = None
    false_positives: int | None = None
    tree_nodes: int | None = None
    total_nodes: int | None = None
    values_stored: int | None = None
    seconds: float | None = None
    false_by_size: Mapping[int, int] = field(default_factory=dict)
    result: Result | None = field(default=None, repr=False, compare=False)
    times: tuple[float, ...] = ()  # in an experiment, of each repeated run

    @property
    def finished(self) -> bool:
        return self.status == "ok"

    @property
    def could_be_faster(self) -> bool:
        return self.engine == "reference" and self.algorithm.family.compiled

    def value(self, measure: Measure) -> float | None:
        value: float | None = getattr(self, measure)
        return value


def compare(
    data: Source,
    minsup: MinsupLike | None = None,
    algorithms: Iterable[AlgorithmLike] = DEFAULT_ALGORITHMS,
    order: OrderLike = None,
    engine: str = "auto",
    *,
    max_length: int | None = None,
    clusters: int = DEFAULT_CLUSTERS,
    budget: int = DEFAULT_BUDGET,
    keep: Literal["counts", "results", "candidates"] = "results",
    steady: bool = False,
    progress: Progress = no_progress,
) -> list[Score]:
    """A score for each algorithm. One that cannot run is marked, and the others still do.

    Args:
        data: Anything that `read` takes.
        minsup: An expected support (2) or a share of the transactions ("20%"). An example has its own.
        algorithms: Keys or names such as "tube-s", or rules of your own.
        order: The items' global order, as in `mine`.
        engine: "auto", "reference" or "fast". With "auto", all that can use the same engine do.
        max_length: The most items in an itemset.
        clusters: UFP-growth's k.
        budget: The most candidates of one algorithm. Past it, its score is marked "over budget".
        keep: With "counts" a score holds no itemsets, with "results" it holds its `Result`, and with
            "candidates" that result lists every candidate too.
        steady: Make a very short run three times, and count the quickest.
        progress: Called with the phase and the finished share of all runs. Raising from it cancels.
    """
    chosen = find_algorithms(algorithms)
    check_engine(engine)
    # A bad setting is an error of the whole comparison, not a mark against each algorithm.
    database, task = prepare(
        data, minsup, "exact", order, max_length=max_length, clusters=clusters, budget=budget
    )

    def run(position: int, engine: str) -> Score:
        algorithm = chosen[position]
        once = partial(
            mine,
            database,
            task.minsup,
            algorithm,
            order,
            engine,
            max_length=max_length,
            clusters=clusters,
            budget=budget,
            keep_candidates=keep == "candidates",
            progress=part_of(progress, position, len(chosen), algorithm.name),
        )
        try:
            started, result = time.process_time(), once()
            is_short = min(result.seconds, time.process_time() - started) < _SHORT_SECONDS
            for _ in range(_STEADY_RUNS - 1 if steady and is_short else 0):
                result = min(result, once(), key=lambda timed: timed.seconds)
        except RuleError:
            return run(position, "reference")
        except UfpmError as error:
            # A copy, since the traceback would keep the run's arrays alive.
            return Score(algorithm, status_of(error, algorithm), copy(error))
        return _score(algorithm, result, with_result=keep != "counts")

    scores = [run(position, engine) for position in range(len(chosen))]
    if any(score.engine == "fast" for score in scores):
        # Times are comparable only on one engine.
        for position, score in enumerate(scores):
            if score.could_be_faster:
                scores[position] = run(position, "fast")
    return scores


def with_own(keys: Iterable[str]) -> list[str]:
    """These algorithms, and the rules that the user has loaded: what a page or a command starts with."""
    return [*keys, *own_keys()]


def find_algorithms(given: Iterable[AlgorithmLike]) -> list[Algorithm]:
    """In the order given, each once."""
    chosen = list(dict.fromkeys(map(find_algorithm, [given] if isinstance(given, str) else given)))
    if not chosen:
        raise InputError("Choose at least one algorithm.")
    return chosen


def status_of(error: UfpmError, algorithm: Algorithm) -> Status:
    if algorithm.needs_certain_data and not isinstance(error, LimitError):
        return "certain data only"
    if isinstance(error, BudgetError) or algorithm.family.compiled:
        return "over budget"
    return "small data only"


def part_of(progress: Progress, position: int, parts: int, name: str) -> Progress:
    """The progress of one of several runs, as a share of them all."""
    return lambda phase, done: progress(f"{name}, {phase}", (position + done) / parts)


def _score(algorithm: Algorithm, result: Result, with_result: bool) -> Score:
    return Score(
        algorithm,
        engine=result.engine,
        frequent=len(result.itemsets),
        candidates=result.candidates,
        false_positives=result.false_positives,
        tree_nodes=result.tree_nodes,
        total_nodes=result.total_nodes,
        values_stored=result.values_stored,
        seconds=result.seconds,
        false_by_size=result.false_positives_by_size or {},
        result=result if with_result else None,
    )
