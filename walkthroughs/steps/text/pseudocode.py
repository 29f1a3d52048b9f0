"""The pseudocode beside the tree. Steps mark its lines by key."""

from collections.abc import Iterator

from ufpm_core.algorithms import Algorithm
from walkthroughs.steps.model import CodeLine
from walkthroughs.steps.text.algorithms import Teaching, teaching_of


def pseudocode(algorithm: Algorithm) -> tuple[CodeLine, ...]:
    teaching = teaching_of(algorithm)
    lines = [
        CodeLine("scan", 0, "scan 1: sum each item’s probabilities"),
        CodeLine("order", 0, "drop those below minsup; order the rest"),
    ]
    if algorithm.family.builds_tree:
        lines.append(CodeLine("transaction", 0, "scan 2: for each transaction, each item"))
        lines += (CodeLine("insert", 1, text) for text in teaching.enter_code)
    lines += _growth(algorithm, teaching) if algorithm.family.projects else teaching.mining_code
    if algorithm.has_bounds:
        lines.append(CodeLine("verify", 0, "scan 3: count each candidate’s support"))
    return (*lines, CodeLine("done", 0, "return the itemsets that reach minsup"))


def _growth(algorithm: Algorithm, teaching: Teaching) -> Iterator[CodeLine]:
    if algorithm.needs_certain_data:
        merge = "new node, or add 1 to its count"
    elif algorithm.merges_on_probability:
        merge = "same item and p: count + 1; else new"
    else:
        merge = "new node, or merge: sum caps" + (f", max {teaching.tag}" if teaching.tag else "")
    yield CodeLine("insert", 1, merge)
    yield CodeLine("project", 0, "grow(tree): for each item x, bottom up")
    yield CodeLine("path", 1, "for each x node, take the path above it")
    for key, text in zip(("carry", "factor"), teaching.carry_code, strict=False):
        yield CodeLine(key, 2, text)
    yield CodeLine(
        "judge", 1, f"header sum ≥ minsup: {'a candidate' if algorithm.has_bounds else 'frequent'}"
    )
    yield CodeLine("prune", 1, "prune the rest; grow(projected tree)")
