"""The data and the algorithm that a lesson's step is about."""

from dataclasses import dataclass
from fractions import Fraction

from ufpm_core.algorithms import ALGORITHMS, GROWTH, Algorithm
from ufpm_core.bounds.example import Product
from ufpm_core.examples import example
from ufpm_core.model.numbers import exact
from walkthroughs.steps.text.arithmetic import transaction_name

STORY = "story"
# Chosen so that each idea shows. The order by name is the order by support; t1 and t2 share a path and
# differ in M2; each bound in t1 is tighter than the one before; and each prunes one itemset more.
_STORY_ROWS = (
    {"bread": 0.9, "eggs": 0.4, "milk": 0.7, "tea": 0.6},
    {"bread": 0.9, "eggs": 0.3, "milk": 0.9, "tea": 0.8},
    {"bread": 0.2, "eggs": 0.7, "milk": 0.8},
    {"eggs": 0.8, "tea": 0.5},
    {"bread": 0.6, "milk": 0.2, "tea": 0.6},
    {"bread": 0.4, "eggs": 0.5},
)
_STORY_MINSUP = "1"
_PRODUCT = Algorithm("product", "Product", GROWTH, Product, 2)


def algorithm_of(key: str) -> Algorithm:
    """The lessons also know the example of a bound of one's own, whether or not it was loaded."""
    return _PRODUCT if key == _PRODUCT.key else ALGORITHMS[key]


@dataclass(frozen=True)
class Data:
    """The story or a built-in example, or a corner of it, with the handles' values.

    Items are named by their first letters, so "mt" is milk and tea.
    """

    example: str = STORY
    first: int | None = None  # only so many transactions
    items: str = ""  # only these items
    certain: bool = False
    order: str = ""  # if not by name
    minsup: str = ""  # if not the example's own
    minprob: str = "1"
    minconf: str = "1"
    moved: tuple[tuple[str, Fraction], ...] = ()  # bars such as "t1 milk", with their probabilities

    def rows(self) -> dict[str, dict[str, Fraction]]:
        """By the transactions' names."""
        source = (
            [{item: exact(p) for item, p in row.items()} for row in _STORY_ROWS[: self.first]]
            if self.example == STORY
            else example(self.example).rows(self.first)
        )
        named = {transaction_name(number): row for number, row in enumerate(source)}
        moved = dict(self.moved)
        return {
            name: {
                item: Fraction(1) if self.certain else moved.get(f"{name} {item}", p)
                for item, p in row.items()
                if not self.items or item[0] in self.items
            }
            for name, row in named.items()
        }

    def threshold(self) -> Fraction:
        own = _STORY_MINSUP if self.example == STORY else str(example(self.example).minsup)
        return Fraction(self.minsup or own)
