"""Values as horizontal bars, mostly against a threshold. Lists of itemsets and algorithms hold spaces."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ufpm_core.model.numbers import SHOWN_DIGITS, show
from ufpm_core.reference.events import ItemJudged
from walkthroughs.lessons.data import algorithm_of
from walkthroughs.lessons.facts import Facts
from walkthroughs.lessons.large_trial import recorded
from walkthroughs.lessons.pictures.drawing import Picture

_TREES = "uf cufp ufp cuf puf cuf-star tube-s tube-p"
_MEASURES = {
    "nodes": "Nodes in the tree",
    "values_stored": "Numbers stored in the tree",
    "false_positives": "False positives",
    "candidates": "Candidates",
}
_TONES = {"frequent": "good", "not frequent": "bad", "false positive": "bad", "candidate": "open"}
_BOUND_AND_TRUTH = [("slack", "bound"), ("strong", "true value")]


class Gauge(NamedTuple):
    label: str
    value: Fraction | int | None = None  # a solid bar
    bound: Fraction | None = None  # a hatched bar behind it
    verdict: str = ""
    tone: str = ""


def gauges(
    title: str,
    rows: Sequence[Gauge],
    threshold: tuple[str, Fraction] | None = None,
    most: float = 0,
    digits: int = SHOWN_DIGITS,
) -> Picture:
    """`most` is the axis's least length. It keeps the axis still while a handle moves."""
    name, limit = threshold or ("", None)
    end = max(most, limit or 0, *(max(row.value or 0, row.bound or 0) for row in rows)) or 1
    drawn = [
        {
            "label": row.label,
            "value": float((row.value or 0) / end),
            "bound": float((row.bound or 0) / end),
            "texts": [
                _written(value, limit, digits) for value in (row.value, row.bound) if value is not None
            ],
            "verdict": row.verdict,
            "tone": row.tone or _TONES.get(row.verdict, ""),
        }
        for row in rows
    ]
    line = limit and {"at": float(limit / end), "text": f"{name} {show(limit)}"}
    legend = _BOUND_AND_TRUTH if any(row.bound and row.value for row in rows) else []
    return {"kind": "gauges", "title": title, "rows": drawn, "line": line, "legend": legend}


def _written(value: Fraction | int, threshold: Fraction | None, digits: int) -> str:
    return f"{value:,}" if isinstance(value, int) else show(value, threshold, digits)


def _support_title(known: Facts) -> str:
    return "Support" if known.data.certain else "Expected support"


def supports(known: Facts, itemsets: str, most: float = 0, judged: bool = True) -> Picture:
    rows = [
        Gauge(known.written(items), known.support(items), verdict=known.verdict(items) if judged else "")
        for items in itemsets.split()
    ]
    return gauges(_support_title(known), rows, ("minsup", known.minsup), most)


def header(known: Facts, algorithm: str, suffix: str) -> Picture:
    """The header sums of an exact algorithm's projected tree."""
    rows = [
        Gauge(
            known.written((*event.suffix, event.item)),
            event.bound,
            verdict=known.verdict((*suffix, event.item)),
        )
        for event in known.recorded(algorithm, ItemJudged)
        if event.suffix == known.named(suffix)
    ]
    return gauges(_support_title(known), rows, ("minsup", known.minsup))


def fate(known: Facts, algorithm: str, itemset: Sequence[str], verified: bool = True) -> str:
    """Scan 1 settles a single item."""
    if len(itemset) == 1:
        return known.verdict(itemset)
    bound = known.bound(algorithm, itemset)
    if bound is None or bound < known.minsup:
        return "never generated" if bound is None else "pruned"
    if not verified:
        return "candidate"
    return "frequent" if known.is_frequent(itemset) else "false positive"


def fates(known: Facts, algorithm: str, itemsets: str, most: float, verified: bool = False) -> Picture:
    """Scan 3 finds the true value of the candidates alone."""
    rows = []
    for items in itemsets.split():
        verdict = fate(known, algorithm, items, verified)
        truth = known.support(items) if verdict in ("frequent", "false positive") else None
        rows.append(Gauge(known.written(items), truth, known.bound(algorithm, items), verdict))
    return gauges(f"{algorithm_of(algorithm).name}’s bounds", rows, ("minsup", known.minsup), most)


def bounds(known: Facts, itemset: str, algorithms: str, most: float) -> Picture:
    rows = [
        Gauge(
            algorithm_of(key).name,
            known.support(itemset),
            known.bound(key, itemset),
            fate(known, key, itemset),
        )
        for key in algorithms.split()
    ]
    return gauges(f"Bounds for {known.written(itemset)}", rows, ("minsup", known.minsup), most)


def counts(known: Facts, measure: str, algorithms: str = _TREES) -> Picture:
    rows = [Gauge(algorithm_of(key).name, getattr(known, measure)(key)) for key in algorithms.split()]
    return gauges(_MEASURES[measure], rows)


def contest(known: Facts, algorithms: str, example: str, title: str) -> Picture:
    found = {key: known.on(example).false_positives(key) for key in algorithms.split()}
    return _fewest(f"False positives: {title}", found)


def large_contest(known: Facts, data: str) -> Picture:
    trial = recorded(data)
    return _fewest(f"False positives: {trial['title']}", trial["false_positives"])


def _fewest(title: str, found: Mapping[str, int]) -> Picture:
    least = min(found.values())
    rows = [
        Gauge(algorithm_of(key).name, count, tone="below" * (count > least)) for key, count in found.items()
    ]
    return gauges(title, rows)
