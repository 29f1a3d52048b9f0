"""One itemset under a growth rule: by transaction, by path of the global tree, and down the recursion.

Only the branch of the recursion that leads to the itemset is followed, so large data is quick too.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

import numpy as np

from ufpm_core.algorithms import Algorithm
from ufpm_core.analysis.explanation_types import Account, Share, Stage, Value, Working
from ufpm_core.analysis.paths import Array, Paths, Prefixes, apply, precise
from ufpm_core.errors import RuleError
from ufpm_core.fast.jit import load_numba
from ufpm_core.fast.ties import CLOSE
from ufpm_core.reference.events import Items
from ufpm_core.rules import Rule

MAX_PRECISE_ENTRIES = 5_000  # beyond this, floats stand in for fractions, as in the fast engine
MAX_UNCOMPILED_ENTRIES = 50_000
MOST_TERMS = 10


@dataclass(frozen=True)
class Branch:
    prefixes: Prefixes
    order: Items
    ranks: tuple[int, ...]  # of the itemset's items, ascending
    minsup: Fraction
    frequent: bool
    most_shares: int

    @property
    def is_precise(self) -> bool:
        return len(self.prefixes.ranks) <= MAX_PRECISE_ENTRIES

    def account(self, algorithm: Algorithm, rule: Rule) -> Account:
        known = self.prefixes
        operands = precise(known.operands) if self.is_precise else known.operands
        alone = Paths(known.owners, known.ranks, *_entered(rule, operands))
        tree, nodes = alone.merged(by_factor=True) if rule.exact else alone.in_nodes(known.nodes)
        lines = known.entries_of(self.ranks)
        return replace(
            self._recursion(algorithm, rule, tree, nodes),
            by_transaction=self._by_transaction(rule, alone, lines, operands),
            by_path=self._by_path(rule, tree, lines, nodes),
        )

    def _by_transaction(self, rule: Rule, alone: Paths, lines: Array, operands: Array) -> Working:
        chains = _carry_up(rule, alone, lines)
        shares = (
            Share((int(alone.owners[end]),), 1, (), _numbers(chain), chain[-1], tuple(operands[:, end]))
            for end, chain in zip(lines[: self.most_shares, -1], chains, strict=False)
        )
        return Working(tuple(shares), len(lines), chains[:, -1].sum())

    def _by_path(self, rule: Rule, tree: Paths, lines: Array, nodes: Array) -> Working:
        ends = nodes[lines[:, -1]]
        firsts = np.sort(np.unique(ends, return_index=True)[1])
        chains = _carry_up(rule, tree, lines[firsts])
        shares = []
        for first, chain in zip(firsts[: self.most_shares], chains, strict=False):
            end = lines[first, -1]
            behind = tree.owners[lines[ends == ends[first], -1]].tolist()
            path = self._names(tree.ranks[np.searchsorted(tree.owners, behind[0]) : end + 1])
            shares.append(Share(tuple(behind[:MOST_TERMS]), len(behind), path, _numbers(chain), chain[-1]))
        return Working(tuple(shares), len(firsts), chains[:, -1].sum())

    def _recursion(self, algorithm: Algorithm, rule: Rule, tree: Paths, nodes: Array) -> Account:
        way = self.ranks[::-1]
        stages = [self._stage(way[:1], tree, nodes, self._reaches(_header(tree, nodes, way[0]).sum()))]
        if not stages[0].kept:
            return Account(algorithm, fate="skipped", decided_by=stages[0].itemset, stages=tuple(stages))
        for depth in range(1, len(way)):
            base = _pattern_base(rule, tree, nodes, way[depth - 1], depth)
            sums = np.zeros(len(self.order), base.caps.dtype)
            np.add.at(sums, base.ranks, base.caps)
            kept = self._reaches(sums)
            if rule.exact and depth == len(way) - 1:
                kept[way[-1]] = self.frequent  # which was settled exactly
            tree, nodes = base[kept[base.ranks]].merged(rule.exact)
            # An item that falls here is gone from every deeper tree, even if its turn would come later.
            lost = next((rank for rank in way[depth:] if not kept[rank]), None)
            if lost is None:
                stages.append(self._stage(way[: depth + 1], tree, nodes, kept=True))
                continue
            ended = (*way[:depth], lost)
            if lost not in base.ranks:
                return Account(algorithm, fate="absent", decided_by=self._names(ended), stages=tuple(stages))
            stages.append(self._stage(ended, *base.merged(rule.exact), kept=False))
            break
        last = stages[-1]
        return Account(
            algorithm,
            fate="kept" if last.kept else "pruned",
            decided_by=last.itemset,
            stages=tuple(stages),
            bound=last.value if len(last.itemset) == len(way) else None,
        )

    def _reaches(self, sums: Array) -> Array:
        reached: Array = sums >= (self.minsup if self.is_precise else float(self.minsup) * (1 - CLOSE))
        return reached

    def _stage(self, way: tuple[int, ...], tree: Paths, nodes: Array, kept: Array | bool) -> Stage:
        caps = _header(tree, nodes, way[-1])
        value = max(caps.sum(), self.minsup) if kept else caps.sum()
        return Stage(self._names(way), value, bool(kept), tuple(caps) if len(caps) <= MOST_TERMS else ())

    def _names(self, ranks: Array | tuple[int, ...]) -> Items:
        return tuple(self.order[rank] for rank in ranks)


def _entered(rule: Rule, operands: Array) -> Array | tuple[Array, Array]:
    """The caps and the factors. Millions of calls from Python would take most of the time."""
    if operands.shape[1] > MAX_UNCOMPILED_ENTRIES:
        load_numba()
        from ufpm_core.fast.trees import entered

        with suppress(RuleError):
            return entered(rule, operands)
    return apply(rule.enter, *operands)


def _links(tree: Paths, nodes: Array, rank: int) -> Array:
    """One entry for each node of the item."""
    entries = np.flatnonzero(tree.ranks == rank)
    return entries[np.sort(np.unique(nodes[entries], return_index=True)[1])]


def _header(tree: Paths, nodes: Array, rank: int) -> Array:
    caps: Array = tree.caps[_links(tree, nodes, rank)]
    return caps


def _pattern_base(rule: Rule, tree: Paths, nodes: Array, rank: int, depth: int) -> Paths:
    """The paths above the item's nodes, with what the rule carries to each ancestor."""
    links = _links(tree, nodes, rank)
    link_of = np.full(tree.owners.max() + 1, -1)
    link_of[tree.owners[links]] = links
    above = tree[(link_of[tree.owners] >= 0) & (tree.ranks < rank)]
    ends = link_of[above.owners]
    caps, factors = apply(rule.carry, tree.caps[ends], tree.factors[ends], above.factors, depth)
    return replace(above, caps=caps, factors=factors)


def _carry_up(rule: Rule, paths: Paths, lines: Array) -> Array:
    """The cap at each depth when each line is projected on its own. The last one is its bound."""
    caps, factors = paths.caps[lines], paths.factors[lines]
    chain = [caps[:, -1]]
    for depth in range(1, lines.shape[1]):
        caps, factors = apply(rule.carry, caps[:, -1:], factors[:, -1:], factors[:, :-1], depth)
        chain.append(caps[:, -1])
    return np.column_stack(chain)


def _numbers(chain: Array) -> tuple[Value, ...]:
    """The first cap, and what each projection multiplied it by."""
    return (chain[0], *(after / before for before, after in pairwise(chain) if before and after != before))
