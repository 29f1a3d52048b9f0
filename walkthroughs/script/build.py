"""Scan 2: the global tree grows."""

from collections.abc import Sequence

from ufpm_core.reference import events
from ufpm_core.words import counted
from walkthroughs.model import Entry, Look
from walkthroughs.phrases import listing, transaction_name
from walkthroughs.places import Places
from walkthroughs.script import nodes
from walkthroughs.script.board import Board, tell


@tell.register
def transaction_started(event: events.TransactionStarted, board: Board) -> None:
    if event.transaction == 0:
        board.chapter = "Build"
        nodes.start_drawing(board, (), board.order)
    name = transaction_name(event.transaction)
    entries = [item if board.certain else f"{item}:{board.show(p)}" for item, p in event.entries]
    without = f" without {listing(event.dropped)}" if event.dropped else ""
    if entries:
        caption = f"Insert {name}{without}, as a path from the root: {listing(entries)}."
    else:
        caption = f"{name} holds no frequent item, so it adds nothing to the tree."
    board.say(
        Places.transaction(event.transaction),
        caption,
        [Look(board.drawings[()].tree, board.now)],
        "transaction",
        board.cells([event.transaction], others=[item for item, _ in event.entries]),
        board.header(()),
        [name],
        stop=not entries,
    )


@tell.register
def item_inserted(event: events.ItemInserted, board: Board) -> None:
    wording, change, show = board.wording, event.change, board.show
    if board.exact:
        values = (
            f"Next is {event.item}."
            if board.certain
            else f"{event.item} has probability {show(change.factor)}."
        )
    else:
        values = wording.cap_and_factor(event, show)
    caption = f"{values} {nodes.placing(board, board.drawings[()], change)}"
    insert(
        event, board, nodes.node_texts(board, change.after, ()), nodes.contribution(board, change), caption
    )


def insert(
    event: events.ItemInserted,
    board: Board,
    texts: tuple[str, ...],
    why: str,
    caption: str,
    beside: Sequence[Look] = (),
) -> None:
    """Write the node and tell of it. After a transaction's last item, sum the transaction up."""
    drawing, node, name = board.drawings[()], event.change.after, transaction_name(event.transaction)
    entry = Entry(board.now, texts, why=f"{name}: {why}", transactions=(event.transaction,))
    drawing.write_node(node.id, node.parent, node.item, entry)
    drawing.write_header(board.now, node.item, board.show(event.change.header))
    path = drawing.tree.path(node.id)
    row = {item: p for item, p in board.rows[event.transaction].items() if item in drawing.row_of}
    board.say(
        board.places.inserted(event.transaction, event.item),
        caption,
        [Look(drawing.tree, board.now, (node.id,), path, node.item), *beside],
        "insert",
        board.cells([event.transaction], event.item, _operand_items(event, board, path)),
        board.header((), node.item),
        [name, event.item],
    )
    if len(path) < len(row):
        return
    new = sum(len(drawing.tree.histories[step]) == 1 for step in path)
    board.say(
        Places.transaction_done(event.transaction),
        f"{name} is in: it shared {counted(len(path) - new, 'node')} and made {counted(new, 'new one')}. "
        f"The tree has {counted(len(drawing), 'node')}.",
        [Look(drawing.tree, board.now, path, path)],
        "transaction",
        board.cells([event.transaction], others=list(row)),
        board.header(()),
        [name],
        stop=True,
    )


def _operand_items(event: events.ItemInserted, board: Board, path: tuple[int, ...]) -> list[str]:
    """The other items of the transaction whose probabilities went into this node."""
    row = board.rows[event.transaction]
    before = [board.drawings[()].tree.items[node] for node in path[:-1]]
    if board.task.algorithm.family == "cufp":
        return before
    pool = [item for item in board.order if item in row] if board.wording.from_whole_row else before
    return sorted(pool, key=row.__getitem__, reverse=True)[: board.wording.highest_used]


@tell.register
def tree_built(event: events.TreeBuilt, board: Board) -> None:
    entries = sum(node.transactions for node in event.nodes)
    if not board.task.algorithm.has_caps:
        header = f"The header table holds each item’s {board.support} and the links to its nodes."
    else:
        header = (
            "The header table sums each item’s caps. Such a sum bounds the longer itemsets "
            "that end in the item, not the item itself."
        )
    board.say(
        Places.built,
        f"The {board.wording.tree} is complete: {counted(len(event.nodes), 'node')} for "
        f"{counted(entries, 'item occurrence')} in {counted(len(board.rows), 'transaction')}. {header}",
        [Look(board.drawings[()].tree, board.now)],
        "transaction",
        header=board.header(()),
        stop=True,
    )
    board.chapter = "Mine"
