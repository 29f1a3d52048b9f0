"""One algorithm's progress through a joint walkthrough."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from ufpm_core.algorithms import Algorithm
from ufpm_core.analysis.threshold_checks import Judgement, judgement
from ufpm_core.model.notation import braces
from ufpm_core.reference import events
from ufpm_core.reference.events import Event, Items
from walkthroughs.compare.together.aligned_tree import AlignedTree
from walkthroughs.steps.model import Look, Step, TreeView
from walkthroughs.steps.text.arithmetic import Numbers


class Focus(NamedTuple):
    """What a step is about. Each tree is named by its suffix."""

    projection: Items = ()
    tree: Items = ()  # the one on show
    header: Items = ()
    item: str = ""


class Sum(NamedTuple):
    value: Fraction
    kept: bool | None = None  # None until it is judged


class Halt(NamedTuple):
    look: Look
    reason: str


def focus_of(event: Event | None) -> Focus:
    match event:
        case events.ProjectionStarted() | events.ProjectionSkipped():
            return Focus(event.suffix, event.suffix[:-1], event.suffix[:-1], event.suffix[-1])
        case events.PathFound():
            return Focus(event.suffix, event.suffix[:-1], event.suffix)
        case events.AncestorCarried():
            return Focus(event.suffix, event.suffix, event.suffix, event.ancestor.item)
        case events.TreePruned():
            return Focus(event.suffix, event.suffix, event.suffix)
        case events.ItemInserted():
            return Focus(item=event.item)
    if judged := judgement(event):
        suffix = judged.itemset[:-1]
        return Focus(suffix, suffix, suffix, judged.itemset[-1])
    return Focus()


class Track:
    def __init__(self, algorithm: Algorithm, show: Numbers) -> None:
        self.algorithm = algorithm
        self.name = algorithm.name
        self.projects = algorithm.rule is not None
        self.has_caps = algorithm.has_caps
        self.show = show
        self.step: Step | None = None  # its own step at the current place, if it has one
        self.judged: Judgement | None = None  # by that step
        self.verdict: bool | None = None  # whether that step goes on with an itemset, if it decides that
        self.written: tuple[bool, str] | None = None  # whether it makes a new node, and its first value
        self.look: Look | None = None  # of its tree in that step
        self.trees: dict[Items, AlignedTree] = {}
        self.sums: dict[Items, dict[str, Sum]] = defaultdict(dict)
        self.candidates = 0
        self._event: Event | None = None
        self._aligned_trees: dict[TreeView, AlignedTree] = {}
        self._pruned: dict[Items, Halt] = {}  # by itemset
        self._skipped: dict[Items, Halt] = {}  # by suffix

    def take(self, step: Step | None, now: int) -> None:
        self.step, self.judged, self.look = step, None, None
        self.verdict = self.written = None
        if step is None:
            return
        event, focus = step.event, focus_of(step.event)
        if trees := [(look, look.view) for look in step.stage if isinstance(look.view, TreeView)]:
            suffix = focus.projection if self.projects else ()
            if isinstance(event, events.ProjectionStarted):
                self._aligned_tree(trees[-1][1], suffix)
            on_source = self.projects and focus.tree != focus.projection
            look, view = trees[0] if on_source else trees[-1]
            aligned_tree = self._aligned_tree(view, suffix[:-1] if on_source else suffix)
            aligned_tree.advance(look.time, now)
            self.look = look._replace(view=aligned_tree.view, time=now)
        # A step that closes a transaction or a projection repeats the event before it.
        if event is not self._event:
            self._event = event
            self._note(event, focus)

    def halt(self, itemset: Items) -> Halt | None:
        """Where it turned back on the way to this itemset or its projection."""
        for size in range(1, len(itemset) + 1):
            suffix = itemset[:size]
            found = [
                self._skipped.get(suffix),
                *(self._pruned.get((*suffix, item)) for item in itemset[size:]),
            ]
            if halt := next(filter(None, found), None):
                return halt
        return None

    def _aligned_tree(self, view: TreeView, suffix: Items) -> AlignedTree:
        if view not in self._aligned_trees:
            title = f"{self.name}: {view.title if suffix else 'global tree'}"
            self._aligned_trees[view] = self.trees[suffix] = AlignedTree(view, title)
        return self._aligned_trees[view]

    def _note(self, event: Event | None, focus: Focus) -> None:
        match event:
            case events.ItemsOrdered():
                self.candidates = len(event.order)
                self.sums[()] = dict.fromkeys(event.order, Sum(Fraction(0)))
            case events.TreeBuilt():
                self.candidates = len(event.header)
                self.sums[()] = {item: Sum(value) for item, value in event.header}
            case events.ItemInserted() | events.AncestorCarried():
                self.sums[focus.header][focus.item] = Sum(event.change.header)
                if self.look:
                    shown = self.look.view.histories[event.change.after.id][-1]
                    self.written = event.change.before is None, shown.texts[0]
            case events.ProjectionStarted():
                self.verdict = True
            case events.ProjectionSkipped() if self.look:
                below = f"{focus.item}’s header sum, {self.show(event.header)}, is below minsup"
                reason = below if event.below_minsup else f"nothing was left above {focus.item}"
                self.verdict = False if event.below_minsup else None
                self._skipped[event.suffix] = Halt(self.look, reason)
        if (judged := judgement(event)) and self.look:
            self.judged, self.verdict = judged, judged.kept
            self.candidates += judged.kept
            self.sums[focus.header][focus.item] = Sum(judged.value, judged.kept)
            if not judged.kept:
                reason = f"{braces(judged.itemset)} was pruned at {self.show(judged.value)}"
                self._pruned[judged.itemset] = Halt(self.look, reason)
