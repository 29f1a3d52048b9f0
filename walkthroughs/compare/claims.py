"""The thesis's claims beside what an experiment measured."""

from collections.abc import Sequence

from ufpm_core.algorithms import ALGORITHMS
from ufpm_core.analysis.claims import TIME_TOLERANCE, ClaimKey, Contest, Finding, check_claims
from ufpm_core.analysis.experiments import Setting, Trial
from ufpm_core.generate import DISTRIBUTIONS
from ufpm_core.model.notation import counted
from walkthroughs.compare.measures import MEASURE_NAMES, shown
from walkthroughs.compare.tables import NOTHING, Table

CLAIMS: dict[ClaimKey, str] = {
    "tube-s beats cuf-star": "Tube-S beats CUF*",
    "tube-p beats cuf-star": "Tube-P beats CUF*",
    "low means": "Tube-S wins at low means",
    "high means": "Tube-P wins at high means",
}


def distribution_name(code: int) -> str:
    """
    >>> distribution_name(5)
    'μ 0.25, σ² 0.1'
    """
    mean, deviation = DISTRIBUTIONS[code]
    return f"μ {mean:g}, σ² {deviation**2:g}"


def shape_name(setting: Setting) -> str:
    return f"{setting.items:,} items, length {setting.length}"


def verdict(finding: Finding) -> str:
    if finding.worse:
        tested = len(finding.better) + len(finding.level) + len(finding.worse)
        return f"✗ fails in {len(finding.worse)} of {tested}"
    if finding.better:
        return "✓ holds"
    return "= no difference" if finding.level else "not tested"


def claims_table(trials: Sequence[Trial]) -> Table:
    findings = check_claims(trials)

    def row(position: int, finding: Finding) -> tuple[str, ...]:
        repeated = position and findings[position - 1].claim == finding.claim
        tally = f"{len(finding.better)} / {len(finding.level)} / {len(finding.worse)}"
        if finding.unfinished:
            tally += f", {finding.unfinished} over budget"
        claim = "" if repeated else CLAIMS[finding.claim.key]
        return claim, MEASURE_NAMES[finding.measure], verdict(finding), tally, _worst(finding)

    return Table(
        f"The thesis’s claims, and what this run measured on {counted(len(trials), 'data set')}",
        ("Claim", "Measure", "This run", "Better / level / worse", "Where it fails most"),
        [row(position, finding) for position, finding in enumerate(findings)],
        left=5,
        note=(
            f"Low means are below 0.5 and high ones above. Each time is one run, so times within "
            f"{TIME_TOLERANCE:.0%} count as level. The thesis claims no better time than CUF*’s at 100 items "
            "and length 5, so those times are left out. "
            "It also expects exceptions in favour of CUF* and Tube-S when transactions are short. "
            "Its own tests were in C++, on up to a million transactions."
        ),
    )


def _worst(finding: Finding) -> str:
    def ratio(contest: Contest) -> float:
        return contest.rival_value / contest.winner_value

    if not finding.worse:
        return NOTHING
    setting, ours, theirs = min(finding.worse, key=ratio)
    claim, measure = finding.claim, finding.measure
    return (
        f"{shown(measure, ours)} against {ALGORITHMS[claim.rival].name}’s {shown(measure, theirs)}: "
        f"{setting.transactions:,} transactions, {shape_name(setting)}, "
        f"{distribution_name(setting.distribution)}"
    )


def over_budget_note(trials: Sequence[Trial]) -> str:
    stopped = sum(not score.finished for trial in trials for score in trial.scores.values())
    advice = "They are left out of the claims and charts. A higher minsup, or more transactions, would help."
    return f"Over budget: {counted(stopped, 'run')}. {advice}" if stopped else ""
