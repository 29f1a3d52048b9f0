"""Errors in the sources. What they print is quoted; what is right is computed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeVar

from ufpm_core import Database, record
from ufpm_core.examples import example, example_key
from ufpm_core.model.notation import braces
from ufpm_core.model.numbers import show
from ufpm_core.model.task import Task
from ufpm_core.reference import events
from walkthroughs.steps.model import Step
from walkthroughs.steps.places import Place, Places

E = TypeVar("E", bound=events.Event)


@dataclass(frozen=True)
class Erratum:
    where: str
    printed: str
    right: Callable[[], str]
    example: str
    algorithm: str
    place: Callable[[Places], Place]

    @property
    def note(self) -> str:
        return f"Erratum. {self.where} has: {self.printed}. Correction: {self.right()}."


@cache
def _events(data: str, algorithm: str, clusters: int = 2) -> tuple[events.Event, ...]:
    return tuple(record(f"example:{data}", algorithm=algorithm, clusters=clusters))


def _all(kind: type[E], data: str, algorithm: str) -> list[E]:
    return [event for event in _events(data, algorithm) if isinstance(event, kind)]


def _candidates(algorithm: str, clusters: int = 2) -> int:
    finished = _events("thesis", algorithm, clusters)[-1]
    assert isinstance(finished, events.Finished)
    return len(finished.verdicts)


def _m2_in_t10() -> str:
    inserted = [event for event in _all(events.ItemInserted, "thesis", "tube-s") if event.transaction == 9]
    values = (f"{e.item} {show(e.change.factor) if e.change.factor else 'none'}" for e in inserted[:0:-1])
    return f"{', '.join(values)}, as in Table 4.1"


def _counted(itemset: str) -> str:
    counted = _all(events.CandidateCounted, "table-3.1", "uapriori")
    return show(next(event.support for event in counted if event.itemset == tuple(itemset)))


def _bound(data: str, algorithm: str, itemset: str) -> str:
    judged = _all(events.ItemJudged, data, algorithm)
    bound = next(event.bound for event in judged if (*event.suffix, event.item) == tuple(itemset))
    return f"{braces(itemset)} {show(bound, digits=12)}"


def _first_caps() -> str:
    item, whole = (show(_all(events.ItemInserted, "thesis", key)[0].change.cap) for key in ("puf", "cuf"))
    return f"it can for a first item: a’s cap in t1 is {item}, and the transaction cap is {whole}"


def _blimp_singles() -> str:
    scanned = _all(events.ItemScanned, "blimp", "blimp")
    return ", ".join(f"{event.item} {show(event.support)}" for event in scanned if event.item in "bc")


def _first_case(where: str, data: str, algorithm: str) -> Erratum:
    right = "that case is for an item that comes first in its transaction, whatever the length h"
    return Erratum(where, "if h = 1", lambda: right, data, algorithm, lambda places: places.inserted(1, "a"))


ERRATA = (
    _first_case("Thesis Eq. 2.5", "thesis", "puf"),
    Erratum(
        "Thesis Table 3.2", "{a,d} 1.0702", lambda: _counted("ad"),
        "table-3.1", "uapriori", lambda places: places.counted("ad"),
    ),
    Erratum(
        "Thesis Table 3.2", "{b,d,f} 0.226752", lambda: _counted("bdf"),
        "table-3.1", "uapriori", lambda places: places.counted("bdf"),
    ),
    Erratum(
        "Thesis 3.2.2", "with one value a cluster, UFP reduces to UF-growth",
        lambda: f"in size only, as it then has {_candidates('ufp', len(example('thesis')))} candidates "
        f"to UF-growth’s {_candidates('uf')}",
        "thesis", "ufp", lambda places: places.end,
    ),
    Erratum(
        "Thesis 3.2.5", "an item cap never exceeds the transaction cap", _first_caps,
        "thesis", "puf", lambda places: places.inserted(0, "a"),
    ),
    Erratum(
        "Thesis 4.1.1", "M2 in t10: f 0.87, e 0.67, d 0.67, c 0.55", _m2_in_t10,
        "thesis", "tube-s", lambda places: places.transaction_done(9),
    ),
    Erratum(
        "Thesis 4.1.2", "2.5048128, from a rounded operand", lambda: _bound("thesis", "tube-s", "fedb"),
        "thesis", "tube-s", lambda places: places.judged("fedb"),
    ),
    Erratum(
        "Thesis 4.1.2", "39 candidates in PUF-growth", lambda: f"{_candidates('puf')}, as 3.2.5 says",
        "thesis", "tube-s", lambda places: places.end,
    ),
    _first_case("BLIMP Definition 1", "blimp", "blimp"),
    Erratum(
        "BLIMP Example 3", "b 1.4, c 1.4", _blimp_singles,
        "blimp", "blimp", lambda places: places.scanned(2),
    ),
    Erratum(
        "BLIMP Example 4", "{e,b} 1.21", lambda: _bound("blimp", "blimp", "cb"),
        "blimp", "blimp", lambda places: places.judged("cb"),
    ),
)  # fmt: skip


def annotate(steps: Sequence[Step], database: Database, task: Task) -> list[Step]:
    """Add the notes to a run that is the very one that a source describes."""
    key = example_key(database)
    published = key and example(key).minsup
    if not published or published.absolute(len(database)) != task.minsup or task.order != "name":
        return list(steps)
    places = Places(database.items)
    notes = {
        erratum.place(places): erratum.note
        for erratum in ERRATA
        if (erratum.example, erratum.algorithm) == (key, task.algorithm.key)
    }
    return [replace(step, note=notes[step.place]) if step.place in notes else step for step in steps]
