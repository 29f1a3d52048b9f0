"""CUFP-growth: the arrays in the nodes, and their sums."""

from ufpm_core.model.notation import braces, counted
from ufpm_core.reference import events
from walkthroughs.steps.model import Entry, Look, TableView
from walkthroughs.steps.narration import nodes
from walkthroughs.steps.narration.build import insert
from walkthroughs.steps.narration.step_builder import StepBuilder, tell, trail_of
from walkthroughs.steps.text.arithmetic import transaction_name


@tell.register
def array_updated(event: events.ArrayUpdated, builder: StepBuilder) -> None:
    show, node, p = builder.show, event.change.after, builder.show(event.operands.p)
    name, size = transaction_name(event.transaction), len(event.itemsets)
    table = TableView(f"Array in this {event.item} node", ("itemset", f"from {name}", "total"), tally=True)
    for itemset, added, total in zip(event.itemsets, event.added, event.totals, strict=True):
        table.add_row(Entry(0, (braces(itemset), show(added), show(total))))
    caption = (
        f"{event.item} has probability {p}. {nodes.placing(builder, builder.drawings[()], event.change)} "
        f"The node holds {counted(size, 'value')}: {event.item} with each subset of the items above it."
    )
    why = f"probability {p}, added to {counted(size, 'value')}"
    insert(event, builder, (show(node.cap), f"[{size}]"), why, caption, [Look(table, builder.now)])


@tell.register
def arrays_summed(event: events.ArraysSummed, builder: StepBuilder) -> None:
    show, drawing, itemset = builder.show, builder.drawings[()], event.itemset
    ends = tuple(node for node, _ in event.entries)
    table = TableView(f"{braces(itemset)} in the arrays", ("node’s path", "value"))
    for node, value in event.entries:
        path = " – ".join(drawing.tree.items[step] for step in drawing.tree.path(node))
        table.add_row(Entry(0, (path, show(value))))
    total = table.add_row(Entry(0, ("sum", show(event.support)), "total"))
    working = show.sum([value for _, value in event.entries], event.support)
    builder.say(
        builder.places.judged(itemset),
        f"{braces(itemset)} has an entry in {counted(len(ends), itemset[0] + ' node')}: {working}. "
        + builder.conclude(itemset, event.support, event.frequent),
        [
            Look(drawing.tree, builder.now, ends, drawing.paths(ends), itemset[0]),
            Look(table, builder.now, (total,)),
        ],
        "path judge",
        builder.cells(drawing.behind(ends), itemset[-1], itemset),
        builder.header((), itemset[0]),
        trail_of(itemset),
        stop=event.frequent,
    )
