"""Marks one tree. Each node is worth a mark, and each slip costs one."""

from collections.abc import Iterator, Sequence

from ufpm_core.model.numbers import exact
from ufpm_core.reference.tree import ROOT
from walkthroughs.practice.building.answer import Drawn
from walkthroughs.practice.building.comparing import Comparison, Drawing
from walkthroughs.practice.building.explaining import Attempt, Slipped, explain
from walkthroughs.practice.building.fields import Field, agrees
from walkthroughs.practice.building.insertions import Grown, Insertion, Plan, WrongValue, joined
from walkthroughs.practice.building.problems import Problem
from walkthroughs.practice.building.result import Fault, Marked, NodeNote
from walkthroughs.steps.places import Place
from walkthroughs.steps.text import mistakes


def mark_tree(problem: Problem, plan: Plan, drawn: Sequence[Drawn], finished: Place) -> Marked:
    """`finished` is the step that shows the whole tree."""
    right, rest = explain(plan, Drawing(drawn, plan.fields))
    overlay = _Overlay(problem, right)
    faults = [
        *(overlay.fault_of(slip, rest) for slip in rest.slips),
        *_node_faults(problem, plan, rest.comparison, overlay, finished),
    ]
    return Marked(len(right.growth.nodes) - 1, sorted(faults, key=lambda fault: fault.place), overlay.notes)


def shown(problem: Problem, value: float | None) -> str:
    return problem.show(exact(value)) if value else "–"


def _staying(compared: Comparison) -> dict[int, int]:
    """The pairs whose drawn node can stay where it is. One that is removed leaves its children to its parent.

    A node below a skipped item costs no mark, but it must move all the same.
    """
    grown_of = {drawn: node for node, drawn in compared.pairs.items() if node not in compared.misplaced}
    staying, nearest = {ROOT: ROOT}, [ROOT]  # of each drawn node, itself or the first above it that stays
    for drawn, (parent, *_) in enumerate(compared.drawing.nodes[1:], 1):
        node = grown_of.get(drawn)
        if node and staying.get(compared.grown[node].parent) == nearest[parent]:
            staying[node] = drawn
        nearest.append(drawn if node in staying else nearest[parent])
    return staying


class _Overlay:
    """The right tree over the student's: without the extra and the misplaced nodes, it is the right one."""

    def __init__(self, problem: Problem, right: Attempt) -> None:
        compared, self.right = right.comparison, right
        fields, staying = compared.drawing.fields, _staying(compared)
        self.notes = [NodeNote(node.parent, node.item, "extra") for node in compared.drawing.nodes[1:]]
        self.added: dict[int, int] = {}  # the notes that stand for grown nodes which the student lacks there
        for number, node in enumerate(compared.grown[1:], 1):
            texts = [shown(problem, node.value(field, fields)) for field in range(len(fields))]
            if drawn := compared.pairs.get(number):
                wrong = compared.wrong.get(number, ())
                self.notes[drawn - 1] = self.notes[drawn - 1]._replace(
                    state="misplaced" if number not in staying else "wrong" if wrong else "right",
                    should=[text if field in wrong else "" for field, text in enumerate(texts)],
                )
            if number not in staying:
                parent = self.added.get(node.parent) or staying[node.parent]
                self.notes.append(NodeNote(parent, node.item, "belongs here" if drawn else "missing", texts))
                self.added[number] = len(self.notes)

    def lacking(self, node: Grown) -> list[int]:
        """The added note for a node of any attempt."""
        origin, grown = node.insertions[0].origin, self.right.growth.nodes
        return [
            note
            for number, note in self.added.items()
            if grown[number].item == node.item
            and any(one.origin == origin for one in grown[number].insertions)
        ]

    def fault_of(self, slip: Slipped, rest: Attempt) -> Fault:
        """It shows wherever its paths run, or should have run, through a node that is not right."""
        nodes: set[int] = set()
        for number in slip.detour.paths:
            for one in (self.right, rest):
                nodes.update(one.comparison.pairs.get(node, ROOT) for node in one.growth.routes[number])
            nodes.update(self.added.get(node, ROOT) for node in self.right.growth.routes[number])
        # Of two siblings that should be one, either may be taken for the extra one.
        kinds = {self.notes[node - 1][:2] for node in nodes if node}
        twins = [
            node for node, note in enumerate(self.notes, 1) if note[:2] in kinds and note.state == "extra"
        ]
        where = sorted(node for node in nodes.union(twins) if node and self.notes[node - 1].state != "right")
        return Fault(slip.detour.what, slip.detour.place, slip.names, where, cost=slip.cost)


def _path(nodes: Sequence[Grown] | Sequence[Drawn], number: int) -> str:
    above = nodes[number].parent
    return (f"{_path(nodes, above)} – " if above else "") + nodes[number].item


def _node_faults(
    problem: Problem, plan: Plan, compared: Comparison, overlay: _Overlay, finished: Place
) -> Iterator[Fault]:
    grown, drawn = compared.grown, compared.drawing.nodes
    # One sentence for a whole branch that is missing, or a bare root would get dozens.
    branches: dict[int, list[int]] = {}
    for number in compared.missing:
        top = next((top for top, nodes in branches.items() if grown[number].parent in nodes), number)
        branches.setdefault(top, []).append(number)
    for top, nodes in branches.items():
        below = f", and {len(nodes) - 1} more below it" * (len(nodes) > 1)
        skipped = any(grown[number].parent == top for number in compared.pairs)
        where = [note for number in nodes for note in overlay.lacking(grown[number])]
        what, place = f"The node {_path(grown, top)} is missing{below}.", grown[top].insertions[0].place
        yield Fault(what, place, ["item-skipped"] * skipped, where, cost=len(nodes))
    for number in compared.extra:
        item = drawn[number].item
        names = ["infrequent-used"] * (item not in problem.order)
        yield Fault(f"There is no node {_path(drawn, number)}.", finished, names, [number])
    for number in compared.misplaced:
        node, other = grown[number], compared.pairs[number]
        what = f"Your node {_path(drawn, other)} belongs below {_path(grown, node.parent) or 'the root'}."
        yield Fault(what, node.insertions[0].place, (), [other, *overlay.lacking(node)])
    for number, fields in compared.wrong.items():
        yield _value_fault(problem, plan, compared, number, fields)


def _value_fault(
    problem: Problem, plan: Plan, compared: Comparison, number: int, fields: Sequence[int]
) -> Fault:
    node, drawn = compared.grown[number], compared.pairs[number]
    sentences, found = [], []
    for field in fields:
        written, name = compared.drawing.nodes[drawn].values[field], plan.fields[field].name
        right, subject = node.value(field, plan.fields), _path(compared.drawing.nodes, drawn)
        if not right:
            sentences.append(f"The node {subject} has no {name}.")
        else:
            yours = "; you left it blank" if written is None else f", not {problem.show(exact(written))}"
            sentences.append(f"The {name} of {subject} is {shown(problem, right)}{yours}.")
        # A factor that is left blank may be meant as none.
        if written is not None or plan.fields[field].join == "max":
            options = _wrong_joins(problem, node, field, plan.fields[field])
            found += [(slip, insertion) for slip, insertion in options if agrees(written, slip.value)]
    if not found:
        return Fault(" ".join(sentences), node.insertions[-1].place, (), [drawn])
    slip, insertion = found[0]
    if insertion.source and (slip.working or len(node.insertions) > 1):
        how = f", as {slip.working}" * bool(slip.working)
        sentences.append(f"It went wrong with {insertion.source}{how}.")
    names = list(dict.fromkeys(slip.name for slip, _ in found))
    return Fault(" ".join(sentences), insertion.place, names, [drawn])


def _wrong_joins(
    problem: Problem, node: Grown, number: int, field: Field
) -> Iterator[tuple[WrongValue, Insertion]]:
    """What the node would hold after each usual error, and where that error is made."""
    brought, insertions = node.brought(number), node.insertions
    slips = [[slip for slip in one.slips() if slip.field == number] for one in insertions]
    for position, one in enumerate(insertions):
        for slip in slips[position]:
            value = joined(field, [*brought[:position], slip.value, *brought[position + 1 :]])
            yield slip._replace(value=value), one
    for position, one in enumerate(insertions[1:], 1) if field.join != "key" else ():
        so_far = [exact(value) for value in brought[: position + 1]]
        if field.join == "max":
            merges = list(mistakes.of_joined_factors(so_far))
        else:
            old = sum(so_far[1:-1], so_far[0])
            merges = [*mistakes.of_merged_cap(old, so_far[-1])] * problem.algorithm.has_caps
            merges.append(mistakes.Slip("not-added", old))
        for merge in merges:
            value = joined(field, [float(merge.value), *brought[position + 1 :]])
            yield WrongValue(merge.name, number, value), one
    for one, value in zip(insertions, brought, strict=True) if field.join == "sum" else ():
        if one.source and one.above < 0:
            yield WrongValue("path-repeated", number, sum(brought) + value), one
    # The same error each time.
    for name in dict.fromkeys(slip.name for own in slips for slip in own):
        values = [
            next((slip.value for slip in own if slip.name == name), right)
            for own, right in zip(slips, brought, strict=True)
        ]
        yield WrongValue(name, number, joined(field, values)), insertions[0]
