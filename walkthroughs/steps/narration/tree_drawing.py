"""A tree, its header table and the pattern base that it grows from, as they are being drawn."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ufpm_core.reference.events import Node
from walkthroughs.steps.model import Entry, State, TableView, TreeView


class PatternBase(NamedTuple):
    table: TableView
    row_of: dict[int, int]  # by the node of the source tree that the path stands above


class Drawing:
    def __init__(self, tree: TreeView, header: TableView, items: Iterable[str], time: int) -> None:
        self.tree = tree
        self.header = header
        self.row_of = {item: header.add_row(Entry(time, (item, "0"))) for item in items}
        self.nodes: dict[int, Node] = {}  # as they stand now, without the root
        self.links: dict[str, tuple[int, ...]] = {}  # each item's nodes
        self._transactions: list[list[int]] = [[]]  # those behind each node
        self._paths: list[tuple[int, ...]] = [()]

    def __len__(self) -> int:
        return len(self.nodes)

    def write_node(self, node: Node, entry: Entry) -> None:
        if node.id not in self.nodes:
            self.tree.parents.append(node.parent)
            self.tree.items.append(node.item)
            self.tree.histories.append([])
            self.links[node.item] = (*self.links.get(node.item, ()), node.id)
            self._transactions.append([])
            self._paths.append((*self._paths[node.parent], node.id))
        self.nodes[node.id] = node
        self.tree.histories[node.id].append(entry)
        self._transactions[node.id].extend(entry.transactions)

    def write_header(self, time: int, item: str, text: str, state: State = "") -> None:
        self.header.histories[self.row_of[item]].append(Entry(time, (item, text), state))

    def behind(self, nodes: Iterable[int]) -> tuple[int, ...]:
        return tuple(sorted([number for node in nodes for number in self._transactions[node]]))

    def paths(self, nodes: Sequence[int]) -> tuple[int, ...]:
        """All nodes on the way down to these."""
        if len(nodes) == 1:
            return self._paths[nodes[0]]
        return tuple(sorted({step for node in nodes for step in self._paths[node]}))

    def leaves(self) -> list[int]:
        return sorted(self.nodes.keys() - set(self.tree.parents))
