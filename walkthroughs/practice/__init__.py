"""Questions about a walkthrough's steps, and seeded exercises to ask them on.

>>> from walkthroughs import walk
>>> given = exercise("puf", seed=1, level="easy")
>>> questions_of(walk(given.database, given.minsup, given.algorithm))[0].prompt
'What is the expected support of a?'
"""

# Importing `sums` and `trees` registers their events with `ask`.
from walkthroughs.practice import sums, trees
from walkthroughs.practice.asking import with_questions
from walkthroughs.practice.exercises import LEVELS, Exercise, exercise
from walkthroughs.steps.model import SKILLS, Mistake, Question, questions_of

__all__ = [
    "LEVELS",
    "SKILLS",
    "Exercise",
    "Mistake",
    "Question",
    "exercise",
    "questions_of",
    "sums",
    "trees",
    "with_questions",
]
