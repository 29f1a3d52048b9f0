"""Puts questions to the steps of a run. The other modules register the events that they ask about."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import singledispatch

from ufpm_core.mistakes import Slip
from ufpm_core.reference import events
from ufpm_core.reference.events import Event
from ufpm_core.rules import UF
from walkthroughs.model import Look, Step
from walkthroughs.practice.question import Question, number_question
from walkthroughs.script import Board


class Asker:
    """What the questions need to know of the run, and to remember of its earlier steps."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.show = board.show
        self.rule = board.task.algorithm.rule or UF
        self.by_probability = board.task.algorithm.family == "growth" and board.exact and not board.certain
        self.previous: Event | None = None
        self.factors: dict[int, list[Fraction]] = defaultdict(list)  # brought to each node of the global tree
        self.nodes: dict[str, dict[int, events.Node]] = defaultdict(dict)  # of the growing tree, by item
        self.carried: dict[str, list[events.AncestorCarried]] = defaultdict(list)  # into it, by item
        self.path: list[str] = []  # the names of the nodes on the path that is being inserted
        self.source_path = ""  # and of those that it is read from

    def number(
        self, skill: str, prompt: str, answer: Fraction, solution: str, slips: Iterable[Slip]
    ) -> Question:
        return number_question(skill, prompt, answer, solution, slips, self.show, self.board.certain)

    def name(self, node: events.Node) -> str:
        return f"{node.item}:{self.show(node.factor)}" if self.by_probability else node.item


def with_questions(steps: Iterable[Step], board: Board) -> Iterator[Step]:
    asker = Asker(board)
    for step in steps:
        # An event's second step only sums up.
        questions = () if step.event is asker.previous else tuple(ask(step.event, step, asker))
        asker.previous = step.event
        yield replace(step, questions=questions) if questions else step


@singledispatch
def ask(event: Event | None, step: Step, asker: Asker) -> Iterable[Question]:
    """The questions before an event's step. A later one may give away the answer of an earlier one."""
    return ()


def marked(look: Look, changed: tuple[int, ...] = (), lit: tuple[int, ...] = ()) -> Look:
    return Look(look.view, look.time, changed, lit)


def all_rows(look: Look) -> Look:
    return marked(look, tuple(range(len(look.view.histories))))
