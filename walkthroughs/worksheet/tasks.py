"""What a worksheet asks, each task with its answer and working. All of it is read from the run."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ufpm_core.model.notation import braces
from ufpm_core.reference import events
from walkthroughs.practice import LEVELS, questions_of
from walkthroughs.steps.model import Look, TreeView
from walkthroughs.steps.text.algorithms import teaching_of
from walkthroughs.steps.text.arithmetic import transaction_name
from walkthroughs.worksheet.variant import Variant

BLANK = "?"  # in a worksheet's table: a cell to fill in
_ROOMY_LINES = 10  # a longer list of itemsets would crowd the projections on their page

Rows = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Task:
    title: str
    prompt: str
    blanks: Rows = ()  # the worksheet's table, below a row of headings
    fills: bool = False  # takes the rest of its page, to draw or work in
    new_page: bool = False
    answers: Rows = ()  # the key's table
    figures: Sequence[Sequence[Look]] = ()
    working: Sequence[str] = ()


def tasks_of(variant: Variant) -> list[Task]:
    family = variant.algorithm.family
    tasks = [_scan(variant)]
    if variant.algorithm.has_caps:
        tasks.append(_caps(variant))
    if family.builds_tree:
        tasks.append(_tree(variant))
    if family.projects:
        tasks.append(_projection(variant))
    tasks.append(_mining(variant))
    return tasks


def usual_mistakes(variant: Variant) -> list[list[str]]:
    """For whoever marks: each usual error once, with the wrong value that it gives on this data."""
    rows: dict[str, list[str]] = {}
    for question in questions_of(variant.walkthrough):
        for mistake in question.mistakes if question.kind == "number" else ():
            rows.setdefault(mistake.name, [question.prompt, question.text, mistake.text, mistake.feedback])
    return [["question", "right", "wrong", "what to tell the student"], *rows.values()]


def _yes(answer: bool) -> str:
    return "yes" if answer else "no"


def _scan(variant: Variant) -> Task:
    scanned = list(variant.told(events.ItemScanned))
    answers = [
        ["item", *(event.item for event, _ in scanned)],
        [variant.algorithm.support_word, *(variant.show(event.support) for event, _ in scanned)],
        ["frequent?", *(_yes(event.frequent) for event, _ in scanned)],
    ]
    return Task(
        "Scan 1",
        f"Work out each item’s {variant.algorithm.support_word}. "
        "An item that is not frequent takes no further part.",
        [answers[0], *([row[0], *[BLANK] * len(scanned)] for row in answers[1:])],
        answers=answers,
        working=[step.caption for _, step in scanned],
    )


def _caps(variant: Variant) -> Task:
    teaching, show = teaching_of(variant.algorithm), variant.show
    heads, *given = variant.table
    # Every item has its blank, so that the table does not give scan 1 away.
    blanks = [[name, *(cell and BLANK for cell in cells)] for name, *cells in given]
    answers = [[name, *(cell and "dropped" for cell in cells)] for name, *cells in given]
    working: dict[str, list[str]] = {}
    for event, _ in variant.told(events.ItemInserted):
        cap, factor = event.change.cap, event.change.factor
        value = show(cap) + f" / {show(factor) if factor else '–'}" * bool(teaching.factor)
        answers[event.transaction][heads.index(event.item)] = value
        working.setdefault(transaction_name(event.transaction), []).append(
            teaching.cap_and_factor(event, show)
        )
    more = f" and, after a slash, its {teaching.factor} (a dash if it has none)" * bool(teaching.factor)
    return Task(
        "Caps",
        f"In each transaction, give each frequent item’s {teaching.cap}{more}.",
        [heads, *blanks],
        answers=[heads, *answers],
        working=[f"In {name}, {' '.join(sentences)}" for name, sentences in working.items()],
    )


def _unmarked(*looks: Look) -> list[Look]:
    return [Look(look.view, look.time) for look in looks]


def _tree(variant: Variant) -> Task:
    _, step = next(variant.told(events.TreeBuilt))
    tree = step.stage[0].view
    assert isinstance(tree, TreeView)
    arrays = {event.change.after.id: event for event, _ in variant.told(events.ArrayUpdated)}
    working = [
        f"The array of {' – '.join(tree.items[above] for above in tree.path(node))}: "
        + "; ".join(
            f"{braces(s)} {variant.show(v)}" for s, v in zip(event.itemsets, event.totals, strict=True)
        )
        for node, event in arrays.items()
    ]
    return Task(
        f"The {tree.title}",
        f"Draw the finished tree and its header table. In each node write the item and its values "
        f"({tree.legend}).",
        fills=True,
        figures=[_unmarked(step.stage[0], step.tables[0])],
        working=[step.caption, *working],
    )


def _projected(variant: Variant) -> dict[events.Items, tuple[list[Look], list[str]]]:
    """By suffix: each projected tree, its judged header and what pruning leaves, and their sentences."""
    trees: dict[events.Items, tuple[list[Look], list[str]]] = {}
    for event, step in variant.told(events.ItemJudged):
        _, sentences = trees.get(event.suffix, ((), []))
        trees[event.suffix] = _unmarked(step.stage[1], step.tables[0]), [*sentences, step.caption]
    for pruned, step in variant.told(events.TreePruned):
        if pruned.nodes:
            looks, sentences = trees[pruned.suffix]
            looks += _unmarked(step.stage[1])
            sentences.append(step.caption)
    return trees


def _projection(variant: Variant) -> Task:
    suffix, (figure, sentences) = next(iter(_projected(variant).items()))
    return Task(
        f"Project on {suffix[0]}",
        f"Draw the {braces(suffix)}-projected tree and its header table. Cross out what is pruned. "
        "Leave room for the later projections.",
        fills=True,
        new_page=True,
        figures=[figure],
        working=sentences,
    )


def _mining(variant: Variant) -> Task:
    show, family, bounded = variant.show, variant.algorithm.family, variant.algorithm.has_bounds
    finished, closing = next(variant.told(events.Finished))
    verdicts = sorted(
        (verdict for verdict in finished.verdicts if len(verdict.itemset) > 1),
        key=lambda verdict: (len(verdict.itemset), sorted(verdict.itemset)),
    )
    judged = bounded or family.by_level
    heads = [
        "candidate" if judged else "itemset",
        *["bound"] * bounded,
        variant.algorithm.support_word,
        *["frequent?"] * judged,
    ]
    answers = [
        [braces(sorted(v.itemset)), *[show(v.bound)] * bounded, show(v.support), *[_yes(v.frequent)] * judged]
        for v in verdicts
    ]
    if bounded:
        prompt = "List each candidate of two or more items with its bound, then verify it in scan 3."
    elif judged:
        prompt = (
            "List the candidates of C2, C3 and so on, and count each. Skip those that a subset rules out."
        )
    else:
        prompt = (
            f"List each frequent itemset of two or more items, with its {variant.algorithm.support_word}."
        )
    # As many lines as any variant may need, so that their number gives nothing away.
    level = LEVELS[variant.exercise.level]
    lines = max(len(answers), level.most_candidates - len(level.items) + 1)
    own_page = lines > _ROOMY_LINES if family.projects else family.builds_tree
    later = list(_projected(variant).items())[1:]
    return Task(
        "Finish the mining" if family.projects else "Mine",
        f"{prompt} You may not need every line.",
        [heads, *[[BLANK] * len(heads)] * lines],
        fills=own_page or family.by_level,
        new_page=own_page,
        answers=[heads, *answers],
        figures=[figure for _, (figure, _) in later],
        working=[
            *(f"In the {braces(suffix)}-projected tree, {' '.join(said)}" for suffix, (_, said) in later),
            *_other_sums(variant),
            *_verified(variant, (event for event, _ in variant.told(events.CandidateVerified))),
            closing.caption,
        ],
    )


def _other_sums(variant: Variant) -> Iterator[str]:
    for event, step in variant.told(events.Event):
        skipped = isinstance(event, events.ItemsetsJoined) and event.missing
        unprojected = isinstance(event, events.ProjectionSkipped) and event.below_minsup
        if skipped or unprojected or isinstance(event, events.ItemsetBounded | events.ArraysSummed):
            yield step.caption
        elif isinstance(event, events.CandidateCounted):
            yield from _verified(variant, [event])


def _verified(variant: Variant, counted: Iterable[events.SupportCounted]) -> Iterator[str]:
    show = variant.show
    for event in counted:
        terms = [
            " × ".join(show(p) for _, p in sorted(zip(event.itemset, term.probabilities, strict=True)))
            + f" ({transaction_name(term.transaction)})"
            for term in event.terms
        ]
        total = f"{' + '.join(terms)} {show.equals(event.support)}" if terms else "in no transaction, so 0"
        yield f"{braces(sorted(event.itemset))}: {total}. That {show.versus(event.frequent)}."
