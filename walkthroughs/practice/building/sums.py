"""Marks header tables: their sums, and in a projection what is kept and what is pruned."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ufpm_core.model.numbers import exact
from ufpm_core.reference.events import Items, Node
from ufpm_core.reference.tree import ZERO, Tree
from walkthroughs.practice.building import plans
from walkthroughs.practice.building.answer import Part
from walkthroughs.practice.building.fields import agrees
from walkthroughs.practice.building.problems import Problem
from walkthroughs.practice.building.result import Fault, Marked, RowNote
from walkthroughs.practice.building.trees import mark_tree
from walkthroughs.steps.places import Place
from walkthroughs.steps.text import mistakes
from walkthroughs.steps.text.mistakes import Slip


def items_of(problem: Problem, tree: Tree) -> list[str]:
    return [item for item in problem.supports if item in tree.header]


def sum_fault(
    problem: Problem,
    subject: str,
    items: Items,
    nodes: Sequence[Node],
    written: float | None,
    place: Place,
    slips: Sequence[Slip] = (),
) -> Fault | None:
    """Unless what is written is the sum over these nodes."""
    caps = [node.cap for node in nodes]
    if written is not None and agrees(written, *map(float, caps)):
        return None
    what = f"{subject} is {problem.show.sum(caps, sum(caps, ZERO))}"
    if written is None:
        return Fault(f"{what}; you left it blank.", place, items=items)
    names = [
        slip.name for slip in (*slips, *wrong_sums(problem, nodes)) if agrees(written, float(slip.value))
    ]
    what += f", not {problem.show(exact(written))}."
    return Fault(what, place, list(dict.fromkeys(names)), items=items)


def wrong_sums(problem: Problem, nodes: Sequence[Node]) -> Iterator[Slip]:
    caps = [node.cap for node in nodes]
    yield from mistakes.of_sum(caps)
    yield from (Slip("node-missed", sum(caps, -cap)) for cap in caps if len(caps) > 1)
    if problem.algorithm.merges_on_probability:
        yield Slip(
            "probability-left-out", sum((node.cap / node.factor for node in nodes if node.factor), ZERO)
        )


def note(problem: Problem, items: Items, right: Fraction, fault: Fault | None) -> RowNote:
    return RowNote(items, "wrong", problem.show(right)) if fault else RowNote(items, "right")


def mark_header(problem: Problem, tree: Tree, part: Part) -> Marked:
    faults: list[Fault] = []
    notes = []
    for item in items_of(problem, tree):
        written = part.row(item).value
        # One who has seen by now that an item is infrequent need not sum it.
        if written is not None or item in problem.order:
            support = [Slip("support-for-header", problem.supports[item])] * problem.algorithm.has_caps
            subject, nodes = f"{item}’s header sum", tree.nodes_of(item)
            fault = sum_fault(problem, subject, (item,), nodes, written, problem.places.built, support)
            faults += filter(None, [fault])
            notes.append(note(problem, (item,), tree.header[item], fault))
    return Marked(len(notes), faults, rows=notes)


def mark_pruning(problem: Problem, projected: Tree, part: Part) -> Marked:
    """Each sum and each decision is worth a mark, and so is the tree that is left."""
    suffix, items = (problem.projected,), items_of(problem, projected)
    faults: list[Fault] = []
    notes = []
    for item in items:
        nodes, (written, kept) = projected.nodes_of(item), part.row(item)
        place = problem.places.judged((*suffix, item))
        fault = sum_fault(problem, f"{item}’s header sum", (item,), nodes, written, place)
        decision = _decision_fault(problem, item, nodes, written, kept, place)
        faults += filter(None, [fault, decision])
        row = note(problem, (item,), projected.header[item], fault)
        notes.append(row._replace(state="wrong") if decision else row)
    done = problem.places.projection_done(suffix)
    if items and all(part.row(item).kept is None for item in items):
        return Marked(2 * len(items) + 1, [*faults, Fault("The tree is not pruned.", done)], rows=notes)
    plan = plans.pruning(problem, projected, [item for item in items if part.row(item).kept is False])
    tree = mark_tree(problem, plan, part.nodes, done)
    return Marked(2 * len(items) + 1, [*faults, *tree.faults], tree.nodes, notes)


def _decision_fault(
    problem: Problem, item: str, nodes: Sequence[Node], written: float | None, kept: bool | None, place: Place
) -> Fault | None:
    """A decision that fits the student's own sum is right."""
    caps, minsup = [node.cap for node in nodes], problem.task.minsup
    total = sum(caps, ZERO)
    reaches = total >= minsup
    if kept == reaches or (written is not None and kept == (exact(written) >= minsup)):
        return None
    what = (
        f"{item} is {'kept' if reaches else 'pruned'}: {problem.show(total)} {problem.show.versus(reaches)}."
    )
    if kept is None:
        return Fault(f"{what} You left that open.", place, items=(item,))
    name = "infrequent-kept" if kept else mistakes.why_missed(total, minsup, caps)
    return Fault(what, place, [name], items=(item,))
