"""Which of an exercise's many questions make one sitting."""

from collections import Counter

from walkthroughs.practice.exercises import Exercise
from walkthroughs.practice.first_wording import tie_break
from walkthroughs.steps.model import Question, Walkthrough, questions_of

QUESTIONS_IN_A_SITTING = {"easy": 12, "medium": 16, "hard": 20}

# A decision has its pick of the steps before the sum that settles it.
_TURNS = ("cap", "verdict", "prune", "place", "header", "carry", "factor", "support")
# The errors that an exercise is made to invite. Any other counts 1.
_WEIGHTS = {
    "parent": 4,
    "whole-transaction": 4,
    "probability-alone": 3,
    "highest-alone": 3,
    "factors-summed": 2,
    "item-alone": 4,
    "merge-missed": 3,
    "infrequent-kept": 4,
    "sum-too-high": 2,
    "bound-for-support": 4,
}


def choose_sitting(walkthrough: Walkthrough, given: Exercise) -> list[Question]:
    """Some of the questions of the exercise's walkthrough, in order. A seed's sitting must never change.

    The skills take turns, and each takes the question that invites the most errors not yet invited.
    """
    questions, steps = questions_of(walkthrough), walkthrough.steps
    invited: Counter[tuple[str, str, str]] = Counter()
    chosen: list[int] = []

    def errors(question: Question) -> set[tuple[str, str, str]]:
        return {(question.skill, steps[question.step].chapter, mistake.name) for mistake in question.mistakes}

    def worth(position: int) -> tuple[int, int]:
        """In whole numbers, so that every machine breaks ties alike."""
        question = questions[position]
        novelty = sum(1000 * _WEIGHTS.get(error[2], 1) // 10 ** invited[error] for error in errors(question))
        # A pruning while mining teaches more than an item dropped in scan 1.
        late = question.skill == "prune" and steps[question.step].chapter != "Scan"
        return novelty * (1 + late), tie_break(question, given)

    def overlap(one: Question, other: Question) -> bool:
        """A sum settles its decision, and a lone node's cap is its header sum too."""
        if one.step == other.step:
            return one.skill == other.skill or "choice" in (one.kind, other.kind)
        # One of scan 1's sums is practice enough.
        if steps[one.step].chapter == steps[other.step].chapter == "Scan":
            return one.skill == other.skill
        same_value = one.kind == other.kind == "number" and one.answer == other.answer
        return same_value and steps[one.step].trail == steps[other.step].trail

    turns = list(_TURNS)
    while turns and len(chosen) < QUESTIONS_IN_A_SITTING[given.level]:
        skill = turns.pop(0)
        if free := [
            position
            for position, asked in enumerate(questions)
            if asked.skill == skill and not any(overlap(asked, questions[other]) for other in chosen)
        ]:
            chosen.append(max(free, key=worth))
            invited.update(errors(questions[chosen[-1]]))
            turns.append(skill)
    return [questions[position] for position in sorted(chosen)]
