"""What the usual errors would give, worked out from the events' operands.

Each function lists its errors with the likeliest first. An error may happen to give the right value.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from ufpm_core import rules
from ufpm_core.reference import events, scans
from ufpm_core.reference.events import Node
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


def of_cap(rule: Rule, event: events.ItemInserted, parent: Fraction | None) -> Iterator[Slip]:
    """`parent` is the probability of the item just before, if there is one."""
    p, before1, _, top1, top2, _ = event.operands
    highest_other = top2 if p == top1 else top1
    if not highest_other:
        return
    if rule in (rules.PUF, rules.TUBE_S, rules.TUBE_P):
        if parent:
            yield _product("parent", p, parent)
        yield _product("whole-transaction", p, highest_other)
        yield _product("transaction-cap", top1, top2)
        yield Slip("probability-alone", p)
    elif rule in (rules.CUF, rules.CUF_STAR):
        yield _product("item-cap", p, before1 or highest_other)
        yield Slip("highest-alone", top1)


def of_factor(rule: Rule, event: events.ItemInserted) -> Iterator[Slip]:
    p, before1, _, _, top2, _ = event.operands
    if rule is rules.TUBE_S:
        yield Slip("highest-for-second", before1)
        yield Slip("second-of-whole", top2)
        yield Slip("own-for-second", p)
    elif rule is rules.CUF_STAR:
        yield Slip("second-for-third", top2)
    elif rule is rules.TUBE_P:
        yield Slip("cap-for-own", event.change.cap)
        if before1:
            yield Slip("highest-for-own", before1)


def of_merged_cap(before: Node, cap: Fraction) -> Iterator[Slip]:
    yield Slip("cap-replaced", cap)
    yield Slip("larger-cap", max(before.cap, cap))


def of_merged_factor(rule: Rule, event: events.ItemInserted, brought: Sequence[Fraction]) -> Iterator[Slip]:
    """`brought` holds every factor that has come to the node, the newest last."""
    before = event.change.before
    assert before
    yield _sum("factors-summed", [factor for factor in brought if factor])
    yield _sum("factors-summed", (before.factor, brought[-1]))
    yield Slip("factor-replaced", brought[-1])
    yield Slip("factor-unchanged", before.factor)
    yield from (slip for slip in of_factor(rule, event) if slip.value > before.factor)


def _own(rule: Rule) -> str:
    return "own-support" if rule.exact else "own-cap"


def of_carried(rule: Rule, event: events.AncestorCarried) -> Iterator[Slip]:
    node, ancestor, first = event.node, event.ancestor, len(event.suffix) == 1
    yield Slip(_own(rule), ancestor.cap)
    if rule.exact:
        yield Slip("probability-forgotten", node.cap)
    elif rule in (rules.CUF_STAR, rules.TUBE_S, rules.TUBE_P):
        right, wrong = (ancestor, node) if rule is rules.TUBE_P else (node, ancestor)
        if not first:
            yield Slip("factor-forgotten", node.cap)
            yield _product("other-factor", node.cap, wrong.factor)
        elif right.factor:
            yield _product("factor-early", node.cap, right.factor)


def of_header(rule: Rule, carried: Sequence[events.AncestorCarried], nodes: Sequence[Node]) -> Iterator[Slip]:
    """`carried` holds what each path brought to the item's `nodes` in the projected tree."""
    yield _sum(_own(rule), list({event.ancestor.id: event.ancestor.cap for event in carried}.values()))
    by_path = [{slip.name: slip.value for slip in of_carried(rule, event)} for event in carried]
    for name in dict.fromkeys(name for slips in by_path for name in slips):
        values = [slips.get(name, event.change.cap) for slips, event in zip(by_path, carried, strict=True)]
        yield _sum(name, values)
    yield from of_sum([node.cap for node in nodes])


def of_sum(terms: Sequence[Fraction]) -> Iterator[Slip]:
    yield Slip("largest-alone", max(terms))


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
