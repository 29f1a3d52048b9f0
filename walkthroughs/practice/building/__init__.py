"""Exercises in which the student builds the trees, and the marking of them.

>>> given = problem("example:thesis", 2, "tube-s")
>>> {task: marked.share for task, marked in mark(given, model_answer(given), ["tree", "header"]).items()}
{'tree': Fraction(1, 1), 'header': Fraction(1, 1)}
"""

from walkthroughs.practice.building.answer import Answer, model_answer
from walkthroughs.practice.building.marking import mark
from walkthroughs.practice.building.problems import BUILT, TASKS, Problem, problem
from walkthroughs.practice.building.result import Fault, Marked

__all__ = ["BUILT", "TASKS", "Answer", "Fault", "Marked", "Problem", "mark", "model_answer", "problem"]
