"""How each count and distribution is named and shown, and each algorithm's colour."""

from ufpm_core.algorithms import Algorithm
from ufpm_core.analysis.experiments import Probabilities
from ufpm_core.analysis.scores import Measure
from ufpm_core.generate import DISTRIBUTIONS, Uniform
from walkthroughs.compare.tables import NOTHING
from walkthroughs.steps.text.algorithms import teaching_of

MEASURE_NAMES: dict[Measure, str] = {
    "candidates": "Candidates",
    "false_positives": "False positives",
    "tree_nodes": "Global nodes",
    "total_nodes": "Total nodes",
    "values_stored": "Values stored",
    "seconds": "Time",
}


def colour_of(algorithm: Algorithm) -> str:
    return teaching_of(algorithm).colour


def axis_title(measure: Measure) -> str:
    return "Seconds" if measure == "seconds" else MEASURE_NAMES[measure]


def mean_name(code: int) -> str:
    return f"μ {DISTRIBUTIONS[code].mean:g}"


def variance_name(code: int) -> str:
    return f"σ² {DISTRIBUTIONS[code].deviation ** 2:g}"


def distribution_name(distribution: Probabilities) -> str:
    """
    >>> distribution_name(5), distribution_name(Uniform(0.5, 0.6))
    ('μ 0.25, σ² 0.1', 'uniform from 0.5 to 0.6')
    """
    if isinstance(distribution, Uniform):
        return f"uniform from {distribution.low:g} to {distribution.high:g}"
    return f"{mean_name(distribution)}, {variance_name(distribution)}"


def shown(measure: Measure, value: float | None) -> str:
    """
    >>> shown("candidates", 1200), shown("seconds", 0.0123), shown("seconds", 2.5), shown("tree_nodes", None)
    ('1,200', '12 ms', '2.50 s', '–')
    """
    if value is None:
        return NOTHING
    if measure != "seconds":
        return f"{value:,}"
    return f"{value:.2f} s" if value >= 1 else f"{value * 1000:.{int(value < 0.01)}f} ms"
