"""Pattern growth: FP-growth, UF-growth, CUF, CUF*, PUF, Tube-S, Tube-P and BLIMP differ only in a rule."""

from collections.abc import Collection, Generator, Iterator
from fractions import Fraction

from ufpm_core.model.task import Task
from ufpm_core.reference import events, scans
from ufpm_core.reference.events import Event, Items
from ufpm_core.reference.tree import ROOT, Tree
from ufpm_core.rules import UF, Rule


def growth(data: scans.Transactions, task: Task, only: Collection[str]) -> Iterator[Event]:
    """Thesis sections 3.2.1, 3.2.4, 3.2.5 and chapter 4. The global tree is projected on `only`."""
    rule = task.algorithm.rule or UF
    supports = yield from scans.scan_items(data, task)
    order = tuple(supports)
    tree = Tree(rule.exact)
    yield from scans.build_tree(tree, data, order, rule)
    bounds: dict[Items, Fraction] = {}

    def grow(source: Tree, suffix: Items, items: list[str]) -> Generator[Event, None, int]:
        """Project on each item from the bottom of the header table up. Returns the nodes made."""
        nodes = 0
        for item in reversed(items):
            extended, header, links = (*suffix, item), source.header[item], source.nodes_of(item)
            if header < task.minsup or all(node.parent == ROOT for node in links):
                yield events.ProjectionSkipped(extended, header, header < task.minsup)
                continue
            yield events.ProjectionStarted(extended, header, links)
            projected = yield from project(source, extended, rule)
            projected, kept = yield from prune(projected, extended, order, task.minsup)
            bounds.update({(*extended, other): projected.header[other] for other in kept})
            nodes += len(projected)
            if task.may_extend(len(extended) + 1):
                nodes += yield from grow(projected, extended, kept)
        return nodes

    projected_nodes = yield from grow(tree, (), [i for i in order if i in only and task.may_extend(1)])
    if rule.exact:
        verdicts = scans.known_frequent(bounds)
    else:
        verdicts = yield from scans.verify(data, order, bounds, task.minsup)
    values = len(tree) * (task.algorithm.values_per_node or 0)
    yield events.Finished(
        (*scans.singles(supports), *verdicts), len(tree), len(tree) + projected_nodes, values
    )


def project(source: Tree, suffix: Items, rule: Rule) -> Generator[Event, None, Tree]:
    """Insert the conditional pattern base of the suffix's last item into a new tree."""
    tree = Tree(rule.exact)
    for node in source.nodes_of(suffix[-1]):
        ancestors = source.ancestors(node)
        if ancestors:
            yield events.PathFound(suffix, node, ancestors)
        parent = ROOT
        for ancestor in ancestors:
            cap, factor = rule.carry(node.cap, node.factor, ancestor.factor, len(suffix))
            change = tree.add(parent, ancestor.item, cap, factor, node.transactions, node.cap)
            yield events.AncestorCarried(suffix, node, ancestor, change)
            parent = change.after.id
    return tree


def prune(
    tree: Tree, suffix: Items, order: Items, minsup: Fraction
) -> Generator[Event, None, tuple[Tree, list[str]]]:
    """Drop the items whose header sum is below minsup. Each item that stays gives a candidate."""
    kept: list[str] = []
    dropped: list[str] = []
    for item in filter(tree.header.__contains__, order):
        bound = tree.header[item]
        yield events.ItemJudged(suffix, item, tree.nodes_of(item), bound, bound >= minsup)
        (kept if bound >= minsup else dropped).append(item)
    if dropped:
        tree, origins = tree.without(set(dropped))
        yield events.TreePruned(suffix, tuple(dropped), tuple(tree.nodes[1:]), origins)
    return tree, kept
