"""Association rules X → Y, from the frequent itemsets X ∪ Y (thesis section 1.1.1).

On uncertain data a confidence is a ratio of expected supports, not an expected confidence.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ufpm_core.errors import LimitError
from ufpm_core.model.database import Database
from ufpm_core.model.result import Result
from ufpm_core.model.task import DEFAULT_BUDGET, Progress, no_progress
from ufpm_core.model.threshold import ShareLike, parse_share
from ufpm_core.patterns.exact_supports import ExactSupports
from ufpm_core.patterns.subsets import EMPTY, Rows, Subsets

if TYPE_CHECKING:
    import pandas as pd

_AT_ONCE = 100_000


class AssociationRule(NamedTuple):
    antecedent: tuple[str, ...]
    consequent: tuple[str, ...]
    expected_support: float
    confidence: float
    lift: float


@dataclass(frozen=True, eq=False)
class AssociationRules:
    """By descending confidence, then support. The three arrays hold rows of the result's itemsets."""

    result: Result
    minconf: Fraction
    unions: Rows
    antecedents: Rows
    consequents: Rows

    def __len__(self) -> int:
        return len(self.unions)

    def take(self, rules: Rows | slice) -> "AssociationRules":
        parts = self.unions[rules], self.antecedents[rules], self.consequents[rules]
        return AssociationRules(self.result, self.minconf, *parts)

    @property
    def measures(self) -> dict[str, NDArray[np.float64]]:
        supports = self.result.frequent.supports
        confidences = np.clip(supports[self.unions] / supports[self.antecedents], float(self.minconf), 1)
        lifts = confidences * self.result.transactions / supports[self.consequents]
        return {"expected_support": supports[self.unions], "confidence": confidences, "lift": lifts}

    def __iter__(self) -> Iterator[AssociationRule]:
        sides = (self.result.frequent.take(rows) for rows in (self.antecedents, self.consequents))
        names = ((itemset.items for itemset in side) for side in sides)
        return map(AssociationRule, *names, *(values.tolist() for values in self.measures.values()))

    def summary(self) -> dict[str, Any]:
        """`to_dict` without the rules."""
        return {**self.result.summary(), "minconf": float(self.minconf)}

    def to_dict(self) -> dict[str, Any]:
        rules = [
            {**rule._asdict(), "antecedent": list(rule.antecedent), "consequent": list(rule.consequent)}
            for rule in self
        ]
        return {**self.summary(), "rules": rules}

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(list(self), columns=AssociationRule._fields)


def association_rules(
    result: Result,
    database: Database,
    minconf: ShareLike,
    budget: int = DEFAULT_BUDGET,
    progress: Progress = no_progress,
) -> AssociationRules:
    """Every rule whose confidence is at least minconf.

    result: what `mine` returned.
    database: the data that was mined, as `read` returned it. It settles ties exactly.
    minconf: a share, as 0.7 or "70%".
    budget: the most rules. Past it, LimitError is raised.
    progress: as for `mine`.

    >>> from ufpm_core import mine, read
    >>> data = read([["tea", "milk"], ["tea"]])
    >>> [rule[:2] for rule in association_rules(mine(data, 1), data, "70%")]
    [(('milk',), ('tea',))]
    """
    threshold, itemsets = parse_share(minconf, "minconf"), result.frequent
    subsets, exact = Subsets(itemsets, progress), ExactSupports(itemsets, database, progress)
    sizes, supports = itemsets.sizes, itemsets.supports

    def confident(unions: Rows, antecedents: Rows) -> NDArray[np.bool_]:
        margins = supports[unions] / supports[antecedents] / float(threshold) - 1
        reached, near = margins > 0, np.flatnonzero(abs(margins) <= exact.tolerance)
        top, bottom = threshold.as_integer_ratio()
        reached[near] = exact[unions[near]] * bottom >= exact[antecedents[near]] * top
        return reached

    # Items move to the consequent one at a time, in order. Confidence only falls, so a failed rule is not
    # followed. A column holds a union, its antecedent, its consequent, and the first place that may move.
    every = np.flatnonzero(sizes > 1)
    waiting = [np.stack((every, every, np.full_like(every, EMPTY), np.zeros_like(every)))]
    found, count = [], 0
    while waiting:
        progress("rules", 0.0)
        batch = waiting.pop()
        if batch.shape[1] > _AT_ONCE:
            waiting += np.array_split(batch, 2, axis=1)
            continue
        choices = sizes[batch[1]] - batch[3]
        unions, antecedents, consequents, places = np.repeat(batch, choices, axis=1)
        places += np.arange(len(places)) - np.repeat(np.cumsum(choices) - choices, choices)
        entries = itemsets.starts[antecedents] + places
        kept = confident(unions, subsets.without[entries])
        entries = entries[kept]
        consequents = subsets.extended(consequents[kept], itemsets.codes[entries])
        rules = np.stack((unions[kept], subsets.without[entries], consequents, places[kept]))
        found.append(rules[:3])
        if (count := count + rules.shape[1]) > budget:
            raise LimitError(f"There are more than {budget:,} rules here. Raise minsup or minconf.")
        if (movable := sizes[rules[1]] > 1).any():
            waiting.append(rules[:, movable])
    unordered = AssociationRules(result, threshold, *np.concatenate(found, axis=1))
    measures = unordered.measures
    keys = (
        unordered.antecedents,
        unordered.unions,
        -measures["expected_support"],
        -measures["confidence"].round(12),
    )
    return unordered.take(np.lexsort(keys))
