"""The tables that set the algorithms of a joint walkthrough side by side."""

from collections.abc import Sequence
from fractions import Fraction

from ufpm_core.model.notation import braces
from ufpm_core.reference import events
from ufpm_core.reference.events import Items
from walkthroughs.compare.measures import shown
from walkthroughs.compare.tables import NOTHING
from walkthroughs.compare.together.track import Focus, Sum, Track
from walkthroughs.steps.model import Entry, Look, State, TableView
from walkthroughs.steps.text.arithmetic import Numbers

_MOST_COLUMNS = 8


class Headers:
    """The combined header table: a row for each algorithm and a column for each item."""

    def __init__(self, tracks: Sequence[Track], show: Numbers) -> None:
        self._tracks = tracks
        self._show = show
        self._views: dict[object, TableView] = {}  # steps that show the same table share it

    def look(self, focus: Focus) -> Look:
        sums = [track.sums[focus.header] for track in self._tracks]
        items = [item for item in self._tracks[0].sums[()] if any(item in known for known in sums)]
        title = f"Header tables of {braces(focus.header)}" if focus.header else "Header tables"
        if len(items) > _MOST_COLUMNS:
            active = items.index(focus.item) if focus.item in items else 0
            first = min(active - active % _MOST_COLUMNS, len(items) - _MOST_COLUMNS)
            title += f", items {first + 1} to {first + _MOST_COLUMNS} of {len(items)}"
            items = items[first : first + _MOST_COLUMNS]
        cells = {item: [self._text(known.get(item)) for known in sums] for item in items}
        heads = {item: f"≠ {item}" if len(set(cells[item])) > 1 else item for item in items}
        if any(head != item for item, head in heads.items()):
            title += " (≠ marks the sums and the caps that differ)"
        rows = tuple(
            (track.name, *(cells[item][position] for item in items), f"{track.candidates:,}")
            for position, track in enumerate(self._tracks)
        )
        columns = ("", *heads.values(), "candidates")
        if (title, columns, rows) not in self._views:
            self._views[title, columns, rows] = TableView(title, columns, [[Entry(0, row)] for row in rows])
        differing = tuple(head for item, head in heads.items() if head != item)
        everyone = tuple(range(len(rows)))
        return Look(self._views[title, columns, rows], 0, (), everyone, heads.get(focus.item, ""), differing)

    def _text(self, known: Sum | None) -> str:
        if known is None:
            return NOTHING
        return {None: "", True: "", False: "✗ "}[known.kept] + self._show(known.value)


def gauge(tracks: Sequence[Track], event: events.CandidateVerified, show: Numbers) -> Look:
    """Each algorithm's bound beside the truth."""

    def entry(name: str, value: Fraction, state: State) -> Entry:
        return Entry(0, (name, show(value)), state, bar=round(float(value / show.minsup), 3))

    table = TableView("The bounds and the truth", ("", "value"))
    for track in tracks:
        known = _sum_of(track, event.itemset)
        if known:
            table.add_row(entry(track.name, known.value, "candidate" if known.kept else "dropped"))
        else:
            table.add_row(Entry(0, (track.name, "never generated"), bar=0))
    table.add_row(entry("support", event.support, "frequent" if event.frequent else "false"))
    return Look(table, 0)


def totals(tracks: Sequence[Track], endings: Sequence[events.Finished]) -> Look:
    columns = ("", "candidates", "false", "global nodes", "total nodes", "values")
    table = TableView("What each algorithm needed", columns)
    for track, ending in zip(tracks, endings, strict=True):
        false = sum(not verdict.frequent for verdict in ending.verdicts)
        counts = (len(ending.verdicts), false, ending.tree_nodes, ending.total_nodes, ending.values_stored)
        table.add_row(Entry(0, (track.name, *(shown("candidates", value) for value in counts))))
    return Look(table, 0)


def _sum_of(track: Track, itemset: Items) -> Sum | None:
    return track.sums[itemset[:-1]].get(itemset[-1])
