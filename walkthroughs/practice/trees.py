"""Questions while a tree grows, from transactions or by projection."""

from collections.abc import Iterator
from fractions import Fraction

from ufpm_core.model.notation import braces, counted
from ufpm_core.reference import events
from ufpm_core.reference.tree import ROOT
from walkthroughs.practice.asking import Asker, all_rows, ask, marked
from walkthroughs.practice.question import mistake, number_question
from walkthroughs.steps.model import About, Question, Step
from walkthroughs.steps.text import mistakes
from walkthroughs.steps.text.arithmetic import listing
from walkthroughs.steps.text.mistakes import Slip

# A large tree has many wrong nodes to click; the newest few are named.
_MOST_BRANCHES = 6


@ask.register
def _item_inserted(event: events.ItemInserted, step: Step, asker: Asker) -> Iterator[Question]:
    change, name = event.change, asker.builder.names[event.transaction]
    assert step.data
    row = marked(step.data, lit=(event.transaction,))
    capped = not asker.rule.exact
    # CUFP-growth's array would tell a new node from a merge.
    hidden = tuple(map(all_rows, step.stage[1:]))
    if capped:
        for question in _entering(event, asker):
            yield question._replace(marks=(row,))
    prompt = f"Insert {asker.name(change.after)} of {name}."
    yield _placing(("inserted", _number(event)), prompt, change, asker)._replace(marks=(row,), hidden=hidden)
    if capped and change.before:
        yield _merging(event, change.before, asker)._replace(marks=(row, step.stage[0]._replace(item="")))
    if isinstance(event, events.ArrayUpdated) and len(event.itemsets) > 1:
        prompt = (
            f"What does {name} add for {braces(event.itemsets[-1])} to the array of its {event.item} node?"
        )
        factors = [asker.builder.rows[event.transaction][item] for item in event.itemsets[-1]]
        solution = asker.show.product(factors, event.added[-1])
        about = ("support", "array", _number(event), ",".join(event.itemsets[-1]), event.item)
        question = asker.number(about, prompt, event.added[-1], solution, ())
        yield question._replace(marks=(row,), hidden=hidden)


def _number(event: events.ItemInserted) -> str:
    return str(event.transaction + 1)


def _entering(event: events.ItemInserted, asker: Asker) -> Iterator[Question]:
    """A value that the item before had too is not asked again."""
    builder, change, previous = asker.builder, event.change, asker.previous
    teaching, subject = builder.teaching, f"{event.item} in {asker.builder.names[event.transaction]}"
    before = previous if isinstance(previous, events.ItemInserted) else None
    about = ("entering", _number(event), event.item)
    cap_left_in, factor_left_in = _left_in(event, asker)
    if not before or before.change.cap != change.cap:
        slips = [
            *mistakes.of_cap(asker.usual, asker.rule, event, before.operands.p if before else None),
            *cap_left_in,
        ]
        prompt = f"What is the {teaching.cap} of {subject}?"
        yield asker.number(("cap", *about), prompt, change.cap, teaching.enter(event, asker.show), slips)
    if change.factor and not change.before and (not before or before.change.factor != change.factor):
        slips = [*asker.usual.factor(event), *factor_left_in]
        solution = ", ".join(filter(None, [asker.show(change.factor), teaching.factor_is]))
        yield asker.number(
            ("factor", *about), f"What is the {teaching.factor} of {subject}?", change.factor, solution, slips
        )


def _left_in(event: events.ItemInserted, asker: Asker) -> tuple[list[Slip], list[Slip]]:
    row, places = asker.builder.rows[event.transaction], asker.builder.places
    if all(asker.builder.supports[item] >= asker.builder.task.minsup for item in row):
        return [], []
    items = sorted(row, key=lambda item: places.inserted(event.transaction, item))
    cap, factor = mistakes.left_in(asker.rule, [row[item] for item in items], items.index(event.item))
    return [cap], [factor]


def _merging(event: events.ItemInserted, before: events.Node, asker: Asker) -> Question:
    change, teaching, show = event.change, asker.builder.teaching, asker.show
    merges = (
        f"{asker.builder.names[event.transaction]} merges into the node {asker.name(*asker.path, before)}."
    )
    about = ("merged", _number(event), asker.key(*asker.path, before))
    if before.factor and change.factor:
        solution = f"max({show(before.factor)}, {show(change.factor)}) = {show(change.after.factor)}"
        slips = mistakes.of_merged_factor(asker.usual, event, [*asker.factors[before.id], change.factor])
        prompt = f"{merges} What is that node’s {teaching.factor} afterwards?"
        return asker.number(("factor", *about), prompt, change.after.factor, solution, slips)
    solution = show.sum((before.cap, change.cap), change.after.cap)
    prompt = f"{merges} What is that node’s cap afterwards?"
    slips = mistakes.of_merged_cap(before.cap, change.cap)
    return asker.number(("cap", *about), prompt, change.after.cap, solution, slips)


def _placing(about: About, opening: str, change: events.Change, asker: Asker) -> Question:
    node, above = change.after, asker.name(*asker.path) or "the root"
    new = f"A new node below {above}"
    others = [other for other in asker.nodes[node.item].values() if other.id != node.id]
    wrong = [mistake("merge-missed", node.parent, new)] if change.before else []
    for sibling in (other for other in others if other.parent == node.parent):
        wrong.append(
            mistake("item-alone", sibling.id, f"A merge with the {asker.name(sibling)} below {above}")
        )
    for other in [other for other in others if other.parent != node.parent][-_MOST_BRANCHES:]:
        wrong.append(mistake("other-branch", other.id, f"A merge with the {node.item} on another branch"))
    if node.parent != ROOT:
        wrong.append(mistake("from-the-root", ROOT, "A new node below the root"))
    text = f"A merge with the {asker.name(node)} below {above}" if change.before else new
    answer = node.id if change.before else node.parent
    about = ("place", *about, asker.key(*asker.path), asker.key(node))
    prompt = f"{opening} A new node or a merge, and where?"
    return Question("place", "node", prompt, answer, text, tuple(wrong), solution=text, about=about)


@ask.register
def _ancestor_carried(event: events.AncestorCarried, step: Step, asker: Asker) -> Iterator[Question]:
    """Asks for a value when it differs from the one before, and for a place when the item has a node."""
    builder, change, item, previous = asker.builder, event.change, event.ancestor.item, asker.previous
    *above, end = asker.source_path
    opening = (
        f"The path {asker.name(*above)} above {asker.name(end)} goes into the "
        f"{braces(event.suffix)}-projected tree."
    )
    about = ("carried", ",".join(event.suffix), asker.key(*above), asker.key(end), item)
    marks = (marked(step.stage[0], (event.ancestor.id,), step.stage[0].lit),)
    if not isinstance(previous, events.AncestorCarried) or previous.change.cap != change.cap:
        if builder.certain:
            wanted, solution = f"What count does {item} take?", f"{event.node.item}’s count, {change.cap}"
        elif builder.exact:
            wanted = f"What does it add to {item}’s header sum?"
            solution = asker.show.product((event.node.cap, change.factor), change.cap)
        else:
            wanted, solution = f"What cap does {item} take?", builder.teaching.carry(event, asker.show)
        slips = mistakes.of_carried(asker.usual, asker.rule, event)
        question = asker.number(("carry", *about), f"{opening} {wanted}", change.cap, solution, slips)
        yield question._replace(marks=marks)
    if asker.nodes[item]:
        yield _placing(about, f"{opening} Insert its {item}.", change, asker)._replace(marks=marks)


@ask.register
def _tree_pruned(event: events.TreePruned, step: Step, asker: Asker) -> Iterator[Question]:
    if event.nodes:
        prompt = (
            f"How many nodes has the {braces(event.suffix)}-projected tree, without its root, "
            f"after pruning {listing(event.dropped)}?"
        )
        slips = mistakes.of_pruned_size(event, sum(map(len, asker.nodes.values())))
        size = len(event.nodes)
        about = ("prune", "size", ",".join(event.suffix), ",".join(event.dropped))
        yield number_question(
            about, prompt, Fraction(size), counted(size, "node"), slips, asker.show, whole=True
        )
