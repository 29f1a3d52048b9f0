"""Scan 2: the global tree grows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ufpm_core.model.notation import counted
from ufpm_core.reference import events
from ufpm_core.rules import Rule
from walkthroughs.steps.bound_picture import Entries, bound_picture, item_in_hand
from walkthroughs.steps.model import Entry, Equation, Look, Step
from walkthroughs.steps.narration import nodes
from walkthroughs.steps.narration.step_builder import StepBuilder, tell
from walkthroughs.steps.places import Places
from walkthroughs.steps.text.arithmetic import listing

_MOST_NODES_BESIDE_A_PICTURE = 100  # a larger tree needs the whole stage on any screen


@tell.register
def transaction_started(event: events.TransactionStarted, builder: StepBuilder) -> None:
    if event.transaction == 0:
        builder.chapter = "Build"
        nodes.start_drawing(builder, (), builder.order)
    name = builder.names[event.transaction]
    caption, equations = f"{name} holds no frequent item, so it adds nothing to the tree.", []
    if event.entries:
        caption = f"Insert {name} as a path from the root."
        path = [item if builder.certain else f"{item}:{builder.show(p)}" for item, p in event.entries]
        equations.append(Equation("path", listing(path)))
    if event.dropped:
        equations.append(Equation("left out", listing(event.dropped)))
    builder.say(
        Places.transaction(event.transaction),
        caption,
        equations,
        [Look(builder.drawings[()].tree, builder.now)],
        "transaction",
        builder.cells([event.transaction], others=[item for item, _ in event.entries]),
        [builder.header(())],
        [name],
        stop=not event.entries,
    )


@tell.register
def item_inserted(event: events.ItemInserted, builder: StepBuilder) -> None:
    change = event.change
    if builder.exact:
        equations = nodes.merging(builder, change) or [Equation("count", str(change.after.transactions))]
    else:
        equations = builder.teaching.entering(event, builder.show) + nodes.merging(builder, change)
    insert(
        event,
        builder,
        nodes.node_texts(builder, change.after, ()),
        nodes.contribution(builder, change),
        equations,
    )


def insert(
    event: events.ItemInserted,
    builder: StepBuilder,
    texts: tuple[str, ...],
    why: str,
    equations: Sequence[Equation],
    beside: Sequence[Look] = (),
) -> None:
    """Write the node and tell of it. After a transaction's last item, sum the transaction up."""
    drawing, node, name = builder.drawings[()], event.change.after, builder.names[event.transaction]
    drawing.write_node(
        node, Entry(builder.now, texts, why=f"{name}: {why}", transactions=(event.transaction,))
    )
    drawing.write_header(builder.now, node.item, builder.show(event.change.header))
    path = drawing.paths([node.id])
    row = [item for item in builder.rows[event.transaction] if item in drawing.row_of]
    builder.say(
        builder.places.inserted(event.transaction, event.item),
        nodes.placing(builder, drawing, event.change),
        equations,
        [Look(drawing.tree, builder.now, (node.id,), path, node.item), *beside],
        "insert",
        builder.cells([event.transaction], event.item, _operand_items(event, builder, path)),
        [builder.header((), node.item)],
        [name, event.item],
    )
    if len(path) < len(row):
        return
    new = sum(len(drawing.tree.histories[step]) == 1 for step in path)
    builder.say(
        Places.transaction_done(event.transaction),
        f"{name} is in: it shared {counted(len(path) - new, 'node')} and made {counted(new, 'new one')}.",
        [Equation("nodes in the tree", f"{len(drawing) - new} + {new} = {len(drawing)}")],
        [Look(drawing.tree, builder.now, path, path)],
        "transaction",
        builder.cells([event.transaction], others=row),
        [builder.header(())],
        [name],
        stop=True,
    )


def _operand_items(event: events.ItemInserted, builder: StepBuilder, path: tuple[int, ...]) -> list[str]:
    """The other items of the transaction whose probabilities went into this node."""
    row = builder.rows[event.transaction]
    before = [builder.drawings[()].tree.items[node] for node in path[:-1]]
    if isinstance(event, events.ArrayUpdated):
        return before
    pool = [item for item in builder.order if item in row] if builder.teaching.from_whole_row else before
    return sorted(pool, key=row.__getitem__, reverse=True)[: builder.teaching.highest_used]


@tell.register
def tree_built(event: events.TreeBuilt, builder: StepBuilder) -> None:
    entries = sum(node.transactions for node in event.nodes)
    if builder.task.algorithm.has_caps:
        header = "an item’s caps add up to a bound for the longer itemsets that end in it"
    else:
        header = f"each item’s {builder.support}, and the start of its node-links"
    builder.say(
        Places.built,
        f"The {builder.teaching.tree} is complete: {counted(len(event.nodes), 'node')} for "
        f"{counted(entries, 'item occurrence')}.",
        [Equation("header table", header)],
        [Look(builder.drawings[()].tree, builder.now)],
        "transaction",
        tables=[builder.header(())],
        stop=True,
    )
    builder.chapter = "Mine"
    if builder.task.algorithm.has_caps and len(event.nodes) <= _MOST_NODES_BESIDE_A_PICTURE:
        builder.steps[:] = _with_pictures(builder.steps, builder.task.algorithm.rule)


def _with_pictures(steps: Sequence[Step], rule: Rule | None) -> Iterator[Step]:
    """A transaction's first step shows its bars alone, and each later one the bound of the item in hand."""
    entries: Entries = ()
    for step in steps:
        match step.event:
            case events.TransactionStarted(entries=entries) if entries:
                yield replace(step, picture=bound_picture(entries, [entries[0][0]], None))
            case events.ItemInserted(item=item) if rule:
                yield replace(step, picture=item_in_hand(entries, item, rule))
            case _:
                yield step
