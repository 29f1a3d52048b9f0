"""Possible worlds as a walkthrough: a step for each world, then their sum."""

from collections.abc import Sequence
from fractions import Fraction

from ufpm_core import Database
from ufpm_core.model.notation import braces, counted
from ufpm_core.patterns.worlds import World, possible_worlds
from ufpm_core.reference.events import Items
from ufpm_core.reference.scans import Row, Transactions
from walkthroughs.steps.model import Entry, Look, Step, TableView, Walkthrough
from walkthroughs.steps.narration.scan import transaction_table
from walkthroughs.steps.places import Places
from walkthroughs.steps.text.arithmetic import Numbers, transaction_name


def walk_worlds(database: Database, minsup: Fraction, itemset: Items) -> Walkthrough:
    rows, worlds = list(database.rows()), list(possible_worlds(database))
    show, name = Numbers(minsup), braces(itemset)
    data = Look(transaction_table("The uncertain data", rows, database.items), 0)
    names = [transaction_name(number) for number in range(len(rows))]
    ledger = TableView(f"Support of {name} in each world", ("world", *names, "likelihood", "support", "adds"))
    steps = []
    for time, world in enumerate(worlds):
        support, weighted = world.support(itemset), world.weighted_support(itemset)
        texts = (*map(braces, world.transactions), show(world.likelihood), str(support), show(weighted))
        ledger.add_row(Entry(time, (str(time + 1), *texts)))
        caption = (
            f"World {time + 1} has the likelihood {show.product(world.chances, world.likelihood)}. "
            f"Here {name} is in {counted(support, 'transaction') if support else 'no transaction'}, "
            f"so this world adds {show.product((world.likelihood, Fraction(support)), weighted)}."
        )
        picture = _picture(f"World {time + 1} of {len(worlds)}", world, rows, show)
        stage = (picture, Look(ledger, time, (time,)))
        steps.append(Step(Places.scanned(time), "Worlds", caption, stage, data, stop=True))

    end = len(worlds)
    total = sum((world.weighted_support(itemset) for world in worlds), Fraction(0))
    certainty = sum((world.likelihood for world in worlds), Fraction(0))
    ledger.add_row(Entry(end, ("sum", *[""] * len(rows), show(certainty), "", show(total)), "total"))
    terms, support_by_formula = Transactions(rows, database.items).expected_support(itemset)
    shortcut = TableView("The short cut: multiply, then add", ("", " × ".join(itemset), "product"))
    for term in terms:
        factors = " × ".join(map(show, term.probabilities))
        shortcut.add_row(Entry(0, (names[term.transaction], factors, show(term.product))))
    last = shortcut.add_row(Entry(0, ("sum", "", show(support_by_formula)), "total"))
    caption = (
        f"Together the {end} worlds add up to {show(total)}: the expected support of {name}. "
        "Multiplying inside each transaction gives the same with no worlds at all: "
        f"{show.sum([term.product for term in terms], support_by_formula)}."
    )
    stage = (Look(shortcut, 0, (last,)), Look(ledger, end, (end,)))
    steps.append(Step(Places.end, "Sum", caption, stage, data, stop=True))
    return Walkthrough("Possible worlds", f"of {counted(len(rows), 'transaction')}", tuple(steps))


def _picture(title: str, world: World, rows: Sequence[Row], show: Numbers) -> Look:
    """Each item as present, and lit, or absent, with the chance of that."""
    table = TableView(title, ("", "in this world", "chance"))
    entries = [(number, item, p) for number, row in enumerate(rows) for item, p in row.items()]
    lit = []
    for (number, item, p), chance in zip(entries, world.chances, strict=True):
        name = f"{item} in {transaction_name(number)}"
        if item in world.transactions[number]:
            lit.append(table.add_row(Entry(0, (name, "present", show(chance)))))
        else:
            table.add_row(Entry(0, (name, "absent", f"1 − {show(p)} = {show(chance)}")))
    table.add_row(Entry(0, ("likelihood", "", show(world.likelihood)), "total"))
    return Look(table, 0, lit=tuple(lit))
