"""Marks the list of candidates that a pruned projection leads to. Each is worth a mark.

The recursion follows the student: it goes on from what they listed, and prunes what they did not.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from ufpm_core.model.notation import braces
from ufpm_core.model.numbers import exact
from ufpm_core.reference.events import AncestorCarried, Items
from ufpm_core.reference.tree import ROOT, Tree
from walkthroughs.practice.building.answer import Part
from walkthroughs.practice.building.fields import agrees
from walkthroughs.practice.building.plans import carried_paths
from walkthroughs.practice.building.problems import Problem
from walkthroughs.practice.building.result import Fault, Marked, RowNote
from walkthroughs.practice.building.sums import items_of, note, sum_fault, wrong_sums
from walkthroughs.steps.text import mistakes

Paths = Sequence[Sequence[AncestorCarried]]
Caps = Mapping[tuple[int, int], Fraction]  # wrong ones, by the node projected on and its ancestor

# With more faults below it, one slip in a projection is not what went wrong.
_MOST_EXPLAINED = 8


@dataclass
class _Found:
    faults: list[Fault] = field(default_factory=list)
    notes: list[RowNote] = field(default_factory=list)
    reached: set[frozenset[str]] = field(default_factory=set)

    def add(self, other: "_Found") -> None:
        self.faults += other.faults
        self.notes += other.notes
        self.reached |= other.reached


def mark_candidates(problem: Problem, pruned: Tree, pruning: Part, part: Part) -> Marked:
    """`pruning` holds the sums and the decisions that left the `pruned` tree."""
    examiner, found = _Examiner(problem, part), _Found()
    for item in items_of(problem, pruned):
        if item != problem.projected and pruning.row(item).kept is not False:
            itemset = (problem.projected, item)
            found.add(examiner.judge(pruned, itemset, settled=True, also=pruning.row(item).value))
            found.add(examiner.project(pruned, itemset, Fraction(1)))
    # A tree whose paths differ in order leads to an itemset in two ways, and either will do.
    credited = {frozenset(row.items) for row in found.notes if row.state == "right"}
    found.faults = [fault for fault in found.faults if frozenset(fault.items) not in credited]
    found.notes = [row for row in found.notes if row.state == "right" or frozenset(row.items) not in credited]
    out_of = len(found.notes)
    for listed in part.rows:
        if listed not in found.reached:
            items = tuple(item for item in reversed(problem.supports) if item in listed)
            what = f"The recursion never reaches {braces((problem.projected, *items))}."
            place = problem.places.projection_done((problem.projected,))
            found.faults.append(Fault(what, place, ["never-generated"], items=items))
            found.notes.append(RowNote(items, "extra"))
    return Marked(out_of, found.faults, rows=found.notes)


class _Examiner:
    def __init__(self, problem: Problem, part: Part) -> None:
        self.problem, self.part = problem, part
        self.value_word = "bound" if problem.algorithm.has_bounds else problem.algorithm.support_word

    def judge(self, tree: Tree, itemset: Items, settled: bool = False, also: float | None = None) -> _Found:
        """A `settled` itemset is a candidate whatever its sum. `also` is a sum that follows from a slip."""
        problem, items, name = self.problem, itemset[1:], braces(itemset)
        nodes, total, place = tree.nodes_of(items[-1]), tree.header[items[-1]], problem.places.judged(itemset)
        reaches, written = settled or total >= problem.task.minsup, self.part.row(*items).value
        if frozenset(items) not in self.part.rows:
            if not reaches:
                return _Found()
            caps = [node.cap for node in nodes]
            too_low = [slip.name for slip in wrong_sums(problem, nodes) if slip.value < problem.task.minsup]
            names = [] if settled else [mistakes.why_missed(total, problem.task.minsup, caps), *too_low]
            what = f"{name} is missing: its {self.value_word} is {problem.show.sum(caps, total)}."
            missing = RowNote(items, "missing", problem.show(total))
            return _Found([Fault(what, place, names, items=items)], [missing])
        follows = written is not None and also is not None and agrees(written, also)
        subject = f"The {self.value_word} of {name}"
        fault = None if follows else sum_fault(problem, subject, items, nodes, written, place)
        row = note(problem, items, total, fault)
        if not reaches and not (follows and exact(written or 0) >= problem.task.minsup):
            fault = fault or Fault(
                f"{subject} is {problem.show(total)}.", place, ["infrequent-kept"], items=items
            )
            fault = replace(fault, what=f"{fault.what} That {problem.show.versus(False)}.")
            row = row._replace(state="extra")
        return _Found([fault] if fault else [], [row], {frozenset(items)})

    def project(self, source: Tree, suffix: Items, scale: Fraction, explaining: bool = True) -> _Found:
        """All that follows from projecting on the suffix's last item, with the slip that explains it best."""
        paths = carried_paths(self.problem, source, suffix)
        right = self._follow(paths, {}, suffix, scale, explaining)
        if not (explaining and self._lists(suffix) and 0 < len(right.faults) <= _MOST_EXPLAINED):
            return right
        tried = [(name, self._follow(paths, caps, suffix, scale, False)) for name, caps in self._slips(paths)]
        best = min((other for _, other in tried), key=lambda other: len(other.faults), default=right)
        if len(best.faults) >= len(right.faults):
            return right
        first = next(fault for fault in right.faults if fault not in best.faults)
        names = [name for name, other in tried if len(other.faults) == len(best.faults)]
        # Only a wrong value shows which slip it was.
        blank = self.part.row(*first.items).value is None
        names = [*first.mistakes, *names] if blank else [*names, *first.mistakes]
        slip = replace(first, mistakes=list(dict.fromkeys(names)))
        return _Found([slip, *best.faults], right.notes, right.reached | best.reached)

    def _lists(self, itemset: Items) -> bool:
        """It, or an itemset that holds it."""
        return any(listed.issuperset(itemset[1:]) for listed in self.part.rows)

    def _follow(self, paths: Paths, caps: Caps, suffix: Items, scale: Fraction, explaining: bool) -> _Found:
        tree, found = Tree(self.problem.rule.exact), _Found()
        for path in paths:
            parent = ROOT
            for event in path:
                cap = caps.get((event.node.id, event.ancestor.id), event.change.cap)
                parent = tree.add(parent, event.ancestor.item, cap, event.change.factor).after.id
        items = [item for item in items_of(self.problem, tree) if item not in suffix]
        for item in items:
            found.add(self.judge(tree, (*suffix, item), also=float(scale * tree.header[item])))
        # Where the student has not been, all that they would have found is missing.
        minsup, followed = self.problem.task.minsup, self._lists(suffix)
        kept = [
            one for one in items if (self._lists((*suffix, one)) if followed else tree.header[one] >= minsup)
        ]
        pruned, _ = tree.without(tree.header.keys() - kept)
        for item in kept:
            # A sum that is wrong in no known way still carries on into the longer itemsets.
            written, total = self.part.row(*suffix[1:], item).value, tree.header[item]
            ratio = exact(written) / total if written and total else scale
            found.add(self.project(pruned, (*suffix, item), ratio, explaining))
        return found

    def _slips(self, paths: Paths) -> Iterator[tuple[str, Caps]]:
        """Each usual error: on all paths, on one, and at one node."""
        usual, rule = self.problem.teaching.usual_mistakes, self.problem.rule
        wrong: dict[str, dict[tuple[int, int], Fraction]] = {}
        for event in (event for path in paths for event in path):
            for slip in mistakes.of_carried(usual, rule, event):
                if slip.value != event.change.cap:
                    wrong.setdefault(slip.name, {})[event.node.id, event.ancestor.id] = slip.value
        for name, caps in wrong.items():
            by_path = [tuple(key for key in caps if key[0] == end) for end, _ in caps]
            for keys in dict.fromkeys([tuple(caps), *by_path, *((key,) for key in caps)]):
                yield name, {key: caps[key] for key in keys}
