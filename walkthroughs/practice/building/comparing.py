"""Pairs the nodes of a grown tree with those that a student drew. The order of siblings plays no part."""

from collections import defaultdict
from collections.abc import Sequence

from ufpm_core.reference.tree import ROOT
from walkthroughs.practice.building.answer import Drawn
from walkthroughs.practice.building.fields import Field, Values, agrees
from walkthroughs.practice.building.insertions import Grown

Children = list[dict[str, list[int]]]  # of each node, by item


def _children(nodes: Sequence[Grown] | Sequence[Drawn], order: Sequence[int]) -> Children:
    children: Children = [defaultdict(list) for _ in nodes]
    for number in order:
        children[nodes[number].parent][nodes[number].item].append(number)
    return children


class Drawing:
    """A student's tree, with its nodes in an order that does not depend on how it was drawn."""

    def __init__(self, nodes: Sequence[Drawn], fields: Sequence[Field]) -> None:
        self.nodes, self.fields = nodes, fields
        below: list[list[str]] = [[] for _ in nodes]
        shapes = [""] * len(nodes)
        for number in range(len(nodes) - 1, ROOT, -1):
            parent, item, values = nodes[number]
            shapes[number] = f"({item} {values} {' '.join(sorted(below[number]))})"
            below[parent].append(shapes[number])
        lineages: list[tuple[str, ...]] = [()]
        for number, node in enumerate(nodes[1:], 1):
            lineages.append((*lineages[node.parent], shapes[number]))
        self.order = sorted(range(1, len(nodes)), key=lineages.__getitem__)
        self.children = _children(nodes, self.order)
        self._wrong: dict[tuple[int, tuple[Values, ...]], list[int]] = {}

    def wrong_fields(self, drawn: int, node: Grown) -> list[int]:
        """Most nodes are the same from one attempt to the next."""
        key = drawn, tuple(insertion.values for insertion in node.insertions)
        if key not in self._wrong:
            self._wrong[key] = node.wrong_fields(self.nodes[drawn].values, self.fields)
        return self._wrong[key]


class Comparison:
    """`pairs` leads from grown nodes to drawn ones. `extra` holds drawn nodes, and the rest grown ones."""

    def __init__(self, grown: Sequence[Grown], drawing: Drawing) -> None:
        self.grown, self.drawing = grown, drawing
        self._children = _children(grown, range(1, len(grown)))
        self.pairs: dict[int, int] = {}
        self._taken: set[int] = set()
        self.wrong: dict[int, list[int]] = {}  # their wrong fields
        self.misplaced: list[int] = []
        self._pair(ROOT, ROOT)
        self._pair_strays()
        self.missing = [node for node in range(len(grown)) if node not in self.pairs]
        self.extra = [node for node in drawing.order if node not in self._taken]

    @property
    def distance(self) -> float:
        """A node out of place weighs a little more than a wrong value."""
        return 1.25 * (len(self.missing) + len(self.extra) + len(self.misplaced)) + len(self.wrong)

    @property
    def agreement(self) -> int:
        return 2 * len(self.pairs) - len(self.misplaced) - len(self.wrong)

    def _wrong_fields(self, node: int, drawn: int) -> list[int]:
        return self.drawing.wrong_fields(drawn, self.grown[node])

    def _pair(self, node: int, drawn: int) -> None:
        self.pairs[node] = drawn
        self._taken.add(drawn)
        if node and (wrong := self._wrong_fields(node, drawn)):
            self.wrong[node] = wrong
        for child, other in self._couples(node, drawn):
            if child not in self.pairs and other not in self._taken:
                self._pair(child, other)

    def _couples(self, node: int, drawn: int) -> list[tuple[int, int]]:
        """Children of the same item, the most alike first."""
        couples = []
        for item, children in self._children[node].items():
            same = [
                (child, other) for child in children for other in self.drawing.children[drawn].get(item, ())
            ]
            if len(same) > 1:
                # In a UF-tree the probabilities mostly settle it, with no need to look below.
                keyed = [couple for couple in same if not self._other_key(*couple)]
                grown, others = {one for one, _ in keyed}, {other for _, other in keyed}
                if len(grown) == len(others) == len(keyed):
                    couples += keyed
                    same = [(one, other) for one, other in same if one not in grown and other not in others]
            couples += sorted(same, key=lambda couple: -self._likeness(*couple)) if len(same) > 1 else same
        return couples

    def _other_key(self, node: int, drawn: int) -> bool:
        written, first = self.drawing.nodes[drawn].values[0], self.grown[node].insertions[0].values[0]
        return self.drawing.fields[0].join == "key" and written != first and not agrees(written, first)

    def _likeness(self, node: int, drawn: int) -> int:
        others = self.drawing.children[drawn]
        own = 5 - 2 * self._other_key(node, drawn) - len(self._wrong_fields(node, drawn))
        return own + sum(
            max((self._likeness(child, other) for other in others.get(item, ())), default=0)
            for item, children in self._children[node].items()
            for child in children
        )

    def _pair_strays(self) -> None:
        """A node below a missing or an extra one is not itself misplaced."""
        drawn = self.drawing.nodes
        for number, node in enumerate(self.grown):
            if number in self.pairs:
                continue
            strays = [
                one for one in self.drawing.order if one not in self._taken and drawn[one].item == node.item
            ]
            above = node.parent
            while above not in self.pairs:
                above = self.grown[above].parent
            in_place = [one for one in strays if self._paired_above(one) == self.pairs[above]]
            if strays:
                self._pair(number, max(in_place or strays, key=lambda one: self._likeness(number, one)))
                self.misplaced += [number] * (not in_place)

    def _paired_above(self, drawn: int) -> int:
        while (drawn := self.drawing.nodes[drawn].parent) not in self._taken:
            pass
        return drawn
