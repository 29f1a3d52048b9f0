"""What the usual errors would give, worked out from the events' operands.

Each function lists its errors with the likeliest first. An error may happen to give the right value.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from ufpm_core.reference import events, scans
from ufpm_core.reference.events import Node, Operands
from ufpm_core.reference.tree import ZERO
from ufpm_core.rules import Rule


class Slip(NamedTuple):
    """An error's name, the value that it gives, and the operands that were multiplied or added."""

    name: str
    value: Fraction
    factors: tuple[Fraction, ...] = ()
    terms: tuple[Fraction, ...] = ()


def _product(name: str, *factors: Fraction) -> Slip:
    return Slip(name, prod(factors[1:], start=factors[0]), factors=factors)


def _sum(name: str, terms: Sequence[Fraction]) -> Slip:
    return Slip(name, sum(terms, ZERO), terms=tuple(terms))


def left_in(rule: Rule, whole: Sequence[Fraction], position: int) -> tuple[Slip, Slip]:
    """The cap and the factor at this position of a transaction that still has its infrequent items."""
    cap, factor = rule.enter(*list(scans.operands(whole))[position])
    return Slip("infrequent-used", cap), Slip("infrequent-used", factor)


def _highest_other(operands: Operands) -> Fraction:
    return operands.top2 if operands.p == operands.top1 else operands.top1


def any_cap(rule: Rule, event: events.ItemInserted, parent: Fraction | None) -> Iterator[Slip]:
    """For a rule that we know nothing of: the rule itself is given the wrong operands."""
    operands = event.operands
    if parent:
        yield Slip("parent", rule.enter(*operands._replace(before1=parent))[0])
    yield Slip("whole-transaction", rule.enter(*operands._replace(before1=_highest_other(operands)))[0])
    yield Slip("probability-for-cap", operands.p)
    if event.change.factor:
        yield Slip("factor-for-cap", event.change.factor)


def item_cap(rule: Rule, event: events.ItemInserted, parent: Fraction | None) -> Iterator[Slip]:
    p, _, _, top1, top2, _ = event.operands
    if parent:
        yield _product("parent", p, parent)
    yield _product("whole-transaction", p, _highest_other(event.operands))
    yield _product("transaction-cap", top1, top2)
    yield Slip("probability-alone", p)


def transaction_cap(rule: Rule, event: events.ItemInserted, parent: Fraction | None) -> Iterator[Slip]:
    operands = event.operands
    yield _product("item-cap", operands.p, operands.before1 or _highest_other(operands))
    yield Slip("highest-alone", operands.top1)


def any_factor(event: events.ItemInserted) -> Iterator[Slip]:
    yield Slip("cap-for-factor", event.change.cap)


def second_before(event: events.ItemInserted) -> Iterator[Slip]:
    yield Slip("highest-for-second", event.operands.before1)
    yield Slip("second-of-whole", event.operands.top2)
    yield Slip("own-for-second", event.operands.p)


def third_highest(event: events.ItemInserted) -> Iterator[Slip]:
    yield Slip("second-for-third", event.operands.top2)


def own_probability(event: events.ItemInserted) -> Iterator[Slip]:
    yield Slip("cap-for-own", event.change.cap)
    if event.operands.before1:
        yield Slip("highest-for-own", event.operands.before1)


def any_carry(rule: Rule, event: events.AncestorCarried) -> Iterator[Slip]:
    node, ancestor, depth = event.node, event.ancestor, len(event.suffix)
    yield Slip("probability-forgotten" if rule.exact else "cap-unchanged", node.cap)
    if not rule.exact and node.factor and ancestor.factor:
        yield Slip("factors-swapped", rule.carry(node.cap, ancestor.factor, node.factor, depth)[0])
        if depth == 1:
            yield Slip("factor-early", rule.carry(node.cap, node.factor, ancestor.factor, 2)[0])


def suffix_factor(rule: Rule, event: events.AncestorCarried) -> Iterator[Slip]:
    return _late_factor(event, right=event.node, wrong=event.ancestor)


def ancestor_factor(rule: Rule, event: events.AncestorCarried) -> Iterator[Slip]:
    return _late_factor(event, right=event.ancestor, wrong=event.node)


def _late_factor(event: events.AncestorCarried, right: Node, wrong: Node) -> Iterator[Slip]:
    cap = event.node.cap
    if len(event.suffix) > 1:
        yield Slip("factor-forgotten", cap)
        yield _product("other-factor", cap, wrong.factor)
    elif right.factor:
        yield _product("factor-early", cap, right.factor)


class Usual(NamedTuple):
    """The errors that depend on the algorithm. The defaults hold for any rule."""

    cap: Callable[[Rule, events.ItemInserted, Fraction | None], Iterator[Slip]] = any_cap
    factor: Callable[[events.ItemInserted], Iterator[Slip]] = any_factor
    carry: Callable[[Rule, events.AncestorCarried], Iterator[Slip]] = any_carry


def of_cap(usual: Usual, rule: Rule, event: events.ItemInserted, parent: Fraction | None) -> Iterator[Slip]:
    """`parent` is the probability of the item just before, if there is one."""
    if _highest_other(event.operands):
        yield from usual.cap(rule, event, parent)


def of_merged_cap(old: Fraction, cap: Fraction) -> Iterator[Slip]:
    yield Slip("cap-replaced", cap)
    yield Slip("larger-cap", max(old, cap))


def of_joined_factors(brought: Sequence[Fraction]) -> Iterator[Slip]:
    """`brought` holds every factor that has come to the node, the newest last."""
    old = max(brought[:-1])
    yield _sum("factors-summed", [factor for factor in brought if factor])
    yield _sum("factors-summed", (old, brought[-1]))
    yield Slip("factor-replaced", brought[-1])
    yield Slip("factor-unchanged", old)


def of_merged_factor(usual: Usual, event: events.ItemInserted, brought: Sequence[Fraction]) -> Iterator[Slip]:
    yield from of_joined_factors(brought)
    yield from (slip for slip in usual.factor(event) if slip.value > max(brought[:-1]))


def _own(rule: Rule) -> str:
    return "own-support" if rule.exact else "own-cap"


def of_carried(usual: Usual, rule: Rule, event: events.AncestorCarried) -> Iterator[Slip]:
    yield Slip(_own(rule), event.ancestor.cap)
    yield from usual.carry(rule, event)


def of_header(
    usual: Usual, rule: Rule, carried: Sequence[events.AncestorCarried], nodes: Sequence[Node]
) -> Iterator[Slip]:
    """`carried` holds what each path brought to the item's `nodes` in the projected tree."""
    yield _sum(_own(rule), list({event.ancestor.id: event.ancestor.cap for event in carried}.values()))
    by_path = [{slip.name: slip.value for slip in of_carried(usual, rule, event)} for event in carried]
    for name in dict.fromkeys(name for slips in by_path for name in slips):
        values = [slips.get(name, event.change.cap) for slips, event in zip(by_path, carried, strict=True)]
        yield _sum(name, values)
    yield from of_sum([node.cap for node in nodes])


def of_sum(terms: Sequence[Fraction]) -> Iterator[Slip]:
    yield Slip("largest-alone", max(terms))


def why_missed(value: Fraction, minsup: Fraction, nodes: Sequence[Fraction] = ()) -> str:
    """The error of one who says that a sum does not reach minsup, when it does."""
    if value == minsup:
        return "tie"
    return "no-node-reaches" if nodes and max(nodes) < minsup else "sum-too-low"


def of_support(event: events.SupportCounted | events.ItemScanned) -> Iterator[Slip]:
    if isinstance(event, events.CandidateVerified):
        yield Slip("bound-for-support", event.bound)
    yield Slip("transactions-counted", Fraction(len(event.terms)))
    if isinstance(event, events.SupportCounted):
        yield _sum("probabilities-added", [sum(term.probabilities, ZERO) for term in event.terms])
        yield _sum("lowest-taken", [min(term.probabilities) for term in event.terms])


def of_pruned_size(event: events.TreePruned, nodes_before: int) -> Iterator[Slip]:
    yield Slip("pruned-left-in", Fraction(nodes_before))
    yield Slip("paths-not-merged", Fraction(sum(map(len, event.origins))))
