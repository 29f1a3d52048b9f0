"""Explains a student's tree as the right one with a few slips, each followed through.

Each possible slip is tried by growing the tree again with it. This is a beam search, because the slip that
explains most by itself is not always one that was made: two real ones may look like a third.
"""

from collections.abc import Container, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from ufpm_core.reference.tree import ROOT
from walkthroughs.practice.building.comparing import Comparison, Drawing
from walkthroughs.practice.building.insertions import Detour, Growth, Insertion, Path, Plan, grow

# Past so many, the work is no longer a right tree with slips, and each wrong node counts.
_MOST_SLIPS = 6
_NODES_IN_THE_BEAM = 100  # after one slip; a large tree, or one with many slips, gets a narrower beam


class Slipped(NamedTuple):
    detour: Detour
    names: Sequence[str]  # of all slips that explain as much
    cost: int


class Attempt(NamedTuple):
    """The tree that the paths give after some slips, held against the student's."""

    paths: Sequence[Path]
    growth: Growth
    comparison: Comparison
    slips: Sequence[Slipped] = ()

    @property
    def errors(self) -> float:
        return len(self.slips) + self.comparison.distance


def explain(plan: Plan, drawing: Drawing) -> tuple[Attempt, Attempt]:
    """The attempt with no slips, and the one that leaves the student with the fewest errors."""
    growth = grow(plan.paths, drawing.fields)
    right = Attempt(plan.paths, growth, Comparison(growth.nodes, drawing))
    size = max(len(growth.nodes), len(drawing.nodes))
    best, beam = right, [right]
    for slips in range(1, _MOST_SLIPS + 1):
        longer: dict[frozenset[str], Attempt] = {}
        for one in beam:
            for other in _with_one_more(plan, one) if slips < best.errors else ():
                longer.setdefault(frozenset(slip.detour.what for slip in other.slips), other)
                best = min(best, other, key=lambda tried: tried.errors)
        width = ceil(_NODES_IN_THE_BEAM / size / slips**2)
        beam = sorted(longer.values(), key=lambda tried: tried.errors)[:width]
    return right, best


def _with_one_more(plan: Plan, now: Attempt) -> Iterator[Attempt]:
    """The nearest first, and of those that are as near, the slips that have a name."""
    before, drawing, tried = now.comparison, now.comparison.drawing, []
    for detour in _detours(plan, now):
        paths = [detour.paths.get(number, path) for number, path in enumerate(now.paths)]
        growth = grow(paths, drawing.fields)
        # Most slips spoil a shape that was right, which shows without the cost of a comparison.
        if abs(len(growth.nodes) - len(drawing.nodes)) > len(before.missing) + len(before.extra):
            continue
        other = Attempt(paths, growth, Comparison(growth.nodes, drawing))
        # The drawing must bear a slip out, or a bare root would be a few paths overlooked.
        if other.comparison.distance < before.distance and other.comparison.agreement > before.agreement:
            tried.append((detour, other))
    for detour, other in sorted(tried, key=lambda pair: (pair[1].errors, not pair[0].name)):
        names = [one.name for one, alike in [(detour, other), *tried] if alike.errors == other.errors]
        # Work that is left out earns nothing.
        undone = len(before.missing) - len(other.comparison.missing) if detour.name == "path-missed" else 0
        slip = Slipped(detour, list(dict.fromkeys(filter(None, names))), max(undone, 1))
        yield other._replace(slips=[*now.slips, slip])


def _detours(plan: Plan, now: Attempt) -> Iterator[Detour]:
    """Those of the paths that pass by something wrong, the likeliest first."""
    compared, drawn = now.comparison, now.comparison.drawing.nodes
    above_extra = {drawn[node].parent for node in compared.extra}
    faulty = {*compared.missing, *compared.misplaced, *compared.wrong}
    near = faulty | {node for node, other in compared.pairs.items() if other in above_extra}
    suspects = [number for number, route in enumerate(now.growth.routes) if near & {ROOT, *route}]
    for number in suspects:
        yield from _misplacings(plan, now, number, faulty)
    for number in () if plan.merges_only else suspects:
        yield from _wrong_values(plan, now, number)
    yield from (detour for detour in plan.detours(now.paths) if not detour.paths.keys().isdisjoint(suspects))
    for number in () if plan.merges_only else suspects:
        if path := now.paths[number]:
            source, place = path[0].source, path[0].place
            again = [one._replace(above=one.above + len(path) * (one.above >= 0)) for one in path]
            yield Detour("path-missed", f"Your tree lacks {source}.", place, {number: ()})
            yield Detour("path-repeated", f"Your tree has {source} twice.", place, {number: [*path, *again]})


def _misplacings(plan: Plan, now: Attempt, number: int, faulty: Container[int]) -> Iterator[Detour]:
    """An item that went astray leaves a fault in the node that it should have reached."""
    path, nodes, drawn = now.paths[number], now.growth.nodes, now.comparison.drawing.children
    for position, (one, reached) in enumerate(zip(path, now.growth.routes[number], strict=True)):
        if one.goes or reached not in faulty:
            continue
        subject = f"The {one.item} of {one.source}" if one.source else f"A node of {one.item}"
        ways: list[tuple[str, str, Insertion]] = []
        if nodes[reached].first < (number, position) and any(len(of.get(one.item, ())) > 1 for of in drawn):
            name = "paths-not-merged" if plan.merges_only else "merge-missed"
            ways += [(name, "should have merged", one._replace(goes=goes)) for goes in ("twin", "taken twin")]
        for other in nodes:
            if other.item == one.item and other is not nodes[reached] and other.first < (number, position):
                name = "item-alone" if other.parent == nodes[reached].parent else "other-branch"
                ways.append((name, "went into the wrong node", one._replace(goes=other.first)))
        if one.above >= 0 and not plan.merges_only and one.item in drawn[ROOT]:
            ways.append(("from-the-root", f"belongs below {path[one.above].item}", one._replace(goes="root")))
        ways.append(("item-skipped", "is missing", one._replace(goes="nowhere")))
        for name, words, changed in ways:
            paths = {number: [*path[:position], changed, *path[position + 1 :]]}
            yield Detour(name, f"{subject} {words}.", one.place, paths)


def _wrong_values(plan: Plan, now: Attempt, number: int) -> Iterator[Detour]:
    """A value that is worked out once for a whole path, as a transaction cap is, is a single slip."""
    path, compared = now.paths[number], now.comparison
    route = now.growth.routes[number]

    def detour(name: str, field: int, values: Sequence[float]) -> Detour:
        changed = [
            one._replace(values=(*one.values[:field], value, *one.values[field + 1 :]))
            for one, value in zip(path, values, strict=True)
        ]
        first = next((old for old, new in zip(path, changed, strict=True) if old != new), path[0])
        what = f"The {plan.fields[field].name} from {first.source} is wrong in several nodes."
        return Detour(name, what, first.place, {number: changed})

    if sum(node in compared.wrong for node in route) < 2:
        return
    slips = [one.slips() for one in path]
    for name, field in dict.fromkeys((slip.name, slip.field) for own in slips for slip in own):
        options = [
            [slip.value for slip in own if (slip.name, slip.field) == (name, field)] or [one.values[field]]
            for one, own in zip(path, slips, strict=True)
        ]
        for values in dict.fromkeys(zip(*((option[0], option[-1]) for option in options), strict=True)):
            yield detour(name, field, values)
    # An error of arithmetic has no name, and its value is read from the drawing.
    for one, node in zip(path, route, strict=True):
        for field in compared.wrong.get(node, ()):
            written, right = compared.drawing.nodes[compared.pairs[node]].values[field], one.values[field]
            if written is not None and plan.fields[field].join != "key":
                if plan.fields[field].join == "sum":
                    written += right - compared.grown[node].value(field, plan.fields)
                alike = [written if other.values[field] == right else other.values[field] for other in path]
                if written > 0:
                    yield detour("", field, alike)
