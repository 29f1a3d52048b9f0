"""Scan 2: the global tree grows."""

from collections.abc import Sequence

from ufpm_core.model.notation import counted
from ufpm_core.reference import events
from walkthroughs.steps.model import Entry, Look
from walkthroughs.steps.narration import nodes
from walkthroughs.steps.narration.step_builder import StepBuilder, tell
from walkthroughs.steps.places import Places
from walkthroughs.steps.text.arithmetic import listing, transaction_name


@tell.register
def transaction_started(event: events.TransactionStarted, builder: StepBuilder) -> None:
    if event.transaction == 0:
        builder.chapter = "Build"
        nodes.start_drawing(builder, (), builder.order)
    name = transaction_name(event.transaction)
    entries = [item if builder.certain else f"{item}:{builder.show(p)}" for item, p in event.entries]
    without = f" without {listing(event.dropped)}" if event.dropped else ""
    if entries:
        caption = f"Insert {name}{without}, as a path from the root: {listing(entries)}."
    else:
        caption = f"{name} holds no frequent item, so it adds nothing to the tree."
    builder.say(
        Places.transaction(event.transaction),
        caption,
        [Look(builder.drawings[()].tree, builder.now)],
        "transaction",
        builder.cells([event.transaction], others=[item for item, _ in event.entries]),
        builder.header(()),
        [name],
        stop=not entries,
    )


@tell.register
def item_inserted(event: events.ItemInserted, builder: StepBuilder) -> None:
    teaching, change, show = builder.teaching, event.change, builder.show
    if builder.exact:
        values = (
            f"Next is {event.item}."
            if builder.certain
            else f"{event.item} has probability {show(change.factor)}."
        )
    else:
        values = teaching.cap_and_factor(event, show)
    caption = f"{values} {nodes.placing(builder, builder.drawings[()], change)}"
    insert(
        event,
        builder,
        nodes.node_texts(builder, change.after, ()),
        nodes.contribution(builder, change),
        caption,
    )


def insert(
    event: events.ItemInserted,
    builder: StepBuilder,
    texts: tuple[str, ...],
    why: str,
    caption: str,
    beside: Sequence[Look] = (),
) -> None:
    """Write the node and tell of it. After a transaction's last item, sum the transaction up."""
    drawing, node, name = builder.drawings[()], event.change.after, transaction_name(event.transaction)
    entry = Entry(builder.now, texts, why=f"{name}: {why}", transactions=(event.transaction,))
    drawing.write_node(node.id, node.parent, node.item, entry)
    drawing.write_header(builder.now, node.item, builder.show(event.change.header))
    path = drawing.tree.path(node.id)
    row = {item: p for item, p in builder.rows[event.transaction].items() if item in drawing.row_of}
    builder.say(
        builder.places.inserted(event.transaction, event.item),
        caption,
        [Look(drawing.tree, builder.now, (node.id,), path, node.item), *beside],
        "insert",
        builder.cells([event.transaction], event.item, _operand_items(event, builder, path)),
        builder.header((), node.item),
        [name, event.item],
    )
    if len(path) < len(row):
        return
    new = sum(len(drawing.tree.histories[step]) == 1 for step in path)
    builder.say(
        Places.transaction_done(event.transaction),
        f"{name} is in: it shared {counted(len(path) - new, 'node')} and made {counted(new, 'new one')}. "
        f"The tree has {counted(len(drawing), 'node')}.",
        [Look(drawing.tree, builder.now, path, path)],
        "transaction",
        builder.cells([event.transaction], others=list(row)),
        builder.header(()),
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
    if not builder.task.algorithm.has_caps:
        header = f"The header table holds each item’s {builder.support} and the links to its nodes."
    else:
        header = (
            "The header table sums each item’s caps. Such a sum bounds the longer itemsets "
            "that end in the item, not the item itself."
        )
    builder.say(
        Places.built,
        f"The {builder.teaching.tree} is complete: {counted(len(event.nodes), 'node')} for "
        f"{counted(entries, 'item occurrence')} in {counted(len(builder.rows), 'transaction')}. {header}",
        [Look(builder.drawings[()].tree, builder.now)],
        "transaction",
        header=builder.header(()),
        stop=True,
    )
    builder.chapter = "Mine"
