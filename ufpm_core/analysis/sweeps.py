"""The same comparison at many thresholds, and in both item orders."""

from collections.abc import Iterable
from fractions import Fraction

from ufpm_core.algorithms import Algorithm, AlgorithmLike
from ufpm_core.analysis.scores import DEFAULT_ALGORITHMS, Score, compare, find_algorithms, part_of
from ufpm_core.errors import InputError
from ufpm_core.formats import Source, read
from ufpm_core.model.numbers import show
from ufpm_core.model.order import OrderLike
from ufpm_core.model.task import DEFAULT_BUDGET, DEFAULT_CLUSTERS, ORDERS, Progress, no_progress
from ufpm_core.model.threshold import Minsup, MinsupLike

DEFAULT_POINTS = 20


def spaced(lowest: Fraction, highest: Fraction, points: int = DEFAULT_POINTS) -> list[Fraction]:
    """Evenly spaced thresholds. Those between the ends are rounded, so each can be typed as it is shown.

    Args:
        lowest: The first threshold.
        highest: The last threshold, which must be above the first.
        points: How many thresholds, at least 2. Those that round alike are given once.

    >>> [show(value) for value in spaced(Fraction(1), Fraction(2), 4)]
    ['1', '1.33333', '1.66667', '2']
    """
    if not lowest < highest or points < 2:
        raise InputError("A sweep needs at least two points, and must end at a higher minsup than it starts.")
    between = (lowest + (highest - lowest) * step / (points - 1) for step in range(1, points - 1))
    rounded = (Fraction(show(value)) for value in between)
    return sorted({lowest, highest, *(value for value in rounded if lowest < value < highest)})


def sweep(
    data: Source,
    minsups: Iterable[MinsupLike] | MinsupLike,
    algorithms: Iterable[AlgorithmLike] = DEFAULT_ALGORITHMS,
    order: OrderLike = None,
    *,
    clusters: int = DEFAULT_CLUSTERS,
    budget: int = DEFAULT_BUDGET,
    progress: Progress = no_progress,
) -> dict[Fraction, list[Score]]:
    """The scores at each absolute minsup, ascending.

    It works from the highest minsup down, and an algorithm that fails is not tried at a lower one.

    Args:
        data: Anything that `read` takes.
        minsups: The thresholds, each an expected support (2) or a share of the transactions ("20%").
        algorithms: Keys or names such as "tube-s", or rules of your own.
        order: The items' global order, as in `mine`.
        clusters: UFP-growth's k.
        budget: The most candidates of one run. Past it, the score is marked "over budget".
        progress: Called with the phase and the finished share of the sweep. Raising from it cancels.
    """
    database, chosen = read(data), find_algorithms(algorithms)
    given = [minsups] if isinstance(minsups, str) or not isinstance(minsups, Iterable) else minsups
    thresholds = sorted({Minsup.parse(minsup).absolute(len(database)) for minsup in given}, reverse=True)

    def run(position: int, running: list[Algorithm], engine: str = "auto") -> list[Score]:
        minsup = thresholds[position]
        report = part_of(progress, position, len(thresholds), f"minsup {show(minsup)}")
        return compare(
            database,
            minsup,
            running,
            order,
            engine,
            clusters=clusters,
            budget=budget,
            keep="counts",
            progress=report,
        )

    latest: dict[Algorithm, Score] = {}
    points = {}
    for position, minsup in enumerate(thresholds):
        running = [algorithm for algorithm in chosen if algorithm not in latest or latest[algorithm].finished]
        latest.update(zip(running, run(position, running) if running else [], strict=True))
        points[minsup] = [latest[algorithm] for algorithm in chosen]
    if any(score.engine == "fast" for scores in points.values() for score in scores):
        # A curve of times must not change engines halfway.
        for position, scores in enumerate(points.values()):
            scores[:] = [run(position, [s.algorithm], "fast")[0] if s.could_be_faster else s for s in scores]
    return dict(reversed(points.items()))


def compare_orders(
    data: Source,
    minsup: MinsupLike | None = None,
    algorithms: Iterable[AlgorithmLike] = DEFAULT_ALGORITHMS,
    *,
    clusters: int = DEFAULT_CLUSTERS,
    progress: Progress = no_progress,
) -> dict[str, list[Score]]:
    """The scores in each item order.

    Args:
        data: Anything that `read` takes.
        minsup: An expected support (2) or a share of the transactions ("20%"). An example has its own.
        algorithms: Keys or names such as "tube-s", or rules of your own.
        clusters: UFP-growth's k.
        progress: Called with the phase and the finished share of all runs. Raising from it cancels.

    >>> [puf.candidates for (puf,) in compare_orders("example:thesis", algorithms=["puf"]).values()]
    [43, 35]
    """
    database, chosen = read(data), find_algorithms(algorithms)
    return {
        order: compare(
            database,
            minsup,
            chosen,
            order,
            clusters=clusters,
            keep="counts",
            progress=part_of(progress, position, len(ORDERS), f"by {order}"),
        )
        for position, order in enumerate(ORDERS)
    }
