"""Makes questions: how near an answer must be, and the wrong answers that it can name."""

from collections.abc import Iterable
from fractions import Fraction

from ufpm_core.algorithms import Algorithm
from ufpm_core.reference.events import Node
from walkthroughs.practice.feedback import FEEDBACK
from walkthroughs.steps.model import About, Mistake, Question
from walkthroughs.steps.text.arithmetic import Numbers
from walkthroughs.steps.text.mistakes import Slip

# Half a unit of the second decimal place, of the third, and so on.
_TOLERANCES = {places: Fraction(5, 10 ** (places + 1)) for places in range(2, 16)}
# Operands are shown to six significant digits, so no answer can be asked to more than four.
_MOST_DIGITS = 4
# The player compares floats, and allows them this much noise.
_NOISE = 1 + 1e-6


def mistake(name: str, value: Fraction | int, text: str, working: str = "") -> Mistake:
    """`name` is a key of FEEDBACK, and `working` is how the error arrives at its value."""
    return Mistake(name, value, text, working, (f"That is {working}. " if working else "") + FEEDBACK[name])


def number_question(
    about: About,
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
        mistake(slip.name, slip.value, show(slip.value), working_of(slip, show))
        for value, slip in wrong.items()
        if not _passes(value, right, places)
    )
    tolerance = _TOLERANCES.get(places, Fraction(0))
    return Question(
        about[0], "number", prompt, answer, show(answer), mistakes, tolerance, solution=solution, about=about
    )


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


def working_of(slip: Slip, show: Numbers) -> str:
    if slip.factors:
        return " × ".join(map(show, slip.factors))
    return show.terms(slip.terms) if 1 < len(slip.terms) <= 4 else ""


def path_name(nodes: Iterable[Node], algorithm: Algorithm, show: Numbers, between: str = " – ") -> str:
    keyed = algorithm.merges_on_probability
    return between.join(f"{node.item}:{show(node.factor)}" if keyed else node.item for node in nodes)


def yes_or_no(about: About, prompt: str, yes: bool, solution: str, error: str) -> Question:
    """`error` names the error behind the other answer."""
    choices, answer = ("Yes", "No"), int(not yes)
    wrong = (mistake(error, 1 - answer, choices[1 - answer]),)
    text = choices[answer]
    return Question(
        about[0], "choice", prompt, answer, text, wrong, choices=choices, solution=solution, about=about
    )
