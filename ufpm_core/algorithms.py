"""The registry of algorithms, and the families that they belong to."""

from collections.abc import Sequence
from dataclasses import dataclass

from ufpm_core import rules
from ufpm_core.errors import InputError
from ufpm_core.rules import Rule


@dataclass(frozen=True, kw_only=True)
class Family:
    """Algorithms that share one miner. Other code asks these facts, never the name. None has a default."""

    name: str
    compiled: bool  # the fast engine runs it
    taught: bool  # it has a walkthrough, and its candidates and nodes are counted
    builds_tree: bool
    projects: bool  # mines its tree by projecting it, under each algorithm's Rule
    by_level: bool  # joins and counts candidates of one size after another
    clusters: bool  # nodes keep k clusters of probabilities, whose sums are only bounds


GROWTH = Family(
    name="growth", compiled=True, taught=True, builds_tree=True, projects=True, by_level=False, clusters=False
)
UFP = Family(
    name="ufp", compiled=False, taught=True, builds_tree=True, projects=False, by_level=False, clusters=True
)
CUFP = Family(
    name="cufp", compiled=False, taught=True, builds_tree=True, projects=False, by_level=False, clusters=False
)
UAPRIORI = Family(
    name="uapriori",
    compiled=False,
    taught=True,
    builds_tree=False,
    projects=False,
    by_level=True,
    clusters=False,
)
EXACT = Family(
    name="exact",
    compiled=True,
    taught=False,
    builds_tree=False,
    projects=False,
    by_level=False,
    clusters=False,
)


@dataclass(frozen=True)
class Algorithm:
    key: str
    name: str
    family: Family
    rule: Rule | None = None  # for a family that projects
    values_per_node: int | None = None  # numbers in a node, if that is fixed
    needs_certain_data: bool = False
    own: bool = False  # loaded from a user's file
    fault: str = ""  # how such a rule lost an itemset in check_rule, if it did

    def __post_init__(self) -> None:
        if not isinstance(self.family, Family):
            raise TypeError(f"The family of {self.name} must be a Family such as GROWTH, not {self.family!r}")
        if self.family.projects != (self.rule is not None):
            raise TypeError(f"{self.name} must have a Rule if its family projects, and only then")

    @property
    def has_bounds(self) -> bool:
        """Its sums only bound the supports, so a third scan verifies the candidates."""
        return not self.rule.exact if self.rule else self.family.clusters

    @property
    def has_caps(self) -> bool:
        return self.has_bounds and self.rule is not None

    @property
    def merges_on_probability(self) -> bool:
        """Two nodes of an item merge only if their probabilities agree too."""
        return self.rule is not None and self.rule.exact and not self.needs_certain_data

    @property
    def support_word(self) -> str:
        return "support" if self.needs_certain_data else "expected support"


ALGORITHMS = {
    algorithm.key: algorithm
    for algorithm in (
        Algorithm("fp-growth", "FP-growth", GROWTH, rules.UF, 1, needs_certain_data=True),
        Algorithm("uapriori", "UApriori", UAPRIORI),
        Algorithm("uf", "UF-growth", GROWTH, rules.UF, 2),
        Algorithm("ufp", "UFP-growth", UFP),
        Algorithm("cufp", "CUFP-growth", CUFP),
        Algorithm("cuf", "CUF", GROWTH, rules.CUF, 1),
        Algorithm("cuf-star", "CUF*", GROWTH, rules.CUF_STAR, 2),
        Algorithm("puf", "PUF", GROWTH, rules.PUF, 1),
        Algorithm("tube-s", "Tube-S", GROWTH, rules.TUBE_S, 2),
        Algorithm("tube-p", "Tube-P", GROWTH, rules.TUBE_P, 2),
        Algorithm("blimp", "BLIMP", GROWTH, rules.TUBE_P, 2),
        Algorithm("exact", "Exact", EXACT),
    )
}
TAUGHT = [key for key, algorithm in ALGORITHMS.items() if algorithm.family.taught]

AlgorithmLike = str | Rule | Algorithm


def find_algorithm(given: AlgorithmLike) -> Algorithm:
    """Look up a key or a name in any case. A rule of one's own becomes an algorithm called "custom".

    >>> find_algorithm("CUF*").key
    'cuf-star'
    """
    if isinstance(given, Algorithm):
        return given
    if isinstance(given, Rule):
        return Algorithm("custom", "Your rule", GROWTH, given, 2)
    if found := _named(str(given)):
        return found
    raise InputError(f"There is no algorithm '{str(given)[:40]}'. Choose from {', '.join(ALGORITHMS)}.")


def register(own: Sequence[Algorithm]) -> None:
    """Add a user's algorithms to ALGORITHMS and TAUGHT. One that was added before is replaced."""
    for algorithm in own:
        if (taken := _named(algorithm.key)) and not taken.own:
            raise InputError(f"{taken.name} is built in. Give your rule {algorithm.key} another name.")
    TAUGHT.extend(algorithm.key for algorithm in own if algorithm.key not in ALGORITHMS)
    ALGORITHMS.update({algorithm.key: algorithm for algorithm in own})


def own_keys() -> list[str]:
    """The rules that the user has loaded."""
    return [key for key, algorithm in ALGORITHMS.items() if algorithm.own]


def _named(name: str) -> Algorithm | None:
    def plain(text: str) -> str:
        return text.strip().lower().replace("_", "-").replace("-growth", "")

    return next((a for a in ALGORITHMS.values() if plain(name) in (plain(a.key), plain(a.name))), None)
