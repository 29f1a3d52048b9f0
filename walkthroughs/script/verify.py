"""Scan 3, and the closing step."""

from collections import Counter
from dataclasses import replace

from ufpm_core.database import natural_key
from ufpm_core.reference import events
from ufpm_core.words import braces, counted
from walkthroughs.model import Entry, Look, State, TableView
from walkthroughs.phrases import listing, transaction_name
from walkthroughs.places import Places
from walkthroughs.script.board import Board, tell
from walkthroughs.script.scan import bar


def working_table(event: events.SupportCounted, board: Board) -> Look:
    """An expected support, worked out transaction by transaction."""
    table = TableView(
        f"Expected support of {braces(event.itemset)}", ("", " × ".join(event.itemset), "product")
    )
    for term in event.terms:
        factors = " × ".join(map(board.show, term.probabilities))
        table.add_row(Entry(0, (transaction_name(term.transaction), factors, board.show(term.product))))
    total = table.add_row(Entry(0, ("sum", "", board.show(event.support)), "total"))
    return Look(table, board.now, (total,))


def counted_cells(event: events.SupportCounted, board: Board) -> Look:
    return board.cells([term.transaction for term in event.terms], others=event.itemset)


@tell.register
def candidate_verified(event: events.CandidateVerified, board: Board) -> None:
    show, name = board.show, braces(event.itemset)
    previous = board.steps[-1]
    if not isinstance(previous.event, events.CandidateVerified) or len(previous.event.itemset) < len(
        event.itemset
    ):
        board.steps[-1] = replace(previous, stop=True)
    board.chapter = "Verify"
    state: State = "frequent" if event.frequent else "false"
    board.list_itemset(event.itemset, state, event.bound, event.support)
    verdict = "frequent" if event.frequent else "a false positive"
    gauge = TableView("The bound and the truth", ("", "value"))
    gauge.add_row(Entry(0, ("bound", show(event.bound)), "candidate", bar=bar(event.bound, board)))
    gauge.add_row(Entry(0, ("support", show(event.support)), state, bar=bar(event.support, board)))
    board.say(
        board.places.verified(event.itemset),
        f"{name} had the bound {show(event.bound)}. Its true expected support, from "
        f"{counted(len(event.terms), 'transaction')}, is {show(event.support)}. That "
        f"{show.versus(event.frequent)}, so {name} is {verdict}.",
        [working_table(event, board), Look(gauge, board.now)],
        "verify",
        counted_cells(event, board),
        trail=[name],
    )


@tell.register
def finished(event: events.Finished, board: Board) -> None:
    if board.chapter != "Verify":
        board.chapter = "Result"
    if board.only is not None:
        part = f"the projection on {listing(board.only)}" if board.only else "the construction"
        caption = f"That was {part} alone. The itemsets listed are only a part of the result."
        board.say(Places.end, caption, board.steps[-1].stage, "", stop=True)
        return
    frequent = [(sorted(v.itemset, key=natural_key), v.support) for v in event.verdicts if v.frequent]
    table = TableView("Frequent itemsets", ("itemset", board.support), tally=True)
    for items, support in sorted(frequent, key=lambda row: (len(row[0]), list(map(natural_key, row[0])))):
        table.add_row(Entry(0, (braces(items), board.show(support)), "frequent"))
    caption = f"Done: {counted(len(frequent), 'frequent itemset')}"
    stage = [Look(table, board.now)]
    if board.exact and board.task.algorithm.family != "uapriori":
        caption += ". Every sum was exact, so there are no false positives and no third scan."
    else:
        false = counted(len(event.verdicts) - len(frequent), "false positive")
        caption += f" among {counted(len(event.verdicts), 'candidate')}, which leaves {false}."
        stage.append(Look(_by_size(event), board.now))
    if event.tree_nodes is not None:
        caption += f" The {board.wording.tree} had {counted(event.tree_nodes, 'node')}"
        projected = event.total_nodes != event.tree_nodes
        caption += f", or {event.total_nodes:,} with its projected trees." if projected else "."
    board.say(Places.end, caption, stage, "done", stop=True)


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
