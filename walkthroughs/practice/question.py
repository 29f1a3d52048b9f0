"""A question that is asked before a step, and the wrong answers that it can name."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, NamedTuple

from ufpm_core.mistakes import Slip
from walkthroughs.model import Look, Walkthrough
from walkthroughs.phrases import Numbers
from walkthroughs.practice.feedback import FEEDBACK

SKILLS = {
    "support": "Expected supports",
    "cap": "Caps",
    "factor": "Factors",
    "place": "New node or merge",
    "carry": "Projections",
    "header": "Header sums",
    "prune": "Pruning",
    "verdict": "Frequent or not",
}

# Half a unit of the second decimal place, of the third, and so on.
_TOLERANCES = {places: Fraction(5, 10 ** (places + 1)) for places in range(2, 16)}
# Operands are shown to six significant digits, so no answer can be asked to more than four.
_MOST_DIGITS = 4
# The player compares floats, and allows them this much noise.
_NOISE = 1 + 1e-6


class Mistake(NamedTuple):
    """A wrong answer that a usual error gives."""

    name: str  # a key of FEEDBACK
    value: Fraction | int  # as a question's answer
    text: str  # the value, as it would be written
    working: str = ""  # how the error arrives at it

    @property
    def feedback(self) -> str:
        return (f"That is {self.working}. " if self.working else "") + FEEDBACK[self.name]


class Question(NamedTuple):
    """The answer is a value, an index into `choices`, or the node to click: one to merge with, or a parent.

    While the question is open, its step is shown as it stood just before, with only `marks` marked and
    with the values of `hidden` covered.
    """

    skill: str  # a key of SKILLS
    kind: Literal["number", "choice", "node"]
    prompt: str
    answer: Fraction | int
    text: str  # the answer, as it would be written
    mistakes: tuple[Mistake, ...] = ()
    tolerance: Fraction = Fraction(0)  # absolute; it holds no mistake's value
    choices: tuple[str, ...] = ()
    solution: str = ""  # the answer with its working
    marks: tuple[Look, ...] = ()
    hidden: tuple[Look, ...] = ()  # the `changed` rows or nodes of each
    step: int = -1  # an index into the walkthrough's steps, set by `questions_of`


def questions_of(walkthrough: Walkthrough) -> list[Question]:
    """In the order of play."""
    return [
        question._replace(step=index)
        for index, step in enumerate(walkthrough.steps)
        for question in step.questions
    ]


def number_question(
    skill: str,
    prompt: str,
    answer: Fraction,
    solution: str,
    slips: Iterable[Slip],
    show: Numbers,
    whole: bool = False,
) -> Question:
    """A `whole` answer is a count, and must be exact."""
    right = float(answer)
    wrong: dict[float, Slip] = {}
    for slip in slips:
        wrong.setdefault(float(slip.value), slip)
    places = 0 if whole else _places(right, wrong)
    mistakes = tuple(
        Mistake(slip.name, slip.value, show(slip.value), _working(slip, show))
        for value, slip in wrong.items()
        if not _passes(value, right, places)
    )
    tolerance = _TOLERANCES.get(places, Fraction(0))
    return Question(skill, "number", prompt, answer, show(answer), mistakes, tolerance, solution=solution)


def _places(right: float, wrong: Iterable[float]) -> int:
    """Two decimals and two significant digits will do, unless a mistake would pass for right with those.

    >>> _places(0.2684, [0.2623]), _places(0.2684, [0.2688]), _places(0.0123, [])
    (2, 4, 3)
    """
    first_digit = -int(f"{right:e}".partition("e")[2])
    fewest = min(max(2, first_digit + 1), max(_TOLERANCES))
    most = min(max(fewest, first_digit + _MOST_DIGITS - 1), max(_TOLERANCES))
    apart = [value for value in wrong if not _passes(value, right, most)]
    return next(n for n in range(fewest, most + 1) if not any(_passes(value, right, n) for value in apart))


def _passes(value: float, right: float, places: int) -> bool:
    """Whether the value would be taken for right, as it is or rounded to these places."""
    unit: float = 10.0**-places
    rounded = int(value / unit + 0.5 * _NOISE) * unit
    return min(abs(value - right), abs(rounded - right)) <= unit / 2 * _NOISE


def _working(slip: Slip, show: Numbers) -> str:
    if slip.factors:
        return " × ".join(map(show, slip.factors))
    return show.terms(slip.terms) if 1 < len(slip.terms) <= 4 else ""


def yes_or_no(skill: str, prompt: str, yes: bool, solution: str, mistake: str) -> Question:
    """`mistake` names the error behind the other answer."""
    choices, answer = ("Yes", "No"), int(not yes)
    wrong = Mistake(mistake, 1 - answer, choices[1 - answer])
    return Question(
        skill, "choice", prompt, answer, choices[answer], (wrong,), choices=choices, solution=solution
    )
