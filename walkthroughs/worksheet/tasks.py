"""What a worksheet asks, each task with its answer and working. All of it is read from the run."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ufpm_core import InputError
from ufpm_core.algorithms import Algorithm
from ufpm_core.model.database import natural_key
from ufpm_core.model.notation import braces
from ufpm_core.reference import events
from walkthroughs.practice import LEVELS, questions_of
from walkthroughs.steps.model import Look, Step, TreeView
from walkthroughs.steps.text.algorithms import teaching_of
from walkthroughs.worksheet.variant import Variant

TASK_NAMES = {
    "scan": "Scan 1",
    "caps": "Caps",
    "tree": "Tree",
    "projection": "Projection",
    "mining": "Mining",
}
USUAL_MARKS = {"scan": 2, "caps": 4, "tree": 6, "projection": 4, "mining": 4}
BLANK = None  # in a worksheet's table: a cell to fill in
_ROOMY_LINES = 10  # a longer list of itemsets would crowd the projections on their page

_LINES_A_PAGE = 25
_LINES_ABOVE_A_DRAWING = 19  # of tables; with more, too little of the page would be left

Rows = Sequence[Sequence[str | None]]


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
    marks: int = 0


def suited_to(algorithm: Algorithm) -> list[str]:
    family = algorithm.family
    suits = {"caps": algorithm.has_caps, "tree": family.builds_tree, "projection": family.projects}
    return [task for task in USUAL_MARKS if suits.get(task, True)]


def tasks_of(variant: Variant, marks: Mapping[str, int] | None = None) -> list[Task]:
    """With no `marks`, every task that suits the variant."""
    suited = [task for task in suited_to(variant.algorithm) if task != "projection" or _projected(variant)]
    marks = marks or {task: USUAL_MARKS[task] for task in suited}
    for key in marks:
        if key not in suited:
            raise InputError(
                f"{variant.algorithm.name} has no task '{key}' here. Choose from {', '.join(suited)}."
            )
    makers = {"scan": _scan, "caps": _caps, "tree": _tree, "projection": _projection, "mining": _mining}
    tasks: list[Task] = []
    lines = len(variant.data.database) * (1 if variant.is_grid else 2)
    for key, worth in marks.items():
        task = makers[key](variant)
        crowded = task.fills and lines > _LINES_ABOVE_A_DRAWING
        tasks.append(replace(task, marks=worth, new_page=crowded or (task.new_page and bool(tasks))))
        lines = len(task.blanks) + (0 if tasks[-1].new_page else lines)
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


def _said(step: Step) -> str:
    working = "; ".join(map(str, step.equations))
    return f"{step.caption.removesuffix('.')} ({working})." if working else step.caption


def _summed(variant: Variant, name: str, terms: Sequence[Fraction], reaches: bool) -> str:
    return f"{name}: {variant.show.against(variant.show.sum(terms, sum(terms, Fraction(0))), reaches)}"


def _scan(variant: Variant) -> Task:
    scanned, support = (
        [event for event, _ in variant.told(events.ItemScanned)],
        variant.algorithm.support_word,
    )
    heads = ["item", support, "frequent?"]
    answers: Rows = [heads, *([e.item, variant.show(e.support), _yes(e.frequent)] for e in scanned)]
    blanks: Rows = [heads, *([event.item, BLANK, BLANK] for event in scanned)]
    if variant.is_grid:
        answers, blanks = (list(map(list, zip(*rows, strict=True))) for rows in (answers, blanks))
    return Task(
        "Scan 1",
        f"Work out each item’s {support}. An item that is not frequent takes no further part.",
        blanks,
        answers=answers,
        working=[_summed(variant, e.item, [term.product for term in e.terms], e.frequent) for e in scanned],
    )


def _caps(variant: Variant) -> Task:
    teaching, show, database = teaching_of(variant.algorithm), variant.show, variant.data.database
    # Every item has its blank, so that the table does not give scan 1 away.
    rows = [dict.fromkeys(row, "dropped") for row in database.rows()]
    working: dict[str, list[str]] = {}
    for event, _ in variant.told(events.ItemInserted):
        cap, factor = event.change.cap, event.change.factor
        after = f" / {show(factor) if factor else '–'}" * bool(teaching.factor)
        rows[event.transaction][event.item] = show(cap) + after
        working.setdefault(database.label(event.transaction), []).append(teaching.enter(event, show))
    heads, answers = variant.table[0], []
    for number, row in enumerate(rows):
        listed = [",  ".join(f"{item}: {value}" for item, value in row.items())]
        cells = [row.get(item, "") for item in heads[1:]] if variant.is_grid else listed
        answers.append([database.label(number), *cells])
    factor_is = [f"An item’s {teaching.factor} is {teaching.factor_is}."] * bool(teaching.factor_is)
    more = f" and, after a slash, its {teaching.factor} (a dash if it has none)" * bool(teaching.factor)
    return Task(
        "Caps",
        f"In each transaction, give each frequent item’s {teaching.cap}{more}.",
        [heads, *([name, *(cell and BLANK for cell in cells)] for name, *cells in answers)],
        answers=[heads, *answers],
        working=[
            *(f"{name}: {'; '.join(dict.fromkeys(caps))}" for name, caps in working.items()),
            *factor_is,
        ],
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
        working=[_said(step), *working],
    )


def _projected(variant: Variant) -> dict[events.Items, tuple[list[Look], list[str]]]:
    """By suffix: each projected tree, its judged header and what pruning leaves, and their sentences."""
    trees: dict[events.Items, tuple[list[Look], list[str]]] = {}
    for event, step in variant.told(events.ItemJudged):
        _, sentences = trees.get(event.suffix, ((), []))
        judged = _summed(variant, event.item, [node.cap for node in event.nodes], event.kept)
        trees[event.suffix] = _unmarked(step.stage[1], step.tables[0]), [*sentences, judged]
    for pruned, step in variant.told(events.TreePruned):
        if pruned.nodes:
            looks, sentences = trees[pruned.suffix]
            looks += _unmarked(step.stage[1])
            sentences.append(_said(step))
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
        key=lambda verdict: (len(verdict.itemset), sorted(map(natural_key, verdict.itemset))),
    )
    judged = bounded or family.by_level
    support = variant.algorithm.support_word
    heads = ["candidate" if judged else "itemset", *["bound"] * bounded, support, *["frequent?"] * judged]
    answers = [
        [_named(v.itemset), *[show(v.bound)] * bounded, show(v.support), *[_yes(v.frequent)] * judged]
        for v in verdicts
    ]
    if bounded:
        prompt = "List each candidate of two or more items with its bound, then verify it in scan 3."
    elif judged:
        prompt = (
            "List the candidates of C2, C3 and so on, and count each. Skip those that a subset rules out."
        )
    else:
        prompt = f"List each frequent itemset of two or more items, with its {support}."
    # As many lines as any variant may need, so that their number gives nothing away.
    lines = (len(answers) + 6) // 5 * 5
    if variant.exercise:
        level = LEVELS[variant.exercise.level]
        lines = max(len(answers), level.most_candidates - len(level.items) + 1)
    own_page = lines > _ROOMY_LINES if family.projects else family.builds_tree
    later = list(_projected(variant).items())[1:]
    return Task(
        "Finish the mining" if family.projects else "Mine",
        f"{prompt} You may not need every line.",
        [heads, *[[BLANK] * len(heads)] * lines],
        fills=(own_page or family.by_level) and lines <= _LINES_A_PAGE,
        new_page=own_page,
        answers=[heads, *answers],
        figures=[figure for _, (figure, _) in later],
        working=[
            *(f"In the {braces(suffix)}-projected tree, {'; '.join(said)}" for suffix, (_, said) in later),
            *_other_sums(variant),
            _said(closing),
        ],
    )


def _other_sums(variant: Variant) -> Iterator[str]:
    for event, step in variant.told(events.Event):
        skipped = isinstance(event, events.ItemsetsJoined) and event.missing
        unprojected = isinstance(event, events.ProjectionSkipped) and event.below_minsup
        if skipped or unprojected:
            yield _said(step)
        elif isinstance(event, events.ItemsetBounded):
            shares = [path.total for path in event.paths]
            yield _summed(variant, f"The bound of {_named(event.itemset)}", shares, event.kept)
        elif isinstance(event, events.ArraysSummed):
            yield _summed(
                variant, _named(event.itemset), [value for _, value in event.entries], event.frequent
            )
        elif isinstance(event, events.SupportCounted):
            yield _counted(variant, event)


def _counted(variant: Variant, event: events.SupportCounted) -> str:
    show, terms = variant.show, []
    for term in event.terms:
        by_item = dict(zip(event.itemset, term.probabilities, strict=True))
        product = " × ".join(show(by_item[item]) for item in sorted(by_item, key=natural_key))
        terms.append(f"{product} ({variant.data.database.label(term.transaction)})")
    total = f"{' + '.join(terms)} {show.equals(event.support)}" if terms else "in no transaction, so 0"
    return f"{_named(event.itemset)}: {show.against(total, event.frequent)}"


def _named(itemset: events.Items) -> str:
    return braces(sorted(itemset, key=natural_key))
