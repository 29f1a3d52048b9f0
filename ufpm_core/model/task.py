"""What an engine is asked to do, checked once."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from ufpm_core.algorithms import Algorithm
from ufpm_core.errors import Aside, InputError, LimitError

ORDERS = ("name", "support")
DEFAULT_BUDGET = 5_000_000
MAX_BUDGET = 200_000_000
DEFAULT_CLUSTERS = 2
POLL_SECONDS = 0.1

# Called several times a second with the phase and its finished share. Raising from it cancels the run.
Progress = Callable[[str, float], None]


def no_progress(phase: str, done: float) -> None:
    """For runs that nobody watches."""


class BudgetError(LimitError):
    """The task itself is too large, whichever engine runs it."""


@dataclass(frozen=True)
class Task:
    algorithm: Algorithm
    minsup: Fraction  # absolute
    order: str = "name"  # as order.py spells it
    max_length: int | None = None
    clusters: int = DEFAULT_CLUSTERS  # UFP-growth's k
    budget: int = DEFAULT_BUDGET  # the most candidates
    keep_candidates: bool = False

    def __post_init__(self) -> None:
        counts = {"max length": self.max_length, "number of clusters": self.clusters, "budget": self.budget}
        for name, count in counts.items():
            if count is not None and not (isinstance(count, int) and count >= 1):
                raise InputError(f"The {name} must be a whole number of at least 1, not {count}.")
        if self.budget > MAX_BUDGET:
            raise InputError(f"The budget can be at most {MAX_BUDGET:,} candidates, not {self.budget:,}.")

    def may_extend(self, length: int) -> bool:
        return self.max_length is None or length < self.max_length

    @property
    def longest_candidate(self) -> int:
        """A longer one would bring more subsets with it than the budget allows."""
        return self.budget.bit_length()

    def over_budget(self, what: str | None = None) -> BudgetError:
        what = what or f"make more than {self.budget:,} candidates"
        return BudgetError(
            f"{self.algorithm.name} would {what} here, so it stopped without a result. ", *self.mends()
        )

    def mends(self) -> tuple[str | Aside, ...]:
        """The last sentence of a refusal."""
        if self.budget == MAX_BUDGET:
            return "Raise minsup, or limit the itemset size", Aside("max_length"), "."
        size = "Raise minsup, limit the itemset size", Aside("max_length")
        return *size, ", or raise the budget", Aside("budget"), "."
