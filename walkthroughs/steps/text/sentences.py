"""How a rule's two functions are worked out: in words, then in numbers."""

from collections.abc import Callable

from ufpm_core.reference.events import AncestorCarried, ItemInserted
from walkthroughs.steps.text.arithmetic import Numbers

Entering = Callable[[ItemInserted, Numbers], str]
Carrying = Callable[[AncestorCarried, Numbers], str]


def any_cap(event: ItemInserted | AncestorCarried, show: Numbers) -> str:
    return f"the rule gives {show(event.change.cap)}"


def transaction_cap(event: ItemInserted, show: Numbers) -> str:
    _, _, _, top1, top2, _ = event.operands
    if not top2:
        return f"{event.item} is alone, so its probability = {show(top1)}"
    return f"highest × second highest = {show.product((top1, top2), event.change.cap)}"


def item_cap(event: ItemInserted, show: Numbers) -> str:
    p, before1, *_ = event.operands
    if not before1:
        return f"{event.item} comes first, so its probability = {show(p)}"
    return f"{event.item} × highest before it = {show.product((p, before1), event.change.cap)}"


def carry_cap(event: AncestorCarried, show: Numbers) -> str:
    return f"{event.node.item}’s cap = {show(event.change.cap)}"


def carry_suffix_factor(tag: str) -> Carrying:
    def working(event: AncestorCarried, show: Numbers) -> str:
        node = event.node
        if len(event.suffix) == 1:
            return carry_cap(event, show)
        return f"{node.item}’s cap × its {tag} = {show.product((node.cap, node.factor), event.change.cap)}"

    return working


def carry_own_factor(tag: str) -> Carrying:
    def working(event: AncestorCarried, show: Numbers) -> str:
        ancestor, node = event.ancestor, event.node
        if len(event.suffix) == 1:
            return carry_cap(event, show)
        product = show.product((node.cap, ancestor.factor), event.change.cap)
        return f"{node.item}’s cap × {ancestor.item}’s {tag} = {product}"

    return working
