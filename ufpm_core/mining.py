"""The two ways in: `mine` for the result, `record` for every step."""

from collections.abc import Iterator

from ufpm_core import reference
from ufpm_core.algorithms import AlgorithmLike, find_algorithm
from ufpm_core.database import Database
from ufpm_core.errors import InputError
from ufpm_core.formats import Source, read
from ufpm_core.reference.events import Event
from ufpm_core.result import Result
from ufpm_core.tally import mine_with_reference
from ufpm_core.task import DEFAULT_BUDGET, DEFAULT_CLUSTERS, Progress, Task, no_progress
from ufpm_core.threshold import Minsup, MinsupLike

ENGINES = ("auto", "reference", "fast")


def prepare(
    data: Source,
    minsup: MinsupLike | None,
    algorithm: AlgorithmLike,
    order: str = "name",
    *,
    certain: bool = False,
    max_length: int | None = None,
    clusters: int = DEFAULT_CLUSTERS,
    budget: int = DEFAULT_BUDGET,
    keep_candidates: bool = False,
) -> tuple[Database, Task]:
    """Read and check everything that a run needs."""
    chosen = find_algorithm(algorithm)
    given = None if minsup is None else Minsup.parse(minsup)
    database = read(data).as_certain() if certain else read(data)
    threshold = given or database.minsup
    if threshold is None:
        raise InputError("Give a minsup, such as 2 or 20%.")
    if chosen.needs_certain_data and not database.is_certain:
        raise InputError(
            f"{chosen.name} is for certain data, and this data has probabilities below 1. "
            "Use UF-growth, or treat all items as certain (--certain)."
        )
    absolute = threshold.absolute(len(database))
    return database, Task(chosen, absolute, order, max_length, clusters, budget, keep_candidates)


def mine(
    data: Source,
    minsup: MinsupLike | None = None,
    algorithm: AlgorithmLike = "exact",
    order: str = "name",
    engine: str = "auto",
    *,
    certain: bool = False,
    max_length: int | None = None,
    clusters: int = DEFAULT_CLUSTERS,
    budget: int = DEFAULT_BUDGET,
    keep_candidates: bool = False,
    progress: Progress = no_progress,
) -> Result:
    """Find the itemsets whose expected support is at least minsup.

    >>> list(mine([{"a": 0.7, "b": 0.7}], 0.49).itemsets)[-1]
    Itemset(items=('a', 'b'), expected_support=0.49)
    """
    if engine not in ENGINES:
        raise InputError(f"The engine must be one of {', '.join(ENGINES)}, not '{engine}'.")
    database, task = prepare(
        data,
        minsup,
        algorithm,
        order,
        certain=certain,
        max_length=max_length,
        clusters=clusters,
        budget=budget,
        keep_candidates=keep_candidates,
    )
    return mine_with_reference(database, task, progress)


def record(
    data: Source,
    minsup: MinsupLike | None = None,
    algorithm: AlgorithmLike = "tube-s",
    order: str = "name",
    *,
    certain: bool = False,
    max_length: int | None = None,
    clusters: int = DEFAULT_CLUSTERS,
    budget: int = DEFAULT_BUDGET,
) -> Iterator[Event]:
    """Every step of the reference engine, in exact fractions.

    >>> next(record("example:thesis")).support
    Fraction(293, 100)
    """
    database, task = prepare(
        data,
        minsup,
        algorithm,
        order,
        certain=certain,
        max_length=max_length,
        clusters=clusters,
        budget=budget,
    )
    return reference.run(database.rows(), database.items, task)
