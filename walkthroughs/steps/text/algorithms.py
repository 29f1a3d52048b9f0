"""How each algorithm is taught: its words, colour, pseudocode and usual mistakes, in one entry.

A rule with no entry gets plain words and the mistakes that any rule invites.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from ufpm_core.algorithms import Algorithm, own_keys
from ufpm_core.reference.events import AncestorCarried, ItemInserted
from ufpm_core.rules import Rule
from walkthroughs.steps.model import CodeLine, Equation
from walkthroughs.steps.text import mistakes, sentences
from walkthroughs.steps.text.arithmetic import Numbers
from walkthroughs.steps.text.mistakes import Usual

ACCENT = "#2f7fd6"
_OWN_COLOURS = ("#c2357a", "#5a9e2f", "#7a5cc0", "#b5651d")  # for the user's own rules, in turn


@dataclass(frozen=True)
class Teaching:
    idea: str  # one sentence
    colour: str = ACCENT  # readable on light and dark; a label always goes with it
    tree: str = "tree"
    cap: str = "cap"
    factor: str = ""  # its name in sentences; empty if nodes hold none
    tag: str = ""  # its short name in a node
    factor_is: str = ""
    highest_used: int = 0  # how many of the highest other probabilities go into a node
    from_whole_row: bool = False  # or only from before the item
    enter: sentences.Entering = sentences.any_cap
    carry: sentences.Carrying = sentences.any_cap
    factor_from: Literal["", "ancestor", "suffix"] = ""  # whose factor goes into a projected tree
    enter_code: tuple[str, ...] = ("cap, factor = enter(…)",)
    carry_code: tuple[str, ...] = ("each ancestor gets carry(…)",)  # a second line is for later projections
    usual_mistakes: Usual = Usual()  # noqa: RUF009 - a tuple cannot change
    # Without a rule, these two cannot be worked out.
    legend: str = ""  # what a node shows
    mining_code: tuple[CodeLine, ...] = ()

    def entering(self, event: ItemInserted, show: Numbers) -> list[Equation]:
        """What an item of a transaction brings to its node."""
        cap, factor = Equation(self.cap, self.enter(event, show)), event.change.factor
        if factor:
            return [cap, Equation(self.tag, " = ".join(filter(None, [self.factor_is, show(factor)])))]
        if not self.factor_is:
            return [cap]
        needs = "three items in the transaction" if self.from_whole_row else "two items before it"
        return [cap, Equation(self.tag, f"none, as that needs {needs}")]

    def carrying(self, event: AncestorCarried, show: Numbers) -> list[Equation]:
        """What an ancestor takes into a projected tree."""
        cap, factor = Equation("cap", self.carry(event, show)), event.change.factor
        if not factor:
            return [cap]
        owners = {"ancestor": event.ancestor.item, "suffix": event.node.item}
        source = f"{owners[self.factor_from]}’s {self.tag} = " if self.factor_from else ""
        return [cap, Equation(self.tag, source + show(factor))]


_CUF = Teaching(
    "CUF keeps one cap in each node, the product of the transaction’s two highest probabilities.",
    colour="#d55e00",
    tree="CUF-tree",
    cap="transaction cap",
    highest_used=2,
    from_whole_row=True,
    enter=sentences.transaction_cap,
    carry=sentences.carry_cap,
    enter_code=("cap = highest × second highest",),
    carry_code=("each ancestor gets x’s cap",),
    usual_mistakes=Usual(mistakes.transaction_cap),
)
_PUF = replace(
    _CUF,
    idea="PUF gives each item its own cap: its probability times the highest one before it.",
    colour="#cc79a7",
    tree="PUF-tree",
    cap="item cap",
    highest_used=1,
    from_whole_row=False,
    enter=sentences.item_cap,
    enter_code=("cap = p × highest before it",),
    usual_mistakes=Usual(mistakes.item_cap),
)
_TUBE_P = replace(
    _PUF,
    idea="Beside PUF’s cap, Tube-P keeps the item’s highest probability P, to tighten longer itemsets.",
    colour="#009e73",
    tree="Tube-P tree",
    factor="P",
    tag="P",
    factor_is="its own probability",
    carry=sentences.carry_own_factor("P"),
    factor_from="ancestor",
    enter_code=(*_PUF.enter_code, "P = p"),
    carry_code=("each ancestor gets x’s cap, keeps P", "2nd projection on: cap × its own P"),
    usual_mistakes=Usual(mistakes.item_cap, mistakes.own_probability, mistakes.ancestor_factor),
)

TEACHING = {
    "fp-growth": Teaching(
        "FP-growth packs certain data into a prefix tree of counts, and mines it without candidates.",
        colour="#8a8f98",
        tree="FP-tree",
        enter_code=(),
        carry_code=("each ancestor gets x’s count",),
    ),
    "uapriori": Teaching(
        "UApriori needs no tree: it counts candidates level by level, one scan for each size.",
        colour="#a07850",
        mining_code=(
            CodeLine("level", 0, "for k = 2, 3, … while L(k−1) can be joined"),
            CodeLine("join", 1, "join pairs of L(k−1) that differ at the end"),
            CodeLine("subset", 1, "skip any with a subset not in L(k−1)"),
            CodeLine("count", 1, "scan: count each support in C(k)"),
            CodeLine("keep", 1, "L(k) = those that reach minsup"),
        ),
    ),
    "uf": Teaching(
        "UF-growth is exact, but paths merge only where the item and its probability both agree.",
        colour="#5b7f95",
        tree="UF-tree",
        enter_code=(),
        carry_code=("each ancestor gets s = x’s s × x’s p",),
    ),
    "ufp": Teaching(
        "UFP-growth merges on the item alone, and keeps a few clusters of probabilities in each node.",
        colour="#9a9a1e",
        tree="UFP-tree",
        legend="each cluster’s maximum × its size",
        enter_code=("add p to the item’s node", "split the node into k clusters"),
        mining_code=(
            CodeLine("project", 0, "extend(X): for each item y above X"),
            CodeLine("path", 1, "on each path, n = count of its last node"),
            CodeLine("path", 2, "multiply each node’s n highest values"),
            CodeLine("judge", 1, "sum ≥ minsup: a candidate; extend it"),
        ),
    ),
    "cufp": Teaching(
        "CUFP-growth is exact on a small tree, but a node holds a value for every itemset ending in it.",
        colour="#22a7c4",
        tree="CUFP-tree",
        legend="expected support, [size of the array]",
        enter_code=("for each subset of the items before it", "add p × its product to the array"),
        mining_code=(
            CodeLine("project", 0, "for each item x, bottom up"),
            CodeLine("path", 1, "sum the x nodes’ arrays by itemset"),
            CodeLine("judge", 1, "sum ≥ minsup: frequent"),
        ),
    ),
    "cuf": _CUF,
    "cuf-star": replace(
        _CUF,
        idea="Beside CUF’s cap, CUF* keeps the transaction’s third highest probability, the bronze value M3.",
        colour="#d99a00",
        tree="CUF* tree",
        factor="bronze value",
        tag="M3",
        highest_used=3,
        factor_is="the transaction’s third highest",
        carry=sentences.carry_suffix_factor("M3"),
        factor_from="suffix",
        enter_code=(*_CUF.enter_code, "M3 = third highest"),
        carry_code=("each ancestor gets x’s cap and M3", "2nd projection on: cap × x’s M3"),
        usual_mistakes=Usual(mistakes.transaction_cap, mistakes.third_highest, mistakes.suffix_factor),
    ),
    "puf": _PUF,
    "tube-s": replace(
        _PUF,
        idea="Beside PUF’s cap, Tube-S keeps M2, the second highest probability before the item.",
        colour="#2f7fd6",
        tree="Tube-S tree",
        factor="M2",
        tag="M2",
        highest_used=2,
        factor_is="the second highest before it",
        carry=sentences.carry_suffix_factor("M2"),
        factor_from="suffix",
        enter_code=(*_PUF.enter_code, "M2 = second highest before it"),
        carry_code=("each ancestor gets x’s cap and M2", "2nd projection on: cap × x’s M2"),
        usual_mistakes=Usual(mistakes.item_cap, mistakes.second_before, mistakes.suffix_factor),
    ),
    "tube-p": _TUBE_P,
    "blimp": replace(
        _TUBE_P,
        idea="BLIMP is Tube-P’s rule, published earlier: an item’s highest probability is its blimp value.",
        colour="#8a6fd8",
        tree="BLIMP-tree",
        factor="blimp value",
        tag="B",
        carry=sentences.carry_own_factor("B"),
        enter_code=(*_PUF.enter_code, "blimp value B = p"),
        carry_code=("each ancestor gets x’s cap, keeps B", "2nd projection on: cap × its own B"),
    ),
    "exact": Teaching("The exact miner gives the result alone, as fast as it can.", colour="#6b7280"),
}


def teaching_of(algorithm: Algorithm) -> Teaching:
    teaching, family = TEACHING.get(algorithm.key), algorithm.family
    if algorithm.rule:
        return teaching or _plain_teaching(algorithm, algorithm.rule)
    if (
        not teaching
        or (family.taught and not teaching.mining_code)
        or (family.builds_tree and not teaching.legend)
    ):
        raise NotImplementedError(
            f"{algorithm.name} has no rule, so it needs an entry in TEACHING with its mining_code and, "
            "for a tree, its legend"
        )
    return teaching


def _plain_teaching(algorithm: Algorithm, rule: Rule) -> Teaching:
    """A user's rule is stated by the first lines of its functions' docstrings, if it has them."""

    def stated(function: Callable[..., object], otherwise: tuple[str, ...]) -> tuple[str, ...]:
        # The built-in functions' docstrings only cite the thesis.
        is_users = function.__module__ != Rule.__module__
        return (tuple((inspect.getdoc(function) or "").splitlines()[:1]) if is_users else ()) or otherwise

    turn = own_keys().index(algorithm.key) if algorithm.key in own_keys() else 0
    return Teaching(
        f"{algorithm.name} sets each node’s cap and factor.",
        _OWN_COLOURS[turn % len(_OWN_COLOURS)],
        tree=f"{algorithm.name} tree" if algorithm.own else Teaching.tree,
        factor="factor",
        tag="F",
        enter_code=stated(rule.enter, Teaching.enter_code),
        carry_code=stated(rule.carry, Teaching.carry_code),
    )
