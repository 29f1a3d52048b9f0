"""The counts of a comparison, as a sentence and as tables."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from ufpm_core.analysis import Score
from ufpm_core.formats import csv_row
from ufpm_core.model.database import Database
from ufpm_core.model.notation import counted
from ufpm_core.model.numbers import show
from ufpm_core.model.order import describe_order
from ufpm_core.model.threshold import Minsup
from walkthroughs.compare.measures import MEASURE_NAMES, colour_of, shown
from walkthroughs.compare.tables import Table
from walkthroughs.steps.text.arithmetic import listing

ADVICE = {
    "over budget": "Raise minsup.",
    "small data only": "It has no compiled form; use UF-growth or a capped tree.",
    "certain data only": "This data has probabilities below 1.",
}


def headline(scores: Sequence[Score]) -> str:
    """An unsound rule can find too few, and then does not compete for the fewest candidates."""
    finished = [score for score in scores if score.frequent is not None]
    if not finished:
        return "No algorithm finished."
    most = max(score.frequent or 0 for score in finished)
    losses = "".join(
        f" {score.algorithm.name} loses {most - (score.frequent or 0):,}."
        for score in finished
        if score.frequent != most
    )
    return _agreement([score for score in finished if score.frequent == most], everyone=not losses) + losses


def _agreement(finished: Sequence[Score], everyone: bool) -> str:
    if not finished[0].frequent:
        return "No itemset reaches minsup. Try a lower one."
    found = counted(finished[0].frequent, "frequent itemset")
    if len(finished) == 1:
        return f"{finished[0].algorithm.name} finds {found}."
    counts = {score.algorithm.name: score.candidates for score in finished if score.candidates is not None}
    opening = f"{'Each finds' if everyone else f'{len(finished)} algorithms find'} the same {found}"
    if len(set(counts.values())) < 2:
        return f"{opening}, from as many candidates as the others." if len(counts) > 1 else f"{opening}."
    fewest = min(counts.values())
    best = [name for name, made in counts.items() if made == fewest]
    return f"{opening}. {listing(best)} {'needs' if len(best) == 1 else 'need'} the fewest candidates."


def score_table(scores: Sequence[Score], advice: bool = True) -> Table:
    def row(score: Score) -> tuple[str, ...]:
        if not score.finished:
            return score.algorithm.name, f"{score.status}. {ADVICE[score.status]}" if advice else score.status
        candidates, *others = (shown(measure, score.value(measure)) for measure in MEASURE_NAMES)
        return score.algorithm.name, candidates, f"{score.frequent:,}", *others

    candidates, *others = MEASURE_NAMES.values()
    return Table(
        "",
        ("Algorithm", candidates, "Frequent", *others),
        list(map(row, scores)),
        note="Total nodes adds the projected trees. Values stored are those in the global tree. "
        + _timing(scores),
        colours=[colour_of(score.algorithm) for score in scores],
    )


def _timing(scores: Sequence[Score]) -> str:
    engines = {score.engine for score in scores if score.finished}
    if len(engines) < 2:
        return "".join(f"Times are those of the {engine} engine." for engine in engines)
    slow = [score.algorithm.name for score in scores if score.engine == "reference"]
    return f"{listing(slow)} ran on the slower reference engine, so the times do not compare."


def false_sizes(scores: Sequence[Score]) -> range:
    """From the shortest false positive of any algorithm to the longest."""
    sizes = [size for score in scores for size, false in score.false_by_size.items() if false]
    return range(min(sizes, default=1), max(sizes, default=0) + 1)


def size_table(scores: Sequence[Score]) -> Table:
    sizes = false_sizes(scores)
    rows = [
        (score.algorithm.name, *(f"{score.false_by_size.get(size, 0):,}" for size in sizes))
        for score in scores
        if score.candidates is not None
    ]
    return Table("False positives by itemset size", ("Algorithm", *map(str, sizes)), rows)


def scoreboard_text(scores: Sequence[Score]) -> str:
    parts = [headline(scores) + "\n", score_table(scores, advice=False).as_text()]
    if false_sizes(scores):
        parts.append(size_table(scores).as_text())
    return "\n".join(parts)


def scores_csv(points: Mapping[Fraction, Sequence[Score]]) -> Iterator[str]:
    """A line for each algorithm at each minsup."""
    return runs_csv(("minsup",), [((float(minsup),), s) for minsup, scores in points.items() for s in scores])


def runs_csv(heads: Sequence[str], runs: Sequence[tuple[Sequence[object], Score]]) -> Iterator[str]:
    """A line for each score, after its own values under `heads`."""
    sizes = false_sizes([score for _, score in runs])
    repeats = range(max((len(score.times) for _, score in runs), default=0))
    by_size = (f"false_positives_of_size_{size}" for size in sizes)
    by_run = (f"seconds_of_run_{run + 1}" for run in repeats)
    yield csv_row(
        (*heads, "algorithm", "status", "engine", "frequent", *MEASURE_NAMES, *by_size, *by_run, "name")
    )
    for setting, score in runs:
        about = (*setting, score.algorithm.key, score.status, score.engine, score.frequent)
        false = (None if score.candidates is None else score.false_by_size.get(size, 0) for size in sizes)
        times = (score.times[run] if run < len(score.times) else None for run in repeats)
        yield csv_row((*about, *map(score.value, MEASURE_NAMES), *false, *times, score.algorithm.name))


def order_sentence(by_order: Mapping[str, Sequence[Score]]) -> str:
    """The algorithm whose candidates change most with the order."""
    pairs = [
        (one.candidates, other.candidates, one.algorithm.name)
        for one, other in zip(by_order["name"], by_order["support"], strict=True)
        if one.candidates is not None and other.candidates is not None
    ]
    if not pairs:
        return "No algorithm finished in both orders."
    by_name, by_support, name = max(pairs, key=lambda pair: abs(pair[0] - pair[1]))
    if by_name == by_support:
        return "The order changes no algorithm’s candidates here."
    way = "falls" if by_support < by_name else "rises"
    return f"Ordered by support, {name} {way} from {by_name:,} to {by_support:,} candidates."


def unfinished(scores: Iterable[Score]) -> list[str]:
    return [f"{s.algorithm.name}: {s.status}. {ADVICE[s.status]}" for s in scores if not s.finished]


def sweep_gaps(points: Mapping[Fraction, Sequence[Score]]) -> list[str]:
    """A line for each algorithm whose curve is missing or ends early. The points ascend."""
    highest = {
        s.algorithm: (minsup, s) for minsup, scores in points.items() for s in scores if not s.finished
    }
    return [
        f"{algorithm.name}: {score.status}, so it has no points at minsup {show(minsup)} and below."
        for algorithm, (minsup, score) in highest.items()
    ]


def settings_line(
    title: str, database: Database, minsup: Minsup | None, order: str | None, clusters: int | None = None
) -> str:
    """What a chart's file says of its data and settings. Leave out one that the chart itself varies."""
    data = f"{title}: {counted(len(database), 'transaction')}, {counted(len(database.items), 'item')}"
    threshold = minsup and f"minsup {minsup.describe(len(database))}"
    parts = (data, threshold, order and f"order {describe_order(order)}", clusters and f"k = {clusters}")
    return "; ".join(str(part) for part in parts if part) + "."
