"""Scan 3, and the closing step."""

from collections import Counter
from dataclasses import replace

from ufpm_core.model.database import natural_key
from ufpm_core.model.notation import braces, counted
from ufpm_core.reference import events
from walkthroughs.steps.model import Entry, Look, State, TableView
from walkthroughs.steps.narration.scan import bar
from walkthroughs.steps.narration.step_builder import StepBuilder, tell
from walkthroughs.steps.places import Places
from walkthroughs.steps.text.arithmetic import listing, transaction_name


def working_table(event: events.SupportCounted, builder: StepBuilder) -> Look:
    """An expected support, worked out transaction by transaction."""
    table = TableView(
        f"Expected support of {braces(event.itemset)}", ("", " × ".join(event.itemset), "product")
    )
    for term in event.terms:
        factors = " × ".join(map(builder.show, term.probabilities))
        table.add_row(Entry(0, (transaction_name(term.transaction), factors, builder.show(term.product))))
    total = table.add_row(Entry(0, ("sum", "", builder.show(event.support)), "total"))
    return Look(table, builder.now, (total,))


def counted_cells(event: events.SupportCounted, builder: StepBuilder) -> Look:
    return builder.cells([term.transaction for term in event.terms], others=event.itemset)


@tell.register
def candidate_verified(event: events.CandidateVerified, builder: StepBuilder) -> None:
    show, name = builder.show, braces(event.itemset)
    previous = builder.steps[-1]
    if not isinstance(previous.event, events.CandidateVerified) or len(previous.event.itemset) < len(
        event.itemset
    ):
        builder.steps[-1] = replace(previous, stop=True)
    builder.chapter = "Verify"
    state: State = "frequent" if event.frequent else "false"
    builder.list_itemset(event.itemset, state, event.bound, event.support)
    verdict = "frequent" if event.frequent else "a false positive"
    gauge = TableView("The bound and the truth", ("", "value"))
    gauge.add_row(Entry(0, ("bound", show(event.bound)), "candidate", bar=bar(event.bound, builder)))
    gauge.add_row(Entry(0, ("support", show(event.support)), state, bar=bar(event.support, builder)))
    builder.say(
        builder.places.verified(event.itemset),
        f"{name} had the bound {show(event.bound)}. Its true expected support, from "
        f"{counted(len(event.terms), 'transaction')}, is {show(event.support)}. That "
        f"{show.versus(event.frequent)}, so {name} is {verdict}.",
        [working_table(event, builder), Look(gauge, builder.now)],
        "verify",
        counted_cells(event, builder),
        trail=[name],
    )


@tell.register
def finished(event: events.Finished, builder: StepBuilder) -> None:
    if builder.chapter != "Verify":
        builder.chapter = "Result"
    if builder.only is not None:
        part = f"the projection on {listing(builder.only)}" if builder.only else "the construction"
        caption = f"That was {part} alone. The itemsets listed are only a part of the result."
        builder.say(Places.end, caption, builder.steps[-1].stage, "", stop=True)
        return
    frequent = [(sorted(v.itemset, key=natural_key), v.support) for v in event.verdicts if v.frequent]
    table = TableView("Frequent itemsets", ("itemset", builder.support), tally=True)
    for items, support in sorted(frequent, key=lambda row: (len(row[0]), list(map(natural_key, row[0])))):
        table.add_row(Entry(0, (braces(items), builder.show(support)), "frequent"))
    caption = f"Done: {counted(len(frequent), 'frequent itemset')}"
    stage = [Look(table, builder.now)]
    if builder.exact and not builder.task.algorithm.family.by_level:
        caption += ". Every sum was exact, so there are no false positives and no third scan."
    else:
        false = counted(len(event.verdicts) - len(frequent), "false positive")
        caption += f" among {counted(len(event.verdicts), 'candidate')}, which leaves {false}."
        stage.append(Look(_by_size(event), builder.now))
    if event.tree_nodes is not None:
        caption += f" The {builder.teaching.tree} had {counted(event.tree_nodes, 'node')}"
        projected = event.total_nodes != event.tree_nodes
        caption += f", or {event.total_nodes:,} with its projected trees." if projected else "."
    builder.say(Places.end, caption, stage, "done", stop=True)


def _by_size(event: events.Finished) -> TableView:
    table = TableView("Candidates by size", ("size", "candidates", "frequent", "false"))
    every = Counter(len(verdict.itemset) for verdict in event.verdicts)
    frequent = Counter(len(verdict.itemset) for verdict in event.verdicts if verdict.frequent)
    rows = [(str(size), every[size], frequent[size]) for size in sorted(every)]
    for name, made, true in [*rows, ("all", every.total(), frequent.total())]:
        table.add_row(
            Entry(0, (name, *map(str, (made, true, made - true))), "total" if name == "all" else "")
        )
    return table
