"""The last step: the result, and the textbooks' table of how mining found it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ufpm_core.model.database import natural_key
from ufpm_core.model.notation import braces, counted
from ufpm_core.reference import events
from walkthroughs.steps.model import Entry, Equation, Look, TableView
from walkthroughs.steps.narration.step_builder import StepBuilder, tell
from walkthroughs.steps.places import Places
from walkthroughs.steps.text.arithmetic import listing

_MOST_PATHS, _MOST_PATTERNS = 4, 8  # in one cell


@tell.register
def finished(event: events.Finished, builder: StepBuilder) -> None:
    if builder.chapter != "Verify":
        builder.chapter = "Result"
    if builder.only is not None:
        part = f"the projection on {listing(builder.only)}" if builder.only else "the construction"
        caption = f"That was {part} alone, so the itemsets listed are only a part of the result."
        builder.say(Places.end, caption, [], builder.steps[-1].stage, "", stop=True)
        return
    family = builder.task.algorithm.family
    every, frequent = len(event.verdicts), sum(verdict.frequent for verdict in event.verdicts)
    caption = f"Done: {counted(frequent, 'frequent itemset')}"
    stage, tables = [_frequent_itemsets(event, builder)], list[TableView]()
    if family.projects and builder.order:
        stage.append(_mining_summary(event, builder))
    if builder.exact and not family.by_level:
        equations = [Equation("false positives", "none, as every sum was exact; there is no third scan")]
    else:
        caption += f" among {counted(every, 'candidate')}"
        equations = [Equation("false positives", f"{every:,} − {frequent:,} = {every - frequent:,}")]
        (tables if family.projects else stage).append(_by_size(event))
    if event.tree_nodes is not None:
        projected = f", or {event.total_nodes:,} with its projected trees" * (
            event.total_nodes != event.tree_nodes
        )
        equations.append(Equation(builder.teaching.tree, counted(event.tree_nodes, "node") + projected))
    stage_looks, table_looks = ([Look(view, builder.now) for view in views] for views in (stage, tables))
    builder.say(Places.end, f"{caption}.", equations, stage_looks, "done", tables=table_looks, stop=True)


def _frequent_itemsets(event: events.Finished, builder: StepBuilder) -> TableView:
    frequent = [(sorted(v.itemset, key=natural_key), v.support) for v in event.verdicts if v.frequent]
    table = TableView("Frequent itemsets", ("itemset", builder.support), tally=True)
    for items, support in sorted(frequent, key=lambda row: (len(row[0]), list(map(natural_key, row[0])))):
        table.add_row(Entry(0, (braces(items), builder.show(support)), "frequent"))
    return table


def _mining_summary(event: events.Finished, builder: StepBuilder) -> TableView:
    patterns = defaultdict(list)
    for itemset, _, support, frequent in sorted(event.verdicts, key=lambda verdict: len(verdict.itemset)):
        if frequent and len(itemset) > 1:
            patterns[itemset[0]].append(f"{braces(itemset)}:{builder.show(support)}")
    columns = ("item", "conditional pattern base", "conditional tree", "frequent patterns")
    table = TableView("What each item’s projection gave", columns, wordy=True)
    for item in reversed(builder.order):
        base, tree = [], []
        if drawing := builder.drawings.get((item,)):
            for leaf in drawing.leaves():
                path = drawing.paths([leaf])
                nodes = (f"{drawing.tree.items[n]}:{drawing.tree.histories[n][-1].texts[0]}" for n in path)
                tree.append(f"⟨{', '.join(nodes)}⟩")
        if written := builder.pattern_bases.get((item,)):
            base = ["({}):{}".format(*history[0].texts) for history in written.table.histories]
        cells = _cell(base, _MOST_PATHS), _cell(tree, _MOST_PATHS), _cell(patterns[item], _MOST_PATTERNS)
        table.add_row(Entry(0, (item, *cells)))
    return table


def _cell(parts: Sequence[str], most: int) -> str:
    rest = [f"and {len(parts) - most:,} more"] if len(parts) > most else []
    return "; ".join([*parts[:most], *rest]) or "–"


def _by_size(event: events.Finished) -> TableView:
    table = TableView("Candidates by size", ("size", "all", "frequent", "false"))
    every = Counter(len(verdict.itemset) for verdict in event.verdicts)
    frequent = Counter(len(verdict.itemset) for verdict in event.verdicts if verdict.frequent)
    rows = [(str(size), every[size], frequent[size]) for size in sorted(every)]
    for name, made, true in [*rows, ("all", every.total(), frequent.total())]:
        table.add_row(
            Entry(0, (name, *map(str, (made, true, made - true))), "total" if name == "all" else "")
        )
    return table
