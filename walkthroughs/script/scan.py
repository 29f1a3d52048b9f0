"""The opening and scan 1."""

from collections.abc import Sequence
from fractions import Fraction

from ufpm_core.numbers import show
from ufpm_core.reference import events
from ufpm_core.reference.events import Items
from ufpm_core.reference.scans import Row
from ufpm_core.words import counted
from walkthroughs.model import Entry, Look, State, TableView
from walkthroughs.phrases import listing, transaction_name
from walkthroughs.places import Places
from walkthroughs.script.board import Board, tell

_MOST_COLUMNS = 9


def transaction_table(title: str, rows: Sequence[Row], items: Items) -> TableView:
    """A column for each item while they fit; beyond that, each row lists its own."""
    texts = {p: show(p) for row in rows for p in row.values()}
    decimals = max((len(text.partition(".")[2]) for text in texts.values()), default=0)
    if decimals <= 3:
        texts = {p: f"{float(text):.{decimals}f}" for p, text in texts.items()}
    wide = len(items) <= _MOST_COLUMNS and sum(max(len(item), 4) for item in items) <= 4 * _MOST_COLUMNS
    table = TableView(title, ("", *items) if wide else ())
    rank = {item: position for position, item in enumerate(items)}
    for number, row in enumerate(rows):
        name = transaction_name(number)
        if wide:
            table.add_row(Entry(0, (name, *(texts[row[item]] if item in row else "" for item in items))))
        else:
            held = sorted(filter(rank.__contains__, row), key=rank.__getitem__)
            table.add_row(
                Entry(0, (name, *(f"{item}:{texts[row[item]]}" for item in held)), keys=("", *held))
            )
    return table


def open_scene(board: Board) -> None:
    board.data = transaction_table("Transactions", board.rows, board.items)
    table = TableView(f"Scan 1: the {board.support} of each item", ("item", board.support))
    for item in board.items:
        table.add_row(Entry(0, (item, "?"), bar=0))
    board.tables["supports"] = table
    caption = (
        f"{board.wording.idea} We look for every itemset of these {counted(len(board.rows), 'transaction')} "
        f"whose {board.support} {board.show.versus(True)}."
    )
    board.say(Places.start, caption, [Look(table, board.now)], "", stop=True)


@tell.register
def item_scanned(event: events.ItemScanned, board: Board) -> None:
    row = len(board.supports)
    board.supports[event.item] = event.support
    state: State = "frequent" if event.frequent else "dropped"
    texts = (event.item, board.show(event.support))
    table = board.tables["supports"]
    table.histories[row].append(Entry(board.now, texts, state, bar=bar(event.support, board)))
    if event.frequent:
        board.list_itemset((event.item,), "frequent", None, event.support)
    working = board.show.sum([term.product for term in event.terms], event.support)
    outcome = "is frequent" if event.frequent else "is dropped: no itemset that holds it can be frequent"
    board.say(
        Places.scanned(row),
        f"{event.item}: {working}. That {board.show.versus(event.frequent)}, so {event.item} {outcome}.",
        [Look(table, board.now, (row,))],
        "scan",
        board.cells([term.transaction for term in event.terms], event.item),
    )


@tell.register
def items_ordered(event: events.ItemsOrdered, board: Board) -> None:
    board.order = event.order
    by_name = board.task.order == "name"
    board.places = Places(board.items if by_name else (*event.order, *event.dropped))
    title = "Transactions, frequent items only" if event.dropped else "Transactions"
    board.data = transaction_table(title, board.rows, event.order)
    caption = f"Without {listing(event.dropped)}, " if event.dropped else "Nothing is dropped, so "
    if event.order:
        caption += (
            f"{counted(len(event.order), 'item')} {'is' if len(event.order) == 1 else 'are'} left. "
            f"From now on every transaction is read in one order, by "
            f"{'name' if by_name else 'descending ' + board.support}: {listing(event.order)}."
        )
    else:
        caption = "No item reaches minsup, so there is nothing to mine. Try a lower minsup."
    board.say(Places.ordered, caption, [Look(board.tables["supports"], board.now)], "order", stop=True)


def bar(value: Fraction, board: Board) -> float:
    return round(float(value / board.task.minsup), 3)
