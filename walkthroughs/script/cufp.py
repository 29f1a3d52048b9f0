"""CUFP-growth: the arrays in the nodes, and their sums."""

from ufpm_core.reference import events
from ufpm_core.words import braces, counted
from walkthroughs.model import Entry, Look, TableView
from walkthroughs.phrases import transaction_name
from walkthroughs.script import nodes
from walkthroughs.script.board import Board, tell, trail_of
from walkthroughs.script.build import insert


@tell.register
def array_updated(event: events.ArrayUpdated, board: Board) -> None:
    show, node, p = board.show, event.change.after, board.show(event.operands.p)
    name, size = transaction_name(event.transaction), len(event.itemsets)
    table = TableView(f"Array in this {event.item} node", ("itemset", f"from {name}", "total"), tally=True)
    for itemset, added, total in zip(event.itemsets, event.added, event.totals, strict=True):
        table.add_row(Entry(0, (braces(itemset), show(added), show(total))))
    caption = (
        f"{event.item} has probability {p}. {nodes.placing(board, board.drawings[()], event.change)} "
        f"The node holds {counted(size, 'value')}: {event.item} with each subset of the items above it."
    )
    why = f"probability {p}, added to {counted(size, 'value')}"
    insert(event, board, (show(node.cap), f"[{size}]"), why, caption, [Look(table, board.now)])


@tell.register
def arrays_summed(event: events.ArraysSummed, board: Board) -> None:
    show, drawing, itemset = board.show, board.drawings[()], event.itemset
    ends = tuple(node for node, _ in event.entries)
    table = TableView(f"{braces(itemset)} in the arrays", ("node’s path", "value"))
    for node, value in event.entries:
        path = " – ".join(drawing.tree.items[step] for step in drawing.tree.path(node))
        table.add_row(Entry(0, (path, show(value))))
    total = table.add_row(Entry(0, ("sum", show(event.support)), "total"))
    working = show.sum([value for _, value in event.entries], event.support)
    board.say(
        board.places.judged(itemset),
        f"{braces(itemset)} has an entry in {counted(len(ends), itemset[0] + ' node')}: {working}. "
        + board.conclude(itemset, event.support, event.frequent),
        [
            Look(drawing.tree, board.now, ends, drawing.paths(ends), itemset[0]),
            Look(table, board.now, (total,)),
        ],
        "path judge",
        board.cells(drawing.behind(ends), itemset[-1], itemset),
        board.header((), itemset[0]),
        trail_of(itemset),
        stop=event.frequent,
    )
