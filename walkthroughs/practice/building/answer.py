"""A student's answer as JSON. Hand-ins hold it, so its form must not change.

Each task has `nodes`, `rows` or both. Nodes count from 1, each after its parent; 0 is the root. A row of a
header table has one item, and a candidate's has its items without the projected one. None is left blank.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, NotRequired, TypedDict

import msgspec

from ufpm_core import InputError
from ufpm_core.algorithms import Algorithm
from ufpm_core.reference.events import Items, Node
from ufpm_core.reference.tree import ROOT, ZERO, Tree
from walkthroughs.practice.building.fields import Written, cap_and_factor, fields_of, values_of
from walkthroughs.practice.building.problems import MAX_NODES, TASKS, Problem

MAX_WRITTEN = 2 * MAX_NODES  # nodes or rows in one task
MAX_VALUE = 1e9


class NodeJson(TypedDict):
    parent: int
    item: str
    values: list[float | None]


class RowJson(TypedDict):
    items: list[str]
    value: float | None
    kept: NotRequired[bool | None]


class PartJson(TypedDict, total=False):
    nodes: list[NodeJson]
    rows: list[RowJson]


Answer = dict[str, PartJson]


class Drawn(NamedTuple):
    parent: int
    item: str
    values: Written


class Row(NamedTuple):
    value: float | None = None
    kept: bool | None = None


class Part(NamedTuple):
    """The answer to one task, checked."""

    nodes: Sequence[Drawn]  # with the root
    rows: Mapping[frozenset[str], Row]

    @property
    def is_blank(self) -> bool:
        return len(self.nodes) == 1 and not self.rows

    def row(self, *items: str) -> Row:
        return self.rows.get(frozenset(items), Row())


class DrawnTree(Tree):
    """A tree as it was drawn, right or wrong, for the reference engine to go on from."""

    def __init__(self, algorithm: Algorithm, drawn: Sequence[Drawn]) -> None:
        super().__init__(not algorithm.has_bounds)
        for parent, item, values in drawn[1:]:
            cap, factor = cap_and_factor(algorithm, values)
            self.nodes.append(Node(len(self.nodes), parent, item, cap, factor, 1, ZERO))
            self.header[item] = self.header.get(item, ZERO) + cap

    def nodes_of(self, item: str) -> tuple[Node, ...]:
        return tuple(node for node in self.nodes[1:] if node.item == item)


def read_answer(problem: Problem, answer: object) -> dict[str, Part]:
    """A part for each task. One that the answer lacks is blank."""
    try:
        checked = msgspec.convert(answer, Answer)
    except msgspec.ValidationError as error:
        raise _damaged(str(error)[:200]) from error
    return {task: _read_part(problem, task, checked.get(task, {})) for task in TASKS}


def _read_part(problem: Problem, task: str, part: PartJson) -> Part:
    nodes, rows = part.get("nodes", []), part.get("rows", [])
    if max(len(nodes), len(rows)) > MAX_WRITTEN:
        raise _damaged(f"a task has more than {MAX_WRITTEN} nodes or rows")
    items = {node["item"] for node in nodes}.union(*(row["items"] for row in rows))
    if unknown := items - problem.supports.keys():
        raise _damaged(f"the table has no item '{min(unknown)[:40]}'")
    width = len(fields_of(problem.algorithm, task != "tree"))
    if any(
        not ROOT <= node["parent"] <= before or len(node["values"]) != width
        for before, node in enumerate(nodes)
    ):
        raise _damaged("a node has no parent, or does not suit the algorithm")
    values = [*(value for node in nodes for value in node["values"]), *(row["value"] for row in rows)]
    if not all(abs(value or 0) <= MAX_VALUE for value in values):
        raise _damaged("a value is out of range")
    written = {frozenset(row["items"]): Row(row["value"], row.get("kept")) for row in rows if row["items"]}
    return Part(
        [Drawn(ROOT, "", ()), *(Drawn(node["parent"], node["item"], node["values"]) for node in nodes)],
        # A candidate is listed even if it has no bound yet.
        {items: row for items, row in written.items() if task == "candidates" or row != Row()},
    )


def _damaged(reason: str) -> InputError:
    return InputError(f"The answer is damaged: {reason}.")


def model_answer(problem: Problem) -> Answer:
    """The answer to `problem` that scores full marks."""

    def nodes(tree: Tree) -> list[NodeJson]:
        return [
            NodeJson(
                parent=node.parent,
                item=node.item,
                values=[*values_of(problem.algorithm, node.cap, node.factor)],
            )
            for node in tree.nodes[1:]
        ]

    def rows(tree: Tree) -> list[RowJson]:
        return [_row((item,), tree.header[item]) for item in problem.order if item in tree.header]

    answer: Answer = {"tree": {"nodes": nodes(problem.tree)}, "header": {"rows": rows(problem.tree)}}
    if problem.projection:
        _, projected, pruned, kept = problem.projection
        judged = rows(projected)
        for row in judged:
            row["kept"] = row["items"][0] in kept
        answer["projection"] = {"nodes": nodes(projected)}
        answer["pruning"] = {"rows": judged, "nodes": nodes(pruned)}
        answer["candidates"] = {"rows": [_row(items, bound) for items, bound in problem.candidates.items()]}
    return answer


def _row(items: Items, value: Fraction) -> RowJson:
    return {"items": list(items), "value": float(value)}
