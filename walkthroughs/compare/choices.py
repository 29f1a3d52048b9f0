"""What the address of Compare can choose, in the app and on the static site."""

from ufpm_core.algorithms import ALGORITHMS, TAUGHT
from ufpm_core.analysis.experiments import CONTENDERS

VIEWS = {
    "scoreboard": "Scoreboard",
    "trees": "Trees in step",
    "candidates": "Candidates",
    "why": "Why this itemset?",
    "lattice": "Lattice",
    "sweeps": "Sweeps",
    "experiments": "Experiments",
}
FIRST_VIEW = "scoreboard"
USUAL_TREES = CONTENDERS


def with_trees() -> list[str]:
    """Asked each time, since a user's own rules are added at the start."""
    return [key for key in TAUGHT if ALGORITHMS[key].family.builds_tree]
