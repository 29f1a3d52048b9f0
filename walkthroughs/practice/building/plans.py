"""The insertions that make the global tree, a projected tree and a pruned one, each with its usual errors."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import groupby

from ufpm_core.reference import events, scans
from ufpm_core.reference.events import Items, Node
from ufpm_core.reference.growth import project
from ufpm_core.reference.tree import ROOT, Tree
from walkthroughs.practice.building.fields import fields_of, values_of
from walkthroughs.practice.building.insertions import Detour, Insertion, Path, Plan, WrongValue
from walkthroughs.practice.building.problems import Problem
from walkthroughs.practice.question import path_name, working_of
from walkthroughs.steps.places import Place
from walkthroughs.steps.text import mistakes
from walkthroughs.steps.text.arithmetic import listing
from walkthroughs.steps.text.mistakes import Slip

_Reader = Callable[[int, Items], Path]  # `_transaction`, which gives the very same path each time


def construction(problem: Problem, transactions: int) -> Plan:
    """The global tree after its first few transactions."""
    whole = [tuple(item for item in problem.supports if item in row) for row in problem.rows[:transactions]]
    read = cache(partial(_transaction, problem))
    right = [
        read(number, tuple(filter(problem.order.__contains__, items))) for number, items in enumerate(whole)
    ]

    def detours(paths: Sequence[Path]) -> Iterator[Detour]:
        yield from _unspoilt(right, paths, _left_in(problem, read, whole))
        for number, path in enumerate(paths):
            items = tuple(one.item for one in path)
            # Reading it afresh would undo any slip but another misreading.
            if path is read(number, items):
                yield from _misread(problem, read, number, items)

    return Plan(fields_of(problem.algorithm, projected=False), right, detours)


def _unspoilt(right: Sequence[Path], paths: Sequence[Path], detours: Iterable[Detour]) -> Iterator[Detour]:
    """Those that change no path which has a slip in it already."""
    return (one for one in detours if all(paths[number] is right[number] for number in one.paths))


def _transaction(problem: Problem, number: int, items: Items) -> Path:
    """The path of one who takes these items of a transaction, in this order."""
    row, name, path = problem.rows[number], problem.database.label(number), list[Insertion]()
    for above, operands in enumerate(scans.operands([row[item] for item in items]), -1):
        item, parent = items[above + 1], row[items[above]] if path else None
        values = values_of(problem.algorithm, *problem.rule.enter(*operands))
        slips = partial(_entered_wrongly, problem, number, item, operands, parent)
        path.append(
            Insertion(item, values, above, number, name, problem.places.inserted(number, item), slips)
        )
    return path


def _entered_wrongly(
    problem: Problem, number: int, item: str, operands: events.Operands, parent: Fraction | None
) -> list[WrongValue]:
    if not problem.algorithm.has_caps:
        return []
    row, rule, usual = problem.rows[number], problem.rule, problem.teaching.usual_mistakes
    event = events.ItemInserted(
        number, item, operands, Tree(rule.exact).add(ROOT, item, *rule.enter(*operands))
    )
    whole = [one for one in problem.supports if one in row]
    cap, factor = mistakes.left_in(rule, [row[one] for one in whole], whole.index(item))
    factors = [*usual.factor(event), factor] if problem.teaching.factor else []
    return _wrong(problem, [*mistakes.of_cap(usual, rule, event, parent), cap], factors)


def _wrong(problem: Problem, *by_field: Iterable[Slip]) -> list[WrongValue]:
    return [
        WrongValue(slip.name, field, float(slip.value), working_of(slip, problem.show))
        for field, slips in enumerate(by_field)
        for slip in slips
    ]


def _left_in(problem: Problem, read: _Reader, whole: Sequence[Items]) -> Iterator[Detour]:
    """Missing that an item is infrequent is one slip, however many transactions it spoils."""
    rare = tuple(item for item in problem.supports if item not in problem.order)
    for kept in dict.fromkeys([rare, *zip(rare)]):
        spoiled = tuple(number for number, items in enumerate(whole) if set(items) & set(kept))
        for some in filter(None, dict.fromkeys([spoiled, *zip(spoiled)])):
            names = listing([problem.database.label(number) for number in some])
            held = listing([item for item in kept if any(item in whole[number] for number in some)])
            paths = {n: read(n, tuple(one for one in whole[n] if one in kept + problem.order)) for n in some}
            yield Detour(
                "infrequent-used", f"You inserted {held} with {names}.", problem.places.ordered, paths
            )
            # Its probability may have gone into the values, though it got no node.
            unseen = {number: _without(path, kept) for number, path in paths.items()}
            what = f"You counted {held} in the values of {names}."
            yield Detour("infrequent-used", what, problem.places.ordered, unseen)


def _without(path: Path, items: Collection[str]) -> Path:
    return [one._replace(goes="nowhere") if one.item in items else one for one in path]


def _misread(problem: Problem, read: _Reader, number: int, items: Items) -> Iterator[Detour]:
    """An item overlooked, or two taken in the wrong order, with the values worked out to match."""
    name = problem.database.label(number)
    for position, item in enumerate(items):
        before, after = items[:position], items[position + 1 :]
        place = problem.places.inserted(number, item)
        what = f"The {item} of {name} is missing."
        yield Detour("item-skipped", what, place, {number: read(number, before + after)})
        if after:
            swapped = read(number, (*before, after[0], item, *after[1:]))
            yield Detour(
                "out-of-order", f"In {name}, {item} comes before {after[0]}.", place, {number: swapped}
            )


def carried_paths(problem: Problem, source: Tree, suffix: Items) -> list[list[events.AncestorCarried]]:
    """The conditional pattern base of the suffix's last item."""
    carried = (
        one for one in project(source, suffix, problem.rule) if isinstance(one, events.AncestorCarried)
    )
    return [list(path) for _, path in groupby(carried, lambda event: event.node.id)]


def _path_to(problem: Problem, tree: Tree, end: Node) -> str:
    return f"the path {path_name([*tree.ancestors(end), end], problem.algorithm, problem.show)}"


def projection(problem: Problem, source: Tree) -> Plan:
    suffix, algorithm = (problem.projected,), problem.algorithm
    paths: list[Path] = []
    with_suffix, seen = {}, set()
    for carried in carried_paths(problem, source, suffix):
        end = carried[0].node
        name = _path_to(problem, source, end)
        path: list[Insertion] = []
        for event in carried:
            values = values_of(algorithm, event.change.cap, event.change.factor)
            slips = partial(_carried_wrongly, problem, event, again=event.ancestor.id in seen)
            place = _place_of(problem, name, event.ancestor.item)
            path.append(Insertion(event.ancestor.item, values, len(path) - 1, end.id, name, place, slips))
            seen.add(event.ancestor.id)
        own = Insertion(
            end.item, values_of(algorithm, end.cap, end.factor), len(path) - 1, end.id, name, place
        )
        with_suffix[len(paths)] = [*path, own]
        paths.append(path)
    what, place = f"{suffix[0]} has no node in its own projected tree.", problem.places.projection(suffix)
    detours = [Detour("suffix-kept", what, place, with_suffix)]
    return Plan(fields_of(algorithm, projected=True), paths, partial(_unspoilt, paths, detours=detours))


def _place_of(problem: Problem, name: str, item: str) -> Place:
    """The step that carries this item along this path. A path that the right tree lacks has none."""
    suffix, tree = (problem.projected,), problem.tree
    for end in tree.nodes_of(problem.projected):
        if name == _path_to(problem, tree, end):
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
    return _wrong(problem, [*caps, *others], factors)


def pruning(problem: Problem, source: Tree, dropped: Collection[str]) -> Plan:
    place, algorithm = problem.places.projection_done((problem.projected,)), problem.algorithm
    whole = [
        Insertion(node.item, values_of(algorithm, node.cap, node.factor), node.parent - 1, node.id, "", place)
        for node in source.nodes[1:]
    ]
    right = [_without(whole, dropped)]
    detours = [
        Detour("pruned-left-in", f"{item} is pruned.", place, {0: _without(whole, set(dropped) - {item})})
        for item in dropped
    ]
    fields = fields_of(algorithm, projected=True)
    return Plan(fields, right, partial(_unspoilt, right, detours=detours), merges_only=True)
