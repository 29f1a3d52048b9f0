"""How each algorithm is spoken of. A new rule needs an entry here; without one it gets plain words."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ufpm_core.algorithms import Algorithm
from ufpm_core.reference.events import AncestorCarried, ItemInserted
from walkthroughs.steps.text.arithmetic import Numbers

Entering = Callable[[ItemInserted, Numbers], str]
Carrying = Callable[[AncestorCarried, Numbers], str]


def _any_cap(event: ItemInserted, show: Numbers) -> str:
    factor = f" and the factor {show(event.change.factor)}" if event.change.factor else ""
    return f"{event.item}: the rule gives the cap {show(event.change.cap)}{factor}."


def _transaction_cap(event: ItemInserted, show: Numbers) -> str:
    _, _, _, top1, top2, _ = event.operands
    if not top2:
        return f"{event.item} is alone in its transaction, so the cap is its probability, {show(top1)}."
    result = show.equals(event.change.cap, top1, top2)
    return f"{event.item}: {show(top1)} × {show(top2)}, the transaction’s two highest, {result}."


def _item_cap(event: ItemInserted, show: Numbers) -> str:
    p, before1, *_ = event.operands
    if not before1:
        return f"{event.item} comes first, so its cap is its probability, {show(p)}."
    result = show.equals(event.change.cap, p, before1)
    return f"{event.item}: {show(p)} × {show(before1)}, the highest before it, {result}."


def _any_carry(event: AncestorCarried, show: Numbers) -> str:
    return f"{event.ancestor.item}: the rule turns {event.node.item}’s cap into {show(event.change.cap)}."


def _carry_cap(event: AncestorCarried, show: Numbers) -> str:
    return (
        f"{event.ancestor.item} takes {event.node.item}’s cap, {show(event.change.cap)}, in place of its own."
    )


def _carry_suffix_factor(factor: str) -> Carrying:
    def sentence(event: AncestorCarried, show: Numbers) -> str:
        ancestor, node = event.ancestor.item, event.node
        if len(event.suffix) > 1:
            product = show.product((node.cap, node.factor), event.change.cap)
            return f"{ancestor} takes {node.item}’s cap times {node.item}’s {factor}: {product}."
        with_factor = f", and its {factor}, {show(node.factor)}" if node.factor else ""
        return f"{ancestor} takes {node.item}’s cap, {show(node.cap)}{with_factor}."

    return sentence


def _carry_own_factor(factor: str) -> Carrying:
    def sentence(event: AncestorCarried, show: Numbers) -> str:
        ancestor, node = event.ancestor, event.node
        if len(event.suffix) > 1:
            product = show.product((node.cap, ancestor.factor), event.change.cap)
            return f"{ancestor.item} takes {node.item}’s cap times its own {factor}: {product}."
        own = f"keeps its own {factor}, {show(ancestor.factor)}"
        return f"{ancestor.item} takes {node.item}’s cap, {show(node.cap)}, and {own}."

    return sentence


@dataclass(frozen=True)
class Wording:
    idea: str  # one sentence
    tree: str = "tree"
    cap: str = "cap"
    factor: str = ""  # its name in sentences; empty if nodes hold none
    tag: str = ""  # its short name in a node
    factor_is: str = ""
    highest_used: int = 0  # how many of the highest other probabilities go into a node
    from_whole_row: bool = False  # or only from before the item
    enter: Entering = _any_cap
    carry: Carrying = _any_carry
    enter_code: tuple[str, ...] = ("cap, factor = enter(…)",)
    carry_code: tuple[str, ...] = ("each ancestor gets carry(…)",)  # a second line is for later projections

    def cap_and_factor(self, event: ItemInserted, show: Numbers) -> str:
        words = self.enter(event, show)
        if not self.factor_is:
            return words
        if event.change.factor:
            return f"{words} Its {self.factor} is {show(event.change.factor)}, {self.factor_is}."
        needs = "three items in the transaction" if self.from_whole_row else "two items before it"
        return f"{words} It has no {self.factor}, which needs {needs}."


_CUF = Wording(
    "CUF keeps one cap in each node, the product of the transaction’s two highest probabilities.",
    tree="CUF-tree",
    cap="transaction cap",
    highest_used=2,
    from_whole_row=True,
    enter=_transaction_cap,
    carry=_carry_cap,
    enter_code=("cap = highest × second highest",),
    carry_code=("each ancestor gets x’s cap",),
)
_PUF = replace(
    _CUF,
    idea="PUF gives each item its own cap: its probability times the highest one before it.",
    tree="PUF-tree",
    cap="item cap",
    highest_used=1,
    from_whole_row=False,
    enter=_item_cap,
    enter_code=("cap = p × highest before it",),
)
_TUBE_P = replace(
    _PUF,
    idea="Beside PUF’s cap, Tube-P keeps the item’s highest probability P, to tighten longer itemsets.",
    tree="Tube-P tree",
    factor="P",
    tag="P",
    factor_is="its own probability",
    carry=_carry_own_factor("P"),
    enter_code=(*_PUF.enter_code, "P = p"),
    carry_code=("each ancestor gets x’s cap, keeps P", "2nd projection on: cap × its own P"),
)

WORDING = {
    "fp-growth": Wording(
        "FP-growth packs certain data into a prefix tree of counts, and mines it without candidates.",
        tree="FP-tree",
        enter_code=(),
        carry_code=("each ancestor gets x’s count",),
    ),
    "uapriori": Wording(
        "UApriori needs no tree: it counts candidates level by level, one scan for each size."
    ),
    "uf": Wording(
        "UF-growth is exact, but paths merge only where the item and its probability both agree.",
        tree="UF-tree",
        enter_code=(),
        carry_code=("each ancestor gets s = x’s s × x’s p",),
    ),
    "ufp": Wording(
        "UFP-growth merges on the item alone, and keeps a few clusters of probabilities in each node.",
        tree="UFP-tree",
    ),
    "cufp": Wording(
        "CUFP-growth is exact on a small tree, but a node holds a value for every itemset ending in it.",
        tree="CUFP-tree",
    ),
    "cuf": _CUF,
    "cuf-star": replace(
        _CUF,
        idea="Beside CUF’s cap, CUF* keeps the transaction’s third highest probability, the bronze value M3.",
        tree="CUF* tree",
        factor="bronze value",
        tag="M3",
        highest_used=3,
        factor_is="the transaction’s third highest",
        carry=_carry_suffix_factor("bronze value"),
        enter_code=(*_CUF.enter_code, "M3 = third highest"),
        carry_code=("each ancestor gets x’s cap and M3", "2nd projection on: cap × x’s M3"),
    ),
    "puf": _PUF,
    "tube-s": replace(
        _PUF,
        idea="Beside PUF’s cap, Tube-S keeps M2, the second highest probability before the item.",
        tree="Tube-S tree",
        factor="M2",
        tag="M2",
        highest_used=2,
        factor_is="the second highest before it",
        carry=_carry_suffix_factor("M2"),
        enter_code=(*_PUF.enter_code, "M2 = second highest before it"),
        carry_code=("each ancestor gets x’s cap and M2", "2nd projection on: cap × x’s M2"),
    ),
    "tube-p": _TUBE_P,
    "blimp": replace(
        _TUBE_P,
        idea="BLIMP is Tube-P’s rule, published earlier: an item’s highest probability is its blimp value.",
        tree="BLIMP-tree",
        factor="blimp value",
        tag="B",
        carry=_carry_own_factor("blimp value"),
        enter_code=(*_PUF.enter_code, "blimp value B = p"),
        carry_code=("each ancestor gets x’s cap, keeps B", "2nd projection on: cap × its own B"),
    ),
    "custom": Wording("Your rule sets each node’s cap and factor.", factor="factor", tag="F"),
}


def wording_of(algorithm: Algorithm) -> Wording:
    return WORDING.get(algorithm.key, WORDING["custom"])
