"""Write association rules as a table, CSV or JSON."""

import json
from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from ufpm_core.errors import InputError
from ufpm_core.formats.spelling import csv_cell, native_name, text_table
from ufpm_core.model.notation import braces
from ufpm_core.model.numbers import show
from ufpm_core.patterns.association import AssociationRule, AssociationRules

RULE_FORMATS = ("table", "csv", "json")
_RULES_PER_CHUNK = 50_000
_JSON = (
    ',\n{"antecedent": %s, "consequent": %s, "expected_support": %.12g, "confidence": %.12g, "lift": %.12g}'
)


def write_rules(rules: AssociationRules, format: str = "table") -> Iterator[str]:
    """The rules as chunks of text.

    rules: what `association_rules` returned.
    format: "table", "csv" or "json".
    """
    if format not in RULE_FORMATS:
        raise InputError(f"The format must be one of {', '.join(RULE_FORMATS)}, not '{format}'.")
    return {"table": _table, "csv": _csv, "json": _json}[format](rules)


def shown_rules(rules: AssociationRules) -> list[tuple[str, ...]]:
    """As people read them: both sides, the expected support, the confidence and the lift."""
    return [
        (
            braces(x),
            braces(y),
            show(support, rules.result.minsup),
            show(confidence, rules.minconf),
            show(lift),
        )
        for x, y, support, confidence, lift in rules
    ]


def _table(rules: AssociationRules) -> Iterator[str]:
    yield text_table(("If", "Then", "Expected support", "Confidence", "Lift"), shown_rules(rules), left=2)


def _csv(rules: AssociationRules) -> Iterator[str]:
    name = cache(native_name)
    yield ",".join(AssociationRule._fields) + "\n"
    yield from _lines(rules, lambda items: csv_cell(" ".join(map(name, items))), "%s,%s,%.12g,%.12g,%.12g\n")


def _json(rules: AssociationRules) -> Iterator[str]:
    chunks = _lines(rules, json.JSONEncoder(ensure_ascii=False).encode, _JSON)
    yield json.dumps(rules.summary()).removesuffix("}") + ', "rules": ['
    yield next(chunks, "").removeprefix(",")
    yield from chunks
    yield "\n]}\n"


def _lines(rules: AssociationRules, spell: Callable[[tuple[str, ...]], str], line: str) -> Iterator[str]:
    """Each itemset is spelt once, however many rules it stands in."""
    itemsets, sides = rules.result.frequent, np.union1d(rules.antecedents, rules.consequents)
    spelt = np.empty(len(itemsets), object)
    spelt[sides] = [spell(itemset.items) for itemset in itemsets.take(sides)]
    for first in range(0, len(rules), _RULES_PER_CHUNK):
        chunk = rules.take(slice(first, first + _RULES_PER_CHUNK))
        cells = np.column_stack(
            (spelt[chunk.antecedents], spelt[chunk.consequents], *chunk.measures.values())
        )
        yield line * len(chunk) % tuple(cells.ravel().tolist())
