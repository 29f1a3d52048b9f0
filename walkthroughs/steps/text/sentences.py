"""How a rule's two functions are worked out in words. An algorithm's teaching picks from these."""

from collections.abc import Callable

from ufpm_core.reference.events import AncestorCarried, ItemInserted
from walkthroughs.steps.text.arithmetic import Numbers

Entering = Callable[[ItemInserted, Numbers], str]
Carrying = Callable[[AncestorCarried, Numbers], str]


def any_cap(event: ItemInserted, show: Numbers) -> str:
    factor = f" and the factor {show(event.change.factor)}" if event.change.factor else ""
    return f"{event.item}: the rule gives the cap {show(event.change.cap)}{factor}."


def transaction_cap(event: ItemInserted, show: Numbers) -> str:
    _, _, _, top1, top2, _ = event.operands
    if not top2:
        return f"{event.item} is alone in its transaction, so the cap is its probability, {show(top1)}."
    result = show.equals(event.change.cap, top1, top2)
    return f"{event.item}: {show(top1)} × {show(top2)}, the transaction’s two highest, {result}."


def item_cap(event: ItemInserted, show: Numbers) -> str:
    p, before1, *_ = event.operands
    if not before1:
        return f"{event.item} comes first, so its cap is its probability, {show(p)}."
    result = show.equals(event.change.cap, p, before1)
    return f"{event.item}: {show(p)} × {show(before1)}, the highest before it, {result}."


def any_carry(event: AncestorCarried, show: Numbers) -> str:
    return f"{event.ancestor.item}: the rule turns {event.node.item}’s cap into {show(event.change.cap)}."


def carry_cap(event: AncestorCarried, show: Numbers) -> str:
    return (
        f"{event.ancestor.item} takes {event.node.item}’s cap, {show(event.change.cap)}, in place of its own."
    )


def carry_suffix_factor(factor: str) -> Carrying:
    def sentence(event: AncestorCarried, show: Numbers) -> str:
        ancestor, node = event.ancestor.item, event.node
        if len(event.suffix) > 1:
            product = show.product((node.cap, node.factor), event.change.cap)
            return f"{ancestor} takes {node.item}’s cap times {node.item}’s {factor}: {product}."
        with_factor = f", and its {factor}, {show(node.factor)}" if node.factor else ""
        return f"{ancestor} takes {node.item}’s cap, {show(node.cap)}{with_factor}."

    return sentence


def carry_own_factor(factor: str) -> Carrying:
    def sentence(event: AncestorCarried, show: Numbers) -> str:
        ancestor, node = event.ancestor, event.node
        if len(event.suffix) > 1:
            product = show.product((node.cap, ancestor.factor), event.change.cap)
            return f"{ancestor.item} takes {node.item}’s cap times its own {factor}: {product}."
        own = f"keeps its own {factor}, {show(ancestor.factor)}"
        return f"{ancestor.item} takes {node.item}’s cap, {show(node.cap)}, and {own}."

    return sentence
