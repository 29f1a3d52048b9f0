"""The pseudocode beside the tree. Steps mark its lines by key."""

from ufpm_core.algorithms import Algorithm
from walkthroughs.steps.model import CodeLine
from walkthroughs.steps.text.algorithms import Wording

_Lines = list[tuple[str, int, str]]

_SCAN: _Lines = [
    ("scan", 0, "scan 1: sum each item’s probabilities"),
    ("order", 0, "drop those below minsup; order the rest"),
]
_VERIFY: _Lines = [("verify", 0, "scan 3: count each candidate’s support")]
_DONE: _Lines = [("done", 0, "return the itemsets that reach minsup")]
_UAPRIORI: _Lines = [
    ("level", 0, "for k = 2, 3, … while L(k−1) can be joined"),
    ("join", 1, "join pairs of L(k−1) that differ at the end"),
    ("subset", 1, "skip any with a subset not in L(k−1)"),
    ("count", 1, "scan: count each support in C(k)"),
    ("keep", 1, "L(k) = those that reach minsup"),
]


def pseudocode(algorithm: Algorithm, wording: Wording) -> tuple[CodeLine, ...]:
    if algorithm.family == "uapriori":
        middle = _UAPRIORI
    elif algorithm.family == "ufp":
        middle = [
            *_build([], "add p to the item’s node", "split the node into k clusters"),
            ("project", 0, "extend(X): for each item y above X"),
            ("path", 1, "on each path, n = count of its last node"),
            ("path", 2, "multiply each node’s n highest values"),
            ("judge", 1, "sum ≥ minsup: a candidate; extend it"),
            *_VERIFY,
        ]
    elif algorithm.family == "cufp":
        middle = [
            *_build([], "for each subset of the items before it", "add p × its product to the array"),
            ("project", 0, "for each item x, bottom up"),
            ("path", 1, "sum the x nodes’ arrays by itemset"),
            ("judge", 1, "sum ≥ minsup: frequent"),
        ]
    else:
        middle = _growth(algorithm, wording)
    return tuple(CodeLine(*line) for line in (*_SCAN, *middle, *_DONE))


def _build(values: list[str], *merging: str) -> _Lines:
    return [
        ("transaction", 0, "scan 2: for each transaction, each item"),
        *(("insert", 1, text) for text in (*values, *merging)),
    ]


def _growth(algorithm: Algorithm, wording: Wording) -> _Lines:
    exact = not algorithm.has_bounds
    if algorithm.needs_certain_data:
        merge = "new node, or add 1 to its count"
    elif exact:
        merge = "same item and p: count + 1; else new"
    else:
        merge = "new node, or merge: sum caps" + (f", max {wording.tag}" if wording.tag else "")
    return [
        *_build(list(wording.enter_code), merge),
        ("project", 0, "grow(tree): for each item x, bottom up"),
        ("path", 1, "for each x node, take the path above it"),
        *((key, 2, text) for key, text in zip(("carry", "factor"), wording.carry_code, strict=False)),
        ("judge", 1, f"header sum ≥ minsup: {'frequent' if exact else 'a candidate'}"),
        ("prune", 1, "prune the rest; grow(projected tree)"),
        *([] if exact else _VERIFY),
    ]
