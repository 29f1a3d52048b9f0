"""Puts questions to the steps of a run. The other modules register the events that they ask about."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import singledispatch
from math import ceil

from ufpm_core.reference import events
from ufpm_core.reference.events import Event
from ufpm_core.rules import UF
from walkthroughs.practice.question import number_question, path_name
from walkthroughs.steps.model import About, Look, Question, Step
from walkthroughs.steps.narration import StepBuilder
from walkthroughs.steps.text.mistakes import Slip

# Of a longer chapter, evenly spaced steps are asked about. Nobody answers more, and all would wait for them.
MOST_ASKED_IN_A_CHAPTER = 500


class Asker:
    """What the questions need to know of the run, and of the steps before this one."""

    def __init__(self, builder: StepBuilder) -> None:
        self.builder = builder
        self.show = builder.show
        self.rule = builder.task.algorithm.rule or UF
        self.usual = builder.teaching.usual_mistakes
        self.previous: Event | None = None
        self.factors: dict[int, list[Fraction]] = defaultdict(list)  # brought to each node of the global tree
        self.nodes: dict[str, dict[int, events.Node]] = defaultdict(dict)  # of the growing tree, by item
        self.carried: dict[str, list[events.AncestorCarried]] = defaultdict(list)  # into it, by item
        self.path: list[events.Node] = []  # as far as it has been inserted
        self.source_path: tuple[events.Node, ...] = ()  # the path that a projection is reading

    def remember(self, event: Event | None) -> None:
        self.previous = event
        if isinstance(event, events.ItemInserted | events.AncestorCarried):
            node = event.change.after
            self.nodes[node.item][node.id] = node
            self.path.append(node)
        match event:
            case events.AncestorCarried():
                self.carried[event.ancestor.item].append(event)
            case events.ItemInserted():
                self.factors[event.change.after.id].append(event.change.factor)
            case events.TransactionStarted():
                self.path = []
            case events.PathFound():
                self.path, self.source_path = [], (*event.ancestors, event.node)
            case events.ProjectionStarted():
                self.nodes.clear()
                self.carried.clear()

    def number(
        self, about: About, prompt: str, answer: Fraction, solution: str, slips: Iterable[Slip]
    ) -> Question:
        return number_question(about, prompt, answer, solution, slips, self.show, self.builder.certain)

    def name(self, *path: events.Node, between: str = " – ") -> str:
        """Of a node, or of a path."""
        return path_name(path, self.builder.task.algorithm, self.show, between)

    def key(self, *path: events.Node) -> str:
        """Of a path, in a question's id."""
        return self.name(*path, between=">")


def with_questions(steps: Sequence[Step], builder: StepBuilder) -> Iterator[Step]:
    asker, lengths = Asker(builder), Counter(step.chapter for step in steps)
    spacing = {chapter: ceil(length / MOST_ASKED_IN_A_CHAPTER) for chapter, length in lengths.items()}
    for index, step in enumerate(steps):
        # An event's second step only sums up.
        if step.event is not asker.previous:
            if index % spacing[step.chapter] == 0 and (questions := tuple(ask(step.event, step, asker))):
                step = replace(step, questions=questions)
            asker.remember(step.event)
        yield step


@singledispatch
def ask(event: Event | None, step: Step, asker: Asker) -> Iterable[Question]:
    """The questions before an event's step. A later one may give away the answer of an earlier one."""
    return ()


def marked(look: Look, changed: tuple[int, ...] = (), lit: tuple[int, ...] = ()) -> Look:
    return Look(look.view, look.time, changed, lit)


def all_rows(look: Look) -> Look:
    return marked(look, tuple(range(len(look.view.histories))))
