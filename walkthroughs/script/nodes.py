"""What a node shows, and how a new node or a merge is put into words."""

from ufpm_core.reference.events import Change, Items, Node
from ufpm_core.words import braces
from walkthroughs.model import TableView, TreeView
from walkthroughs.script.board import Board
from walkthroughs.script.drawing import Drawing


def start_drawing(board: Board, suffix: Items, items: Items, pruned: bool = False) -> Drawing:
    name = f"{braces(suffix)}-projected tree" if suffix else board.wording.tree
    summed = "sum of caps" if board.task.algorithm.has_caps else board.support
    header = TableView(f"Header table of {braces(suffix)}" if suffix else "Header table", ("item", summed))
    tree = TreeView(name + ", pruned" * pruned, _legend(board, suffix))
    board.drawings[suffix] = Drawing(tree, header, items, board.now)
    return board.drawings[suffix]


def _legend(board: Board, suffix: Items) -> str:
    wording, family = board.wording, board.task.algorithm.family
    if family == "ufp":
        return "each cluster’s maximum × its size"
    if family == "cufp":
        return "expected support, [size of the array]"
    if board.certain:
        return "count"
    if board.exact:
        return "probability × count" + (f"; s = support of {braces(suffix)}" if suffix else "")
    if wording.tag == wording.factor:
        return ", ".join(filter(None, [wording.cap, wording.tag]))
    return f"{wording.cap}, {wording.tag} = {wording.factor}"


def node_texts(board: Board, node: Node, suffix: Items) -> tuple[str, ...]:
    show = board.show
    if board.certain:
        return (str(node.transactions),)
    if board.exact and suffix:
        return (f"{show(node.factor)} ×{node.transactions}", f"s {show(node.suffix_cap)}")
    if board.exact:
        return (show(node.factor), f"×{node.transactions}")
    if board.wording.tag:
        return (show(node.cap), f"{board.wording.tag} {show(node.factor) if node.factor else '–'}")
    return (show(node.cap),)


def contribution(board: Board, change: Change) -> str:
    """What was put into a node, for the list of where its values came from."""
    if board.exact:
        before = change.before.transactions if change.before else 0
        added = f"count +{change.after.transactions - before}"
        return added if board.certain else f"{added}, expected support +{board.show(change.cap)}"
    factor = f", {board.wording.tag} {board.show(change.factor)}" if change.factor else ""
    return f"cap +{board.show(change.cap)}{factor}"


def placing(board: Board, drawing: Drawing, change: Change) -> str:
    """Why a node was made, or how it merged."""
    show, before, after = board.show, change.before, change.after
    parent = drawing.tree.items[after.parent] if after.parent else "the root"
    by_probability = board.task.algorithm.family == "growth" and board.exact and not board.certain
    wanted = f"{after.item}:{show(after.factor)}" if by_probability else after.item
    if before is None:
        return f"No {wanted} stands below {parent} yet, so it gets a new node."
    merged = f"It merges with the {wanted} below {parent}"
    if board.task.algorithm.family != "growth":
        return f"{merged}."
    if board.exact:
        return f"{merged}: the count goes from {before.transactions} to {after.transactions}."
    merged += f": cap {show.sum((before.cap, change.cap), after.cap)}"
    if before.factor and change.factor:
        merged += (
            f", {board.wording.tag} max({show(before.factor)}, {show(change.factor)}) = {show(after.factor)}"
        )
    return f"{merged}."
