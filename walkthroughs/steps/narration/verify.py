"""Scan 3: each candidate's true support."""

from dataclasses import replace

from ufpm_core.model.notation import braces
from ufpm_core.reference import events
from walkthroughs.steps.model import Entry, Equation, Look, State, TableView
from walkthroughs.steps.narration.scan import bar
from walkthroughs.steps.narration.step_builder import StepBuilder, tell


def working_table(event: events.SupportCounted, builder: StepBuilder) -> Look:
    """An expected support, worked out transaction by transaction."""
    table = TableView(
        f"Expected support of {braces(event.itemset)}", ("", " × ".join(event.itemset), "product")
    )
    for term in event.terms:
        factors = " × ".join(map(builder.show, term.probabilities))
        table.add_row(Entry(0, (builder.names[term.transaction], factors, builder.show(term.product))))
    total = table.add_row(Entry(0, ("sum", "", builder.show(event.support)), "total"))
    return Look(table, builder.now, (total,))


def counted_cells(event: events.SupportCounted, builder: StepBuilder) -> Look:
    return builder.cells([term.transaction for term in event.terms], others=event.itemset)


def counted_sum(event: events.SupportCounted, builder: StepBuilder) -> Equation:
    products = [term.product for term in event.terms]
    return builder.judged_sum(builder.support, products, event.support, event.frequent)


@tell.register
def candidate_verified(event: events.CandidateVerified, builder: StepBuilder) -> None:
    show, name = builder.show, braces(event.itemset)
    previous = builder.steps[-1]
    if not isinstance(previous.event, type(event)) or len(previous.event.itemset) < len(event.itemset):
        builder.steps[-1] = replace(previous, stop=True)  # a new size of candidate begins
    builder.chapter = "Verify"
    state: State = "frequent" if event.frequent else "false"
    builder.list_itemset(event.itemset, state, event.bound, event.support)
    gauge = TableView("The bound and the truth", ("", "value"))
    gauge.add_row(Entry(0, ("bound", show(event.bound)), "candidate", bar=bar(event.bound, builder)))
    gauge.add_row(Entry(0, ("support", show(event.support)), state, bar=bar(event.support, builder)))
    builder.say(
        builder.places.verified(event.itemset),
        f"The transactions show that {name} is {'frequent' if event.frequent else 'a false positive'}.",
        [Equation("bound", show.against(show(event.bound), True)), counted_sum(event, builder)],
        [working_table(event, builder), Look(gauge, builder.now)],
        "verify",
        counted_cells(event, builder),
        trail=[name],
    )
