"""UApriori's C and L tables, level by level."""

from ufpm_core.model.notation import braces, counted
from ufpm_core.reference import events
from walkthroughs.steps.model import Entry, Equation, Look, State, TableView
from walkthroughs.steps.narration.step_builder import StepBuilder, tell
from walkthroughs.steps.narration.verify import counted_cells, counted_sum, working_table
from walkthroughs.steps.places import Places


def _level(builder: StepBuilder, name: str) -> TableView:
    """The table called C2, L2 and so on. L1 is the outcome of scan 1."""
    if name not in builder.tables:
        kind = "candidates" if name[0] == "C" else "frequent"
        table = builder.tables[name] = TableView(f"{name}: {kind}", ("itemset", "support"), tally=True)
        for item in builder.order if name == "L1" else ():
            table.add_row(Entry(0, (braces([item]), builder.show(builder.supports[item])), "frequent"))
    return builder.tables[name]


def _row(builder: StepBuilder, level: str, itemset: events.Items) -> int:
    return builder.level_rows[level, itemset] if len(itemset) > 1 else builder.order.index(itemset[0])


def _add(builder: StepBuilder, level: str, itemset: events.Items, text: str, state: State) -> int:
    row = _level(builder, level).add_row(Entry(builder.now, (braces(itemset), text), state))
    builder.level_rows[level, itemset] = row
    return row


@tell.register
def itemsets_joined(event: events.ItemsetsJoined, builder: StepBuilder) -> None:
    builder.chapter = "Mine"
    size, name = len(event.itemset), braces(event.itemset)
    source, target = f"L{size - 1}", f"C{size}"
    added: tuple[int, ...] = ()
    if event.missing:
        caption = f"By downward closure {name} cannot be frequent, so it is not counted."
        subsets = f"{braces(event.missing)} is not in {source}"
    else:
        caption, subsets = f"{name} is a candidate.", f"all those of size {size - 1} are in {source}"
        added = (_add(builder, target, event.itemset, "", "candidate"),)
    parents = tuple(_row(builder, source, parent) for parent in event.parents)
    builder.say(
        builder.places.joined(event.itemset),
        caption,
        [
            Equation("join", f"{' ∪ '.join(map(braces, event.parents))} = {name}"),
            Equation("subsets", subsets),
        ],
        [
            Look(_level(builder, source), builder.now, lit=parents),
            Look(_level(builder, target), builder.now, added),
        ],
        "subset" if event.missing else "join",
        trail=[target, name],
    )


@tell.register
def candidate_counted(event: events.CandidateCounted, builder: StepBuilder) -> None:
    size, name, support = len(event.itemset), braces(event.itemset), builder.show(event.support)
    candidates, row = _level(builder, f"C{size}"), _row(builder, f"C{size}", event.itemset)
    candidates.histories[row].append(
        Entry(builder.now, (name, support), "frequent" if event.frequent else "false")
    )
    added = (_add(builder, f"L{size}", event.itemset, support, "frequent"),) if event.frequent else ()
    builder.say(
        builder.places.counted(event.itemset),
        builder.conclude(event.itemset, event.support, event.frequent),
        [counted_sum(event, builder)],
        [Look(candidates, builder.now, (row,)), working_table(event, builder)],
        "count",
        counted_cells(event, builder),
        [Look(_level(builder, f"L{size}"), builder.now, added)],
        [f"C{size}", name],
    )


@tell.register
def level_finished(event: events.LevelFinished, builder: StepBuilder) -> None:
    size = event.size
    if event.candidates:
        caption = (
            f"Scan {size} counted {counted(event.candidates, 'candidate')} of C{size}, and "
            f"L{size} keeps {len(event.frequent)} of them."
        )
    else:
        caption = f"C{size} is empty, so no further scan is needed."
    stage = [Look(_level(builder, f"{kind}{size}"), builder.now) for kind in "CL"]
    builder.say(Places.level_done(size), caption, [], stage, "keep", trail=[f"L{size}"], stop=True)
