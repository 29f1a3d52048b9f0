"""UFP-growth: clusters in the nodes, and bounds read from the global tree."""

from itertools import groupby

from ufpm_core.model.notation import braces, counted
from ufpm_core.reference import events
from walkthroughs.steps.model import Entry, Look, TableView
from walkthroughs.steps.narration import nodes
from walkthroughs.steps.narration.build import insert
from walkthroughs.steps.narration.step_builder import StepBuilder, tell, trail_of
from walkthroughs.steps.text.arithmetic import listing


@tell.register
def value_clustered(event: events.ValueClustered, builder: StepBuilder) -> None:
    show, p = builder.show, builder.show(event.operands.p)
    texts = tuple(f"{show(maximum)} ×{size}" for maximum, size in event.clusters)
    caption = (
        f"{event.item} has probability {p}. {nodes.placing(builder, builder.drawings[()], event.change)}"
    )
    if len(event.values) > len(event.clusters):
        values = iter([show(value) for value, times in event.values for _ in range(times)])
        groups = [f"({listing([next(values) for _ in range(size)])})" for _, size in event.clusters]
        caption += (
            f" With k = {builder.task.clusters}, its values split best as {' '.join(groups)}. "
            "Each cluster keeps only its maximum and its size."
        )
    elif event.change.before:
        caption += f" With k = {builder.task.clusters}, each different value still has a cluster of its own."
    insert(event, builder, texts, f"probability {p}", caption)


@tell.register
def itemset_bounded(event: events.ItemsetBounded, builder: StepBuilder) -> None:
    show, drawing, itemset = builder.show, builder.drawings[()], event.itemset
    table = TableView(f"Bound of {braces(itemset)}", ("path", " × ".join(itemset), "product"))
    for number, path in enumerate(event.paths, 1):
        for (values, product), same in groupby(zip(path.values, path.products, strict=True)):
            times = len(list(same))
            repeated = f"{times} × " if times > 1 else ""
            table.add_row(Entry(0, (str(number), " × ".join(map(show, values)), repeated + show(product))))
    total = table.add_row(Entry(0, ("sum", "", show(event.bound)), "total"))
    ends = [path.nodes[0] for path in event.paths]
    used = tuple(node for path in event.paths for node in path.nodes)
    working = show.sum([path.total for path in event.paths], event.bound)
    builder.say(
        builder.places.judged(itemset),
        f"{braces(itemset)} lies on {counted(len(ends), 'path')}. For each transaction of the "
        f"{itemset[0]} node, multiply the highest values left in the clusters: {working}. "
        + builder.conclude(itemset, event.bound, event.kept),
        [
            Look(drawing.tree, builder.now, used, drawing.paths(ends), itemset[0]),
            Look(table, builder.now, (total,)),
        ],
        "path judge",
        builder.cells(drawing.behind(ends), itemset[-1], itemset),
        builder.header((), itemset[0]),
        trail_of(itemset),
        stop=True,
    )
