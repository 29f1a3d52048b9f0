"""Why this itemset? The verdicts in words, the workings as tables, and the step where each was reached."""

from collections.abc import Iterable
from fractions import Fraction
from math import isclose

from ufpm_core.analysis import Explanation
from ufpm_core.analysis.explanation_types import Account, Share, Stage, Value, Working
from ufpm_core.model.notation import braces, counted
from ufpm_core.model.numbers import SHOWN_DIGITS, show
from ufpm_core.reference.events import Operands
from walkthroughs.compare.measures import colour_of
from walkthroughs.compare.scoreboard import ADVICE
from walkthroughs.compare.tables import NOTHING, Table
from walkthroughs.steps.places import Place, Places
from walkthroughs.steps.text.algorithms import teaching_of

WORKED_DIGITS = 10  # enough for all that the thesis prints in its Examples 4.1 to 4.4
LEVELS = ("By transaction", "By path", "By the recursion")
LEVELS_NOTE = (
    "By transaction, the formula meets each transaction alone. By path, it meets the global tree, where "
    "merged nodes keep their largest factor. The recursion’s bound is the one that decides."
)


def number(value: Value, minsup: Fraction | None = None) -> str:
    return show(value, minsup, WORKED_DIGITS if isinstance(value, Fraction) else SHOWN_DIGITS)


def headline(why: Explanation) -> str:
    name, minsup = braces(why.itemset), show(why.minsup, digits=15)
    if not why.support.terms:
        return f"{name} occurs in no transaction, so its expected support is 0."
    outcome = (
        f"reaches minsup {minsup}: it is frequent"
        if why.frequent
        else f"is below minsup {minsup}: it is not frequent"
    )
    return f"{name} has the expected support {number(why.support.total, why.minsup)}, which {outcome}."


def levels(account: Account) -> tuple[Value | None, ...]:
    """A total for each of LEVELS."""
    totals = (working.total if working else None for working in (account.by_transaction, account.by_path))
    return *totals, account.bound


def outcome(why: Explanation, account: Account) -> str:
    if account.fate is None:
        return account.status
    if account.is_candidate:
        return "frequent" if why.frequent else "false positive"
    if why.frequent:
        return "lost"
    return "never generated" if account.bound is None else "pruned"


def verdict(why: Explanation, account: Account) -> str:
    """Why the algorithm did what it did, without its name."""
    if account.fate is None:
        return f"{account.status.capitalize()}. {ADVICE[account.status]}"
    name, first = braces(account.decided_by), account.decided_by[0]
    value = number(account.stages[-1].value, why.minsup) if account.stages else ""
    measure = "bound" if account.algorithm.has_bounds else "expected support"
    match account.fate:
        case "dropped":
            return f"Scan 1 drops {first}, whose expected support {value} is below minsup."
        case "skipped":
            return f"It never projects on {first}, whose header sum {value} is below minsup."
        case "absent":
            return f"No path of its tree holds all of {name}, so there is nothing to sum."
        case "unjoined":
            return f"The join drops it, because its subset {name} is not frequent."
        case "pruned" if account.bound is None:
            return (
                f"It prunes the shorter {name}, whose {measure} {value} is below minsup, and never gets here."
            )
        case "pruned":
            return f"Its {measure} {value} is below minsup, so it is pruned."
    if len(why.itemset) == 1:
        return f"Scan 1 counts it: {value}. A single item needs no bound."
    if account.algorithm.family.by_level:
        return f"All its subsets are frequent, so it is a candidate, and is counted: {value}."
    if not account.algorithm.has_bounds:
        return f"Its sum {value} is exact, and reaches minsup."
    return f"Its bound {value} reaches minsup, and scan 3 {'confirms' if why.frequent else 'rejects'} it."


def gap(why: Explanation, account: Account) -> str:
    """Where the formula on the global tree and the recursion disagree, or a bound is no bound."""
    if outcome(why, account) == "lost":
        return "Yet the itemset is frequent, so this rule’s sum is no upper bound."
    if account.by_path is None or account.bound is None or isclose(account.by_path.total, account.bound):
        return ""
    formula, recursion = (number(value, why.minsup) for value in (account.by_path.total, account.bound))
    flips = " The formula alone would have pruned it." * (
        account.is_candidate and account.by_path.total < why.minsup
    )
    return (
        f"The formula gives {formula} on the global tree, but the recursion gives {recursion}: "
        "paths merge in the projected trees, and a merge keeps the larger "
        f"{teaching_of(account.algorithm).factor}.{flips}"
    )


def place_of(why: Explanation, account: Account) -> Place:
    """The step that kept or pruned the itemset, or the shorter one that it would have grown from."""
    places, decided = Places.of(why.items, why.frequent_items, why.order), account.decided_by
    if account.fate == "skipped":
        return places.projection(decided)
    if len(decided) == 1:
        return Places.scanned(why.items.index(decided[0]))
    if account.fate == "unjoined":
        return places.joined(why.itemset)
    if account.algorithm.family.by_level:
        return places.counted(decided)
    if account.fate == "absent":
        return places.projection_done(decided[:-1])
    return places.judged(decided)


def part_of_walkthrough(account: Account) -> str:
    """The item whose projection holds that step, or "" if it comes before mining."""
    in_scan_1 = len(account.decided_by) == 1 and account.fate != "skipped"
    return "" if in_scan_1 else account.decided_by[0]


def summary_table(why: Explanation) -> Table:
    def row(account: Account) -> tuple[str, ...]:
        totals = (NOTHING if value is None else number(value, why.minsup) for value in levels(account))
        return account.algorithm.name, outcome(why, account), *totals

    colours = [colour_of(account.algorithm) for account in why.accounts]
    return Table("", ("Algorithm", "Outcome", *LEVELS), list(map(row, why.accounts)), 2, LEVELS_NOTE, colours)


def support_table(why: Explanation) -> Table:
    rows = [(_transactions(why, s), _product(s.numbers), number(s.value)) for s in why.support.shares]
    columns = ("", " × ".join(why.itemset), "Product")
    return _summed("Expected support, by transaction", columns, rows, why.support, "transaction", why.minsup)


def workings(why: Explanation, account: Account) -> list[Table]:
    """A table for each level that the algorithm has for this itemset."""
    teaching, tables = teaching_of(account.algorithm), []
    formula = (
        " × ".join(filter(None, [teaching.cap, teaching.factor]))
        if account.algorithm.has_bounds
        else "Probabilities"
    )
    heading = formula[0].upper() + formula[1:]
    if (alone := account.by_transaction) and alone.terms:
        rows: list[tuple[str, ...]] = [
            (_transactions(why, s), _from_operands(s, account), number(s.value)) for s in alone.shares
        ]
        tables.append(_summed(LEVELS[0], ("", heading, "Share"), rows, alone, "transaction", why.minsup))
    if (merged := account.by_path) and merged.terms:
        rows = [
            (_path(s), _transactions(why, s), _product(s.numbers), number(s.value)) for s in merged.shares
        ]
        columns = ("Path", "Transactions", heading if account.algorithm.rule else "Sum in the path", "Share")
        tables.append(_summed("By path of the global tree", columns, rows, merged, "path", why.minsup))
    if account.stages:
        rows = [_stage(why, account, stage) for stage in account.stages]
        tables.append(Table(LEVELS[2], ("Itemset", "Where", "Sum", "Then"), rows, 4))
    return tables


def explanation_text(why: Explanation) -> str:
    parts = [headline(why) + "\n", summary_table(why).as_text()]
    if why.support.terms:
        parts.append(support_table(why).as_text())
    for account in why.accounts:
        name = account.algorithm.name
        lines = (name, "=" * len(name), verdict(why, account), gap(why, account))
        parts.append("".join(f"{line}\n" for line in lines if line))
        parts += [table.as_text() for table in workings(why, account)]
    return "\n".join(parts)


def _summed(
    title: str,
    columns: tuple[str, ...],
    rows: Iterable[tuple[str, ...]],
    working: Working,
    noun: str,
    minsup: Fraction,
) -> Table:
    total = ("sum", *[""] * (len(columns) - 2), number(working.total, minsup))
    cut = f"Only {len(working.shares)} of {counted(working.terms, noun)} are listed. The sum is of them all."
    note = cut if len(working.shares) < working.terms else ""
    return Table(title, columns, [*rows, total], len(columns) - 1, note, has_total=True)


def _stage(why: Explanation, account: Account, stage: Stage) -> tuple[str, ...]:
    suffix, ending = stage.itemset[:-1], "kept" if stage.kept else "pruned"
    if account.fate == "dropped" or len(why.itemset) == 1:
        where = "scan 1"
    elif account.algorithm.family.by_level:
        where, ending = f"C{len(stage.itemset)}", "frequent" if stage.kept else "not frequent"
    else:
        where = f"{braces(suffix)}-projected tree" if suffix and account.algorithm.rule else "global tree"
    terms = f"{' + '.join(map(number, stage.terms))} = " * (len(stage.terms) > 1)
    return braces(stage.itemset), where, terms + number(stage.value, why.minsup), ending


def _from_operands(share: Share, account: Account) -> str:
    """The first number as the two probabilities that made it, where it is their product."""
    known = Operands._make(share.operands)
    pair = (
        (known.top1, known.top2)
        if teaching_of(account.algorithm).from_whole_row
        else (known.p, known.before1)
    )
    if not account.algorithm.has_bounds or pair[0] * pair[1] != share.numbers[0]:
        return _product(share.numbers)
    return " × ".join([f"({_product(pair)})", *map(number, share.numbers[1:])])


def _product(numbers: Iterable[Value]) -> str:
    return " × ".join(map(number, numbers))


def _transactions(why: Explanation, share: Share) -> str:
    names = [why.labels[transaction] for transaction in share.transactions[:6]]
    return ", ".join(names) + f" and {share.holders - len(names):,} more" * (share.holders > len(names))


def _path(share: Share) -> str:
    return "–".join(share.path if len(share.path) <= 9 else (*share.path[:4], "…", *share.path[-4:]))
