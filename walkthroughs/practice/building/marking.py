"""Marks as a good examiner does: a slip costs once, and the work that follows from it gets its credit."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from ufpm_core import InputError
from ufpm_core.reference.tree import Tree
from walkthroughs.practice.building import plans
from walkthroughs.practice.building.answer import DrawnTree, Part, read_answer
from walkthroughs.practice.building.candidates import mark_candidates
from walkthroughs.practice.building.problems import SOURCES, Problem
from walkthroughs.practice.building.result import Fault, Marked
from walkthroughs.practice.building.sums import mark_header, mark_pruning
from walkthroughs.practice.building.trees import mark_tree


def mark(
    problem: Problem, answer: object, tasks: Iterable[str] | None = None, through: int | None = None
) -> dict[str, Marked]:
    """The marks of each task, in the order of TASKS.

    problem: what was asked.
    answer: JSON, as `model_answer` gives it. One that is malformed raises InputError.
    tasks: those that were set; by default all. A task whose source was not set starts from the right one.
    through: hold the tree against only so many transactions.
    """
    wanted = set(problem.tasks if tasks is None else tasks)
    if unknown := wanted - set(problem.tasks):
        raise InputError(f"This table has no task '{min(unknown)[:40]}'.")
    parts, marks = read_answer(problem, answer), {}
    for task in filter(wanted.__contains__, problem.tasks):
        if task == "tree":
            plan = plans.construction(problem, len(problem.rows) if through is None else through)
            marks[task] = mark_tree(problem, plan, parts[task].nodes, problem.places.built)
        else:
            marks[task] = _mark_later(problem, task, parts, marks.get(SOURCES[task]))
    return marks


def _mark_later(
    problem: Problem, task: str, parts: Mapping[str, Part], source_marks: Marked | None
) -> Marked:
    """By the right source or by the student's own, whichever gives more."""
    part, source = parts[task], parts[SOURCES[task]]
    right_source, right_tree, out_of = _right(problem, task)

    def on_right_source() -> Marked:
        return replace(_mark_on(problem, task, right_tree, right_source, part), out_of=out_of)

    all_pruned = task == "candidates" and source.rows and len(source.nodes) == 1
    if not source_marks or source.is_blank or (part.is_blank and not all_pruned):
        return on_right_source()
    own = _mark_on(problem, task, DrawnTree(problem.algorithm, source.nodes), source, part)
    # A smaller tree of one's own must not turn little work, or none that is right, into marks.
    too_easy = 2 * own.out_of < out_of and source_marks.lost > 1
    if too_easy or (own.faults and not own.earned and own.out_of < out_of):
        what = f"Your earlier mistakes left work for only {own.out_of} of these {out_of} marks."
        own = replace(own, faults=[*own.faults, Fault(what, problem.places.built, cost=out_of - own.out_of)])
    own = replace(own, out_of=out_of, followed=bool(source_marks.faults) or source_marks.followed)
    return min(own, on_right_source(), key=lambda marked: marked.lost) if own.faults else own


def _right(problem: Problem, task: str) -> tuple[Part, Tree, int]:
    """The right answer to the task's source, its tree, and what the task is worth."""
    blank = Part((), {})
    if task == "header" or not problem.projection:
        return blank, problem.tree, len(problem.order)
    _, projected, pruned, _ = problem.projection
    if task == "projection":
        return blank, problem.tree, len(projected)
    if task == "pruning":
        return blank, projected, 2 * len(projected.header) + 1
    return blank, pruned, len(problem.candidates)


def _mark_on(problem: Problem, task: str, tree: Tree, source: Part, part: Part) -> Marked:
    if task == "header":
        return mark_header(problem, tree, part)
    if task == "projection":
        finished = problem.places.before_pruning((problem.projected,))
        return mark_tree(problem, plans.projection(problem, tree), part.nodes, finished)
    if task == "pruning":
        return mark_pruning(problem, tree, part)
    return mark_candidates(problem, tree, source, part)
