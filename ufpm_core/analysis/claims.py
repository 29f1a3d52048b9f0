"""What the thesis and the BLIMP paper claim, each with its section and conditions, as tests on trials."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import Literal, NamedTuple

from ufpm_core.analysis.experiments import Setting, Trial
from ufpm_core.analysis.scores import Measure, Score
from ufpm_core.generate import Uniform

Verdict = Literal["agrees", "agrees as a stated exception", "disagrees", "inconclusive"]
Condition = Callable[[Setting], bool]

# The sources say "matches" of curves that they compare by eye. These shares of the larger value match.
TIME_MARGIN, COUNT_MARGIN = 0.15, 0.02
LEAST_NOISE = 0.02  # seconds: one pause of the machine, which a few runs in a row can all miss or all meet
LEAST_REPEATS = 3
# Table 5.2: the codes of Table A.1, from the lowest run time to the highest.
RANKED = (1, 4, 2, 5, 7, 3, 8, 6, 9, 12, 15, 11, 10, 14, 13)
_MIDDLE_RANK = 8  # where the thesis finds the Tubes "about the same"


def _of_the_thesis(setting: Setting) -> bool:
    return setting.distribution in RANKED


def _ranked_low(setting: Setting) -> bool:
    return setting.distribution in RANKED[: _MIDDLE_RANK - 1]


def _ranked_high(setting: Setting) -> bool:
    return setting.distribution in RANKED[_MIDDLE_RANK:]


def _at_the_ends(setting: Setting) -> bool:
    return setting.distribution in (RANKED[0], RANKED[-1])


def _short(setting: Setting) -> bool:
    """The thesis's length 5. Its next shortest data is kosarak, at 8.1."""
    return setting.length < 7


def _long(setting: Setting) -> bool:
    return setting.length >= 25


def _few_items(setting: Setting) -> bool:
    return setting.items <= 100


def _is_kosarak(setting: Setting) -> bool:
    """By Table A.3."""
    return bool(setting.source) and round(setting.length, 1) == 8.1


def _is_mushroom(setting: Setting) -> bool:
    return bool(setting.source) and setting.length == 23


def _all(*conditions: Condition) -> Condition:
    return lambda setting: all(condition(setting) for condition in conditions)


def _not(condition: Condition) -> Condition:
    return lambda setting: not condition(setting)


def _among(*codes: int) -> Condition:
    return lambda setting: setting.distribution in codes


def _in_a_range(setting: Setting) -> bool:
    return isinstance(setting.distribution, Uniform)


class Proviso(NamedTuple):
    """Where the source itself says that a claim can fail, or gives too little to judge a failure."""

    section: str
    words: str
    covers: Condition
    verdict: Verdict = "agrees as a stated exception"


class Side(NamedTuple):
    algorithm: str
    distribution: int | None = None  # if not that of the data set itself


@dataclass(frozen=True)
class Claim:
    """Wherever it applies, `lower` costs no more than `share` of what `higher` does."""

    section: str
    words: str
    measure: Measure
    lower: Side
    higher: Side
    applies: Condition = _of_the_thesis
    provisos: tuple[Proviso, ...] = ()
    equal: bool = False  # nor less
    share: float = 1
    size: int | None = None  # only the false positives of this size count, and to the last one


_FEW_AND_SHORT = Proviso("5.2.4, point 6", "few items with short transactions", _all(_few_items, _short))
_FEW_AND_LONG = Proviso("5.2.4, length 25", "100 items at length 25", _all(_few_items, _long))
_SHORT = Proviso("5.2.4, point 7", "short transactions favour Tube-S", _short)
_TUBE_P_AHEAD = (
    Proviso("5.2.4, length 5", "few items with short transactions", _FEW_AND_SHORT.covers),
    Proviso("5.2.4, length 25", "long transactions favour Tube-P", _long),
    Proviso("5.2.4, real data", "Tube-P leads throughout on kosarak", _is_kosarak),
)
_SMALLEST = Proviso(
    "5.2.4, length 12",
    "the highest ranks spike at the smallest size",
    _all(_ranked_high, _not(_few_items), lambda setting: setting.transactions <= 10_000),
)
# The thesis reads its divide off linear graphs of up to a million transactions. On few, the divide moves.
_TOO_FEW = Proviso(
    "5.2.4, length 12",
    "it divides the ranks at far larger sizes",
    lambda setting: setting.transactions < 250_000,
    "inconclusive",
)
_A_TENDENCY = Proviso(
    "5.2.6, real data",
    "on real data it reports a tendency, at a minsup that its text omits",
    lambda setting: bool(setting.source),
    "inconclusive",
)
_OPEN = (_A_TENDENCY, _TOO_FEW)
_MORE_NODES = Proviso("5.2.5, length 5", "few items with short transactions", _FEW_AND_SHORT.covers)
_LISTED = "short transactions, in the distributions that it lists"
_CUF_STAR, _TUBE_S, _TUBE_P, _PUF, _BLIMP = map(Side, ("cuf-star", "tube-s", "tube-p", "puf", "blimp"))

CLAIMS = (
    Claim(
        "5.2.4, point 3",
        "The highest rank of Table 5.2 takes at least as long as a middle one (Tube-S)",
        "seconds",
        Side("tube-s", RANKED[8]),
        _TUBE_S,
        _among(RANKED[-1]),
    ),
    Claim(
        "5.2.4, points 4 and 5",
        "The lowest rank takes no longer than a middle one (Tube-S)",
        "seconds",
        _TUBE_S,
        Side("tube-s", RANKED[8]),
        _among(RANKED[0]),
    ),
    *(
        Claim(
            "5.2.4, point 6",
            f"{name} matches or beats CUF*’s time",
            "seconds",
            tube,
            _CUF_STAR,
            provisos=(_FEW_AND_SHORT, _FEW_AND_LONG),
        )
        for name, tube in (("Tube-S", _TUBE_S), ("Tube-P", _TUBE_P))
    ),
    Claim(
        "5.2.4, point 7",
        "On short transactions, Tube-S matches or beats Tube-P’s time",
        "seconds",
        _TUBE_S,
        _TUBE_P,
        _all(_of_the_thesis, _short),
        (
            _TUBE_P_AHEAD[0],
            Proviso("5.2.4, point 8", "the higher ranks favour Tube-P", _ranked_high),
        ),
    ),
    Claim(
        "5.2.4, point 8",
        "On the higher ranks, Tube-P matches or beats Tube-S’s time",
        "seconds",
        _TUBE_P,
        _TUBE_S,
        _ranked_high,
        (_SHORT, *_OPEN),
    ),
    Claim(
        "5.2.4, point 9",
        "On the lower ranks, Tube-S matches or beats Tube-P’s time",
        "seconds",
        _TUBE_S,
        _TUBE_P,
        _ranked_low,
        (*_TUBE_P_AHEAD, *_OPEN),
    ),
    Claim(
        "5.2.4, point 10",
        "On the highest and the lowest rank, the Tubes’ times match",
        "seconds",
        _TUBE_S,
        _TUBE_P,
        _at_the_ends,
        (_SHORT, _SMALLEST, *_TUBE_P_AHEAD),
        equal=True,
    ),
    *(
        Claim(
            "5.2.5, point 2",
            f"{name} makes no more nodes than CUF*",
            "total_nodes",
            tube,
            _CUF_STAR,
            provisos=(_MORE_NODES,),
        )
        for name, tube in (("Tube-S", _TUBE_S), ("Tube-P", _TUBE_P))
    ),
    Claim(
        "5.2.5, point 3",
        "On the higher ranks, Tube-P makes no more nodes than Tube-S",
        "total_nodes",
        _TUBE_P,
        _TUBE_S,
        _ranked_high,
        (_SHORT, *_OPEN),
    ),
    Claim(
        "5.2.5, point 3",
        "On the lower ranks, Tube-S makes no more nodes than Tube-P",
        "total_nodes",
        _TUBE_S,
        _TUBE_P,
        _ranked_low,
        (*_TUBE_P_AHEAD[1:], *_OPEN),
    ),
    Claim(
        "5.2.6, point 3",
        "The Tubes make just as many false positives of size 2",
        "false_positives",
        _TUBE_S,
        _TUBE_P,
        equal=True,
        size=2,
    ),
    Claim(
        "5.2.6, point 5",
        "Tube-S makes no more false positives than CUF*",
        "false_positives",
        _TUBE_S,
        _CUF_STAR,
        provisos=(
            Proviso("5.2.6, point 4", _LISTED, _all(_short, _among(3, 8, 11, 13, 15))),
            Proviso("5.2.6, point 5", "some higher ranks", _all(_ranked_high, _not(_long))),
        ),
    ),
    Claim(
        "5.2.6, point 5",
        "Tube-P makes no more false positives than CUF*",
        "false_positives",
        _TUBE_P,
        _CUF_STAR,
        provisos=(
            Proviso("5.2.6, point 4", _LISTED, _all(_short, _among(1, 2, 4, 5, 8, 11))),
            Proviso("5.2.6, point 5", "some lower ranks", _all(_ranked_low, _not(_long))),
        ),
    ),
    Claim(
        "5.2.6, length 12",
        "On the higher ranks, Tube-P makes no more false positives than Tube-S",
        "false_positives",
        _TUBE_P,
        _TUBE_S,
        _all(_ranked_high, _not(_short), _not(_long)),
        _OPEN,
    ),
    Claim(
        "BLIMP 5.1",
        "BLIMP makes no more false positives than PUF",
        "false_positives",
        _BLIMP,
        _PUF,
        _in_a_range,
    ),
    Claim(
        "BLIMP 5.1",
        "On mushroom from 0.5 to 0.6, BLIMP makes under 1% of PUF’s false positives",
        "false_positives",
        _BLIMP,
        _PUF,
        _all(_is_mushroom, lambda setting: setting.distribution == Uniform(0.5, 0.6)),
        (
            Proviso(
                "BLIMP 5.1", "it holds this for a minsup that its text omits", _in_a_range, "inconclusive"
            ),
        ),
        share=0.01,
    ),
    Claim("BLIMP 5.2", "BLIMP matches or beats PUF’s time", "seconds", _BLIMP, _PUF, _in_a_range),
)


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
