"""UFP-growth: clusters in the nodes, and bounds read from the global tree."""

from itertools import groupby

from ufpm_core.model.notation import braces, counted
from ufpm_core.reference import events
from walkthroughs.steps.model import Entry, Equation, Look, TableView
from walkthroughs.steps.narration.build import insert
from walkthroughs.steps.narration.step_builder import StepBuilder, tell, trail_of
from walkthroughs.steps.text.arithmetic import listing


@tell.register
def value_clustered(event: events.ValueClustered, builder: StepBuilder) -> None:
    show, p = builder.show, builder.show(event.operands.p)
    texts = tuple(f"{show(maximum)} ×{size}" for maximum, size in event.clusters)
    equations, label = [Equation(f"{event.item}’s probability", p)], f"clusters, k = {builder.task.clusters}"
    if len(event.values) > len(event.clusters):
        values = iter([show(value) for value, times in event.values for _ in range(times)])
        groups = " ".join(f"({listing([next(values) for _ in range(size)])})" for _, size in event.clusters)
        equations.append(Equation(label, f"the best split is {groups}"))
        equations.append(Equation("kept", f"each cluster’s maximum and size = {listing(texts)}"))
    elif event.change.before:
        equations.append(Equation(label, "each different value still has one of its own"))
    insert(event, builder, texts, f"probability {p}", equations)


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
    share = f"for each transaction of its {itemset[0]} node, multiply the highest values left in the clusters"
    label, shares = f"bound over {counted(len(ends), 'path')}", [path.total for path in event.paths]
    builder.say(
        builder.places.judged(itemset),
        builder.conclude(itemset, event.bound, event.kept),
        [Equation("on a path", share), builder.judged_sum(label, shares, event.bound, event.kept)],
        [
            Look(drawing.tree, builder.now, used, drawing.paths(ends), itemset[0]),
            Look(table, builder.now, (total,)),
        ],
        "path judge",
        builder.cells(drawing.behind(ends), itemset[-1], itemset),
        [builder.header((), itemset[0])],
        trail_of(itemset),
        stop=True,
    )
