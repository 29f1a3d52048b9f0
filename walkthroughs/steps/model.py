"""The step model that feeds the page, the offline file, notebooks, slides and questions.

A view (a tree or a table) holds the whole history of each of its nodes or rows. A step holds looks:
a view at one time, with marks. So any step can be shown without replaying those before it, and
steps can be cut out of a walkthrough or set beside another's.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from operator import attrgetter
from typing import Literal, NamedTuple

from ufpm_core.reference.events import Event
from walkthroughs.steps.bound_picture import BoundPicture
from walkthroughs.steps.places import Place

State = Literal["", "candidate", "frequent", "false", "dropped", "total", "differs"]
# What a question is about: its skill, a topic, and the transaction, items or path that single it out.
About = tuple[str, ...]

SKILLS = {
    "support": "Expected supports",
    "cap": "Caps",
    "factor": "Factors",
    "place": "New node or merge",
    "carry": "Projections",
    "header": "Header sums",
    "prune": "Pruning",
    "verdict": "Frequent or not",
}


class Entry(NamedTuple):
    """What a node or a row shows from `time` on."""

    time: int
    texts: tuple[str, ...]
    state: State = ""
    why: str = ""  # for a node: where this change came from
    transactions: tuple[int, ...] = ()  # and the transactions behind it
    bar: float | None = None  # for a row: its value as a multiple of minsup
    keys: tuple[str, ...] = ()  # for a row whose cells do not follow the columns: each cell's item


History = list[Entry]
_TIME = attrgetter("time")


def at(history: History, time: int) -> Entry | None:
    """None for a node or a row that does not exist yet."""
    known = bisect_right(history, time, key=_TIME)
    return history[known - 1] if known else None


@dataclass(eq=False)
class TreeView:
    """Node 0 is the root."""

    title: str
    legend: str
    parents: list[int] = field(default_factory=lambda: [0])
    items: list[str] = field(default_factory=lambda: [""])
    histories: list[History] = field(default_factory=lambda: [[Entry(0, ())]])

    def path(self, node: int) -> tuple[int, ...]:
        """From the top down to the node, without the root."""
        path = []
        while node:
            path.append(node)
            node = self.parents[node]
        return tuple(reversed(path))


@dataclass(eq=False)
class TableView:
    title: str
    columns: tuple[str, ...]
    histories: list[History] = field(default_factory=list)
    tally: bool = False  # count the rows by state beside the title
    wordy: bool = False  # its cells are phrases, which may wrap
    beside: TreeView | None = None  # the tree that it stands next to
    linked: bool = False  # each row is an item, and starts that item's node-links in the tree

    def add_row(self, entry: Entry) -> int:
        self.histories.append([entry])
        return len(self.histories) - 1


class Look(NamedTuple):
    """A view at one time. The marks are node or row numbers."""

    view: TreeView | TableView
    time: int
    changed: tuple[int, ...] = ()
    lit: tuple[int, ...] = ()  # the current path, or the rows in use
    item: str = ""  # the active item: its node-links in a tree, its cells in the rows in use
    keys: tuple[str, ...] = ()  # the other items whose cells are in use


class Mistake(NamedTuple):
    """A wrong answer that a usual error gives."""

    name: str
    value: Fraction | int  # as a question's answer
    text: str  # the value, as it would be written
    working: str  # how the error arrives at it
    feedback: str


class Question(NamedTuple):
    """The answer is a value, an index into `choices`, or the node to click: one to merge with, or a parent.

    While the question is open, its step is shown as it stood just before, with only `marks` marked and
    with the values of `hidden` covered.
    """

    skill: str  # a key of SKILLS
    kind: Literal["number", "choice", "node"]
    prompt: str
    answer: Fraction | int
    text: str  # the answer, as it would be written
    mistakes: tuple[Mistake, ...] = ()
    tolerance: Fraction = Fraction(0)  # absolute; it holds no mistake's value
    choices: tuple[str, ...] = ()
    solution: str = ""  # the answer with its working
    marks: tuple[Look, ...] = ()
    hidden: tuple[Look, ...] = ()  # the `changed` rows or nodes of each
    step: int = -1  # an index into the walkthrough's steps, set by `questions_of`
    about: About = ()

    @property
    def id(self) -> str:
        """Browsers keep scores under it, so it holds no wording and must not change."""
        return "/".join(self.about)


class CodeLine(NamedTuple):
    key: str
    indent: int
    text: str


class Equation(NamedTuple):
    """One line of working under a caption."""

    label: str
    working: str

    def __str__(self) -> str:
        return f"{self.label}: {self.working}"


@dataclass(frozen=True)
class Step:
    """One teaching point."""

    place: Place
    chapter: str
    caption: str  # one short sentence
    stage: tuple[Look, ...]  # the large pictures, left to right
    data: Look | None = None  # the transactions
    tables: tuple[Look, ...] = ()  # beside the stage; an audience sees only the first
    lines: tuple[str, ...] = ()  # keys of the current pseudocode lines
    trail: tuple[str, ...] = ()
    stop: bool = False  # ends a transaction, a projection or a chapter
    note: str = ""  # an error in the sources
    questions: tuple[Question, ...] = ()  # asked before this step in predict mode
    event: Event | None = None
    equations: tuple[Equation, ...] = ()
    picture: BoundPicture | None = None  # shown where the stage has room
    differs: Literal["", "node", "verdict"] = ""  # in what the algorithms of a joint walkthrough differ here

    @property
    def text(self) -> str:
        """The caption and its equations, a line each."""
        return "\n".join((self.caption, *map(str, self.equations)))


@dataclass(frozen=True, eq=False)
class Walkthrough:
    """Steps in the order of their places. People count them from 1."""

    title: str
    subtitle: str
    steps: Sequence[Step]
    code: Sequence[CodeLine] = ()
    together: bool = False  # several algorithms share its stage

    def index_at(self, place: Place) -> int:
        """The step at this place, or else the last one before it."""
        return max(bisect_right(self.steps, place, key=lambda step: step.place) - 1, 0)

    def with_steps(self, steps: Iterable[Step]) -> "Walkthrough":
        return replace(self, steps=tuple(steps))

    def __repr__(self) -> str:
        return f"<Walkthrough of {self.title}, {len(self.steps)} steps>"


def questions_of(walkthrough: Walkthrough) -> list[Question]:
    """The questions of `walkthrough`, in the order of play."""
    return [
        question._replace(step=index)
        for index, step in enumerate(walkthrough.steps)
        for question in step.questions
    ]
