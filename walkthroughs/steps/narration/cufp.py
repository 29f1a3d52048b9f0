"""CUFP-growth: the arrays in the nodes, and their sums."""

from ufpm_core.model.notation import braces, counted
from ufpm_core.reference import events
from walkthroughs.steps.model import Entry, Equation, Look, TableView
from walkthroughs.steps.narration.build import insert
from walkthroughs.steps.narration.step_builder import StepBuilder, tell, trail_of


@tell.register
def array_updated(event: events.ArrayUpdated, builder: StepBuilder) -> None:
    show, node, p = builder.show, event.change.after, builder.show(event.operands.p)
    name, size = builder.names[event.transaction], len(event.itemsets)
    table = TableView(f"Array in this {event.item} node", ("itemset", f"from {name}", "total"), tally=True)
    for itemset, added, total in zip(event.itemsets, event.added, event.totals, strict=True):
        table.add_row(Entry(0, (braces(itemset), show(added), show(total))))
    array = f"{counted(size, 'value')}, for {event.item} with each subset of the items above it"
    equations = [Equation(f"{event.item}’s probability", p), Equation("array", array)]
    why = f"probability {p}, added to {counted(size, 'value')}"
    insert(event, builder, (show(node.cap), f"[{size}]"), why, equations, [Look(table, builder.now)])


@tell.register
def arrays_summed(event: events.ArraysSummed, builder: StepBuilder) -> None:
    show, drawing, itemset = builder.show, builder.drawings[()], event.itemset
    ends = tuple(node for node, _ in event.entries)
    table = TableView(f"{braces(itemset)} in the arrays", ("node’s path", "value"))
    for node, value in event.entries:
        path = " – ".join(drawing.tree.items[step] for step in drawing.tree.path(node))
        table.add_row(Entry(0, (path, show(value))))
    total = table.add_row(Entry(0, ("sum", show(event.support)), "total"))
    label, values = f"entries in {counted(len(ends), itemset[0] + ' node')}", [v for _, v in event.entries]
    builder.say(
        builder.places.judged(itemset),
        builder.conclude(itemset, event.support, event.frequent),
        [builder.judged_sum(label, values, event.support, event.frequent)],
        [
            Look(drawing.tree, builder.now, ends, drawing.paths(ends), itemset[0]),
            Look(table, builder.now, (total,)),
        ],
        "path judge",
        builder.cells(drawing.behind(ends), itemset[-1], itemset),
        [builder.header((), itemset[0])],
        trail_of(itemset),
        stop=event.frequent,
    )
