"""The numbers that content files may quote. Each public name of `Facts` is a name in their templates.

Transactions are named as on the screen, 't1'. An itemset is a string of one-letter items, 'abe'.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

import jinja2

from ufpm_core import Database, record
from ufpm_core.algorithms import ALGORITHMS
from ufpm_core.examples import example
from ufpm_core.model.notation import braces
from ufpm_core.model.numbers import show
from ufpm_core.model.task import DEFAULT_CLUSTERS
from ufpm_core.model.threshold import Minsup
from ufpm_core.reference import events
from ufpm_core.reference.scans import Transactions
from walkthroughs.steps.narration.scan import transaction_table
from walkthroughs.steps.text.arithmetic import Numbers, transaction_name


@dataclass(frozen=True)
class Data:
    """A built-in example, or a corner of it, perhaps with one probability moved."""

    example: str = "thesis"
    first: int | None = None  # only so many transactions
    items: str | None = None  # only these items
    minsup: str | None = None  # if not the example's own
    moved: tuple[str, str, Fraction] | None = None  # a transaction, an item and its probability, or 0


class _Run(NamedTuple):
    bounds: dict[frozenset[str], Fraction]
    inserted: dict[tuple[str, str], events.Change]
    finished: events.Finished


class Facts:
    def __init__(self, data: Data) -> None:
        source = example(data.example)
        rows = {transaction_name(number): row for number, row in enumerate(source.rows(data.first))}
        if data.moved:
            transaction, item, p = data.moved
            rows[transaction][item] = p
        wanted = data.items or source.items
        self._data = data
        self._rows = {
            t: {item: p for item, p in row.items() if p and item in wanted} for t, row in rows.items()
        }
        self._runs: dict[str, _Run] = {}
        self.database = Database.from_rows(self._rows.values())
        self.minsup = Minsup.parse(data.minsup or str(source.minsup)).absolute(len(rows))
        self.transactions = len(rows)
        self.entries = len(self.database.codes)
        self.k = DEFAULT_CLUSTERS
        self._scans = Transactions(list(self._rows.values()), self.database.items)
        self._numbers = Numbers(self.minsup)

    def on(self, example: str, **corner: Any) -> "Facts":
        """The facts of other data."""
        return facts(Data(example, **corner))

    def unmoved(self) -> "Facts":
        return facts(replace(self._data, moved=None))

    def p(self, transaction: str, item: str) -> Fraction:
        return self._rows[transaction].get(item, Fraction(0))

    def support(self, itemset: str) -> Fraction:
        return self._scans.expected_support(tuple(itemset))[1]

    def bound(self, algorithm: str, itemset: str) -> Fraction | None:
        """None if the recursion never reaches the itemset."""
        return self._run(algorithm).bounds.get(frozenset(itemset))

    def cap(self, algorithm: str, transaction: str, item: str) -> Fraction:
        return self._run(algorithm).inserted[transaction, item].cap

    def factor(self, algorithm: str, transaction: str, item: str) -> Fraction:
        return self._run(algorithm).inserted[transaction, item].factor

    def node(self, algorithm: str, transaction: str, item: str) -> events.Node:
        """The item's node just after the transaction has passed through it."""
        return self._run(algorithm).inserted[transaction, item].after

    def candidates(self, algorithm: str) -> int:
        return len(self._run(algorithm).finished.verdicts)

    def frequent(self) -> int:
        return self.candidates("uf")

    def false_positives(self, algorithm: str) -> int:
        return sum(not verdict.frequent for verdict in self._run(algorithm).finished.verdicts)

    def nodes(self, algorithm: str) -> int | None:
        return self._run(algorithm).finished.tree_nodes

    def values_stored(self, algorithm: str) -> int | None:
        return self._run(algorithm).finished.values_stored

    def _run(self, algorithm: str) -> _Run:
        if algorithm not in self._runs:
            bounds, inserted = {}, {}
            certain = ALGORITHMS[algorithm].needs_certain_data
            for event in record(self.database, self.minsup, algorithm, certain=certain):
                match event:
                    case events.ItemJudged():
                        bounds[frozenset((*event.suffix, event.item))] = event.bound
                    case events.ItemsetBounded():
                        bounds[frozenset(event.itemset)] = event.bound
                    case events.ItemInserted():
                        inserted[transaction_name(event.transaction), event.item] = event.change
                    case events.Finished():
                        self._runs[algorithm] = _Run(bounds, inserted, event)
        return self._runs[algorithm]

    def times(self, *operands: Fraction, gives: Fraction | None = None) -> str:
        """A product worked out. `gives` is the engine's value, which the working must agree with."""
        result = prod(operands, start=Fraction(1))
        self.given(gives in (None, result))
        return self._numbers.product(operands, result)

    @staticmethod
    def given(claim: bool) -> str:
        """Stands beside a sentence that is true only if the claim is."""
        if not claim:
            raise ValueError("A content file claims something that the engine does not bear out.")
        return ""

    def table(self, *transactions: str) -> str:
        """These transactions, or all, as a Markdown table."""
        view = transaction_table("", list(self._rows.values()), self.database.items)
        rows = [history[0].texts for history in view.histories]
        if self.database.is_certain:
            rows = [(name, *(cell and "✓" for cell in cells)) for name, *cells in rows]
        return _markdown_table(
            view.columns, (row for row in rows if row[0] in transactions or not transactions)
        )

    def working(self, itemset: str) -> str:
        """An expected support by transaction, as a Markdown table."""
        terms, support = self._scans.expected_support(tuple(itemset))
        rows = [
            (transaction_name(term.transaction), self.times(*term.probabilities, gives=term.product))
            for term in terms
        ]
        return _markdown_table(("", " × ".join(itemset)), [*rows, (braces(itemset), f"**{show(support)}**")])


def _markdown_table(head: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, (":--", *["--:"] * len(head[1:])), *rows))


@lru_cache(maxsize=128)
def facts(data: Data) -> Facts:
    return Facts(data)


@jinja2.pass_context
def _shown(context: jinja2.runtime.Context, value: object) -> object:
    if value is None or isinstance(value, float):
        raise TypeError(f"A content file would show {value}, which is no exact number.")
    return show(value, context["minsup"]) if isinstance(value, Fraction) else value


_TEMPLATES = jinja2.Environment(undefined=jinja2.StrictUndefined, finalize=_shown)
_compiled = lru_cache(maxsize=None)(_TEMPLATES.from_string)  # only content files are ever compiled


@lru_cache(maxsize=1024)
def fill(template: str, data: Data) -> str:
    """The template as Markdown, with its numbers."""
    known = facts(data)
    return _compiled(template).render({name: getattr(known, name) for name in dir(known) if name[0] != "_"})
