"""One algorithm's tree, retold on the clock of a joint walkthrough so that its nodes can be marked."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ufpm_core.reference.events import Items
from walkthroughs.steps.model import Entry, TreeView


class AlignedTree:
    def __init__(self, source: TreeView, title: str) -> None:
        self.view = replace(
            source, title=title, histories=[[Entry(0, ())], *([] for _ in source.parents[1:])]
        )
        self._paths: list[Items] = [()]
        for parent, item in zip(source.parents[1:], source.items[1:], strict=True):
            self._paths.append((*self._paths[parent], item))
        self.node_at = {path: node for node, path in enumerate(self._paths) if node}
        entries = [
            (node, entry) for node, history in enumerate(source.histories) if node for entry in history
        ]
        self._coming = deque(sorted(entries, key=lambda pair: pair[1].time))
        self._changed: set[Items] = set()

    def advance(self, own_time: int, now: int) -> None:
        while self._coming and self._coming[0][1].time <= own_time:
            node, entry = self._coming.popleft()
            self.view.histories[node].append(entry._replace(time=now))
            self._changed.add(self._paths[node])

    def take_changes(self) -> set[Items]:
        changed, self._changed = self._changed, set()
        return changed

    def cap(self, path: Items) -> str | None:
        history = self.view.histories[self.node_at[path]] if path in self.node_at else []
        return history[-1].texts[0] if history else None

    def mark(self, path: Items, differs: bool, now: int) -> None:
        history = self.view.histories[self.node_at[path]]
        last = history[-1]
        if last.state == "dropped" or (last.state == "differs") == differs:
            return
        entry = history.pop() if last.time == now else Entry(now, last.texts)
        history.append(entry._replace(state="differs" if differs else ""))


def mark_differences(aligned_trees: Sequence[AlignedTree], paths: Iterable[Items], now: int) -> None:
    """Mark a node if no other tree has the same cap at the end of the same path."""
    for path in paths:
        caps = [aligned_tree.cap(path) for aligned_tree in aligned_trees]
        for aligned_tree, cap in zip(aligned_trees, caps, strict=True):
            if cap is not None:
                aligned_tree.mark(path, len(aligned_trees) > 1 and caps.count(cap) == 1, now)
