"""All the itemsets of a few items, each above its subsets."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import combinations, groupby

from ufpm_core.reference.events import Items
from walkthroughs.lessons.data import algorithm_of
from walkthroughs.lessons.facts import Facts
from walkthroughs.lessons.pictures.drawing import Drawing, Picture
from walkthroughs.lessons.pictures.gauges import fate

_UNCOUNTED = ("dark", "unseen")


def draw_lattice(
    known: Facts,
    title: str,
    tone_of: Callable[[Items], str],
    meanings: Mapping[str, str],
    closure: bool = False,
) -> Picture:
    """The legend counts the itemsets of each tone that has a meaning. `closure` shows what darkens what."""
    top, centres, tones = len(known.items), {}, {items: tone_of(items) for items in known.itemsets()}
    drawing, told = Drawing("lattice", title, 4 * top + 1), []
    for size, level in ((size, list(level)) for size, level in groupby(tones, len)):
        for place, items in enumerate(level):
            centre = centres[items] = (place + 0.5) / len(level), (top - size + 0.5) / top
            values = () if tones[items] in _UNCOUNTED else (known.show(known.support(items)),)
            drawing.label(centre, " ".join(items), *values, tone=f"set {tones[items]}", room=1 / len(level))
            told.append(" ".join((known.written(items), *values, meanings.get(tones[items], ""))))
            for subset in combinations(items, size - 1) if size > 1 else ():
                drawing.line(centres[subset], centre, _edge(tones[subset], tones[items], closure))
    counts = Counter(tones.values())
    legend = {tone: f"{meaning}: {counts[tone]}" for tone, meaning in meanings.items() if counts[tone]}
    return drawing.finish("; ".join(told), legend)


def _edge(below: str, above: str, closure: bool) -> str:
    if below == above == "lit":
        return "lit"
    return "bad" if closure and below in ("bad", "dark") and above == "dark" else "faint"


def lattice(known: Facts, path: str = "") -> Picture:
    lit = {known.named(items) for items in path.split()}
    title = f"Every itemset, with its {'' if known.data.certain else 'expected '}support"
    return draw_lattice(known, title, lambda items: "lit" if items in lit else "", {})


def closure(known: Facts, size: int | None = None) -> Picture:
    """As far as UApriori knows it when it has counted the itemsets of this size."""
    reached = size or len(known.items)

    def tone_of(items: Items) -> str:
        subsets = combinations(items, min(reached, len(items) - 1)) if len(items) > 1 else ()
        if not all(map(known.is_frequent, subsets)):
            return "dark"
        return "unseen" if len(items) > reached else "good" if known.is_frequent(items) else "bad"

    meanings = {"good": "frequent", "bad": "counted, not frequent", "dark": "ruled out", "unseen": "to come"}
    return draw_lattice(
        known, f"Expected supports, with minsup {known.show(known.minsup)}", tone_of, meanings, True
    )


def candidates_of(known: Facts, algorithm: str) -> Picture:
    tones = {"frequent": "good", "false positive": "bad"}
    return draw_lattice(
        known,
        f"{algorithm_of(algorithm).name}’s candidates, with minsup {known.show(known.minsup)}",
        lambda items: tones.get(fate(known, algorithm, items), "dark"),
        {"good": "frequent", "bad": "false positives", "dark": "ruled out"},
    )
