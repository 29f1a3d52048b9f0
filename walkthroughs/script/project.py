"""Mining by projection: pattern bases, projected trees, their header tables and pruning."""

from fractions import Fraction

from ufpm_core.reference import events
from ufpm_core.reference.events import Items, Node
from ufpm_core.words import braces, counted
from walkthroughs.model import Entry, Look, State
from walkthroughs.phrases import listing, transaction_names
from walkthroughs.script import nodes
from walkthroughs.script.board import Board, tell, trail_of


def _source(board: Board, suffix: Items, ends: tuple[int, ...], changed: tuple[int, ...] = ()) -> Look:
    """The tree being read, with the paths to these nodes lit."""
    source = board.drawings[suffix[:-1]]
    return Look(source.tree, board.now, changed, source.paths(ends), suffix[-1])


def _ends(board: Board, suffix: Items) -> tuple[int, ...]:
    return tuple(
        node for node, item in enumerate(board.drawings[suffix[:-1]].tree.items) if item == suffix[-1]
    )


@tell.register
def projection_skipped(event: events.ProjectionSkipped, board: Board) -> None:
    suffix, item = event.suffix, event.suffix[-1]
    if event.below_minsup:
        caption = (
            f"{item}’s header sum, {board.show(event.header)}, {board.show.versus(False)}, so no longer "
            f"itemset that ends in {item} can be frequent. There is no need to project on it."
        )
    else:
        caption = f"Nothing stands above {item} in this tree, so {braces(suffix)} cannot grow."
    ends = _ends(board, suffix)
    board.say(
        board.places.projection(suffix),
        caption,
        [_source(board, suffix, ends, ends)],
        "project",
        board.cells(board.drawings[suffix[:-1]].behind(ends), item, suffix),
        board.header(suffix[:-1], item),
        trail_of(suffix),
    )


@tell.register
def projection_started(event: events.ProjectionStarted, board: Board) -> None:
    suffix, item = event.suffix, event.suffix[-1]
    source, ends = board.drawings[suffix[:-1]], tuple(node.id for node in event.nodes)
    above = {source.tree.items[node] for node in source.paths(ends)} - {item}
    drawing = nodes.start_drawing(board, suffix, tuple(filter(above.__contains__, source.row_of)))
    board.say(
        board.places.projection(suffix),
        f"Project on {item}: its header sum, {board.show(event.header)}, {board.show.versus(True)}. "
        f"Its node-links lead to {counted(len(ends), 'node')}; the paths above them are the "
        f"{braces(suffix)}-conditional pattern base.",
        [_source(board, suffix, ends, ends), Look(drawing.tree, board.now)],
        "project",
        board.cells(source.behind(ends), item, suffix),
        board.header(suffix[:-1], item),
        trail_of(suffix),
    )


@tell.register
def path_found(event: events.PathFound, board: Board) -> None:
    suffix, node, show = event.suffix, event.node, board.show
    behind = board.drawings[suffix[:-1]].behind([node.id])
    items = [ancestor.item for ancestor in event.ancestors]
    if board.certain:
        holds = f"Its {node.item} node has the count {node.transactions}."
    elif board.exact:
        weight = node.suffix_cap if len(suffix) > 1 else Fraction(node.transactions)
        working = show.product((weight, node.factor), node.cap)
        holds = f"On this path {braces(suffix)} has the expected support s = {working}."
    else:
        holds = f"Its {node.item} node has the cap {show(node.cap)}."
    board.say(
        board.places.path(suffix, behind[0]),
        f"Take the path {' – '.join(items)} above {node.item}, made by {transaction_names(behind)}. {holds}",
        [_source(board, suffix, (node.id,), (node.id,)), Look(board.drawings[suffix].tree, board.now)],
        "path",
        board.cells(behind, node.item, [*suffix, *items]),
        board.header(suffix),
        trail_of(suffix),
    )


@tell.register
def ancestor_carried(event: events.AncestorCarried, board: Board) -> None:
    suffix, change, show = event.suffix, event.change, board.show
    drawing, node = board.drawings[suffix], change.after
    behind = board.drawings[suffix[:-1]].behind([event.node.id])
    if board.certain:
        takes = f"{node.item} takes {event.node.item}’s count, {event.node.transactions}."
    elif board.exact:
        working = show.product((event.node.cap, node.factor), change.cap)
        takes = f"{node.item} takes s = {show(event.node.cap)}, which adds {working} to its header sum."
    else:
        takes = board.wording.carry(event, show)
    caption = f"{takes} {nodes.placing(board, drawing, change)}"
    why = f"{transaction_names(behind)}, through {event.node.item}: {nodes.contribution(board, change)}"
    entry = Entry(board.now, nodes.node_texts(board, node, suffix), why=why, transactions=behind)
    drawing.write_node(node.id, node.parent, node.item, entry)
    drawing.write_header(board.now, node.item, show(change.header))
    board.say(
        board.places.carried(suffix, behind[0], node.item),
        caption,
        [
            _source(board, suffix, (event.node.id,), (event.node.id, event.ancestor.id)),
            Look(drawing.tree, board.now, (node.id,), drawing.tree.path(node.id)),
        ],
        "carry factor" if len(suffix) > 1 and len(board.wording.carry_code) > 1 else "carry",
        board.cells(behind, node.item, suffix),
        board.header(suffix, node.item),
        trail_of(suffix),
    )


@tell.register
def item_judged(event: events.ItemJudged, board: Board) -> None:
    suffix, item = event.suffix, event.item
    drawing, ids = board.drawings[suffix], tuple(node.id for node in event.nodes)
    kept: State = "frequent" if board.exact else "candidate"
    drawing.write_header(board.now, item, board.show(event.bound), kept if event.kept else "dropped")
    if not event.kept:
        for history in map(drawing.tree.histories.__getitem__, ids):
            history.append(Entry(board.now, history[-1].texts, "dropped"))
    working = board.show.sum([node.cap for node in event.nodes], event.bound)
    board.say(
        board.places.judged((*suffix, item)),
        f"{item}’s header sum is {working}. {board.conclude((*suffix, item), event.bound, event.kept)}",
        [_source(board, suffix, _ends(board, suffix)), Look(drawing.tree, board.now, ids, (), item)],
        "judge",
        board.cells(drawing.behind(ids), item, suffix),
        board.header(suffix, item),
        trail_of(suffix),
    )
    states = [history[-1].state for history in drawing.header.histories]
    if all(state == kept for state in states):
        _close(board, suffix, "Nothing is pruned.", _source(board, suffix, _ends(board, suffix)), ())


@tell.register
def tree_pruned(event: events.TreePruned, board: Board) -> None:
    suffix, whole = event.suffix, board.drawings[event.suffix]
    kept = tuple(item for item in whole.row_of if item not in event.dropped)
    drawing = nodes.start_drawing(board, suffix, kept, pruned=True)
    for item in kept:
        judged = whole.header.histories[whole.row_of[item]][-1]
        drawing.write_header(board.now, item, judged.texts[1], judged.state)
    merges = []
    for node, origins in zip(event.nodes, event.origins, strict=True):
        texts = nodes.node_texts(board, node, suffix)
        for origin in origins:
            for entry in whole.tree.histories[origin.id]:
                drawing.write_node(
                    node.id, node.parent, node.item, entry._replace(time=board.now, texts=texts)
                )
        if len(origins) > 1:
            merges.append((node, origins))
    caption = f"Prune {listing(event.dropped)}."
    if merges:
        caption += f" Paths that are now equal merge{_merge_example(board, *merges[0])}."
    _close(board, suffix, caption, Look(whole.tree, board.now), tuple(node.id for node, _ in merges))


def _merge_example(board: Board, node: Node, origins: tuple[Node, ...]) -> str:
    if board.exact:
        return ", and their counts add up"
    example = f": {node.item}’s cap is {board.show.sum([origin.cap for origin in origins], node.cap)}"
    if node.factor:
        example += f", and it keeps the largest {board.wording.factor}, {board.show(node.factor)}"
    return example


def _close(board: Board, suffix: Items, opening: str, left: Look, merged: tuple[int, ...]) -> None:
    drawing = board.drawings[suffix]
    found = [braces((*suffix, item)) for item in drawing.row_of]
    if found:
        noun = "the frequent itemset" if board.exact else "the candidate"
        outcome = (
            f"has {counted(len(drawing), 'node')} and gives {noun}{'s' * (len(found) > 1)} {listing(found)}"
        )
    else:
        outcome = "is empty, so the recursion turns back"
    board.say(
        board.places.projection_done(suffix),
        f"{opening} The {braces(suffix)}-projected tree {outcome}.",
        [left, Look(drawing.tree, board.now, merged)],
        "prune",
        header=board.header(suffix),
        trail=trail_of(suffix),
        stop=True,
    )
