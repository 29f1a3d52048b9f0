"""What a lecturer chooses, for homework or for paper: a seed or a table, and tasks with their marks."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

from ufpm_core import Database, InputError
from ufpm_core.model.order import OrderLike, parse_order
from ufpm_core.model.task import DEFAULT_CLUSTERS
from ufpm_core.model.threshold import Minsup, MinsupLike

MAX_MARKS = 100  # for one task


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


def check_whole(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise InputError(
            f"The {name} must be a whole number from {low} to {high:,}, not '{str(value)[:40]}'."
        )


@dataclass(frozen=True)
class OwnTable:
    """The same data for the whole class."""

    database: Database = field(compare=False)
    fingerprint: str
    minsup: Minsup
    order: str
    clusters: int

    @classmethod
    def of(
        cls,
        database: Database,
        minsup: MinsupLike | None = None,
        order: OrderLike = None,
        clusters: int = DEFAULT_CLUSTERS,
    ) -> "OwnTable":
        """An example brings its own minsup and order."""
        threshold = database.minsup if minsup is None else Minsup.parse(minsup)
        if threshold is None:
            raise InputError("Give a minsup, such as 2 or 20%.")
        return cls(database, database.fingerprint, threshold, parse_order(order, database), clusters)


def checked_marks(marks: Mapping[str, object], known: Mapping[str, object]) -> dict[str, int]:
    """In the order of the known tasks."""
    if not marks:
        raise InputError("Choose at least one task.")
    for task, worth in marks.items():
        if task not in known:
            raise InputError(f"There is no task '{task[:40]}'. Choose from {', '.join(known)}.")
        check_whole(f"marks for {task}", worth, 1, MAX_MARKS)
    return {task: worth for task in known if isinstance(worth := marks.get(task), int)}


def read_marks(text: str, usual: Mapping[str, int]) -> dict[str, int]:
    """A task with no marks of its own gets the usual ones.

    >>> read_marks("tree=10, scan", {"scan": 2, "caps": 4, "tree": 6})
    {'scan': 2, 'tree': 10}
    """
    marks: dict[str, object] = {}
    for part in filter(None, re.sub(r"\s", "", text.lower()).split(",")):
        task, equals, worth = part.partition("=")
        if task in marks:
            raise InputError(f"The task '{task[:40]}' is listed twice.")
        marks[task] = (
            int(worth) if re.fullmatch("[0-9]{1,9}", worth) else worth if equals else usual.get(task)
        )
    return checked_marks(marks, usual)
