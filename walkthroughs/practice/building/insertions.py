"""A tree as the paths that are inserted into it, so that it can be grown again with a slip in one of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ufpm_core.reference.tree import ROOT
from walkthroughs.practice.building.fields import Field, Values, Written, agrees
from walkthroughs.steps.places import Place

Position = tuple[int, int]  # a path, and an insertion in it


class WrongValue(NamedTuple):
    """What a usual error would insert."""

    name: str
    field: int
    value: float
    working: str = ""


class Insertion(NamedTuple):
    item: str
    values: Values
    above: int  # the insertion in its path that it goes below, or -1 for the root
    origin: int  # its transaction, or the node that it comes from
    source: str  # the same in words
    place: Place
    slips: Callable[[], Sequence[WrongValue]] = tuple  # worked out only for a node that is wrong
    # Unless it goes where it should: nowhere, to the root, into the node of an earlier insertion,
    # or into a second node, which later paths pass by or take.
    goes: Literal["", "nowhere", "root", "twin", "taken twin"] | Position = ""


Path = Sequence[Insertion]


class Detour(NamedTuple):
    """One slip, as the paths that it changes."""

    name: str
    what: str
    place: Place
    paths: Mapping[int, Path]


class Plan(NamedTuple):
    """The right way to grow a tree."""

    fields: Sequence[Field]
    paths: Sequence[Path]
    # The slips that only this kind of tree invites, in the paths as earlier slips have left them.
    detours: Callable[[Sequence[Path]], Iterable[Detour]]
    merges_only: bool = False  # its one path is a whole tree, and the only slip is not to merge


@dataclass(slots=True)
class Grown:
    parent: int
    item: str
    first: Position
    insertions: list[Insertion]

    def brought(self, field: int) -> list[float]:
        return [insertion.values[field] for insertion in self.insertions]

    def value(self, field: int, fields: Sequence[Field]) -> float:
        return joined(fields[field], self.brought(field))

    def wrong_fields(self, written: Written, fields: Sequence[Field]) -> list[int]:
        wrong = []
        for number, field in enumerate(fields):
            brought, value = self.brought(number), written[number]
            if field.join == "key":
                right = any(agrees(value, one) for one in brought)
            else:
                right = agrees(value, *brought) if field.join == "sum" else agrees(value, max(brought))
            if not right:
                wrong.append(number)
        return wrong


class Growth(NamedTuple):
    nodes: Sequence[Grown]  # with the root
    routes: Sequence[Sequence[int]]  # for each insertion of each path, the node at which it ended


def joined(field: Field, values: Sequence[float]) -> float:
    return sum(values) if field.join == "sum" else max(values) if field.join == "max" else values[0]


def grow(paths: Sequence[Path], fields: Sequence[Field]) -> Growth:
    keyed = fields[0].join == "key"
    nodes = [Grown(ROOT, "", (-1, -1), [])]
    children: dict[tuple[int, str, float], int] = {}
    routes: list[list[int]] = []
    for path in paths:
        route: list[int] = []
        routes.append(route)
        for insertion in path:
            goes = insertion.goes
            parent = ROOT if insertion.above < 0 or goes == "root" else route[insertion.above]
            if goes == "nowhere":
                route.append(parent)
                continue
            key = parent, insertion.item, insertion.values[0] if keyed else 0
            node = len(nodes) if goes in ("twin", "taken twin") else children.get(key, len(nodes))
            if isinstance(goes, tuple):
                # A later slip may have taken that insertion away.
                others = routes[goes[0]][goes[1] : goes[1] + 1]
                node = next((other for other in others if nodes[other].item == insertion.item), node)
            if node == len(nodes):
                nodes.append(Grown(parent, insertion.item, (len(routes) - 1, len(route)), []))
                if goes != "twin":
                    children[key] = node
            nodes[node].insertions.append(insertion)
            route.append(node)
    return Growth(nodes, routes)
