"""The two ways in: `mine` for the result, `record` for every step."""

from collections.abc import Iterator

from ufpm_core import fast, formats, reference
from ufpm_core.algorithms import AlgorithmLike, find_algorithm
from ufpm_core.errors import Aside, InputError, LimitError, RuleError
from ufpm_core.formats import Source, read
from ufpm_core.model.database import Database
from ufpm_core.model.order import OrderLike, parse_order
from ufpm_core.model.result import Result
from ufpm_core.model.task import DEFAULT_BUDGET, DEFAULT_CLUSTERS, BudgetError, Progress, Task, no_progress
from ufpm_core.model.threshold import Minsup, MinsupLike
from ufpm_core.reference.events import Event
from ufpm_core.reference_result import mine_with_reference

ENGINES = ("auto", "reference", "fast")
TRIAL_OPERATIONS = 20_000
TRIAL_ONCE_LOADED = 2_000


def warm_up() -> None:
    """Compile or load all the machine code that reading and mining can need."""
    formats.warm_up()
    fast.warm_up()


def check_engine(engine: str) -> None:
    if engine not in ENGINES:
        raise InputError(f"The engine must be one of {', '.join(ENGINES)}, not '{engine}'.")


def prepare(
    data: Source,
    minsup: MinsupLike | None,
    algorithm: AlgorithmLike,
    order: OrderLike = None,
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
    database = read(data, certain=certain)
    threshold = given or database.minsup
    if threshold is None:
        raise InputError("Give a minsup, such as 2 or 20%.")
    if chosen.needs_certain_data and not database.is_certain:
        raise InputError(
            f"{chosen.name} is for certain data, and this data has probabilities below 1. "
            "Use UF-growth, or treat all items as certain",
            Aside("certain"),
            ".",
        )
    absolute = threshold.absolute(len(database))
    spelt = parse_order(order, database)
    return database, Task(chosen, absolute, spelt, max_length, clusters, budget, keep_candidates)


def mine(
    data: Source,
    minsup: MinsupLike | None = None,
    algorithm: AlgorithmLike = "exact",
    order: OrderLike = None,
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

    data: a path, "example:KEY", a list of dicts, a DataFrame, or what `read` returned.
    minsup: an expected support (2) or a share of the transactions ("20%"). An example brings its own.
    algorithm: a key of ALGORITHMS, or a Rule of one's own. "exact" is the fastest.
    order: the order of items in a tree, "name", "support", or the first items, as "f,c,a" or as a
        list, with the rest following by support. By default an example's own order, or else "name".
        It changes the counts, never the itemsets.
    engine: "reference" (exact fractions), "fast" (compiled), or "auto" to choose by the work.
    certain: treat every probability as 1.
    max_length: the most items in an itemset.
    clusters: UFP-growth's k.
    budget: the most candidates. Past it, LimitError is raised.
    keep_candidates: also list every candidate with its bound, as the result's `candidate_list`.
    progress: called with the phase and its finished share. Raising from it cancels the run.

    >>> list(mine([{"a": 0.7, "b": 0.7}], 0.49).itemsets)[-1]
    Itemset(items=('a', 'b'), expected_support=0.49)
    """
    check_engine(engine)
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
    if engine == "auto":
        return _mine_by_work(database, task, progress)
    if engine == "reference":
        return mine_with_reference(database, task, progress)
    if not task.algorithm.family.compiled:
        raise InputError(
            f"{task.algorithm.name} runs only on the reference engine, which is for small data. "
            "For large data use exact, UF-growth or a capped tree such as Tube-P."
        )
    return fast.mine_fast(database, task, progress)


def _mine_by_work(database: Database, task: Task, progress: Progress) -> Result:
    """Give the reference about as long as the fast engine would need to get going, then switch."""
    if not task.algorithm.family.compiled:
        return mine_with_reference(database, task, progress)
    trial = TRIAL_ONCE_LOADED if fast.is_loaded(task.algorithm.rule) else TRIAL_OPERATIONS
    if 4 * (len(database) + len(database.codes)) <= trial:
        try:
            return mine_with_reference(database, task, progress, trial)
        except BudgetError:
            raise
        except LimitError:
            pass
    try:
        return fast.mine_fast(database, task, progress)
    except RuleError:
        return mine_with_reference(database, task, progress)


def record(
    data: Source,
    minsup: MinsupLike | None = None,
    algorithm: AlgorithmLike = "tube-s",
    order: OrderLike = None,
    *,
    certain: bool = False,
    max_length: int | None = None,
    clusters: int = DEFAULT_CLUSTERS,
    budget: int = DEFAULT_BUDGET,
) -> Iterator[Event]:
    """Every step of the reference engine, in exact fractions.

    `data`, `minsup`, `algorithm`, `order`, `certain`, `max_length`, `clusters` and `budget` are as for
    `mine`. The events are described in reference/events.py.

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
