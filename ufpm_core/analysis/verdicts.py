"""Hold the sources' claims against the trials of an experiment."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import NamedTuple

from ufpm_core.analysis.claims import CLAIMS, Claim, Proviso, Side, Verdict
from ufpm_core.analysis.experiments import Setting, Trial
from ufpm_core.analysis.scores import Measure, Score

# The sources say "matches" of curves that they compare by eye. These shares of the larger value match.
TIME_MARGIN, COUNT_MARGIN = 0.15, 0.02
LEAST_NOISE = 0.02  # seconds: one pause of the machine, which a few runs in a row can all miss or all meet
LEAST_REPEATS = 3


class Contest(NamedTuple):
    """One claim on one data set. A value is None if its run did not finish."""

    setting: Setting
    lower: float | None
    higher: float | None
    verdict: Verdict
    proviso: Proviso | None = None  # that decided the verdict


class Finding(NamedTuple):
    claim: Claim
    contests: list[Contest]

    def having(self, verdict: Verdict) -> list[Contest]:
        return [contest for contest in self.contests if contest.verdict == verdict]

    @property
    def verdict(self) -> Verdict:
        """One clear failure disagrees. An undecided one is outweighed only by data sets that are clear."""
        if self.having("disagrees"):
            return "disagrees"
        undecided, held = self.having("inconclusive"), [contest.setting for contest in self.having("agrees")]
        is_open = any(contest.proviso and all(map(contest.proviso.covers, held)) for contest in undecided)
        if is_open or 2 * len(undecided) >= len(self.contests):
            return "inconclusive"
        return "agrees as a stated exception" if self.having("agrees as a stated exception") else "agrees"


def check_claims(trials: Sequence[Trial], measures: Iterable[Measure] | None = None) -> list[Finding]:
    """A finding for each claim whose algorithms ran on a data set that meets its conditions.

    Args:
        trials: What `run_experiments` returned. Times count only if each was taken three times or more.
        measures: Only the claims on these, of "seconds", "total_nodes" and "false_positives".
    """
    wanted = None if measures is None else set(measures)
    claims = (claim for claim in CLAIMS if wanted is None or claim.measure in wanted)
    findings = (Finding(claim, list(_contests(claim, trials))) for claim in claims)
    return [finding for finding in findings if finding.contests]


def noise_between(one: Score, other: Score) -> float:
    """The seconds by which chance alone could part the two times. Too few runs tell nothing."""
    if min(len(one.times), len(other.times)) < LEAST_REPEATS:
        return inf
    return max(sum(max(score.times) - min(score.times) for score in (one, other)), LEAST_NOISE)


def _contests(claim: Claim, trials: Sequence[Trial]) -> Iterator[Contest]:
    scores = dict(trials)

    def score(setting: Setting, side: Side) -> Score | None:
        there = setting._replace(distribution=side.distribution or setting.distribution)
        return scores.get(there, {}).get(side.algorithm)

    for setting in filter(claim.applies, scores):
        if (lower := score(setting, claim.lower)) and (higher := score(setting, claim.higher)):
            values = _value(claim, lower), _value(claim, higher)
            holds = _holds(claim, lower, higher)
            proviso = next((each for each in claim.provisos if each.covers(setting)), None)
            if holds is None or holds:
                yield Contest(setting, *values, "agrees" if holds else "inconclusive")
            else:
                yield Contest(setting, *values, proviso.verdict if proviso else "disagrees", proviso)


def _value(claim: Claim, score: Score) -> float | None:
    if claim.size and score.finished:
        return score.false_by_size.get(claim.size, 0)
    return score.value(claim.measure)


def _holds(claim: Claim, lower: Score, higher: Score) -> bool | None:
    """None if a run did not finish, or if noise could turn the answer."""
    ours, theirs = _value(claim, lower), _value(claim, higher)
    if ours is None or theirs is None:
        return None
    theirs *= claim.share
    margin, noise = 0 if claim.size else COUNT_MARGIN, 0.0
    if claim.measure == "seconds":
        margin, noise = TIME_MARGIN, noise_between(lower, higher)
    excess = (abs(ours - theirs) if claim.equal else ours - theirs) - margin * max(ours, theirs)
    return True if excess + noise <= 0 else False if excess - noise > 0 else None
