"""The registry of algorithms."""

from dataclasses import dataclass
from typing import Literal

from ufpm_core import rules
from ufpm_core.errors import InputError
from ufpm_core.rules import Rule

Family = Literal["growth", "ufp", "cufp", "uapriori", "exact"]


@dataclass(frozen=True)
class Algorithm:
    key: str
    name: str
    family: Family
    rule: Rule | None = None  # for the growth family, which both engines run
    values_per_node: int | None = None  # numbers in a node, if that is fixed
    needs_certain_data: bool = False

    @property
    def has_bounds(self) -> bool:
        """Its sums only bound the supports, so a third scan verifies the candidates."""
        return not self.rule.exact if self.rule else self.family == "ufp"

    @property
    def has_caps(self) -> bool:
        return self.has_bounds and self.rule is not None

    @property
    def support_word(self) -> str:
        return "support" if self.needs_certain_data else "expected support"


ALGORITHMS = {
    algorithm.key: algorithm
    for algorithm in (
        Algorithm("fp-growth", "FP-growth", "growth", rules.UF, 1, needs_certain_data=True),
        Algorithm("uapriori", "UApriori", "uapriori"),
        Algorithm("uf", "UF-growth", "growth", rules.UF, 2),
        Algorithm("ufp", "UFP-growth", "ufp"),
        Algorithm("cufp", "CUFP-growth", "cufp"),
        Algorithm("cuf", "CUF", "growth", rules.CUF, 1),
        Algorithm("cuf-star", "CUF*", "growth", rules.CUF_STAR, 2),
        Algorithm("puf", "PUF", "growth", rules.PUF, 1),
        Algorithm("tube-s", "Tube-S", "growth", rules.TUBE_S, 2),
        Algorithm("tube-p", "Tube-P", "growth", rules.TUBE_P, 2),
        Algorithm("blimp", "BLIMP", "growth", rules.TUBE_P, 2),
        Algorithm("exact", "Exact", "exact"),
    )
}
TAUGHT = tuple(key for key, algorithm in ALGORITHMS.items() if algorithm.family != "exact")

AlgorithmLike = str | Rule | Algorithm


def find_algorithm(given: AlgorithmLike) -> Algorithm:
    """Look up a key or a name in any case. A rule of one's own becomes an algorithm called "custom".

    >>> find_algorithm("CUF*").key
    'cuf-star'
    """
    if isinstance(given, Algorithm):
        return given
    if isinstance(given, Rule):
        return Algorithm("custom", "Your rule", "growth", given, 2)
    wanted = str(given).strip().lower().replace("_", "-").replace("-growth", "")
    for algorithm in ALGORITHMS.values():
        if wanted in (algorithm.key, algorithm.name.lower().replace("-growth", "")):
            return algorithm
    raise InputError(f"There is no algorithm '{str(given)[:40]}'. Choose from {', '.join(ALGORITHMS)}.")
