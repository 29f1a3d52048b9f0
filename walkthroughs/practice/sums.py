"""Questions about the sums that are held against minsup: supports, header sums and bounds."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ufpm_core.model.notation import braces
from ufpm_core.reference import events
from walkthroughs.practice.asking import Asker, all_rows, ask, marked
from walkthroughs.practice.question import yes_or_no
from walkthroughs.steps.model import About, Look, Question, Step
from walkthroughs.steps.text import mistakes


def _minsup(asker: Asker) -> str:
    return f"At minsup {asker.show(asker.builder.task.minsup)}"


def _outcome(value: Fraction, reaches: bool, asker: Asker) -> str:
    return f"{asker.show(value)} {asker.show.versus(reaches)}"


def _pruning(
    about: About, prompt: str, value: Fraction, kept: bool, asker: Asker, nodes: Sequence[Fraction] = ()
) -> Question:
    mistake = mistakes.why_missed(value, asker.builder.task.minsup, nodes) if kept else "infrequent-kept"
    return yes_or_no(
        ("prune", *about), f"{_minsup(asker)}, {prompt}", not kept, _outcome(value, kept, asker), mistake
    )


def _verdict(event: events.SupportCounted | events.ArraysSummed, asker: Asker) -> Question:
    wrongly_frequent = "bound-for-support" if isinstance(event, events.CandidateVerified) else "sum-too-high"
    mistake = (
        mistakes.why_missed(event.support, asker.builder.task.minsup) if event.frequent else wrongly_frequent
    )
    prompt = f"{_minsup(asker)}, is {braces(event.itemset)} frequent?"
    about = ("verdict", "itemset", ",".join(event.itemset))
    return yes_or_no(about, prompt, event.frequent, _outcome(event.support, event.frequent, asker), mistake)


def _support(
    about: About, name: str, event: events.SupportCounted | events.ItemScanned, asker: Asker
) -> Question:
    solution = asker.show.sum([term.product for term in event.terms], event.support)
    prompt = f"What is the {asker.builder.support} of {name}?"
    return asker.number(("support", *about), prompt, event.support, solution, mistakes.of_support(event))


def _staged(marks: tuple[Look, ...], hidden: tuple[Look, ...], *questions: Question) -> Iterator[Question]:
    return (question._replace(marks=marks, hidden=hidden) for question in questions)


@ask.register
def _item_scanned(event: events.ItemScanned, step: Step, asker: Asker) -> Iterator[Question]:
    about = ("item", event.item)
    dropping = _pruning(about, f"does scan 1 drop {event.item}?", event.support, event.frequent, asker)
    return _staged(step.stage, (), _support(about, event.item, event, asker), dropping)


@ask.register
def _item_judged(event: events.ItemJudged, step: Step, asker: Asker) -> Iterator[Question]:
    item, tree = event.item, f"{braces(event.suffix)}-projected tree"
    about = ("projected", ",".join(event.suffix), item)
    caps = [node.cap for node in event.nodes]
    slips = mistakes.of_header(asker.usual, asker.rule, asker.carried[item], event.nodes)
    prompt, solution = f"What is {item}’s header sum in the {tree}?", asker.show.sum(caps, event.bound)
    source, projected, header = *step.stage, step.tables[0]
    # A lone node shows the sum, and so may others on its path. Then it has to come from the source tree.
    hidden: tuple[Look, ...] = (header,)
    if len(caps) == 1:
        nodes = (node for by_id in asker.nodes.values() for node in by_id.values())
        hidden += (marked(projected, tuple(node.id for node in nodes if node.cap == event.bound)),)
    return _staged(
        (source, marked(projected, projected.changed), header),
        hidden,
        asker.number(("header", *about), prompt, event.bound, solution, slips),
        _pruning(about, f"is {item} pruned from the {tree}?", event.bound, event.kept, asker, caps),
    )


@ask.register
def _support_counted(event: events.SupportCounted, step: Step, asker: Asker) -> Iterator[Question]:
    first, second = step.stage
    # Scan 3 shows the working, then the bound above the support; UApriori shows its level, then the working.
    verified = isinstance(event, events.CandidateVerified)
    hidden = (all_rows(first), marked(second, (1,))) if verified else (all_rows(second),)
    support = _support(("itemset", ",".join(event.itemset)), braces(event.itemset), event, asker)
    return _staged((first,), hidden, support, _verdict(event, asker))


@ask.register
def _itemset_bounded(event: events.ItemsetBounded, step: Step, asker: Asker) -> Iterator[Question]:
    name, shares = braces(event.itemset), [path.total for path in event.paths]
    about = ("clusters", ",".join(event.itemset))
    prompt = f"What bound do the UFP-tree’s clusters give {name}?"
    solution = asker.show.sum(shares, event.bound)
    return _staged(
        step.stage[:1],
        (all_rows(step.stage[1]),),
        asker.number(("header", *about), prompt, event.bound, solution, mistakes.of_sum(shares)),
        _pruning(about, f"is {name} pruned by its bound?", event.bound, event.kept, asker, shares),
    )


@ask.register
def _arrays_summed(event: events.ArraysSummed, step: Step, asker: Asker) -> Iterator[Question]:
    values, questions = [value for _, value in event.entries], [_verdict(event, asker)]
    if len(values) > 1:
        prompt = f"What do the CUFP-tree’s arrays add up to for {braces(event.itemset)}?"
        solution = asker.show.sum(values, event.support)
        about = ("header", "arrays", ",".join(event.itemset))
        questions.insert(0, asker.number(about, prompt, event.support, solution, mistakes.of_sum(values)))
    return _staged(step.stage, step.stage[1:], *questions)


@ask.register
def _itemsets_joined(event: events.ItemsetsJoined, step: Step, asker: Asker) -> Iterator[Question]:
    size = len(event.itemset)
    if size > 2:
        prompt = (
            f"Join {' and '.join(map(braces, event.parents))}. Does {braces(event.itemset)} go into C{size}?"
        )
        subsets = f"{braces(event.missing)} is not" if event.missing else f"Each subset of size {size - 1} is"
        mistake = "subset-unchecked" if event.missing else "subsets-frequent"
        about = ("prune", "joined", *map(",".join, (*event.parents, event.itemset)))
        question = yes_or_no(about, prompt, not event.missing, f"{subsets} in L{size - 1}", mistake)
        yield question._replace(marks=step.stage[:1])
