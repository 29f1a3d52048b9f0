"""The prefix tree that every tree algorithm shares."""

from collections.abc import Collection
from fractions import Fraction

from ufpm_core.reference.events import Change, Node

ROOT = 0
ZERO = Fraction(0)


class Tree:
    """Paths merge on the item, or on the item and the factor if the tree is exact."""

    def __init__(self, exact: bool) -> None:
        self.exact = exact
        self.nodes = [Node(ROOT, ROOT, "", ZERO, ZERO, 0, ZERO)]
        self.header: dict[str, Fraction] = {}
        self._links: dict[str, list[int]] = {}
        self._children: dict[tuple[int, str, Fraction | None], int] = {}

    def __len__(self) -> int:
        return len(self.nodes) - 1

    def add(
        self,
        parent: int,
        item: str,
        cap: Fraction,
        factor: Fraction,
        transactions: int = 1,
        suffix_cap: Fraction = ZERO,
    ) -> Change:
        """Make a child of `parent`, or merge into the one that is there."""
        number = self._children.setdefault((parent, item, factor if self.exact else None), len(self.nodes))
        before = self.nodes[number] if number < len(self.nodes) else None
        if before is None:
            self.nodes.append(Node(number, parent, item, cap, factor, transactions, suffix_cap))
            self._links.setdefault(item, []).append(number)
        else:
            self.nodes[number] = Node(
                number,
                parent,
                item,
                before.cap + cap,
                max(before.factor, factor),
                before.transactions + transactions,
                before.suffix_cap + suffix_cap,
            )
        self.header[item] = self.header.get(item, ZERO) + cap
        return Change(cap, factor, before, self.nodes[number], self.header[item])

    def nodes_of(self, item: str) -> tuple[Node, ...]:
        """Follow the item's node-links."""
        return tuple(self.nodes[number] for number in self._links[item])

    def ancestors(self, node: Node) -> tuple[Node, ...]:
        """From the top down, without the root."""
        path = []
        while node.parent != ROOT:
            node = self.nodes[node.parent]
            path.append(node)
        return tuple(reversed(path))

    def without(self, items: Collection[str]) -> tuple["Tree", tuple[tuple[Node, ...], ...]]:
        """A tree without these items, and for each of its nodes the nodes that merged into it."""
        pruned = Tree(self.exact)
        image = {ROOT: ROOT}
        origins: dict[int, list[Node]] = {}
        for node in self.nodes[1:]:
            image[node.id] = parent = image[node.parent]
            if node.item not in items:
                change = pruned.add(
                    parent, node.item, node.cap, node.factor, node.transactions, node.suffix_cap
                )
                image[node.id] = change.after.id
                origins.setdefault(change.after.id, []).append(node)
        return pruned, tuple(map(tuple, origins.values()))
