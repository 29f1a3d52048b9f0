"""What mining returns, whichever engine ran."""

import html
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ufpm_core.algorithms import ALGORITHMS
from ufpm_core.model.notation import braces
from ufpm_core.model.numbers import show

if TYPE_CHECKING:
    import pandas as pd

_NOTEBOOK_ROWS = 50


class Itemset(NamedTuple):
    items: tuple[str, ...]
    expected_support: float


@dataclass(frozen=True, eq=False)
class Itemsets:
    """Itemset i is codes[starts[i]:starts[i + 1]], ascending.

    The rows run by size, then by codes, unless the top ones were asked for.
    """

    names: tuple[str, ...]
    starts: NDArray[np.int64]
    codes: NDArray[np.int32]
    supports: NDArray[np.float64]
    probabilities: NDArray[np.float64] | None = None  # of reaching minsup, if a minprob was given

    @classmethod
    def from_rows(cls, names: tuple[str, ...], rows: Sequence[tuple[Sequence[int], float]]) -> "Itemsets":
        return cls(
            names,
            np.cumsum([0, *(len(codes) for codes, _ in rows)], dtype=np.int64),
            np.array([code for codes, _ in rows for code in codes], dtype=np.int32),
            np.array([support for _, support in rows], dtype=np.float64),
        )

    def __len__(self) -> int:
        return len(self.supports)

    def __iter__(self) -> Iterator[Itemset]:
        items = tuple(map(self.names.__getitem__, self.codes.tolist()))
        for (start, end), support in zip(pairwise(self.starts.tolist()), self.supports.tolist(), strict=True):
            yield Itemset(items[start:end], support)

    @property
    def sizes(self) -> NDArray[np.int64]:
        return np.diff(self.starts)

    def take(self, rows: NDArray[np.int64]) -> "Itemsets":
        """These rows, in the order given."""
        sizes = self.starts[rows + 1] - self.starts[rows]
        starts = np.concatenate(([0], np.cumsum(sizes)))
        entries = np.repeat(self.starts[rows] - starts[:-1], sizes) + np.arange(starts[-1])
        probabilities = None if self.probabilities is None else self.probabilities[rows]
        return Itemsets(self.names, starts, self.codes[entries], self.supports[rows], probabilities)

    def codes_of(self, row: int) -> list[int]:
        return list(self.codes[self.starts[row] : self.starts[row + 1]].tolist())

    @property
    def measures(self) -> dict[str, NDArray[np.float64]]:
        """The numbers of each row, under the names that files give them."""
        extra = {} if self.probabilities is None else {"probability": self.probabilities}
        return {"expected_support": self.supports, **extra}


@dataclass(frozen=True, eq=False)
class CandidateList:
    """Every candidate with its true support. A single item's bound is its support."""

    itemsets: Itemsets
    bounds: NDArray[np.float64]
    frequent: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Result:
    """The frequent itemsets and what it cost to find them. A count without a meaning is None."""

    algorithm: str
    engine: str
    order: str
    minsup: Fraction
    transactions: int
    itemsets: Itemsets
    best_item: Itemset | None  # the item with the highest expected support, frequent or not
    phase_seconds: Mapping[str, float]  # of scan, build, mine and verify, as far as they apply
    candidates_by_size: Mapping[int, int] | None = None
    tree_nodes: int | None = None
    total_nodes: int | None = None
    values_stored: int | None = None  # numbers held in the global tree's nodes
    candidate_list: CandidateList | None = field(default=None, repr=False)  # with keep_candidates
    minprob: Fraction | None = None
    chosen_from: Itemsets | None = field(default=None, repr=False)  # all of them, if `itemsets` is a part

    @property
    def frequent(self) -> Itemsets:
        """Every frequent itemset, also where only some were asked for."""
        return self.itemsets if self.chosen_from is None else self.chosen_from

    @property
    def seconds(self) -> float:
        return sum(self.phase_seconds.values())

    @property
    def candidates(self) -> int | None:
        return None if self.candidates_by_size is None else sum(self.candidates_by_size.values())

    @property
    def false_positives_by_size(self) -> dict[int, int] | None:
        if self.candidates_by_size is None:
            return None
        frequent = np.bincount(self.frequent.sizes, minlength=max(self.candidates_by_size, default=0) + 1)
        return {size: count - int(frequent[size]) for size, count in sorted(self.candidates_by_size.items())}

    @property
    def false_positives(self) -> int | None:
        return None if self.candidates is None else self.candidates - len(self.frequent)

    @property
    def unsound(self) -> bool:
        """The rule is a user's that failed `check_rule`, so itemsets may be missing."""
        return self.algorithm in ALGORITHMS and bool(ALGORITHMS[self.algorithm].fault)

    def summary(self) -> dict[str, Any]:
        """`to_dict` without the itemsets."""
        return {
            "algorithm": self.algorithm,
            "engine": self.engine,
            "order": self.order,
            "minsup": float(self.minsup),
            "transactions": self.transactions,
            "candidates": self.candidates,
            "false_positives": self.false_positives,
            "tree_nodes": self.tree_nodes,
            "total_nodes": self.total_nodes,
            "values_stored": self.values_stored,
            "seconds": self.seconds,
            "phase_seconds": dict(self.phase_seconds),
            **({} if self.minprob is None else {"minprob": float(self.minprob)}),
            **({} if self.chosen_from is None else {"frequent": len(self.chosen_from)}),
            **({"unsound": True} if self.unsound else {}),
        }

    def to_dict(self) -> dict[str, Any]:
        measures = {name: values.tolist() for name, values in self.itemsets.measures.items()}
        itemsets = [
            {"items": list(itemset.items), **{name: values[row] for name, values in measures.items()}}
            for row, itemset in enumerate(self.itemsets)
        ]
        return {**self.summary(), "itemsets": itemsets}

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        items = [itemset.items for itemset in self.itemsets]
        return pd.DataFrame({"items": items, "size": self.itemsets.sizes, **self.itemsets.measures})

    def _repr_html_(self) -> str:
        """For notebooks: the counts, and a table of the first itemsets."""
        every, shown = self.itemsets, min(len(self.itemsets), _NOTEBOOK_ROWS)
        rows = "".join(
            f"<tr><td>{html.escape(braces(items))}</td><td>{show(support, self.minsup)}</td></tr>"
            for items, support in every.take(np.arange(shown))
        )
        counts = f"frequent itemsets {len(self.frequent):,}"
        if self.candidates is not None:
            counts += f", candidates {self.candidates:,}, false positives {self.false_positives:,}"
        cut = f"<p>These are the first {shown}; to_frame() has them all.</p>" if shown < len(every) else ""
        name = self.algorithm + " (unsound)" * self.unsound
        # The classes keep MathJax from reading the dollar signs in item names.
        return (
            f"<p><b>{name}</b> at minsup {show(self.minsup, digits=15)}: {counts}</p>"
            '<table class="tex2jax_ignore mathjax_ignore">'
            f"<thead><tr><th>itemset</th><th>expected support</th></tr></thead>"
            f"<tbody>{rows}</tbody></table>{cut}"
        )
