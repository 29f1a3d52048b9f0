"""The arithmetic of comparing algorithms: counts, candidates, one itemset's bounds, sweeps and experiments.

>>> [score.candidates for score in compare("example:thesis")]
[47, 41, 43, 38, 36]
"""

from ufpm_core.analysis.experiments import FileGrid, Grid, run_experiments
from ufpm_core.analysis.explanation import Explanation, explain
from ufpm_core.analysis.matrix import Matrix, candidate_matrix
from ufpm_core.analysis.scores import DEFAULT_ALGORITHMS, Score, compare
from ufpm_core.analysis.sweeps import compare_orders, spaced, sweep
from ufpm_core.analysis.verdicts import check_claims

__all__ = [
    "DEFAULT_ALGORITHMS",
    "Explanation",
    "FileGrid",
    "Grid",
    "Matrix",
    "Score",
    "candidate_matrix",
    "check_claims",
    "compare",
    "compare_orders",
    "explain",
    "run_experiments",
    "spaced",
    "sweep",
]
