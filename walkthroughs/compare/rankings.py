"""The thesis's two rankings beside ours: of the algorithms (Table 5.1), and of the distributions (5.2)."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median

from ufpm_core.analysis import Score
from ufpm_core.analysis.claims import RANKED
from ufpm_core.analysis.experiments import Trial
from ufpm_core.analysis.verdicts import noise_between
from walkthroughs.compare.measures import colour_of, distribution_name, shown
from walkthroughs.compare.tables import NOTHING, Table

# Table 5.1, from the tightest bound down: the entries in a node, with its item, and what makes the bound.
_PUBLISHED = {
    "uf": ("4", "none: it is exact"),
    "cufp": ("2^d", "none: it is exact"),
    "tube-p": ("3", "item cap, and highest probability"),
    "tube-s": ("3", "item cap, and M2"),
    "cuf-star": ("3", "transaction cap, and bronze value"),
    "puf": ("2", "item cap"),
    "cuf": ("2", "transaction cap"),
    "ufp": ("1 + 2k", "the clusters’ maxima"),
}


def tightness_table(scores: Sequence[Score], title: str, settings: str) -> Table:
    counts = [score.candidates for score in scores if score.candidates is not None]

    def row(score: Score) -> tuple[str, ...]:
        key, name = score.algorithm.key, score.algorithm.name
        entries, bound = _PUBLISHED.get(key, (NOTHING, NOTHING))
        place = str(list(_PUBLISHED).index(key) + 1) if key in _PUBLISHED else NOTHING
        published = name, bound, place, entries
        if score.candidates is None:
            return *published, score.status
        stored = f"{1 + (score.values_stored or 0) / score.tree_nodes:.3g}" if score.tree_nodes else NOTHING
        rank = 1 + sum(count < score.candidates for count in counts)
        return *published, stored, f"{score.candidates:,}", str(rank), shown("total_nodes", score.total_nodes)

    theirs = "Algorithm", "Bound", "Thesis’s row", "Thesis’s entries"
    ours = "Entries here", "Candidates", "Rank here", "Total nodes"
    note = (
        f"{settings} The thesis ranks by theory, and says that no order of the Tubes holds on all data. "
        "Entries count the item; ours are the mean over the global tree, where a UF node does not yet "
        "hold its suffix’s support. d is a node’s depth, and k its clusters."
    )
    colours = [colour_of(score.algorithm) for score in scores]
    return Table(title, theirs + ours, list(map(row, scores)), 2, note, colours)


def ranking_table(trials: Sequence[Trial], title: str) -> Table:
    """Each distribution by its sum over the sizes, since the thesis ranks whole curves."""
    key = "tube-s" if "tube-s" in trials[0].scores else next(iter(trials[0].scores))
    curves = defaultdict(list)
    for setting, found in trials:
        curves[setting.distribution].append(found[key])
    scores = {distribution: _summed(curve) for distribution, curve in curves.items()}
    finished = [score for score in scores.values() if score.finished]

    def row(rank: int, code: int) -> tuple[str, ...]:
        score, published = scores[code], (distribution_name(code), str(code), str(rank))
        if not score.finished:
            return *published, score.status
        gaps = [
            ((other.seconds or 0) - (score.seconds or 0), noise_between(score, other)) for other in finished
        ]
        lowest = 1 + sum(gap < -noise for gap, noise in gaps)
        highest = len(finished) - sum(gap > noise for gap, noise in gaps)
        by_time = str(lowest) if lowest == highest else f"{lowest} to {highest}"
        by_nodes = 1 + sum((other.total_nodes or 0) < (score.total_nodes or 0) for other in finished)
        nodes = shown("total_nodes", score.total_nodes), str(by_nodes)
        return *published, shown("seconds", score.seconds), by_time, *nodes

    rows = [row(rank, code) for rank, code in enumerate(RANKED, 1) if code in scores]
    theirs = "Distribution", "Code", "The thesis’s rank"
    ours = "Time", "Rank by time", "Total nodes", "Rank by nodes"
    note = (
        f"{trials[0].scores[key].algorithm.name}, summed over the sizes. Rank 1 is the quickest. "
        "A range of ranks is as much as the noise lets the times say."
    )
    return Table(title, theirs + ours, rows[::-1], note=note)


def _summed(curve: Sequence[Score]) -> Score:
    if stopped := next((score for score in curve if not score.finished), None):
        return stopped
    times = tuple(map(sum, zip(*(score.times for score in curve), strict=False)))
    nodes = sum(score.total_nodes or 0 for score in curve)
    return Score(curve[0].algorithm, total_nodes=nodes, seconds=median(times), times=times)
