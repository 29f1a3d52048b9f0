"""The insertions that make the global tree, a projected tree and a pruned one, each with its usual errors."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import groupby

from ufpm_core.reference import events, scans
from ufpm_core.reference.events import Items, Node
from ufpm_core.reference.growth import project
from ufpm_core.reference.tree import ROOT, Tree
from walkthroughs.practice.building.fields import fields_of, values_of
from walkthroughs.practice.building.insertions import Detour, Insertion, Path, Plan, WrongValue
from walkthroughs.practice.building.problems import Problem
from walkthroughs.practice.question import working_of
from walkthroughs.steps.places import Place
from walkthroughs.steps.text import mistakes
from walkthroughs.steps.text.arithmetic import listing
from walkthroughs.steps.text.mistakes import Slip


def construction(problem: Problem, transactions: int) -> Plan:
    """The global tree after its first few transactions."""
    whole = [[item for item in problem.supports if item in row] for row in problem.rows[:transactions]]
    frequent = [[item for item in items if item in problem.order] for items in whole]
    paths = [_transaction(problem, number, items, whole[number]) for number, items in enumerate(frequent)]

    # A right tree needs none of them.
    @cache
    def detours() -> list[Detour]:
        misread = (one for number, items in enumerate(frequent) for one in _misread(problem, number, items))
        return [*_left_in(problem, whole), *misread]

    return Plan(fields_of(problem.algorithm, projected=False), paths, detours)


def _transaction(problem: Problem, number: int, items: Sequence[str], whole: Sequence[str] = ()) -> Path:
    """With the `whole` transaction, each insertion also knows its usual errors."""
    row, rule, algorithm, usual = (
        problem.rows[number],
        problem.rule,
        problem.algorithm,
        problem.teaching.usual_mistakes,
    )
    path: list[Insertion] = []
    parent = None
    for item, operands in zip(items, scans.operands([row[item] for item in items]), strict=True):
        cap, factor = rule.enter(*operands)
        slips: list[WrongValue] = []
        if whole and algorithm.has_caps:
            event = events.ItemInserted(number, item, operands, Tree(rule.exact).add(ROOT, item, cap, factor))
            left_in = mistakes.left_in(rule, [row[one] for one in whole], whole.index(item))
            slips += _wrong(problem, 0, [*mistakes.of_cap(usual, rule, event, parent), left_in[0]])
            slips += _wrong(problem, 1, [*usual.factor(event), left_in[1]] if problem.teaching.factor else [])
        place, name = problem.places.inserted(number, item), problem.database.label(number)
        path.append(
            Insertion(item, values_of(algorithm, cap, factor), len(path) - 1, number, name, place, slips)
        )
        parent = row[item]
    return path


def _wrong(problem: Problem, field: int, slips: Iterable[Slip]) -> list[WrongValue]:
    return [WrongValue(slip.name, field, float(slip.value), working_of(slip, problem.show)) for slip in slips]


def _left_in(problem: Problem, whole: Sequence[Sequence[str]]) -> Iterator[Detour]:
    """Missing that an item is infrequent is one slip, however many transactions it spoils."""
    rare = [item for item in problem.supports if item not in problem.order]
    for kept in dict.fromkeys([tuple(rare), *((item,) for item in rare)]):
        spoiled = {
            number: _transaction(
                problem, number, [one for one in items if one in kept or one in problem.order]
            )
            for number, items in enumerate(whole)
            if set(items) & set(kept)
        }
        # Its probability may have gone into the values, though it got no node.
        unseen = {
            number: [one._replace(goes="nowhere") if one.item in kept else one for one in path]
            for number, path in spoiled.items()
        }
        for changed, in_tree in ((spoiled, True), (unseen, False)):
            for some in (changed, *({number: path} for number, path in changed.items() if len(changed) > 1)):
                names = listing([problem.database.label(number) for number in some])
                held = listing([item for item in kept if any(item in whole[number] for number in some)])
                what = (
                    f"You inserted {held} with {names}."
                    if in_tree
                    else f"You counted {held} in the values of {names}."
                )
                if some:
                    yield Detour(
                        "infrequent-used", "extra" if in_tree else "value", what, problem.places.ordered, some
                    )


def _misread(problem: Problem, number: int, items: Sequence[str]) -> Iterator[Detour]:
    """An item overlooked, or two taken in the wrong order, with the values worked out to match."""
    name = problem.database.label(number)
    for position, item in enumerate(items):
        before, after = items[:position], items[position + 1 :]
        place = problem.places.inserted(number, item)
        without = _transaction(problem, number, [*before, *after])
        yield Detour("item-skipped", "missing", f"The {item} of {name} is missing.", place, {number: without})
        if after:
            swapped = _transaction(problem, number, [*before, after[0], item, *after[1:]])
            what = f"In {name}, {item} comes before {after[0]}."
            yield Detour("out-of-order", "misplaced", what, place, {number: swapped})


def carried_paths(problem: Problem, source: Tree, suffix: Items) -> list[list[events.AncestorCarried]]:
    """The conditional pattern base of the suffix's last item."""
    carried = (
        one for one in project(source, suffix, problem.rule) if isinstance(one, events.AncestorCarried)
    )
    return [list(path) for _, path in groupby(carried, lambda event: event.node.id)]


def path_name(problem: Problem, nodes: Iterable[Node]) -> str:
    by_probability = problem.algorithm.merges_on_probability
    return " – ".join(
        f"{node.item}:{problem.show(node.factor)}" if by_probability else node.item for node in nodes
    )


def projection(problem: Problem, source: Tree) -> Plan:
    suffix, algorithm = (problem.projected,), problem.algorithm
    paths: list[Path] = []
    with_suffix, seen = {}, set()
    for carried in carried_paths(problem, source, suffix):
        end = carried[0].node
        name = f"the path {path_name(problem, [*source.ancestors(end), end])}"
        path: list[Insertion] = []
        for event in carried:
            values = values_of(algorithm, event.change.cap, event.change.factor)
            slips = _carried_wrongly(problem, event, again=event.ancestor.id in seen)
            place = _place_of(problem, name, event.ancestor.item)
            path.append(Insertion(event.ancestor.item, values, len(path) - 1, end.id, name, place, slips))
            seen.add(event.ancestor.id)
        own = values_of(algorithm, end.cap, end.factor)
        with_suffix[len(paths)] = [
            *path,
            path[-1]._replace(item=end.item, values=own, above=len(path) - 1, slips=()),
        ]
        paths.append(path)
    what, place = f"{suffix[0]} has no node in its own projected tree.", problem.places.projection(suffix)
    detours = [Detour("suffix-kept", "extra", what, place, with_suffix)]
    return Plan(fields_of(algorithm, projected=True), paths, lambda: detours)


def _place_of(problem: Problem, name: str, item: str) -> Place:
    """The step that carries this item along this path. A path that the right tree lacks has none."""
    suffix, tree = (problem.projected,), problem.tree
    for end in tree.nodes_of(problem.projected):
        if name == f"the path {path_name(problem, [*tree.ancestors(end), end])}":
            return problem.places.carried(suffix, problem.first_transactions[end.id], item)
    return problem.places.projection(suffix)


def _carried_wrongly(problem: Problem, event: events.AncestorCarried, again: bool) -> list[WrongValue]:
    algorithm, rule, node, ancestor = problem.algorithm, problem.rule, event.node, event.ancestor
    own, *others = mistakes.of_carried(problem.teaching.usual_mistakes, rule, event)
    # One who copies the source tree brings an ancestor's own value once, not with each path.
    caps = [*[Slip(own.name, Fraction(0))] * again, own]
    if algorithm.merges_on_probability:
        weights = [(slip.name, values_of(algorithm, slip.value, ancestor.factor)[1]) for slip in caps]
        weights.append(("suffix-probability-forgotten", values_of(algorithm, node.cap, node.factor)[1]))
        return [WrongValue(name, 1, weight) for name, weight in weights]
    _, swapped = rule.carry(node.cap, ancestor.factor, node.factor, 1)
    factors = [Slip("other-factor", swapped)] if problem.teaching.factor else []
    return [*_wrong(problem, 0, [*caps, *others]), *_wrong(problem, 1, factors)]


def pruning(problem: Problem, source: Tree, dropped: Collection[str]) -> Plan:
    place, algorithm = problem.places.projection_done((problem.projected,)), problem.algorithm
    whole = [
        Insertion(node.item, values_of(algorithm, node.cap, node.factor), node.parent - 1, node.id, "", place)
        for node in source.nodes[1:]
    ]

    def without(items: Collection[str]) -> Path:
        return [one._replace(goes="nowhere") if one.item in items else one for one in whole]

    detours = [
        Detour("pruned-left-in", "extra", f"{item} is pruned.", place, {0: without(set(dropped) - {item})})
        for item in dropped
    ]
    return Plan(fields_of(algorithm, projected=True), [without(dropped)], lambda: detours, merges_only=True)
