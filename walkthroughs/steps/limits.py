"""How large a walkthrough may be."""

from collections.abc import Iterator, Sequence

from ufpm_core import Database, LimitError, reference
from ufpm_core.model.task import Task
from ufpm_core.reference import events
from ufpm_core.reference.events import Event, Items
from ufpm_core.reference.scans import Row
from walkthroughs.steps.text.algorithms import teaching_of

MAX_STEPS = 12_000
MAX_NODES = 600
MAX_TRANSACTIONS = 2_000
MAX_ENTRIES = 20_000
# Steps alone do not bound the size, since one step can show a long table.
_MAX_WORK = 8 * MAX_STEPS
# Each step spells out a few names, in about 30 bytes for each character of the longest.
_MAX_STEPS_BY_CHARACTERS = 1_000_000
_MEND = "Raise minsup, or use fewer transactions."


class TooLongError(LimitError):
    """If the construction alone would fit, `items` are those whose projections can be tried singly."""

    def __init__(self, message: str, items: Items | None = None) -> None:
        super().__init__(message)
        self.items = items


def check_data_size(database: Database) -> None:
    if len(database) > MAX_TRANSACTIONS or len(database.codes) > MAX_ENTRIES:
        raise TooLongError(
            f"A walkthrough takes up to {MAX_TRANSACTIONS:,} transactions with {MAX_ENTRIES:,} items in all; "
            f"this data has {len(database):,} with {len(database.codes):,}. Use fewer transactions."
        )


def events_within_limits(
    rows: Sequence[Row], items: Items, task: Task, only: Items | None
) -> Iterator[Event]:
    """The engine finds out that a walkthrough is too long far sooner than telling it would."""
    work = shown = 0
    longest = max(map(len, items), default=0)
    parts: Items | None = None
    for event in reference.run(rows, items, task, only):
        work += event.work
        shown += not only or event.phase in ("mine", "verify")
        if isinstance(event, events.ItemInserted) and event.change.after.id > MAX_NODES:
            tree = teaching_of(task.algorithm).tree
            raise TooLongError(
                f"The {tree} would have more than {MAX_NODES} nodes: too many to draw. {_MEND}"
            )
        if isinstance(event, events.TreeBuilt):
            parts = tuple(item for item, _ in event.header)
        if shown > MAX_STEPS or work > _MAX_WORK:
            what = f"more than {MAX_STEPS:,} steps" if shown > MAX_STEPS else "tables too long to read"
            raise TooLongError(f"This walkthrough would have {what}." + f" {_MEND}" * (parts is None), parts)
        if shown * longest > _MAX_STEPS_BY_CHARACTERS:
            raise TooLongError(
                f"With names of up to {longest:,} characters, a walkthrough can have only {shown - 1:,} "
                "steps, and this one would have more. Shorten the names.",
                parts,
            )
        yield event
