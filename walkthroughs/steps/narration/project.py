"""Mining by projection: pattern bases, projected trees, their header tables and pruning."""

from fractions import Fraction

from ufpm_core.model.notation import braces, counted
from ufpm_core.reference import events
from ufpm_core.reference.events import Items, Node
from walkthroughs.steps.model import Entry, Look, State
from walkthroughs.steps.narration import nodes
from walkthroughs.steps.narration.step_builder import StepBuilder, tell, trail_of
from walkthroughs.steps.text.arithmetic import listing, transaction_names


def _source(
    builder: StepBuilder, suffix: Items, ends: tuple[int, ...], changed: tuple[int, ...] = ()
) -> Look:
    """The tree being read, with the paths to these nodes lit."""
    source = builder.drawings[suffix[:-1]]
    return Look(source.tree, builder.now, changed, source.paths(ends), suffix[-1])


def _ends(builder: StepBuilder, suffix: Items) -> tuple[int, ...]:
    return tuple(
        node for node, item in enumerate(builder.drawings[suffix[:-1]].tree.items) if item == suffix[-1]
    )


@tell.register
def projection_skipped(event: events.ProjectionSkipped, builder: StepBuilder) -> None:
    suffix, item = event.suffix, event.suffix[-1]
    if event.below_minsup:
        caption = (
            f"{item}’s header sum, {builder.show(event.header)}, {builder.show.versus(False)}, so no longer "
            f"itemset that ends in {item} can be frequent. There is no need to project on it."
        )
    else:
        caption = f"Nothing stands above {item} in this tree, so {braces(suffix)} cannot grow."
    ends = _ends(builder, suffix)
    builder.say(
        builder.places.projection(suffix),
        caption,
        [_source(builder, suffix, ends, ends)],
        "project",
        builder.cells(builder.drawings[suffix[:-1]].behind(ends), item, suffix),
        builder.header(suffix[:-1], item),
        trail_of(suffix),
    )


@tell.register
def projection_started(event: events.ProjectionStarted, builder: StepBuilder) -> None:
    suffix, item = event.suffix, event.suffix[-1]
    source, ends = builder.drawings[suffix[:-1]], tuple(node.id for node in event.nodes)
    above = {source.tree.items[node] for node in source.paths(ends)} - {item}
    drawing = nodes.start_drawing(builder, suffix, tuple(filter(above.__contains__, source.row_of)))
    builder.say(
        builder.places.projection(suffix),
        f"Project on {item}: its header sum, {builder.show(event.header)}, {builder.show.versus(True)}. "
        f"Its node-links lead to {counted(len(ends), 'node')}; the paths above them are the "
        f"{braces(suffix)}-conditional pattern base.",
        [_source(builder, suffix, ends, ends), Look(drawing.tree, builder.now)],
        "project",
        builder.cells(source.behind(ends), item, suffix),
        builder.header(suffix[:-1], item),
        trail_of(suffix),
    )


@tell.register
def path_found(event: events.PathFound, builder: StepBuilder) -> None:
    suffix, node, show = event.suffix, event.node, builder.show
    behind = builder.drawings[suffix[:-1]].behind([node.id])
    items = [ancestor.item for ancestor in event.ancestors]
    if builder.certain:
        holds = f"Its {node.item} node has the count {node.transactions}."
    elif builder.exact:
        weight = node.suffix_cap if len(suffix) > 1 else Fraction(node.transactions)
        working = show.product((weight, node.factor), node.cap)
        holds = f"On this path {braces(suffix)} has the expected support s = {working}."
    else:
        holds = f"Its {node.item} node has the cap {show(node.cap)}."
    builder.say(
        builder.places.path(suffix, behind[0]),
        f"Take the path {' – '.join(items)} above {node.item}, made by {transaction_names(behind)}. {holds}",
        [_source(builder, suffix, (node.id,), (node.id,)), Look(builder.drawings[suffix].tree, builder.now)],
        "path",
        builder.cells(behind, node.item, [*suffix, *items]),
        builder.header(suffix),
        trail_of(suffix),
    )


@tell.register
def ancestor_carried(event: events.AncestorCarried, builder: StepBuilder) -> None:
    suffix, change, show = event.suffix, event.change, builder.show
    drawing, node = builder.drawings[suffix], change.after
    behind = builder.drawings[suffix[:-1]].behind([event.node.id])
    if builder.certain:
        takes = f"{node.item} takes {event.node.item}’s count, {event.node.transactions}."
    elif builder.exact:
        working = show.product((event.node.cap, node.factor), change.cap)
        takes = f"{node.item} takes s = {show(event.node.cap)}, which adds {working} to its header sum."
    else:
        takes = builder.teaching.carry(event, show)
    caption = f"{takes} {nodes.placing(builder, drawing, change)}"
    why = f"{transaction_names(behind)}, through {event.node.item}: {nodes.contribution(builder, change)}"
    entry = Entry(builder.now, nodes.node_texts(builder, node, suffix), why=why, transactions=behind)
    drawing.write_node(node.id, node.parent, node.item, entry)
    drawing.write_header(builder.now, node.item, show(change.header))
    builder.say(
        builder.places.carried(suffix, behind[0], node.item),
        caption,
        [
            _source(builder, suffix, (event.node.id,), (event.node.id, event.ancestor.id)),
            Look(drawing.tree, builder.now, (node.id,), drawing.tree.path(node.id)),
        ],
        "carry factor" if len(suffix) > 1 and len(builder.teaching.carry_code) > 1 else "carry",
        builder.cells(behind, node.item, suffix),
        builder.header(suffix, node.item),
        trail_of(suffix),
    )


@tell.register
def item_judged(event: events.ItemJudged, builder: StepBuilder) -> None:
    suffix, item = event.suffix, event.item
    drawing, ids = builder.drawings[suffix], tuple(node.id for node in event.nodes)
    kept: State = "frequent" if builder.exact else "candidate"
    drawing.write_header(builder.now, item, builder.show(event.bound), kept if event.kept else "dropped")
    if not event.kept:
        for history in map(drawing.tree.histories.__getitem__, ids):
            history.append(Entry(builder.now, history[-1].texts, "dropped"))
    working = builder.show.sum([node.cap for node in event.nodes], event.bound)
    builder.say(
        builder.places.judged((*suffix, item)),
        f"{item}’s header sum is {working}. {builder.conclude((*suffix, item), event.bound, event.kept)}",
        [_source(builder, suffix, _ends(builder, suffix)), Look(drawing.tree, builder.now, ids, (), item)],
        "judge",
        builder.cells(drawing.behind(ids), item, suffix),
        builder.header(suffix, item),
        trail_of(suffix),
    )
    states = [history[-1].state for history in drawing.header.histories]
    if all(state == kept for state in states):
        _close(builder, suffix, "Nothing is pruned.", _source(builder, suffix, _ends(builder, suffix)), ())


@tell.register
def tree_pruned(event: events.TreePruned, builder: StepBuilder) -> None:
    suffix, whole = event.suffix, builder.drawings[event.suffix]
    kept = tuple(item for item in whole.row_of if item not in event.dropped)
    drawing = nodes.start_drawing(builder, suffix, kept, pruned=True)
    for item in kept:
        judged = whole.header.histories[whole.row_of[item]][-1]
        drawing.write_header(builder.now, item, judged.texts[1], judged.state)
    merges = []
    for node, origins in zip(event.nodes, event.origins, strict=True):
        texts = nodes.node_texts(builder, node, suffix)
        for origin in origins:
            for entry in whole.tree.histories[origin.id]:
                drawing.write_node(
                    node.id, node.parent, node.item, entry._replace(time=builder.now, texts=texts)
                )
        if len(origins) > 1:
            merges.append((node, origins))
    # This step may be all that a slide shows of its projection, so it repeats the sums that fell short.
    sums = {item: whole.header.histories[row][-1].texts[1] for item, row in whole.row_of.items()}
    caption = f"Prune {listing([f'{item} ({sums[item]})' for item in event.dropped])}."
    if merges:
        caption += f" Paths that are now equal merge{_merge_example(builder, *merges[0])}."
    _close(builder, suffix, caption, Look(whole.tree, builder.now), tuple(node.id for node, _ in merges))


def _merge_example(builder: StepBuilder, node: Node, origins: tuple[Node, ...]) -> str:
    if builder.exact:
        return ", and their counts add up"
    example = f": {node.item}’s cap is {builder.show.sum([origin.cap for origin in origins], node.cap)}"
    if node.factor:
        example += f", and it keeps the largest {builder.teaching.factor}, {builder.show(node.factor)}"
    return example


def _close(builder: StepBuilder, suffix: Items, opening: str, left: Look, merged: tuple[int, ...]) -> None:
    drawing = builder.drawings[suffix]
    found = [braces((*suffix, item)) for item in drawing.row_of]
    if found:
        noun = "the frequent itemset" if builder.exact else "the candidate"
        outcome = (
            f"has {counted(len(drawing), 'node')} and gives {noun}{'s' * (len(found) > 1)} {listing(found)}"
        )
    else:
        outcome = "is empty, so the recursion turns back"
    builder.say(
        builder.places.projection_done(suffix),
        f"{opening} The {braces(suffix)}-projected tree {outcome}.",
        [left, Look(drawing.tree, builder.now, merged)],
        "prune",
        header=builder.header(suffix),
        trail=trail_of(suffix),
        stop=True,
    )
