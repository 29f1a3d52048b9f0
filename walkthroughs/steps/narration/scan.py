"""The opening and scan 1."""

from collections.abc import Sequence
from fractions import Fraction

from ufpm_core.model.notation import counted
from ufpm_core.model.numbers import show
from ufpm_core.reference import events
from ufpm_core.reference.events import Items
from ufpm_core.reference.scans import Row
from walkthroughs.steps.model import Entry, Look, State, TableView
from walkthroughs.steps.narration.step_builder import StepBuilder, tell
from walkthroughs.steps.places import Places
from walkthroughs.steps.text.arithmetic import listing, transaction_name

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


def open_scene(builder: StepBuilder) -> None:
    builder.data = transaction_table("Transactions", builder.rows, builder.items)
    table = TableView(f"Scan 1: the {builder.support} of each item", ("item", builder.support))
    for item in builder.items:
        table.add_row(Entry(0, (item, "?"), bar=0))
    builder.tables["supports"] = table
    transactions = counted(len(builder.rows), "transaction")
    caption = (
        f"{builder.teaching.idea} We look for every itemset of these {transactions} "
        f"whose {builder.support} {builder.show.versus(True)}."
    )
    builder.say(Places.start, caption, [Look(table, builder.now)], "", stop=True)


@tell.register
def item_scanned(event: events.ItemScanned, builder: StepBuilder) -> None:
    row = len(builder.supports)
    builder.supports[event.item] = event.support
    state: State = "frequent" if event.frequent else "dropped"
    texts = (event.item, builder.show(event.support))
    table = builder.tables["supports"]
    table.histories[row].append(Entry(builder.now, texts, state, bar=bar(event.support, builder)))
    if event.frequent:
        builder.list_itemset((event.item,), "frequent", None, event.support)
    working = builder.show.sum([term.product for term in event.terms], event.support)
    outcome = "is frequent" if event.frequent else "is dropped: no itemset that holds it can be frequent"
    builder.say(
        Places.scanned(row),
        f"{event.item}: {working}. That {builder.show.versus(event.frequent)}, so {event.item} {outcome}.",
        [Look(table, builder.now, (row,))],
        "scan",
        builder.cells([term.transaction for term in event.terms], event.item),
    )


@tell.register
def items_ordered(event: events.ItemsOrdered, builder: StepBuilder) -> None:
    builder.order = event.order
    builder.places = Places.of(builder.items, event.order, builder.task.order)
    title = "Transactions, frequent items only" if event.dropped else "Transactions"
    builder.data = transaction_table(title, builder.rows, event.order)
    caption = f"Without {listing(event.dropped)}, " if event.dropped else "Nothing is dropped, so "
    if event.order:
        caption += (
            f"{counted(len(event.order), 'item')} {'is' if len(event.order) == 1 else 'are'} left. "
            f"From now on every transaction is read in one order: {listing(event.order)}."
        )
    else:
        caption = "No item reaches minsup, so there is nothing to mine. Try a lower minsup."
    builder.say(Places.ordered, caption, [Look(builder.tables["supports"], builder.now)], "order", stop=True)


def bar(value: Fraction, builder: StepBuilder) -> float:
    return round(float(value / builder.task.minsup), 3)
