"""Trees whose paths slide together. Each path has a column, and a node stands over those that share it."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from ufpm_core.algorithms import Algorithm
from ufpm_core.model.notation import counted
from ufpm_core.reference.events import AncestorCarried, Change, ItemInserted, Node
from walkthroughs.lessons.data import algorithm_of
from walkthroughs.lessons.facts import Facts
from walkthroughs.lessons.pictures.drawing import Drawing, Picture
from walkthroughs.steps.text.algorithms import teaching_of
from walkthroughs.steps.text.arithmetic import transaction_name

Paths = Mapping[str, list[Change]]  # by name: what the path put into each of its nodes, from the top down
_ALL_LEVELS = 99


class _Contents(NamedTuple):
    """What a node holds: in words, and as its values."""

    meaning: str
    values: Callable[[Node], list[str]]


@dataclass(eq=False)
class _Spot:
    """A node, or the top of one or more paths."""

    name: str
    node: Node | None = None
    columns: list[float] = field(default_factory=list)  # of the paths that pass through it
    below: set["_Spot"] = field(default_factory=set)

    @property
    def across(self) -> float:
        under = [spot.across for spot in self.below] or self.columns
        return (min(under) + max(under)) / 2


def tree(
    known: Facts,
    algorithm: str,
    merged: int = _ALL_LEVELS,
    above: str = "",
    order: str = "",
    only: str = "",
    values: bool = True,
    title: str = "",
) -> Picture:
    """The global tree, with its first `merged` levels slid together and the paths `above` an item lit."""
    known, chosen = known.but(order=order), algorithm_of(algorithm)
    paths = defaultdict(list)
    for event in known.recorded(algorithm, ItemInserted):
        if not only or transaction_name(event.transaction) in only.split():
            paths[transaction_name(event.transaction)].append(event.change)
    marks: dict[int, str] = {}
    for path in paths.values():
        for level, change in enumerate(path):
            if change.after.item in known.named(above):
                marks |= {earlier.after.id: "lit" for earlier in path[:level]} | {change.after.id: "changed"}
    contents = _contents(known, chosen) if values else _Contents("", lambda node: [])
    title = title or (teaching_of(chosen).tree if merged == _ALL_LEVELS else "Paths")
    return _draw(title, _slide(paths, merged), contents, max(map(len, paths.values())), marks)


def projected(known: Facts, algorithm: str, suffix: str, merged: int = _ALL_LEVELS) -> Picture:
    """An exact algorithm's conditional pattern base, and with `merged` its projected tree."""
    items, paths = known.named(suffix), defaultdict[int, list[Change]](list)
    for event in known.recorded(algorithm, AncestorCarried):
        if event.suffix == items:
            paths[event.node.id].append(event.change)
    named = {f"path {number}": path for number, path in enumerate(paths.values(), 1)}
    title = f"{'Projected on' if merged else 'Above'} {', then '.join(items)}"
    meaning = "count" if known.data.certain else f"product with {' and '.join(items)}"
    contents = _Contents(meaning, lambda node: [known.show(node.cap)])
    return _draw(title, _slide(named, merged), contents, len(known.items), {})


def _contents(known: Facts, algorithm: Algorithm) -> _Contents:
    show, factor = known.show, teaching_of(algorithm).tag
    if algorithm.needs_certain_data:
        return _Contents("count", lambda node: [str(node.transactions)])
    if algorithm.merges_on_probability:
        return _Contents(
            "probability",
            lambda node: [show(node.factor) + f" ×{node.transactions}" * (node.transactions > 1)],
        )
    if not factor:
        return _Contents("cap", lambda node: [show(node.cap)])
    return _Contents(
        f"cap, {factor}", lambda node: [show(node.cap), show(node.factor) if node.factor else "–"]
    )


def _slide(paths: Paths, merged: int) -> dict[str, list[_Spot]]:
    """Each path's spots, from its top down. Paths that have slid together have the same spot."""
    nodes = {change.after.id: change.after for path in paths.values() for change in path}
    shared: dict[int, _Spot] = {}
    root, spots = _Spot("root"), {}
    by_route = sorted(paths, key=lambda name: [*(change.after.id for change in paths[name]), inf])
    for column, name in enumerate(by_route):
        route = spots[name] = [root if merged else _Spot(name)]
        for level, change in enumerate(paths[name]):
            node = nodes[change.after.id] if level < merged else _alone(change)
            spot = _Spot(node.item, node)
            route.append(shared.setdefault(node.id, spot) if level < merged else spot)
            route[-2].below.add(route[-1])
        for spot in route:
            spot.columns.append((column + 0.5) / len(paths))
    return {name: spots[name] for name in paths}


def _draw(
    title: str, routes: Mapping[str, list[_Spot]], contents: _Contents, depth: int, marks: Mapping[int, str]
) -> Picture:
    """Every path keeps a label for each of its items, so that it can glide. Only one of a spot's shows."""
    nodes = {spot for route in routes.values() for spot in route[1:]}
    lines_high = 3 * depth + 2 if contents.meaning else 2 * depth
    drawing = Drawing(f"tree of {len(routes)}", f"{title}: {counted(len(nodes), 'node')}", lines_high)
    drawn, told = set[_Spot](), []
    for route in routes.values():
        centres = [(spot.across, (level + 0.25) / (depth + 0.75)) for level, spot in enumerate(route)]
        words = []
        for level, spot in enumerate(route):
            tone, values = "root", []
            if spot.node:
                mark = marks.get(spot.node.id, "shared" if len(spot.columns) > 1 else "")
                tone, values = f"node {'tall' * (len(spot.name) > 1)} {mark}", contents.values(spot.node)
                words.append(" ".join((spot.name, *values)))
                if spot not in drawn:
                    drawing.line(centres[level - 1], centres[level], "lit" if spot.node.id in marks else "")
            tone += " gone" * (spot in drawn)
            drawing.label(centres[level], spot.name, *values, tone=tone, room=len(spot.columns) / len(routes))
            drawn.add(spot)
        told.append(", ".join(words))
    legend = {"": f"item, {contents.meaning}"} if contents.meaning else {}
    return drawing.finish(f"Paths: {'; '.join(dict.fromkeys(told))}", legend)


def _alone(change: Change) -> Node:
    """The node as it would be if no other path shared it."""
    transactions = change.after.transactions - (change.before.transactions if change.before else 0)
    return change.after._replace(cap=change.cap, factor=change.factor, transactions=transactions)
