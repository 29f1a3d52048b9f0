"""Everything that is on show while a run is told, and the steps told so far."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, singledispatch

from ufpm_core.model.notation import braces
from ufpm_core.model.task import Task
from ufpm_core.reference.events import Event, Items
from ufpm_core.reference.scans import Row
from walkthroughs.steps.model import Entry, Equation, Look, State, Step, TableView
from walkthroughs.steps.narration.tree_drawing import Drawing, PatternBase
from walkthroughs.steps.places import Place, Places
from walkthroughs.steps.text.algorithms import teaching_of
from walkthroughs.steps.text.arithmetic import Numbers, listing


class StepBuilder:
    def __init__(
        self,
        rows: Sequence[Row],
        items: Items,
        task: Task,
        only: Items | None,
        names: Sequence[str],
    ) -> None:
        self.rows = rows
        self.names = names  # of the transactions
        self.items = items
        self.task = task
        self.only = only  # the items that mining starts from, if not all
        self.teaching = teaching_of(task.algorithm)
        self.show = Numbers(task.minsup)
        self.certain = task.algorithm.needs_certain_data
        self.exact = not task.algorithm.has_bounds
        self.support = task.algorithm.support_word
        self.steps: list[Step] = []
        self.now = 0  # the time of the step that is told next
        self.event: Event | None = None
        self.chapter = "Scan"
        self.places = Places(items)
        self.order: Items = ()
        self.supports: dict[str, Fraction] = {}
        self.data = TableView("Transactions", ())
        self.drawings: dict[Items, Drawing] = {}  # by suffix
        self.pattern_bases: dict[Items, PatternBase] = {}  # by suffix
        self.tables: dict[str, TableView] = {}  # working tables that outlive one step, by name
        self.level_rows: dict[tuple[str, Items], int] = {}  # where an itemset stands in one of those
        columns = ("itemset", "support") if self.exact else ("itemset", "bound", "support")
        self.candidates = TableView("Frequent so far" if self.exact else "Candidates", columns, tally=True)
        self._candidate_row: dict[Items, int] = {}
        self._changed_candidates: list[int] = []

    def named(self, transactions: Sequence[int]) -> str:
        return listing([self.names[number] for number in transactions])

    def list_itemset(
        self, itemset: Items, state: State, bound: Fraction | None, support: Fraction | None
    ) -> None:
        """Add an itemset to the candidates, or settle one that is there."""
        values = (support,) if self.exact else (bound, support)
        entry = Entry(
            self.now, (braces(itemset), *("" if v is None else self.show(v) for v in values)), state
        )
        if itemset in self._candidate_row:
            self.candidates.histories[self._candidate_row[itemset]].append(entry)
        else:
            self._candidate_row[itemset] = self.candidates.add_row(entry)
        self._changed_candidates.append(self._candidate_row[itemset])

    def conclude(self, itemset: Items, value: Fraction, kept: bool) -> str:
        """List the itemset if its sum reaches minsup, and say what follows from that sum."""
        name = braces(itemset)
        if not kept:
            return f"{name} {'is not' if self.exact else 'cannot be'} frequent."
        if self.exact:
            self.list_itemset(itemset, "frequent", None, value)
            return f"{name} is frequent."
        self.list_itemset(itemset, "candidate", value, None)
        return f"{name} is a candidate: this sum is only a bound, so scan 3 will decide."

    def judged_sum(self, label: str, terms: Sequence[Fraction], total: Fraction, reaches: bool) -> Equation:
        return Equation(label, self.show.against(self.show.sum(terms, total), reaches))

    def cells(self, transactions: Sequence[int] = (), item: str = "", others: Sequence[str] = ()) -> Look:
        """The transaction table, with the cells in use marked."""
        return Look(self.data, self.now, (), tuple(transactions), item, tuple(others))

    def header(self, suffix: Items, *changed: str) -> Look:
        drawing = self.drawings[suffix]
        return Look(drawing.header, self.now, tuple(drawing.row_of[item] for item in changed))

    def say(
        self,
        place: Place,
        caption: str,
        equations: Sequence[Equation],
        stage: Sequence[Look],
        lines: str,
        data: Look | None = None,
        tables: Sequence[Look] = (),
        trail: Sequence[str] = (),
        stop: bool = False,
    ) -> None:
        """Add a step. `lines` holds the keys of the current pseudocode lines."""
        candidates = Look(self.candidates, self.now, tuple(self._changed_candidates))
        self._changed_candidates.clear()
        self.steps.append(
            Step(
                place,
                self.chapter,
                caption,
                tuple(stage),
                data or self.cells(),
                (*tables, candidates),
                tuple(lines.split()),
                tuple(trail),
                stop,
                event=self.event,
                equations=tuple(equations),
            )
        )
        self.now += 1


@lru_cache(maxsize=64)
def trail_of(suffix: Items) -> tuple[str, ...]:
    """Where we are in the recursion.

    >>> trail_of(("f", "e"))
    ('{f}', '{f,e}')
    """
    return tuple(braces(suffix[:size]) for size in range(1, len(suffix) + 1))


@singledispatch
def tell(event: Event, builder: StepBuilder) -> None:
    """Add the steps that an event makes."""
    raise TypeError(f"No one tells {type(event).__name__}")
