"""The thesis's main claims (sections 5.2.4 to 5.3), as tests on the trials of an experiment."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from ufpm_core.analysis.experiments import Setting, Trial
from ufpm_core.analysis.scores import Measure
from ufpm_core.generate import DISTRIBUTIONS

# Each time is from a single run, so a small gap between two is noise.
TIME_TOLERANCE = 0.15
LEAST_TIME_GAP = 0.01  # seconds
MEASURES: tuple[Measure, ...] = ("false_positives", "total_nodes", "seconds")

ClaimKey = Literal["tube-s beats cuf-star", "tube-p beats cuf-star", "low means", "high means"]


class Claim(NamedTuple):
    """`winner` costs no more than `rival` wherever the claim applies."""

    key: ClaimKey
    winner: str
    rival: str
    applies: Callable[[Setting, Measure], bool]


def _outside_the_exception(setting: Setting, measure: Measure) -> bool:
    """The thesis claims no better time with few items and short transactions."""
    return measure != "seconds" or setting.items > 100 or setting.length > 5


CLAIMS = (
    Claim("tube-s beats cuf-star", "tube-s", "cuf-star", _outside_the_exception),
    Claim("tube-p beats cuf-star", "tube-p", "cuf-star", _outside_the_exception),
    Claim("low means", "tube-s", "tube-p", lambda setting, _: DISTRIBUTIONS[setting.distribution].mean < 0.5),
    Claim(
        "high means", "tube-p", "tube-s", lambda setting, _: DISTRIBUTIONS[setting.distribution].mean > 0.5
    ),
)


class Contest(NamedTuple):
    setting: Setting
    winner_value: float  # of the algorithm that the claim favours
    rival_value: float


class Finding(NamedTuple):
    claim: Claim
    measure: Measure
    better: list[Contest]
    level: list[Contest]
    worse: list[Contest]
    unfinished: int  # data sets on which one of the two ran over budget


def check_claims(trials: Sequence[Trial]) -> list[Finding]:
    """A finding for each claim and measure."""
    return [_check(claim, measure, trials) for claim in CLAIMS for measure in MEASURES]


def _check(claim: Claim, measure: Measure, trials: Sequence[Trial]) -> Finding:
    better, level, worse, unfinished = [], [], [], 0
    for setting, scores in trials:
        if not claim.applies(setting, measure):
            continue
        ours, theirs = scores[claim.winner].value(measure), scores[claim.rival].value(measure)
        if ours is None or theirs is None:
            unfinished += 1
            continue
        noise = max(TIME_TOLERANCE * max(ours, theirs), LEAST_TIME_GAP) if measure == "seconds" else 0
        contest = Contest(setting, ours, theirs)
        if abs(ours - theirs) <= noise:
            level.append(contest)
        elif ours < theirs:
            better.append(contest)
        else:
            worse.append(contest)
    return Finding(claim, measure, better, level, worse, unfinished)
