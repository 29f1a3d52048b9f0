"""What a node shows, and how a new node or a merge is put into words."""

from ufpm_core.model.notation import braces
from ufpm_core.reference.events import Change, Items, Node
from walkthroughs.steps.model import Equation, TableView, TreeView
from walkthroughs.steps.narration.step_builder import StepBuilder
from walkthroughs.steps.narration.tree_drawing import Drawing


def start_drawing(builder: StepBuilder, suffix: Items, items: Items, pruned: bool = False) -> Drawing:
    name = f"{braces(suffix)}-projected tree" if suffix else builder.teaching.tree
    summed = "sum of caps" if builder.task.algorithm.has_caps else "support"
    tree = TreeView(name + ", pruned" * pruned, _legend(builder, suffix))
    header = TableView(
        f"Header table of {braces(suffix)}" if suffix else "Header table",
        ("item", summed),
        beside=tree,
        linked=True,
    )
    builder.drawings[suffix] = Drawing(tree, header, items, builder.now)
    return builder.drawings[suffix]


def _legend(builder: StepBuilder, suffix: Items) -> str:
    teaching = builder.teaching
    if teaching.legend:
        return teaching.legend
    if builder.certain:
        return "count"
    if builder.exact:
        return "probability × count" + (f"; s = support of {braces(suffix)}" if suffix else "")
    if teaching.tag == teaching.factor:
        return ", ".join(filter(None, [teaching.cap, teaching.tag]))
    return f"{teaching.cap}, {teaching.tag} = {teaching.factor}"


def node_texts(builder: StepBuilder, node: Node, suffix: Items) -> tuple[str, ...]:
    show = builder.show
    if builder.certain:
        return (str(node.transactions),)
    if builder.exact and suffix:
        return (f"{show(node.factor)} ×{node.transactions}", f"s {show(node.suffix_cap)}")
    if builder.exact:
        return (show(node.factor), f"×{node.transactions}")
    if builder.teaching.tag:
        return (show(node.cap), f"{builder.teaching.tag} {show(node.factor) if node.factor else '–'}")
    return (show(node.cap),)


def node_name(builder: StepBuilder, node: Node) -> str:
    """All that two nodes must share to merge."""
    by_probability = builder.task.algorithm.merges_on_probability
    return f"{node.item}:{builder.show(node.factor)}" if by_probability else node.item


def contribution(builder: StepBuilder, change: Change) -> str:
    """What was put into a node, for the list of where its values came from."""
    if builder.exact:
        before = change.before.transactions if change.before else 0
        added = f"count +{change.after.transactions - before}"
        return added if builder.certain else f"{added}, expected support +{builder.show(change.cap)}"
    factor = f", {builder.teaching.tag} {builder.show(change.factor)}" if change.factor else ""
    return f"cap +{builder.show(change.cap)}{factor}"


def placing(builder: StepBuilder, drawing: Drawing, change: Change) -> str:
    """Why a node was made, or where it merged."""
    name = node_name(builder, change.after)
    parent = drawing.tree.items[change.after.parent] if change.after.parent else "the root"
    if change.before is None:
        return f"No {name} stands below {parent} yet, so it gets a new node."
    return f"{name} merges with the {name} below {parent}."


def merging(builder: StepBuilder, change: Change) -> list[Equation]:
    """What becomes of the values of a node that was there before."""
    show, before, after = builder.show, change.before, change.after
    if before is None:
        return []
    if builder.exact:
        added = after.transactions - before.transactions
        return [Equation("merged count", f"{before.transactions} + {added} = {after.transactions}")]
    cap = Equation("merged cap", show.sum((before.cap, change.cap), after.cap))
    if not (before.factor and change.factor):
        return [cap]
    largest = show.largest((before.factor, change.factor), after.factor)
    return [cap, Equation(f"merged {builder.teaching.tag}", largest)]
