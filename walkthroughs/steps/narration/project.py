"""Mining by projection: pattern bases, projected trees, their header tables and pruning."""

from fractions import Fraction

from ufpm_core.model.notation import braces, counted
from ufpm_core.reference import events
from ufpm_core.reference.events import Items, Node
from walkthroughs.steps.model import Entry, Equation, Look, State, TableView
from walkthroughs.steps.narration import nodes
from walkthroughs.steps.narration.step_builder import StepBuilder, tell, trail_of
from walkthroughs.steps.narration.tree_drawing import PatternBase
from walkthroughs.steps.text.arithmetic import listing, path_text


def _source(builder: StepBuilder, suffix: Items, ends: tuple[int, ...] = (), *changed: int) -> Look:
    """The tree being read, with the paths to these nodes lit."""
    source = builder.drawings[suffix[:-1]]
    return Look(source.tree, builder.now, changed, source.paths(ends), suffix[-1])


def _base(builder: StepBuilder, suffix: Items, end: int = 0) -> Look:
    """The pattern base, with the path above this node in use."""
    table, row_of = builder.pattern_bases[suffix]
    return Look(table, builder.now, lit=(row_of[end],) if end else ())


def _header_sum(event: events.ProjectionStarted | events.ProjectionSkipped, builder: StepBuilder) -> Equation:
    working = builder.show.against(builder.show(event.header), event.header >= builder.task.minsup)
    return Equation(f"{event.suffix[-1]}’s header sum", working)


@tell.register
def projection_skipped(event: events.ProjectionSkipped, builder: StepBuilder) -> None:
    suffix, item = event.suffix, event.suffix[-1]
    source = builder.drawings[suffix[:-1]]
    if event.below_minsup:
        caption = f"Skip {item}: no longer itemset that ends in it can be frequent."
    else:
        caption = f"Nothing stands above {item} in this tree, so {braces(suffix)} cannot grow."
    ends = source.links[item]
    builder.say(
        builder.places.projection(suffix),
        caption,
        [_header_sum(event, builder)] if event.below_minsup else [],
        [_source(builder, suffix, ends, *ends)],
        "project",
        builder.cells(source.behind(ends), item, suffix),
        [builder.header(suffix[:-1], item)],
        trail_of(suffix),
    )


@tell.register
def projection_started(event: events.ProjectionStarted, builder: StepBuilder) -> None:
    suffix, item = event.suffix, event.suffix[-1]
    source = builder.drawings[suffix[:-1]]
    ends = source.links[item]
    above = {source.tree.items[node] for node in source.paths(ends)} - {item}
    drawing = nodes.start_drawing(builder, suffix, tuple(filter(above.__contains__, source.row_of)))
    _write_pattern_base(event, builder)
    builder.say(
        builder.places.projection(suffix),
        f"Project on {item}: the paths above its nodes are its conditional pattern base.",
        [_header_sum(event, builder), Equation("node-links", f"they lead to {counted(len(ends), 'node')}")],
        [_source(builder, suffix, ends, *ends), Look(drawing.tree, builder.now)],
        "project",
        builder.cells(source.behind(ends), item, suffix),
        [builder.header(suffix[:-1], item), _base(builder, suffix)],
        trail_of(suffix),
    )


def _write_pattern_base(event: events.ProjectionStarted, builder: StepBuilder) -> None:
    suffix, source = event.suffix, builder.drawings[event.suffix[:-1]]
    weight = "count" if builder.certain else "s" if builder.exact else "cap"
    table = TableView(
        f"Pattern base of {braces(suffix)}", ("path", weight), beside=builder.drawings[suffix].tree
    )
    base = builder.pattern_bases[suffix] = PatternBase(table, {})
    for node in event.nodes:
        if node.parent:
            path = [nodes.node_name(builder, source.nodes[step]) for step in source.paths([node.parent])]
            base.row_of[node.id] = table.add_row(
                Entry(0, (path_text(path, builder.order), builder.show(node.cap)))
            )


@tell.register
def path_found(event: events.PathFound, builder: StepBuilder) -> None:
    suffix, node, show = event.suffix, event.node, builder.show
    behind = builder.drawings[suffix[:-1]].behind([node.id])
    items = [ancestor.item for ancestor in event.ancestors]
    if builder.certain:
        weight = Equation(f"{node.item}’s count", str(node.transactions))
    elif builder.exact:
        name, value = ("s", node.suffix_cap) if len(suffix) > 1 else ("count", Fraction(node.transactions))
        product = show.product((value, node.factor), node.cap)
        weight = Equation("s of this path", f"{node.item}’s {name} × its probability = {product}")
    else:
        weight = Equation(f"{node.item}’s cap", show(node.cap))
    builder.say(
        builder.places.path(suffix, behind[0]),
        f"Take the path {' – '.join(items)} above {node.item}.",
        [weight, Equation("made by", builder.named(behind))],
        [_source(builder, suffix, (node.id,), node.id), Look(builder.drawings[suffix].tree, builder.now)],
        "path",
        builder.cells(behind, node.item, [*suffix, *items]),
        [builder.header(suffix), _base(builder, suffix, node.id)],
        trail_of(suffix),
    )


@tell.register
def ancestor_carried(event: events.AncestorCarried, builder: StepBuilder) -> None:
    suffix, change, end, show = event.suffix, event.change, event.node, builder.show
    drawing, node = builder.drawings[suffix], change.after
    behind = builder.drawings[suffix[:-1]].behind([end.id])
    if builder.certain:
        takes = [Equation("count", f"{end.item}’s count = {end.transactions}")]
    elif builder.exact:
        product = show.product((end.cap, node.factor), change.cap)
        takes = [Equation("added to the header sum", f"the path’s s × {node.item}’s probability = {product}")]
    else:
        takes = builder.teaching.carrying(event, show)
    why = f"{builder.named(behind)}, through {end.item}: {nodes.contribution(builder, change)}"
    drawing.write_node(node, Entry(builder.now, nodes.node_texts(builder, node, suffix), "", why, behind))
    drawing.write_header(builder.now, node.item, show(change.header))
    builder.say(
        builder.places.carried(suffix, behind[0], node.item),
        nodes.placing(builder, drawing, change),
        takes + nodes.merging(builder, change),
        [
            _source(builder, suffix, (end.id,), end.id, event.ancestor.id),
            Look(drawing.tree, builder.now, (node.id,), drawing.paths([node.id])),
        ],
        "carry factor" if len(suffix) > 1 and len(builder.teaching.carry_code) > 1 else "carry",
        builder.cells(behind, node.item, suffix),
        [builder.header(suffix, node.item), _base(builder, suffix, end.id)],
        trail_of(suffix),
    )


@tell.register
def item_judged(event: events.ItemJudged, builder: StepBuilder) -> None:
    suffix, item = event.suffix, event.item
    drawing = builder.drawings[suffix]
    ids = drawing.links[item]
    kept: State = "frequent" if builder.exact else "candidate"
    drawing.write_header(builder.now, item, builder.show(event.bound), kept if event.kept else "dropped")
    if not event.kept:
        for history in map(drawing.tree.histories.__getitem__, ids):
            history.append(Entry(builder.now, history[-1].texts, "dropped"))
    caps = [node.cap for node in event.nodes]
    builder.say(
        builder.places.judged((*suffix, item)),
        builder.conclude((*suffix, item), event.bound, event.kept),
        [builder.judged_sum(f"{item}’s header sum", caps, event.bound, event.kept)],
        [_source(builder, suffix), Look(drawing.tree, builder.now, ids, (), item)],
        "judge",
        builder.cells(drawing.behind(ids), item, suffix),
        [builder.header(suffix, item), _base(builder, suffix)],
        trail_of(suffix),
    )
    if all(history[-1].state == kept for history in drawing.header.histories):
        _close(
            builder, suffix, "Nothing is pruned:", [], _source(builder, suffix), (), _base(builder, suffix)
        )


@tell.register
def tree_pruned(event: events.TreePruned, builder: StepBuilder) -> None:
    suffix, whole = event.suffix, builder.drawings[event.suffix]
    judged = {item: whole.header.histories[row][-1] for item, row in whole.row_of.items()}
    kept = tuple(item for item in whole.row_of if item not in event.dropped)
    drawing = nodes.start_drawing(builder, suffix, kept, pruned=True)
    for item in kept:
        drawing.write_header(builder.now, item, judged[item].texts[1], judged[item].state)
    merges = []
    for node, origins in zip(event.nodes, event.origins, strict=True):
        texts = nodes.node_texts(builder, node, suffix)
        for origin in origins:
            for entry in whole.tree.histories[origin.id]:
                drawing.write_node(node, Entry(builder.now, texts, "", entry.why, entry.transactions))
        if len(origins) > 1:
            merges.append((node, origins))
    # This step may be all that a slide shows of its projection, so it repeats the sums that fell short.
    sums = listing([f"{item} at {judged[item].texts[1]}" for item in event.dropped])
    equations = [Equation("pruned", builder.show.against(sums, False))]
    if merges:
        equations += _first_merge(builder, *merges[0])
    opening = f"Prune {listing(event.dropped)}{', and merge equal paths' if merges else ''}:"
    merged = tuple(node.id for node, _ in merges)
    _close(builder, suffix, opening, equations, Look(whole.tree, builder.now), merged)


def _first_merge(builder: StepBuilder, node: Node, origins: tuple[Node, ...]) -> list[Equation]:
    show, merged = builder.show, f"{node.item}’s merged"
    if builder.exact:
        counts = [Fraction(origin.transactions) for origin in origins]
        return [Equation(f"{merged} count", show.sum(counts, Fraction(node.transactions)))]
    cap = Equation(f"{merged} cap", show.sum([origin.cap for origin in origins], node.cap))
    if not node.factor:
        return [cap]
    factors = [origin.factor for origin in origins if origin.factor]
    return [cap, Equation(f"{merged} {builder.teaching.tag}", show.largest(factors, node.factor))]


def _close(
    builder: StepBuilder,
    suffix: Items,
    opening: str,
    equations: list[Equation],
    left: Look,
    merged: tuple[int, ...],
    *tables: Look,
) -> None:
    drawing = builder.drawings[suffix]
    outcome = "is empty, so the recursion turns back"
    if found := [braces((*suffix, item)) for item in drawing.row_of]:
        outcome = f"has {counted(len(drawing), 'node')}"
        equations = [*equations, Equation("frequent" if builder.exact else "candidates", listing(found))]
    builder.say(
        builder.places.projection_done(suffix),
        f"{opening} the {braces(suffix)}-projected tree {outcome}.",
        equations,
        [left, Look(drawing.tree, builder.now, merged)],
        "prune",
        tables=[builder.header(suffix), *tables],
        trail=trail_of(suffix),
        stop=True,
    )
