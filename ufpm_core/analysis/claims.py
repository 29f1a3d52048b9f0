"""What the thesis and the BLIMP paper claim, each with its section, its conditions and its exceptions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ufpm_core.analysis.experiments import Setting
from ufpm_core.analysis.scores import Measure
from ufpm_core.generate import Uniform

Verdict = Literal["agrees", "agrees as a stated exception", "disagrees", "inconclusive"]
Condition = Callable[[Setting], bool]

# Table 5.2: the codes of Table A.1, from the lowest run time to the highest.
RANKED = (1, 4, 2, 5, 7, 3, 8, 6, 9, 12, 15, 11, 10, 14, 13)
_MIDDLE_RANK = 8  # where the thesis finds the Tubes "about the same"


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


_of_the_thesis = _among(*RANKED)
_ranked_low, _ranked_high = _among(*RANKED[: _MIDDLE_RANK - 1]), _among(*RANKED[_MIDDLE_RANK:])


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
        _among(RANKED[0], RANKED[-1]),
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
