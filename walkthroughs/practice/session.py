"""Which of an exercise's many questions make one sitting."""

import zlib
from collections import Counter

from walkthroughs.model import Walkthrough
from walkthroughs.practice.question import SKILLS, Question, questions_of

QUESTIONS_IN_A_SESSION = {"easy": 10, "medium": 14, "hard": 18}


def session(walkthrough: Walkthrough, level: str) -> list[int]:
    """Positions in `questions_of(walkthrough)`, at most one for a step.

    The skills take turns, and each takes the question that invites the most errors not yet invited.
    """
    questions = questions_of(walkthrough)
    invited: Counter[tuple[str, str, str]] = Counter()
    chosen: dict[int, int] = {}  # by step

    def errors(question: Question) -> list[tuple[str, str, str]]:
        chapter = walkthrough.steps[question.step].chapter
        return [(question.skill, chapter, mistake.name) for mistake in question.mistakes]

    def worth(position: int) -> tuple[float, int]:
        question = questions[position]
        # A false positive and a pruning in a projection are what an exercise is made to hold.
        lesson = any(name in ("bound-for-support", "infrequent-kept") for *_, name in errors(question))
        novelty = sum(0.1 ** invited[error] for error in errors(question))
        late = question.skill == "prune" and walkthrough.steps[question.step].chapter != "Scan"
        return novelty * (1 + lesson + late), zlib.crc32(f"{question.prompt}{question.text}".encode())

    # Backwards, so that a verdict has its pick of the steps before the sum that decides it.
    turns = list(reversed(SKILLS))
    while turns and len(chosen) < QUESTIONS_IN_A_SESSION[level]:
        skill = turns.pop(0)
        if free := [
            n for n, asked in enumerate(questions) if asked.skill == skill and asked.step not in chosen
        ]:
            best = max(free, key=worth)
            chosen[questions[best].step] = best
            invited.update(errors(questions[best]))
            turns.append(skill)
    return sorted(chosen.values())
