"""A tree and its header table, as they are being drawn."""

from collections.abc import Iterable

from walkthroughs.steps.model import Entry, State, TableView, TreeView


class Drawing:
    def __init__(self, tree: TreeView, header: TableView, items: Iterable[str], time: int) -> None:
        self.tree = tree
        self.header = header
        self.row_of = {item: header.add_row(Entry(time, (item, "0"))) for item in items}
        self.transactions: list[list[int]] = [[]]  # those behind each node

    def __len__(self) -> int:
        return len(self.tree.parents) - 1

    def write_node(self, node: int, parent: int, item: str, entry: Entry) -> None:
        if node == len(self.tree.parents):
            self.tree.parents.append(parent)
            self.tree.items.append(item)
            self.tree.histories.append([])
            self.transactions.append([])
        self.tree.histories[node].append(entry)
        self.transactions[node].extend(entry.transactions)

    def write_header(self, time: int, item: str, text: str, state: State = "") -> None:
        self.header.histories[self.row_of[item]].append(Entry(time, (item, text), state))

    def behind(self, nodes: Iterable[int]) -> tuple[int, ...]:
        return tuple(sorted(number for node in nodes for number in self.transactions[node]))

    def paths(self, nodes: Iterable[int]) -> tuple[int, ...]:
        return tuple(sorted({step for node in nodes for step in self.tree.path(node)}))
