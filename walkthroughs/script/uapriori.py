"""UApriori's C and L tables, level by level."""

from ufpm_core.reference import events
from ufpm_core.words import braces, counted
from walkthroughs.model import Entry, Look, State, TableView
from walkthroughs.places import Places
from walkthroughs.script.board import Board, tell
from walkthroughs.script.verify import counted_cells, working_table


def _level(board: Board, name: str) -> TableView:
    """The table called C2, L2 and so on. L1 is the outcome of scan 1."""
    if name not in board.tables:
        kind = "candidates" if name[0] == "C" else "frequent"
        table = board.tables[name] = TableView(f"{name}: {kind}", ("itemset", "support"), tally=True)
        for item in board.order if name == "L1" else ():
            table.add_row(Entry(0, (braces([item]), board.show(board.supports[item])), "frequent"))
    return board.tables[name]


def _row(board: Board, level: str, itemset: events.Items) -> int:
    return board.level_rows[level, itemset] if len(itemset) > 1 else board.order.index(itemset[0])


def _add(board: Board, level: str, itemset: events.Items, text: str, state: State) -> int:
    row = _level(board, level).add_row(Entry(board.now, (braces(itemset), text), state))
    board.level_rows[level, itemset] = row
    return row


@tell.register
def itemsets_joined(event: events.ItemsetsJoined, board: Board) -> None:
    board.chapter = "Mine"
    size, name = len(event.itemset), braces(event.itemset)
    source, target = f"L{size - 1}", f"C{size}"
    caption = f"Join {' and '.join(map(braces, event.parents))} into {name}. "
    added: tuple[int, ...] = ()
    if event.missing:
        caption += (
            f"Its subset {braces(event.missing)} is not in {source}, so by downward closure {name} "
            "cannot be frequent. It is skipped without counting."
        )
    else:
        caption += f"All its subsets of size {size - 1} are in {source}, so it is a candidate."
        added = (_add(board, target, event.itemset, "", "candidate"),)
    parents = tuple(_row(board, source, parent) for parent in event.parents)
    board.say(
        board.places.joined(event.itemset),
        caption,
        [Look(_level(board, source), board.now, lit=parents), Look(_level(board, target), board.now, added)],
        "subset" if event.missing else "join",
        trail=[target, name],
    )


@tell.register
def candidate_counted(event: events.CandidateCounted, board: Board) -> None:
    size, name, support = len(event.itemset), braces(event.itemset), board.show(event.support)
    candidates, row = _level(board, f"C{size}"), _row(board, f"C{size}", event.itemset)
    candidates.histories[row].append(
        Entry(board.now, (name, support), "frequent" if event.frequent else "false")
    )
    added = (_add(board, f"L{size}", event.itemset, support, "frequent"),) if event.frequent else ()
    working = board.show.sum([term.product for term in event.terms], event.support)
    board.say(
        board.places.counted(event.itemset),
        f"{name}: {working}. {board.conclude(event.itemset, event.support, event.frequent)}",
        [Look(candidates, board.now, (row,)), working_table(event, board)],
        "count",
        counted_cells(event, board),
        Look(_level(board, f"L{size}"), board.now, added),
        [f"C{size}", name],
    )


@tell.register
def level_finished(event: events.LevelFinished, board: Board) -> None:
    size = event.size
    if event.candidates:
        caption = (
            f"Scan {size} counted {counted(event.candidates, 'candidate')} of C{size}, and "
            f"L{size} keeps {len(event.frequent)} of them."
        )
    else:
        caption = f"C{size} is empty, so no further scan is needed."
    stage = [Look(_level(board, f"{kind}{size}"), board.now) for kind in "CL"]
    board.say(Places.level_done(size), caption, stage, "keep", trail=[f"L{size}"], stop=True)
