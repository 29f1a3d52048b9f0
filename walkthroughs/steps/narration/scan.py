"""The opening and scan 1."""

from collections.abc import Sequence
from fractions import Fraction

from ufpm_core.model.notation import counted
from ufpm_core.model.numbers import show
from ufpm_core.model.task import ORDERS
from ufpm_core.reference import events
from ufpm_core.reference.events import Items
from ufpm_core.reference.scans import Row
from walkthroughs.steps.model import Entry, Equation, Look, State, TableView
from walkthroughs.steps.narration.step_builder import StepBuilder, tell
from walkthroughs.steps.places import Places
from walkthroughs.steps.text.arithmetic import listing, transaction_name

_MOST_COLUMNS = 9


def transaction_table(title: str, rows: Sequence[Row], items: Items, names: Sequence[str] = ()) -> TableView:
    """Probabilities get a column for each item while those fit. Otherwise each row lists its own items."""
    certain = all(p == 1 for row in rows for p in row.values())
    fits = len(items) <= _MOST_COLUMNS and sum(max(len(item), 4) for item in items) <= 4 * _MOST_COLUMNS
    table = TableView(title, ("", *items) if fits and not certain else ())
    rank = {item: position for position, item in enumerate(items)}
    for number, row in enumerate(rows):
        name = names[number] if names else transaction_name(number)
        if table.columns:
            table.add_row(Entry(0, (name, *(show(row[item]) if item in row else "" for item in items))))
        else:
            held = sorted(filter(rank.__contains__, row), key=rank.__getitem__)
            texts = held if certain else [f"{item}:{show(row[item])}" for item in held]
            table.add_row(Entry(0, (name, *texts), keys=("", *held)))
    return table


def open_scene(builder: StepBuilder) -> None:
    builder.data = transaction_table("Transactions", builder.rows, builder.items, builder.names)
    table = TableView(f"Scan 1: the {builder.support} of each item", ("item", builder.support))
    for item in builder.items:
        table.add_row(Entry(0, (item, "?"), bar=0))
    builder.tables["supports"] = table
    goal = (
        f"every itemset whose {builder.support} in {counted(len(builder.rows), 'transaction')} "
        f"{builder.show.versus(True)}"
    )
    stage = [Look(table, builder.now)]
    builder.say(Places.start, builder.teaching.idea, [Equation("goal", goal)], stage, "", stop=True)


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
    outcome = "is frequent" if event.frequent else "is dropped: no itemset that holds it can be frequent"
    products = [term.product for term in event.terms]
    builder.say(
        Places.scanned(row),
        f"{event.item} {outcome}.",
        [builder.judged_sum(builder.support, products, event.support, event.frequent)],
        [Look(table, builder.now, (row,))],
        "scan",
        builder.cells([term.transaction for term in event.terms], event.item),
    )


@tell.register
def items_ordered(event: events.ItemsOrdered, builder: StepBuilder) -> None:
    builder.order, chosen = event.order, builder.task.order
    builder.places = Places.of(builder.items, event.order, chosen)
    title = "Ordered frequent items" if event.dropped else "Ordered transactions"
    builder.data = transaction_table(title, builder.rows, event.order, builder.names)
    caption, equations = "No item reaches minsup, so there is nothing to mine. Try a lower minsup.", []
    if event.order:
        caption = "From now on, every transaction is read in one order."
        label = f"order by {chosen}" if chosen in ORDERS else "chosen order"
        equations = [
            Equation(label, listing(event.order)),
            Equation("dropped", listing(event.dropped) or "none"),
        ]
    stage = [Look(builder.tables["supports"], builder.now)]
    builder.say(Places.ordered, caption, equations, stage, "order", stop=True)


def bar(value: Fraction, builder: StepBuilder) -> float:
    return round(float(value / builder.task.minsup), 3)
